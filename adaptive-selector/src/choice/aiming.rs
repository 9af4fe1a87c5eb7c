//! How near an item is to an aim.

use playfit_core::Probability;
use playfit_core::internal::math::logit;
use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;

use super::Shortfall;
use super::goal::Aim;
use crate::model::effect::Sum;
use crate::model::interface::chance_at;
use crate::model::tuning::{ITEM_VARIANCE, LEAN};
use crate::model::units::{LogOdds, Logits, Points};

/// The log-odds of knowing the answer that give this chance once guesses are added. An aim at or
/// under the floor is out of reach, and asks for very hard items.
pub(crate) fn wanted_log_odds(aim: Aim, floor: f64) -> LogOdds {
    Logits(logit(((aim.chance(floor).get() - floor) / (1.0 - floor)).clamp(0.005, 0.995)))
}

/// Measures items for one learner in one topic.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    /// Logits of difficulty per logit of predicted log-odds.
    pub undamping: f64,
    /// How much easier than the aim the ideal item is. Chance in it breaks ties.
    pub lean: Points,
}

impl Gauge {
    #[inline]
    pub fn new<R: Rng + ?Sized>(strength: Sum, nudge: Points, rng: &mut R) -> Self {
        let typical = Sum { variance: strength.variance + ITEM_VARIANCE, ..strength };
        let lean = nudge + LEAN.0 + (LEAN.1 - LEAN.0) * sample::unit(rng);
        Self { undamping: f64::from(1.0 / typical.damping()), lean }
    }

    #[inline]
    pub fn too_easy_by(self, log_odds: LogOdds, wanted: LogOdds) -> Points {
        ((log_odds - wanted) * self.undamping).points() - self.lean
    }
}

/// What is missing if the best item, less its nudge, has these log-odds.
#[inline]
pub(crate) fn shortfall(
    log_odds: LogOdds,
    guess_floor: f64,
    aim: Probability,
    target: Option<Probability>,
) -> Option<Shortfall> {
    let guessing_suffices = target.is_some_and(|target| guess_floor >= target.get());
    Shortfall::between(chance_at(log_odds, guess_floor), aim)
        .or(guessing_suffices.then_some(Shortfall::NothingHarder))
}
