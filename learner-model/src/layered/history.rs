//! What a learner remembers of each domain and item.

use playfit_core::internal::codec::{saved_fields, saved_newtypes};

use super::limits;
use super::parameters::Parameter;
use super::recall::{Idleness, Stamp, Trace};
use super::tracked::Tracked;
use crate::effect::Effect;
use crate::tuning::{HALF_CRAMMING_LOST_AFTER, HALF_FRESH_AFTER, SUCCESSES_PER_MISS};

#[derive(Clone, Copy, Debug)]
pub(crate) struct DomainHistory {
    pub lead: Tracked<3>,
    pub answers: u32,
    /// The domain's share of the bank, by which the lead counts in the overall rating.
    pub share: f32,
    /// These two are its [`Idleness`].
    pub practised_at: Stamp,
    pub idle_days: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ItemHistory {
    pub lead: Tracked<1>,
    pub answers: Count,
    pub successes: Count,
    /// The learner's [clock](super::skill::Skill::clock) at their latest answer to it.
    pub last_met: u16,
    pub trace: Trace,
    /// How often the item had been reset by then.
    pub resets: u16,
}

saved_fields! {
    #[codecs(pocket, serde)]
    impl[] DomainHistory as tuple {
        lead, answers, share in limits::SHARE, practised_at, idle_days in limits::IDLE_DAYS,
    }

    #[codecs(pocket, serde)]
    impl[] ItemHistory as tuple { lead, answers, successes, last_met, trace, resets }
}

saved_newtypes!(Count: u8);

impl DomainHistory {
    /// The parameters that a lead in a domain depends on. The slopes by the others are not kept.
    pub(super) const PARAMETERS: [Parameter; 3] =
        [Parameter::InDomain, Parameter::DomainDrift, Parameter::Practice];

    #[inline]
    pub(super) fn idleness(&self) -> Idleness {
        Idleness { at: self.practised_at, days: self.idle_days }
    }
}

impl ItemHistory {
    pub(super) const PARAMETERS: [Parameter; 1] = [Parameter::OnItem];

    pub(crate) const NONE: Self = Self {
        lead: Tracked::new(Effect::NONE),
        answers: Count(0),
        successes: Count(0),
        last_met: 0,
        resets: 0,
        trace: Trace::new(Stamp(0), false),
    };

    /// This history less its crammed successes, which help at once but fade within hours. The successes
    /// that last are the first, one for each day of stability, and a few after each miss. `forgetting`
    /// is the fitted rate of forgetting.
    #[inline]
    pub(super) fn without_cramming(&self, forgetting: f32, now: Stamp) -> Self {
        let misses = f32::from(self.answers.0.saturating_sub(self.successes.0));
        let lasting = 1.0 + self.trace.stability + SUCCESSES_PER_MISS * misses;
        let crammed = f32::from(self.successes.0) - lasting;
        let age = forgetting * now.days_since(self.trace.at);
        // The cast takes a negative number to zero.
        let lost = (crammed * age / (age + HALF_CRAMMING_LOST_AFTER)) as u8;
        let less = |Count(count): Count| Count(count.saturating_sub(lost));
        Self { answers: less(self.answers), successes: less(self.successes), ..*self }
    }

    /// The freshness: 1 for an item that was just seen, falling towards 0 with each other answer.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn freshness(&self, clock: u16) -> f32 {
        if self.answers.0 == 0 {
            return 0.0;
        }
        HALF_FRESH_AFTER / (HALF_FRESH_AFTER + f32::from(clock.wrapping_sub(self.last_met)))
    }
}

/// A count that stops at 255, where its logarithm has all but stopped growing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count(pub u8);

impl Count {
    #[inline]
    pub fn of(count: u32) -> Self {
        Self(count.try_into().unwrap_or(u8::MAX))
    }

    pub(super) fn plus(self, one: bool) -> Self {
        Self(self.0.saturating_add(one.into()))
    }

    /// ln(1 + count).
    #[inline]
    pub fn log_weight(self) -> f32 {
        // The table would take 1 kB of a microcontroller's flash.
        if cfg!(target_os = "none") { self.computed_log() } else { self.tabulated_log() }
    }

    fn computed_log(self) -> f32 {
        playfit_core::internal::math::ln(f64::from(u32::from(self.0) + 1)) as f32
    }

    #[inline]
    fn tabulated_log(self) -> f32 {
        // ln((n + 1) / n) = 2 atanh(1 / (2n + 1)), summed at compile time.
        static LOGS: [f32; 256] = {
            let (mut logs, mut sum, mut n) = ([0.0; 256], 0.0, 1);
            while n < 256 {
                let x = 1.0 / (2 * n + 1) as f64;
                let (mut power, mut odd) = (x, 1.0);
                while odd < 30.0 {
                    sum += 2.0 * power / odd;
                    (power, odd) = (power * x * x, odd + 2.0);
                }
                logs[n] = sum as f32;
                n += 1;
            }
            logs
        };
        LOGS[usize::from(self.0)]
    }
}

#[cfg(test)]
mod tests {
    use playfit_core::internal::math::ln;

    use super::Count;

    #[test]
    fn a_count_weighs_the_log_of_one_more() {
        for count in 0..=255 {
            assert!((Count(count).log_weight() - ln(1.0 + f32::from(count))).abs() < 1e-6);
            assert_eq!(Count(count).computed_log(), Count(count).tabulated_log());
        }
    }
}
