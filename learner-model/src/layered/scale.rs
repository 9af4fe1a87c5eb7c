//! Keeping the scale of the items true.
//!
//! A learner meets only items near their own level, so no item's answers say how far it is from
//! distant ones. Worse, an overrated learner is served harder items and fails them, which pushes
//! hard items up and easy ones down. Learners take over the stretch, and then it fits.
//!
//! Only an experiment can show it. Each item is chosen a little easier or harder than the aim, by
//! a rule that knows nothing of the learner's luck. If that nudge changes the chance by less than
//! was predicted, the scale is stretched, and the parameter for it shrinks every distance.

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

/// The mean difficulty of the first items answered. The scale was formed there, so no stretch
/// moves it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pivot {
    pub difficulty: Logits,
    pub answers: u16,
    /// How much too hard play has made all items.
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

    /// The first few items' errors pass for their learners' skill, which would fix the scale's zero
    /// wherever they put it. So while the scale forms, the items' mean error is pulled to nothing.
    fn centre(&mut self, scale: &Scale, item: &ItemView<'_, LayeredItem>) {
        let played = scale.played(item.group_errors[0]);
        // A later batch has no say in the zero.
        let declared = item.state.declared.logits() + Logits(item.group_errors[2].mean());
        let error = unstretched(item) - declared - self.zero * played;
        // An item has most say when it is half learnt, and so about as much in all as any other.
        let unknown = item.state.error.variance() / item.state.prior_variance;
        let Logits(zero) =
            self.zero + error * (at_least(unknown * (1.0 - unknown), 0.0) * played * ZERO_PULL);
        self.zero = Logits(clamped(zero, -MAX_MEAN, MAX_MEAN));
    }

    /// Nudges begin once the pivot is fixed. Their signs follow the Thue-Morse sequence, which
    /// cancels in pairs and keeps step with no length of sitting.
    #[inline]
    pub(crate) fn nudge(self, turn: u32) -> Points {
        let sign = if turn.count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
        NUDGE * if self.answers < PIVOT_ANSWERS { 0.0 } else { sign }
    }
}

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

    /// How far a level's difficulty rests on play, from 0 to 1, and so takes part in the stretch.
    /// A measured item has no level.
    #[inline]
    fn played(&self, level: Effect) -> f32 {
        let learnt = at_least(1.0 - level.variance() * self.level_precision - f32::EPSILON, 0.0);
        // Stretch builds up with the logarithm of a level's answers, and so lags its learning.
        if level == Effect::NONE { 0.0 } else { (learnt * learnt) * (learnt * learnt) }
    }

    /// The difficulty that an item's errors add to.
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
