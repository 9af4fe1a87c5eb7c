//! Fitting the priors to answers that were already given.

use core::ops::ControlFlow;

use playfit_core::Error;
use playfit_core::internal::math::exp;
use playfit_core::internal::search;

use super::{Layer, Layered, limits};

const LAYERS: usize = Layer::ALL.len();
/// A fit multiplies or divides no prior by more than e to this power, which is 7.4.
const REACH: f64 = 2.0;
/// The search tries each prior higher and lower this many times.
const SWEEPS: usize = 6;
/// The penalty for moving a prior by a factor of e, in nats. It keeps a short log from overfitting.
const STIFFNESS: f64 = 2.0;

/// Answers that can be played through a model again, for [`Layered::fit`]. The selector's `AnswerLog` is one.
pub trait Replay {
    /// The items that the answers are to.
    type Items;

    /// The total log loss of `model`, in nats, if it predicts each answer before learning from it.
    ///
    /// # Errors
    /// If the answers cannot be played on these items.
    fn log_loss(&self, items: &Self::Items, model: Layered) -> Result<f64, Error>;
}

impl Layered {
    /// Priors near these that predict `log` better, by log loss with each answer predicted before
    /// it is learnt from. A layer that is off stays off. The model fits the priors about learners by
    /// itself, so this mostly helps with its first answers, and with the priors about items.
    ///
    /// It replays the log at most 181 times. Judge the result on answers that are not in the log.
    ///
    /// # Errors
    /// If the log is empty, has an item that is not in `bank`, or has a time that a coach refuses.
    pub fn fit<L: Replay>(&self, bank: &L::Items, log: &L) -> Result<Self, Error> {
        self.fit_with_progress(bank, log, |_| ControlFlow::Continue(()))
    }

    /// [`fit`](Self::fit), telling `progress` each further share of the work that is done. The
    /// shares add up to 1, or less if the fit ends early.
    ///
    /// # Errors
    /// As for `fit`, and [`Error::Cancelled`] if `progress` breaks.
    pub fn fit_with_progress<L: Replay>(
        &self,
        bank: &L::Items,
        log: &L,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        let mut penalised_loss = |log_factors: &[f64; LAYERS]| {
            if progress(1.0 / (1 + 2 * LAYERS * SWEEPS) as f64).is_break() {
                return Err(Error::Cancelled);
            }
            let penalty = STIFFNESS * log_factors.iter().map(|x| x * x).sum::<f64>();
            Ok(log.log_loss(bank, self.scaled(log_factors))? + penalty)
        };
        let mut failure: Option<Error> = None;
        let loss_until_failure = |log_factors: &[f64; LAYERS]| {
            let loss = failure.take().map_or_else(|| penalised_loss(log_factors), Err);
            loss.unwrap_or_else(|error| {
                failure = Some(error);
                f64::INFINITY
            })
        };
        let bounds = [(-REACH, REACH); LAYERS];
        let best = search::minimise([0.0; LAYERS], bounds, SWEEPS, loss_until_failure);
        failure.map_or_else(|| Ok(self.scaled(&best)), Err)
    }

    /// This model with each layer's prior multiplied by a factor, whose logarithm is given.
    fn scaled(&self, log_factors: &[f64; LAYERS]) -> Self {
        let mut scaled = self.clone();
        for (&layer, &log_factor) in Layer::ALL.iter().zip(log_factors) {
            scaled.priors[layer as usize] =
                (self.prior(layer) * exp(log_factor)).min(limits::PRIOR.1);
        }
        scaled
    }
}
