//! A designer's bound on how far and how fast losses ease the game.
//!
//! It counts from the player's proven level, which is the highest that a running mean of their level has
//! reached. A lucky start proves little, so it cannot leave them stuck. All levels are shares of the range,
//! measured from where the filter would now put the player. So a change of target does not disturb them.

use playfit_core::internal::check::{self, clamped};
use playfit_core::{InvalidValue, Real};

/// The running mean spans about this many rounds.
const PROOF_ROUNDS: f64 = 40.0;
/// The running mean starts this far below the first level.
const UNPROVEN: f64 = -0.25;
/// Frozen: saves rely on this range, so it may only grow.
const LEVELS: (f64, f64) = (-2.0, 2.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MaxEasing<F> {
    pub total: F,
    /// In one round, or in one second.
    pub step: F,
}

impl<F: Real> MaxEasing<F> {
    pub fn new(total: F, step: F) -> Result<Self, InvalidValue> {
        let total = check::within("the largest easing", total, 0.0, 1.0)?;
        Ok(Self { total, step: check::within("the largest step of easing", step, 0.0, 1.0)? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Easing<F> {
    mean: F,
    proven: F,
    /// How much harder the game is kept than the filter would make it.
    pub withheld: F,
}

impl<F: Real> Default for Easing<F> {
    fn default() -> Self {
        Self { mean: F::of(UNPROVEN), proven: F::of(UNPROVEN), withheld: F::zero() }
    }
}

impl<F: Real> Easing<F> {
    /// The filter has lowered the player's level by `fall`, in play that counts as so many `rounds` and
    /// allows so many `steps`.
    pub fn record(&mut self, limit: MaxEasing<F>, fall: F, rounds: F, steps: F) {
        let moved = |level: F| clamped(level + fall, LEVELS.0, LEVELS.1);
        self.mean = moved(self.mean) / (F::one() + rounds / F::of(PROOF_ROUNDS));
        self.proven = moved(self.proven).max(self.mean);
        let lowest = moved(self.withheld).min(self.proven) - limit.step * steps;
        self.withheld = lowest.max(self.proven - limit.total).max(F::zero());
    }
}

#[cfg(feature = "serde")]
impl<F: Real> Easing<F> {
    pub fn save(&self) -> [f64; 3] {
        [self.mean, self.proven, self.withheld].map(F::as_f64)
    }

    pub fn load(saved: Option<[f64; 3]>) -> Result<Self, InvalidValue> {
        let Some(saved) = saved else { return Ok(Self::default()) };
        let [mean, proven, withheld] =
            saved.map(|level| check::within("a proven level", F::of(level), LEVELS.0, LEVELS.1));
        Ok(Self { mean: mean?, proven: proven?, withheld: withheld? })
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
