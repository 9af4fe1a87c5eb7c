//! An integral controller on the rate of success. A filter lags behind a player who keeps changing, and
//! cannot undo a poor start. So successes beyond the target's share are added up, and lower the aim.

use playfit_core::Real;
use playfit_core::internal::check::clamped;

/// The share of the surplus that is left after a round, so it spans about 125 rounds.
const KEPT: f64 = 0.992;
/// With `(a, b)`, a surplus `s` lowers the chance aimed at by `a s + b s³`. The cubic term is
/// negligible for ordinary luck, and adds 40% at the largest surplus.
const GAINS: (f64, f64) = (0.024, 0.00015);
/// The largest surplus. It moves the aim by 27 percentage points, and more would only delay its return.
const MAX_SURPLUS: f64 = 8.0;
/// The largest surplus while an end or a step limit keeps the settings from paying it back.
const MAX_BLOCKED: f64 = 2.0;
/// The furthest that the aim strays from the target, in log-odds.
const MAX_LEAN: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Surplus<F>(pub F);

impl<F: Real> Surplus<F> {
    #[cfg(feature = "serde")]
    pub fn load(saved: f64) -> Result<Self, playfit_core::InvalidValue> {
        use playfit_core::internal::saved::retuned;
        /// Frozen: released saves rely on this range, so it may only grow.
        const SAVED: (f64, f64) = (-1000.0, 1000.0);
        Ok(Self(F::of(retuned("surplus", saved, SAVED, (-MAX_SURPLUS, MAX_SURPLUS))?)))
    }

    /// Counts a round. `gift` is the chance that the game added by playing other settings than those
    /// proposed, and is not counted against the player.
    pub fn record(&mut self, score: F, target: F, gift: F) {
        self.0 = clamped(F::of(KEPT) * self.0 + score - target - gift, -MAX_SURPLUS, MAX_SURPLUS);
    }

    /// Prevents integral windup. `too_easy` is positive if the game should be harder and cannot be, and
    /// negative if it should be easier.
    pub fn note_block(&mut self, too_easy: F) {
        if too_easy * self.0 > F::zero() {
            self.0 = clamped(self.0, -MAX_BLOCKED, MAX_BLOCKED);
        }
    }

    /// How far below the target to aim, in log-odds.
    pub fn lean(self, target: F) -> F {
        let (Self(surplus), (linear, cubic)) = (self, GAINS);
        let in_chance = surplus * (F::of(linear) + F::of(cubic) * surplus * surplus);
        clamped(in_chance / (target * (F::one() - target)), -MAX_LEAN, MAX_LEAN)
    }
}
