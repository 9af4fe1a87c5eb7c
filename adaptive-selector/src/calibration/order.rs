//! Testing the declared order of the levels.
//!
//! If level 1 is really the hardest, a learner who fails is sent ever further the wrong way. No answer
//! shows it, since they never meet the other end of the bank. So under a lasting shortfall some turns
//! probe that end, and a sequential test adds up the results. If they keep contradicting the order, the
//! levels are reversed, with a variance so large that play soon corrects the rest.

use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::jump::JumpTest;
use playfit_core::internal::math::{at_least, ln};
use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;
use playfit_core::{Logits, Points, Shortfall};
use playfit_learner_model::refinements::{Effect, Forecast};

use crate::limits;
use crate::tuning::*;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OrderTest {
    /// The log-likelihood ratio for the order being wrong.
    evidence: f32,
}

saved_fields! {
    #[codecs(pocket, serde)]
    impl[] OrderTest as struct { evidence in limits::ORDER_EVIDENCE }
}

/// What is known of one declared level.
#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// How far above the middle of the bank it was declared.
    pub height: Logits,
    pub error: Effect,
    pub prior: Effect,
}

impl Level {
    /// Whether the level has had too few informative answers to show where it lies. Only such levels
    /// are reversed.
    #[inline]
    pub fn is_untested(self) -> bool {
        self.prior != Effect::NONE && self.error.variance() > UNTESTED_SHARE * self.prior.variance()
    }

    /// The level's error once the order is reversed, in a bank with this `spread`. A reversed level is
    /// known by its variance and is not reversed again, so this may be called for each of its items.
    pub fn reversed(self, spread: Points) -> Effect {
        let variance =
            at_least((spread * REVERSAL_DEVIATION).variance(), self.prior.variance()) * 1.01;
        if !self.is_untested() || self.error.variance() == Effect::new(0.0, variance).variance() {
            return self.error;
        }
        Effect::new(-REVERSAL_TRUST * (self.height.0 + self.error.mean()) - self.height.0, variance)
    }
}

#[inline]
pub(crate) fn is_near_certain(forecast: Forecast) -> bool {
    !(CERTAIN_LOG_ODDS.0..CERTAIN_LOG_ODDS.1).contains(&forecast.log_odds.0)
}

impl OrderTest {
    /// If this turn should test the order, how much easier than the nearest item its item should be.
    /// `spread` is the standard deviation of the bank's declared ratings.
    #[inline]
    pub fn probe<R: Rng + ?Sized>(
        self,
        (shortfall, balance): (Shortfall, f64),
        jump: JumpTest,
        spread: Points,
        rng: &mut R,
    ) -> Option<Points> {
        let share = match self.evidence {
            evidence if evidence > 0.0 => PROBE_SHARES[2],
            // During a jump alarm the learner's answers teach the items nothing, so a probe would be
            // wasted.
            evidence if evidence > ORDER_TRUSTED && !jump.is_alarmed() => PROBE_SHARES[1],
            _ => PROBE_SHARES[0],
        };
        let sign = if shortfall == Shortfall::NothingHarder { 1.0 } else { -1.0 };
        let luck = sample::unit(rng) / share;
        let reach = PROBE_REACH.0 + (PROBE_REACH.1 - PROBE_REACH.0) * luck;
        (sign * balance >= LASTING_BALANCE && luck < 1.0).then_some(spread * (sign * reach))
    }

    /// Weighs an answer to an item of this level, and says whether the order is to be turned round.
    ///
    /// An answer counts only if a miss was near certain in the harder half of the bank, or a success in
    /// the easier half. Any other result could as well come from an error in the learner's rating.
    #[inline]
    pub fn record(&mut self, level: Level, forecast: Forecast, guess_floor: f32) -> bool {
        let is_hard = level.height.0 + level.error.mean() > 0.0;
        let expects_miss = forecast.log_odds.0 < 0.0;
        if !is_near_certain(forecast) || expects_miss != is_hard || !level.is_untested() {
            return false;
        }
        let [if_right, if_wrong] = UPSET_RATES[usize::from(is_hard)].map(|upsets| {
            let known = if is_hard { upsets } else { 1.0 - upsets };
            let chance = guess_floor + (1.0 - guess_floor) * known;
            forecast.result * chance + (1.0 - forecast.result) * (1.0 - chance)
        });
        self.evidence = at_least(self.evidence + ln(if_wrong / if_right), ORDER_EVIDENCE.0);
        let is_wrong = self.evidence > ORDER_EVIDENCE.1;
        if is_wrong {
            self.evidence = 0.0;
        }
        is_wrong
    }
}
