//! Correcting the rating scale's stretch and its zero.
//!
//! A learner meets only items near their own level, so no item's answers say how far it is from distant
//! ones. Worse, an overrated learner is served harder items and fails them, which pushes hard items up,
//! and an underrated one pushes easy items down. Later learners are rated against those items, so their
//! ratings are stretched too, and the predictions show no error.
//!
//! Only an experiment can show the stretch. Each item is chosen a little easier or harder than the aim,
//! by a rule that does not depend on the learner's results. If that nudge changes the success rate by
//! less than was predicted, the scale is stretched, and `Parameter::Stretch` shrinks every distance
//! from the pivot.

use playfit_core::internal::check::clamped;
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::math::{at_least, sqrt};
use playfit_core::{Estimate, Logits, Points};

use super::item::LayeredItem;
use super::limits;
use super::terms::difficulties;
use crate::effect::{Effect, MAX_MEAN, MIN_VARIANCE, Sum};
use crate::interface::{GroupErrors, ItemView, Placement};
use crate::tuning::{NUDGE, PIVOT_ANSWERS, STRETCH_ERROR, ZERO_ERROR, ZERO_PULL};

/// What the first answers fix: the point about which the scale is stretched, which is the mean difficulty
/// of their items, and the scale's zero. Turns are nudged once it is fixed.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pivot {
    pub difficulty: Logits,
    pub answers: u16,
    /// The error of the scale's zero: how much too hard play has made all items.
    pub zero: Logits,
}

saved_fields! {
    #[codecs(pocket, serde)]
    impl[] Pivot as tuple { difficulty in limits::LOGITS, answers, zero in limits::MEAN }
}

impl Pivot {
    #[inline]
    pub(super) fn record(&mut self, scale: &Scale, item: &ItemView<'_, LayeredItem>) {
        if self.answers < PIVOT_ANSWERS {
            self.answers += 1;
            let step = (unstretched(item) - self.difficulty) * (1.0 / f32::from(self.answers));
            self.difficulty = self.difficulty + step;
            if item.state.was_rated {
                self.centre(scale, item);
            }
        }
    }

    /// Keeps the declared ratings right on average. Without this, the errors of the first few items
    /// would be taken for their learners' skill, and would shift the whole scale for good.
    fn centre(&mut self, scale: &Scale, item: &ItemView<'_, LayeredItem>) {
        let played = scale.played(item.group_errors[0]);
        // A batch's own error is left out, since a later batch does not define the zero.
        let declared = item.state.declared.logits() + Logits(item.group_errors[2].mean());
        let error = unstretched(item) - declared - self.zero * played;
        // The weight `unknown × (1 - unknown)` is small for a new item, whose error is not known yet, and
        // for a well-known one, which has had its say. So a popular item does not outweigh the others.
        let unknown = item.state.error.variance() / item.state.prior_variance;
        let Logits(zero) =
            self.zero + error * (at_least(unknown * (1.0 - unknown), 0.0) * played * ZERO_PULL);
        self.zero = Logits(clamped(zero, -MAX_MEAN, MAX_MEAN));
    }

    /// The nudge of a turn, which is zero until the pivot is fixed. The signs follow the Thue-Morse
    /// sequence, which cancels in pairs and has no period that a length of sitting could match.
    #[inline]
    pub(crate) fn nudge(self, turn: u32) -> Points {
        let sign = if turn.count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
        NUDGE * if self.answers < PIVOT_ANSWERS { 0.0 } else { sign }
    }
}

/// The corrections to the scale as they stand, ready to apply to an item.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scale {
    pivot: Logits,
    zero: Logits,
    stretch: f32,
    level_precision: f32,
}

#[inline]
fn unstretched(item: &ItemView<'_, LayeredItem>) -> Logits {
    let [own, level, domain, batch] = difficulties(item);
    item.state.declared.logits() + Logits(own.mean() + level.mean() + domain.mean() + batch.mean())
}

/// The variance that the scale's own errors add to a rating this far from the pivot.
#[inline]
pub(super) fn scale_variance_at(Logits(distance): Logits) -> f32 {
    ZERO_ERROR.variance() + (STRETCH_ERROR * distance) * (STRETCH_ERROR * distance)
}

impl Scale {
    #[inline]
    pub fn new(pivot: Pivot, stretch: f32, level_prior: Effect) -> Self {
        let level_precision = 1.0 / at_least(level_prior.variance(), MIN_VARIANCE);
        Self { pivot: pivot.difficulty, zero: pivot.zero, stretch, level_precision }
    }

    /// The share of a level's difficulty that was learnt from play, from 0 to 1. Only that share is
    /// stretched. A measured item has no level, and so no stretch.
    #[inline]
    fn played(&self, level: Effect) -> f32 {
        // The epsilon makes this exactly zero for an unplayed level, despite rounding.
        let learnt = at_least(1.0 - level.variance() * self.level_precision - f32::EPSILON, 0.0);
        // Stretch builds up with the logarithm of a level's answers, later than the level is learnt.
        // The fourth power allows for that.
        if level == Effect::NONE { 0.0 } else { (learnt * learnt) * (learnt * learnt) }
    }

    /// The item's declared rating, corrected for the scale's zero. Its errors are added to this.
    #[inline]
    pub fn start(&self, item: &ItemView<'_, LayeredItem>) -> Logits {
        item.state.declared.logits() - self.zero * self.played(item.group_errors[0])
    }

    /// How much harder the item is for each unit of stretch.
    #[inline]
    pub fn lever(&self, item: &ItemView<'_, LayeredItem>) -> Logits {
        (unstretched(item) - self.pivot) * self.played(item.group_errors[0])
    }

    #[inline]
    pub fn placement(&self, [level, domain, batch]: GroupErrors) -> Placement {
        let stretch = self.stretch * self.played(level);
        let shared = Logits(level.mean() + domain.mean() + batch.mean());
        Placement {
            offset: (shared + (shared - self.pivot) * stretch - self.zero * self.played(level))
                .points(),
            factor: (1.0 + stretch).into(),
        }
    }

    pub fn difficulty(&self, item: &ItemView<'_, LayeredItem>) -> Estimate {
        let sum =
            difficulties(item).into_iter().fold(Sum::default(), |sum, part| sum.plus(1.0, part));
        let lever = self.lever(item);
        let played = self.played(item.group_errors[0]);
        let learnt = Logits(sum.mean) + lever * self.stretch - self.zero * played;
        let (rating, variance) = (
            item.state.declared + learnt.points(),
            sum.variance + played * scale_variance_at(lever),
        );
        Estimate::saturating(rating.0, Logits(sqrt(variance)).points().0)
    }
}
