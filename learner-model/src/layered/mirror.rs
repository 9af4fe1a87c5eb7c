//! Finding items whose key is wrong.
//!
//! On such an item the chances are mirrored: those who know the answer are marked wrong, and the others
//! sometimes give the answer that the key names. So each item is also rated as if it were mirrored, and
//! a cumulative-sum test asks which of the two ratings has predicted its answers better.

use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::math::{clamp, logistic};

use super::terms::Verdict;
use crate::effect::{Effect, Innovation, Sum};
use crate::tuning::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mirror {
    /// The item's error, were it mirrored.
    pub error: Effect,
    /// The likelihood ratio for that.
    pub ratio: f32,
}

saved_fields! {
    #[codecs(serde)]
    impl[] Mirror as tuple { error, ratio in super::limits::SUSPECT_RATIO }
}

impl Mirror {
    pub fn new() -> Self {
        let (mean, deviation) = MIRROR_PRIOR;
        Self { error: Effect::new(mean.logits().0, deviation.variance()), ratio: 1.0 }
    }

    /// `others` is the answer's log-odds without the item's own error.
    #[inline]
    pub(super) fn record(&mut self, others: Sum, verdict: &Verdict) {
        let sum = others.plus(-1.0, self.error);
        let damping = sum.damping();
        let known = logistic(damping * sum.mean);
        let (result, chance) = (verdict.result, MIRROR_HITS * (1.0 - known));

        // Slips and lucky guesses happen on any item, so neither hypothesis may predict a result with
        // certainty.
        let [usual, mirrored] = [verdict.expected, chance]
            .map(|it| clamp(it, MIRROR_LEAST_CHANCE, 1.0 - MIRROR_LEAST_CHANCE));
        let step = result * mirrored / usual + (1.0 - result) * (1.0 - mirrored) / (1.0 - usual);
        self.ratio = clamp(self.ratio * step, SUSPECT_LIMITS.0, SUSPECT_LIMITS.1);

        let slope = -damping * known / (1.0 - chance);
        let information = slope * slope * chance * (1.0 - chance);
        self.error.learn(-1.0, Innovation { gradient: slope * (result - chance), information });
    }

    pub(super) fn is_likelier(self) -> bool {
        self.ratio > SUSPECT_ALARM
    }
}
