//! Running the [test of the levels' order](crate::calibration::order) on a coach's bank.

use alloc::vec::Vec;

use playfit_bank::rating_of_band;
use playfit_core::Points;
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::{Forecast, Refinements};
use playfit_policy::Policy;

use super::Coach;
use crate::calibration::order::{Level, is_near_certain};
use crate::index::Group;

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// `None` unless the group's ratings were guessed.
    #[inline]
    pub(crate) fn level_of(&self, group: &Group) -> Option<Level> {
        Some(Level {
            height: Points(rating_of_band(group.level?) - self.bank.middle()).logits(),
            error: self.calibration.effect(group.errors[0]),
            prior: self.model.refinements().group_priors()[0],
        })
    }

    #[inline]
    pub(super) fn test_order(&mut self, number: usize, forecast: Forecast) {
        let group = self.index.group_of(number);
        if is_near_certain(forecast)
            && let Some(level) = self.level_of(group)
            && self.calibration.order.record(level, forecast, group.guess_floor as f32)
        {
            let spread = Points(self.bank.spread());
            let reversed =
                |group: &Group| Some((group.errors[0], self.level_of(group)?.reversed(spread)));
            let errors: Vec<_> = self.index.groups.iter().filter_map(reversed).collect();
            errors.into_iter().for_each(|(id, error)| self.calibration.set_effect(id, error));
        }
    }
}
