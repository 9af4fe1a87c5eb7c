//! A designer's bound on how far and how fast losses ease the game.
//!
//! A level is the position, from 0 for the easiest, at which the player meets one fixed goal. So a change of
//! target does not disturb it. The bound counts from their proven level, which is the highest that a running mean
//! of their level has reached. That mean moves only with losses and rises slowly, so neither a lucky start nor a
//! spell away from the game can leave them stuck.

use playfit_core::internal::check;
use playfit_core::{InvalidValue, Real};

use crate::goal::Goal;

/// Nothing is proven before this many losses, and the running mean then spans about as many.
const PROOF_LOSSES: f64 = 15.0;
/// The running mean takes a level as at most this far above itself.
const MOST_RISE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MaxEasing<F> {
    total: F,
    /// In one round, or in one second.
    step: F,
}

impl<F: Real> MaxEasing<F> {
    pub fn new(total: F, step: F) -> Result<Self, InvalidValue> {
        let total = check::within("the largest easing", total, 0.0, 1.0)?;
        Ok(Self { total, step: check::within("the largest step of easing", step, 0.0, 1.0)? })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Easing<F> {
    /// The log-odds of the fixed goal. It is the player's usual one at the time when a level is first proven.
    log_odds: F,
    losses: F,
    mean: F,
    proven: F,
    /// The lowest level that may be played.
    pub floor: F,
}

impl<F: Real> Easing<F> {
    /// The goal at which levels are measured, once one has been proven.
    pub fn reference(&self, goal: Goal<F>) -> Option<Goal<F>> {
        (self.losses > F::of(PROOF_LOSSES)).then(|| goal.at(self.log_odds))
    }

    /// Counts play that had so many `losses`, and allows so many `steps`. `level_at` gives the level for a goal.
    pub fn record(
        &mut self,
        limit: MaxEasing<F>,
        usual: Goal<F>,
        [losses, steps]: [F; 2],
        level_at: impl Fn(Goal<F>) -> F,
    ) {
        let reference = self.reference(usual);
        if reference.is_none() {
            self.log_odds = usual.log_odds();
        }
        let level = level_at(reference.unwrap_or(usual)).max(F::zero());
        // The first losses count for more, so that the mean can climb from 0.
        let share = (F::of(3.0) * losses / (self.losses + F::of(3.0))).min(F::one());
        self.mean += share * (level - self.mean).min(F::of(MOST_RISE));
        self.losses = (self.losses + losses).min(F::of(3.0 * PROOF_LOSSES));
        if reference.is_some() {
            self.proven = self.proven.max(self.mean);
            let lowest = (self.floor - limit.step * steps).max(self.proven - limit.total);
            self.floor = lowest.max(level.min(self.proven));
        }
    }
}

#[cfg(feature = "serde")]
impl<F: Real> Easing<F> {
    pub fn save(&self) -> [f64; 5] {
        [self.log_odds, self.losses, self.mean, self.proven, self.floor].map(F::as_f64)
    }

    pub fn load(saved: [f64; 5]) -> Result<Self, InvalidValue> {
        // Frozen: saves rely on these ranges, so they may only grow.
        let [losses, mean, proven, floor] =
            [1, 2, 3, 4].map(|at| check::within("a proven level", F::of(saved[at]), 0.0, 1000.0));
        let log_odds = check::within("the target of a proven level", F::of(saved[0]), -12.0, 12.0)?;
        Ok(Self { log_odds, losses: losses?, mean: mean?, proven: proven?, floor: floor? })
    }
}

#[cfg(feature = "serde")]
impl<F: Real> MaxEasing<F> {
    pub fn save(limit: &Option<Self>) -> Option<[f64; 2]> {
        limit.map(|limit| [limit.total.as_f64(), limit.step.as_f64()])
    }

    pub fn load(saved: Option<[f64; 2]>) -> Result<Option<Self>, InvalidValue> {
        saved.map(|[total, step]| Self::new(F::of(total), F::of(step))).transpose()
    }
}
