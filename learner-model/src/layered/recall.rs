//! Forgetting: how the time since a learner last met an item or a domain changes their chance.
//!
//! The learner keeps only when that was, and how it went. What it is worth is learnt from all players.

use playfit_core::internal::check::clamped;
use playfit_core::internal::codec::flat::flat_as;
use playfit_core::internal::codec::{saved_fields, saved_newtypes};
use playfit_core::internal::math::{at_least, at_most, clamp};
use playfit_core::{Logits, Score, Timestamp};

use super::limits;
use super::sums::{each, pairwise};
use crate::effect::{Effect, Innovation, MAX_MEAN, MIN_VARIANCE, Sum};
use crate::tuning::*;

/// Declares each gain with its prior deviation in logits, and the largest weight with which one answer
/// teaches it.
macro_rules! recall_gains {
    ($($(#[$doc:meta])* $name:ident: $prior:expr, $weight:expr;)*) => {
        /// One gain of the forgetting curve. Each is named for the weight that it is multiplied with.
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Recall {
            $($(#[$doc])* $name,)*
        }

        pub(crate) const RECALLS: usize = [$(Recall::$name),*].len();
        const PRIORS: PerRecall = [$($prior),*];
        const MOST_WEIGHTS: PerRecall = [$($weight),*];

        impl Recall {
            pub const ALL: [Self; RECALLS] = [$(Self::$name),*];
        }
    };
}

// Saves list the gains in this order. The priors come from the first halves of the flash-card and algebra logs.
recall_gains! {
    /// One for an item that was met before.
    Repeat: 1.0, 1.0;
    /// The last result on it, less the usual 0.7.
    LastResult: 0.6, 1.0;
    /// ln(1 + days since / stability).
    Overdue: 0.5, 7.0;
    /// ln(1 + stability), less that of a new item.
    Stability: 0.3, 4.0;
    /// From zero to one as the minutes pass after an answer in the domain.
    DomainCooled: 0.1, 1.0;
    /// ln(1 + days since then).
    DomainBreak: 0.1, 5.0;
    /// ln(1 + weeks of breaks there that practice has not made up for).
    DomainIdle: 0.3, 4.0;
}

impl Recall {
    #[inline]
    pub fn is_about_item(self) -> bool {
        !matches!(self, Self::DomainCooled | Self::DomainBreak | Self::DomainIdle)
    }
}

/// A number for each gain.
pub(crate) type PerRecall = [f32; RECALLS];

/// The population's belief about each gain.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[Effect; RECALLS]", into = "[Effect; RECALLS]"))]
pub(crate) struct Curve {
    means: PerRecall,
    variances: PerRecall,
    /// The gains to predict with. Each is zero until it stands out from its own error, so that a
    /// game whose players forget nothing does not chase noise.
    pub(super) proven: PerRecall,
}

#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn dot(a: &PerRecall, b: &PerRecall) -> f32 {
    pairwise::<RECALLS, 1>(each(|at| a[at] * b[at]))[0]
}

impl From<[Effect; RECALLS]> for Curve {
    fn from(gains: [Effect; RECALLS]) -> Self {
        Self::new(gains.map(Effect::mean), gains.map(Effect::variance))
    }
}

impl From<Curve> for [Effect; RECALLS] {
    fn from(curve: Curve) -> Self {
        core::array::from_fn(|at| Effect::in_range(curve.means[at], curve.variances[at]))
    }
}

flat_as! {
    Curve => [Effect; RECALLS]: |curve| curve.clone().into(), Self::from;
}

impl Curve {
    pub fn prior() -> Self {
        Self::from(PRIORS.map(Effect::unknown))
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn new(means: PerRecall, variances: PerRecall) -> Self {
        let proven = each(|at| {
            let noise = RECALL_PROOF * variances[at];
            means[at] * (1.0 - noise / at_least(means[at] * means[at], noise))
        });
        Self { means, variances, proven }
    }

    /// How much a break from a domain lowers the log-odds. It leaves out the lost warm-up, which a few
    /// answers restore.
    pub(super) fn lost_to_idleness(&self, since: Idleness, now: Stamp) -> Logits {
        let (mut weights, idle) = ([0.0; RECALLS], Recall::DomainIdle as usize);
        since.weigh(now, 1.0, &mut weights);
        Logits(at_least(0.0 - weights[idle] * self.proven[idle], 0.0))
    }

    /// Learns the gains from an answer. Predictions use only the proven part of each gain, so `judge`
    /// is given the unproven part, and returns the innovation that the answer would have had with it.
    /// Nothing else learns from that innovation, since learners' effects were updated without it.
    ///
    /// As with the parameters, a gain about an item is discounted in nudged turns, and each variance
    /// has a floor.
    #[inline]
    pub(super) fn learn(
        &mut self,
        weights: &PerRecall,
        nudge: Logits,
        judge: impl FnOnce(Sum) -> Innovation,
    ) {
        if *weights == [0.0; RECALLS] {
            return;
        }
        let Self { means, variances, proven } = *self;
        let by = judge(Sum {
            mean: dot(weights, &each(|at| means[at] - proven[at])),
            variance: dot(weights, &each(|at| weights[at] * variances[at])),
        });
        let is_discounted = |at: usize| nudge.0 != 0.0 && Recall::ALL[at].is_about_item();
        let discount: PerRecall =
            each(|at| if is_discounted(at) { REPETITION_DISCOUNT.0 } else { 0.0 });
        let weights: PerRecall = each(|at| clamp(weights[at], -MOST_WEIGHTS[at], MOST_WEIGHTS[at]));
        let steps: PerRecall = each(|at| weights[at] * variances[at]);
        let taught: PerRecall = each(|at| steps[at] * weights[at] * by.information);
        let held_back =
            |at: usize| taught[at] * clamp(10.0 * means[at], -discount[at], discount[at]);
        let kept = |at: usize| 1.0 - taught[at] + at_most(taught[at], 1.0 / PARAMETER_MEMORY);
        *self = Self::new(
            each(|at| {
                clamped(means[at] + steps[at] * by.gradient - held_back(at), -MAX_MEAN, MAX_MEAN)
            }),
            each(|at| at_least(variances[at] * kept(at), MIN_VARIANCE)),
        );
    }
}

/// ln(1 + x) to within 0.002, for `x` from 0. That is close enough for a weight, and much quicker than
/// `ln`, of which a search would need a dozen.
#[inline]
fn rough_log(x: f32) -> f32 {
    let bits = (1.0 + x).to_bits();
    let (octaves, rest) =
        ((bits >> 23) as i32 - 127, f32::from_bits(bits & 0x7f_ffff | 0x3f80_0000) - 1.0);
    octaves as f32 * core::f32::consts::LN_2
        + rest * (0.986_6 + rest * (-0.410_6 + rest * 0.117_147))
}

/// A time in seconds, modulo 2^32. A learner holds thousands of these, so they are kept small.
/// Differences are right for gaps of under 68 years.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp(pub u32);

saved_newtypes!(Stamp: u32);

impl Stamp {
    #[inline]
    pub fn of(time: Timestamp) -> Self {
        Self((time.as_millis() / 1000) as u32)
    }

    /// The days since an earlier time. Time that runs backwards counts as none.
    #[inline]
    pub(super) fn days_since(self, earlier: Self) -> f32 {
        (self.0.wrapping_sub(earlier.0) as i32).max(0) as f32 * (1.0 / 86_400.0)
    }
}

/// How long a learner has gone without practice in one domain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Idleness {
    /// The latest answer.
    pub at: Stamp,
    /// The days of earlier breaks that practice has not yet made up for.
    pub days: f32,
}

impl Idleness {
    #[inline]
    fn days_at(self, now: Stamp) -> f32 {
        at_most(self.days + now.days_since(self.at), MOST_IDLE_DAYS)
    }

    #[inline]
    pub(super) fn after_practice(before: Option<Self>, at: Stamp) -> Self {
        let days = before.map_or(0.0, |before| IDLENESS_KEPT * before.days_at(at));
        // Rounds a tiny value to zero, before it can turn subnormal.
        Self { at, days: (days + 1.0) - 1.0 }
    }

    #[inline]
    pub(super) fn weigh(self, now: Stamp, share: f32, weights: &mut PerRecall) {
        let pause = now.days_since(self.at);
        weights[Recall::DomainCooled as usize] += share * (pause / (pause + HALF_COOLED_DAYS));
        weights[Recall::DomainBreak as usize] += share * rough_log(pause);
        weights[Recall::DomainIdle as usize] +=
            share * rough_log(self.days_at(now) / IDLE_UNIT_DAYS);
    }
}

/// A learner's memory of one item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace {
    pub at: Stamp,
    /// The number of days for which the memory is expected to last.
    pub stability: f32,
    pub was_right: bool,
}

saved_fields! {
    #[codecs(pocket, serde)]
    impl[] Trace as tuple { at, stability in limits::STABILITY_DAYS, was_right }
}

impl Trace {
    pub const fn new(at: Stamp, was_right: bool) -> Self {
        Self { at, stability: FIRST_STABILITY_DAYS, was_right }
    }

    /// The trace after an answer. A success adds the days since the last answer to the stability, and a
    /// miss cuts the stability.
    #[inline]
    pub(super) fn after(self, score: Score, at: Stamp) -> Self {
        let (was_right, before) = (score > Score::DRAW, self.stability);
        let bridged = at_most(at.days_since(self.at), MOST_STABILITY_GAIN * before);
        let stability = if was_right { before + bridged } else { before * STABILITY_KEPT };
        let (least, most) = STABILITY_LIMITS;
        Self { at, stability: clamped(stability, least, most), was_right }
    }

    #[inline]
    pub(super) fn weigh(&self, now: Stamp, weights: &mut PerRecall) {
        let days = now.days_since(self.at);
        weights[Recall::Repeat as usize] = 1.0;
        weights[Recall::LastResult as usize] = if self.was_right { 0.3 } else { -0.7 };
        weights[Recall::Overdue as usize] = rough_log(days / self.stability);
        weights[Recall::Stability as usize] =
            rough_log(self.stability) - rough_log(FIRST_STABILITY_DAYS);
    }
}

#[cfg(test)]
mod tests {
    use playfit_core::internal::math::ln;

    #[test]
    fn the_rough_log_is_near_the_true_one() {
        for x in core::iter::successors(Some(0.0_f32), |x| Some(x * 1.01 + 0.001)).take(2000) {
            assert!((super::rough_log(x) - ln(1.0 + x)).abs() < 0.002, "{x}");
        }
    }
}
