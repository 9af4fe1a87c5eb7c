//! How near an item is to an aim.

use playfit_core::internal::math::{clamp, logit};
use playfit_core::{Logits, Points};
use playfit_learner_model::refinements::Effect;

use super::goal::Aim;
use crate::tuning::ITEM_VARIANCE;

/// The log-odds of knowing the answer that give this chance once guesses are added. An aim at or
/// under the floor is out of reach, and asks for very hard items.
pub(crate) fn wanted_log_odds(aim: Aim, floor: f64) -> Logits<f64> {
    let known =
        clamp((aim.chance(floor).get() - floor) as f32 / (1.0 - floor) as f32, 0.005, 0.995);
    Logits(logit(known).into())
}

/// Converts between predicted log-odds and difficulty, for one learner in one topic.
#[derive(Clone, Copy)]
pub(crate) struct Gauge {
    /// The difficulty at which the log-odds on an unseen item would be zero.
    even: Points,
    /// The reciprocal of the damping: logits of difficulty for each logit of predicted log-odds.
    undamping: f64,
}

impl Gauge {
    #[inline]
    pub fn new(strength: Effect) -> Self {
        let typical = Effect::new(strength.mean(), strength.variance() + ITEM_VARIANCE);
        Self {
            even: Logits(strength.mean()).points(),
            undamping: f64::from(1.0 / typical.damping()),
        }
    }

    #[inline]
    pub fn too_easy_by(self, log_odds: Logits<f64>, wanted: Logits<f64>) -> Points {
        ((log_odds - wanted) * self.undamping).points()
    }

    /// The difficulty of an unseen item with the wanted log-odds.
    #[inline]
    pub fn ideal(self, wanted: Logits<f64>) -> Points {
        self.even - (wanted * self.undamping).points()
    }
}
