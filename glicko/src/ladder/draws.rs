//! Learns the chance of a draw.
//!
//! Between equal players, its log-odds are a base, plus a slope times their mean rating, plus what each of
//! them adds. Davidson's model of ties then gives the chance between unequal ones.

use playfit_core::internal::math::{self, clamp, exp2_fraction, sqrt};

/// The first log-odds of a draw, which are a chance of 12%, and their variance.
const BASE: Unknown = Unknown { mean: -2.0, variance: 4.0 };
/// The log-odds gained for each `LEVEL_POINTS` that the players' mean is above 1500.
const SLOPE: Unknown = Unknown { mean: 0.0, variance: 1.0 };
const LEVEL_POINTS: f64 = 400.0;
pub(super) const NEWCOMER: Unknown = Unknown { mean: 0.0, variance: 0.05 };
/// The process noise of one match, as a share of the first variance.
const NOISE: f64 = 5e-6;
/// Frozen: saves rely on this limit of each mean, so it may only grow.
pub(super) const MAX_LOG_ODDS: f64 = 20.0;

/// A Gaussian belief about one term of the log-odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unknown {
    pub mean: f64,
    pub variance: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Draws {
    pub base: Unknown,
    pub slope: Unknown,
}

/// A match as this model sees it.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub mean_rating: f64,
    /// The first side's expected score.
    pub expected: f64,
}

impl Pairing {
    #[inline]
    fn level(self) -> f64 {
        clamp((self.mean_rating - 1500.0) * (1.0 / LEVEL_POINTS), -4.0, 4.0)
    }
}

impl Draws {
    pub const NEW: Self = Self { base: BASE, slope: SLOPE };

    /// Solves `draw = ν √(win × loss)` where `win + draw / 2` is the expected score, and `ν / 2` is the
    /// odds of a draw between equals.
    #[inline]
    pub fn chance(&self, pairing: Pairing, [first, second]: [&Unknown; 2]) -> f64 {
        let log_odds =
            self.base.mean + self.slope.mean * pairing.level() + first.mean + second.mean;
        let bits = clamp(log_odds, -MAX_LOG_ODDS, MAX_LOG_ODDS) * core::f64::consts::LOG2_E;
        let math::Fraction { numerator: drawn, denominator: decided } = exp2_fraction(bits);
        let closeness = 4.0 * pairing.expected * (1.0 - pairing.expected);
        let root = sqrt((1.0 - closeness).max(0.0) * drawn * drawn + closeness * decided * decided);
        closeness * drawn / (drawn + root)
    }

    /// One Kalman step for all four terms, which are kept independent.
    #[inline]
    pub fn learn(&mut self, pairing: Pairing, [first, second]: [&mut Unknown; 2], is_drawn: bool) {
        let (chance, level) = (self.chance(pairing, [first, second]), pairing.level());
        let variance = self.base.variance
            + level * level * self.slope.variance
            + first.variance
            + second.variance;
        let share = 1.0 / (1.0 + variance * chance * (1.0 - chance));
        let (surprise, information) =
            (share * (f64::from(is_drawn) - chance), share * chance * (1.0 - chance));
        for (term, weight, prior) in [
            (&mut self.base, 1.0, BASE),
            (&mut self.slope, level, SLOPE),
            (first, 1.0, NEWCOMER),
            (second, 1.0, NEWCOMER),
        ] {
            let gain = weight * term.variance;
            term.mean = clamp(term.mean + gain * surprise, -MAX_LOG_ODDS, MAX_LOG_ODDS);
            term.variance += NOISE * (prior.variance - term.variance) - gain * gain * information;
        }
    }
}
