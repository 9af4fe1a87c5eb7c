use alloc::boxed::Box;
use core::ops::ControlFlow;

use playfit_core::rand_core::Rng;

use super::Trainer;
use super::folds::Folds;
use crate::error::Error;
use crate::model::Performance;
use crate::observer::Observer;
use crate::survey::Survey;
use crate::survey::designs::Designs;

/// How well a [`Trainer`] predicts players that it has not seen, beside [`Trainer::linear`].
#[derive(Clone, Debug, PartialEq)]
pub struct Validation {
    model: Performance,
    linear: Performance,
    folds: usize,
    new_designs: Option<Box<Self>>,
}

impl Validation {
    /// The trainer's result.
    pub fn model(&self) -> &Performance {
        &self.model
    }

    /// The linear baseline's result on the same folds.
    pub fn linear(&self) -> &Performance {
        &self.linear
    }

    /// Into how many groups the players were split.
    pub fn folds(&self) -> usize {
        self.folds
    }

    /// The same with designs held out in place of players: each pair of two held-out designs is
    /// predicted from the pairs with neither. Go by this if you will make new designs.
    ///
    /// It is there if [`Trainer::with_held_out_designs`] says so, and some pairs can be set apart.
    pub fn new_designs(&self) -> Option<&Self> {
        self.new_designs.as_deref()
    }
}

impl Trainer {
    /// Splits the players into groups at random, and predicts each group from a fit to the rest.
    /// If the survey has few distinct designs, it then does the same for groups of designs.
    ///
    /// # Errors
    /// If fewer than two players chose a winner.
    pub fn cross_validate<R: Rng + ?Sized>(
        &self,
        survey: &Survey,
        rng: &mut R,
    ) -> Result<Validation, Error> {
        self.cross_validate_with_progress(survey, |_| ControlFlow::Continue(()), rng)
    }

    /// Like [`cross_validate`](Self::cross_validate), with the callback of
    /// [`fit_with_progress`](Self::fit_with_progress).
    ///
    /// # Errors
    /// If fewer than two players chose a winner, or `progress` breaks.
    pub fn cross_validate_with_progress<R: Rng + ?Sized>(
        &self,
        survey: &Survey,
        progress: impl Fn(f64) -> ControlFlow<()> + Sync,
        rng: &mut R,
    ) -> Result<Validation, Error> {
        let validate = |folds: &Folds, share: f64| -> Result<Validation, Error> {
            let model = folds.score(self, survey, Observer::new(&progress).part(share))?;
            let linear = folds.score(&Self::linear(), survey, Observer::SILENT)?;
            Ok(Validation { model, linear, folds: folds.len(), new_designs: None })
        };
        let players = Folds::of_players(survey, self.folds, rng)?;
        let Some(designs) = self.design_folds(survey, rng) else { return validate(&players, 1.0) };
        let (on_players, on_designs) = (validate(&players, 0.5)?, validate(&designs, 0.5)?);
        Ok(Validation { new_designs: Some(Box::new(on_designs)), ..on_players })
    }

    /// Folds of designs, if they are wanted and the survey can be split so.
    pub(super) fn design_folds<R: Rng + ?Sized>(
        &self,
        survey: &Survey,
        rng: &mut R,
    ) -> Option<Folds> {
        let is_wanted = self.holds_out_designs.unwrap_or_else(|| Designs::are_few(survey));
        is_wanted.then(|| Folds::of_designs(survey, self.folds, rng))?
    }
}
