//! What results say about a player: the sums that both of Glickman's systems are built on.

use core::f64::consts::{LN_2, PI};
use core::ops::Add;

use playfit_core::Real;
use playfit_core::internal::math::{self, BITS_PER_POINT, Fraction};

/// Odds are clamped to 2^50 to one, which keeps the exponential finite.
const CERTAIN_BITS: f64 = 50.0;

/// A skill in points, and the variance of its error in points squared.
#[derive(Clone, Copy)]
pub(crate) struct Belief<F> {
    pub(crate) rating: F,
    pub(crate) variance: F,
}

/// The base-2 log-odds that one point of lead is worth, when the lead has this variance. It is
/// Glickman's q g(RD), divided by ln 2.
#[inline(always)]
pub(crate) fn bits_per_point<F: Real>(variance: F) -> F {
    let certain = F::of(1.0 / (BITS_PER_POINT * BITS_PER_POINT));
    F::one() / math::sqrt(certain + F::of(3.0 * LN_2 * LN_2 / (PI * PI)) * variance)
}

/// The slope and the curvature of the log-likelihood of some results, at the player's old rating.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<F> {
    /// q Σ g (s - E), per point.
    pub(crate) surprise: F,
    /// q² Σ g² E (1 - E), per point squared: the 1 / d² of Glicko and the 1 / v of Glicko-2.
    pub(crate) information: F,
}

impl<F: Real> Evidence<F> {
    /// From one match, in which the player was `lead` points ahead and got `score`. `slope` is
    /// [`bits_per_point`] of the opponent's variance.
    #[inline(always)]
    pub(crate) fn of(lead: F, slope: F, score: F) -> Self {
        let bits = math::clamp(slope * lead, F::of(-CERTAIN_BITS), F::of(CERTAIN_BITS));
        let Fraction { numerator: wins, denominator: losses } = math::exp2_fraction(bits);
        let scale = slope * F::of(LN_2) / (wins + losses);
        // Keeping E and 1 - E apart loses no digits when either is tiny.
        let (win, loss) = (wins * scale, losses * scale);
        Self { surprise: score * loss - (F::one() - score) * win, information: win * loss }
    }
}

impl<F: Real> Add for Evidence<F> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            surprise: self.surprise + other.surprise,
            information: self.information + other.information,
        }
    }
}
