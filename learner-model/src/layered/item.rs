//! One item under the layered model.

use playfit_core::internal::check::clamped;
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::jump::JumpTest;
use playfit_core::internal::math::{at_least, at_most};
use playfit_core::{Logits, Points};

use super::mirror::Mirror;
use super::scale::Scale;
use super::{Layer, Layered, limits};
use crate::effect::Effect;
use crate::interface::{ItemView, Start};
use crate::tuning::*;

/// What the [`Layered`] model knows of one item.
#[derive(Clone, Debug)]
pub struct LayeredItem {
    /// The rating that it came with, or else the middle of the bank.
    pub(crate) declared: Points,
    pub(crate) was_rated: bool,
    /// How much harder it is than that, apart from its level and domain.
    pub(crate) error: Effect,
    pub(crate) prior_variance: f32,
    pub(crate) jump: JumpTest,
    pub(crate) mirror: Mirror,
}

saved_fields! {
    #[codecs(tagged(super::format_1::FirstItem))]
    impl[] LayeredItem as struct {
        declared in limits::RATING,
        was_rated,
        error,
        prior_variance in limits::VARIANCE,
        jump,
        mirror,
    }
}

/// What a [`LayeredItem`] says about the item's difficulty. A pack keeps only this.
#[derive(Clone, Copy, Debug)]
pub struct ItemBeliefs {
    /// The rating that it came with, or else the middle of the bank.
    pub declared: f64,
    /// Whether it came with a rating.
    pub was_rated: bool,
    /// How much harder it is than declared, apart from its level and domain.
    pub error: Effect,
    /// The variance of that error before any answer.
    pub prior_variance: f32,
}

/// The tests for a change and for a wrong key start afresh.
impl From<ItemBeliefs> for LayeredItem {
    #[inline]
    fn from(ItemBeliefs { declared, was_rated, error, prior_variance }: ItemBeliefs) -> Self {
        Self {
            declared: Points(clamped(declared, limits::RATING.0, limits::RATING.1)),
            was_rated,
            error,
            prior_variance: Effect::new(0.0, prior_variance).variance(),
            jump: JumpTest::QUIET,
            mirror: Mirror::new(),
        }
    }
}

impl LayeredItem {
    /// What it says about the item's difficulty.
    #[inline]
    pub fn beliefs(&self) -> ItemBeliefs {
        let Self { declared: Points(declared), was_rated, error, prior_variance, .. } = *self;
        ItemBeliefs { declared, was_rated, error, prior_variance }
    }

    pub(super) fn new(model: &Layered, start: &Start<'_>) -> Self {
        let usual =
            if start.is_declared { GUESSED_DEVIATION } else { Points(model.prior(Layer::Item)) };
        let mut variance = start.deviation_or(usual, 1.0).variance();
        if start.is_in_level && (start.is_declared || start.deviation.is_some()) {
            // A declared deviation covers the level's share of the error too.
            variance = at_least(variance - model.variance(Layer::Level), 0.5 * variance);
        }
        let (declared, error) = (start.rating.0, Effect::new(0.0, variance));
        ItemBeliefs { declared, was_rated: start.is_declared, error, prior_variance: variance }
            .into()
    }

    /// The item, made this much harder.
    pub(super) fn shifted(scale: &Scale, item: &ItemView<'_, LayeredItem>, by: Points) -> Self {
        let by = by.logits().0 / scale.placement(item.group_errors).factor as f32;
        item.state.harder_by(Logits(by))
    }

    /// The item with this much added to its own error.
    pub(super) fn harder_by(&self, Logits(by): Logits) -> Self {
        let shifted = |error: Effect| Effect::new(error.mean() + by, error.variance());
        let mirror = Mirror { error: shifted(self.mirror.error), ..self.mirror };
        Self { error: shifted(self.error), mirror, ..*self }
    }

    /// The item `fresh`, which has had no answers, combined with the answers to `old`. Those are
    /// recovered as a Gaussian likelihood, by dividing the old posterior by the old prior.
    pub(super) fn redeclared(
        scale: &Scale,
        old: &ItemView<'_, LayeredItem>,
        fresh: &ItemView<'_, LayeredItem>,
    ) -> Self {
        let rating = |item| Points(scale.difficulty(item).rating());
        let (error, prior) = (old.state.error, old.state.prior_variance);
        // The old item's prior mean, as an error of the fresh one.
        let apart = (rating(old) - rating(fresh)).logits().0
            - error.mean() * scale.placement(old.group_errors).factor as f32;
        let origin = apart / scale.placement(fresh.group_errors).factor as f32;
        let precision = 1.0 / at_most(error.variance(), prior);
        let learnt = precision - 1.0 / prior;
        let variance = 1.0 / (learnt + 1.0 / fresh.state.error.variance());
        let mirror = old.state.mirror;
        Self {
            error: Effect::new(variance * (precision * error.mean() + learnt * origin), variance),
            jump: old.state.jump,
            mirror: Mirror {
                error: Effect::new(
                    mirror.error.mean() + variance * learnt * origin,
                    mirror.error.variance(),
                ),
                ..mirror
            },
            ..*fresh.state
        }
    }

    /// Shrinks the item's error slightly towards its prior, and widens it if its results have jumped.
    #[inline]
    pub(super) fn stay_open(&mut self, result: f32, expected: f32) {
        self.error = self.error.faded(1.0 - ITEM_RETURN, self.prior_variance);
        self.jump.record(result, expected);
        if self.jump.is_alarmed() {
            let doubt = ITEM_JUMP.variance();
            self.error = self.error.widened(doubt, NEWCOMER_DEVIATION.variance());
            self.prior_variance = self.prior_variance.max(self.error.variance());
            self.jump = JumpTest::QUIET;
        }
    }
}
