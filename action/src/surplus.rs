//! A filter lags behind a player who keeps changing, and a poor start costs rounds that it cannot
//! take back. So successes beyond the target's share are added up, and the aim leans the other way.

use playfit_core::Real;
use playfit_core::internal::check::clamped;

/// The share of the surplus that is still owed a round later.
const KEPT: f64 = 0.992;
/// How far a surplus lowers the chance aimed at: this times it, and this times its cube. The cube
/// leaves ordinary luck alone and leans hard on a lasting error.
const GAINS: (f64, f64) = (0.024, 0.00015);
const MAX_SURPLUS: f64 = 8.0;
/// The most that is owed while the settings cannot move as far as they should.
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

    /// `gift` is how much easier the game made the round than was proposed. The player owes nothing
    /// for that.
    pub fn record(&mut self, score: F, target: F, gift: F) {
        self.0 = clamped(F::of(KEPT) * self.0 + score - target - gift, -MAX_SURPLUS, MAX_SURPLUS);
    }

    /// Keeps it from winding up while the game is `too_easy` by this much, and can be no harder; or
    /// the other way round.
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
