//! Step 5 of Glicko-2: the new volatility.
//!
//! With y = ln(new volatility² / old volatility²), the paper's f(x) = 0 becomes y = pull(y):
//!
//! ```text
//! pull = τ² (rise - fall) / 2     rise = drift × surprise² / spread²
//! drift = old drift × e^y         fall = drift × information / spread
//! spread = 1 + information × (variance + drift)
//! ```
//!
//! This form never divides by the information, which vanishes for a foregone result. After a run of
//! upsets it has three roots; we take the one nearest the old volatility.

use playfit_core::Real;
use playfit_core::internal::{check, math};

use crate::error::Error;
use crate::evidence::Evidence;

pub(crate) const MIN: f64 = 0.0001;
const MAX: f64 = 2.0;

/// If τ² (rise + fall) / 2 is under this, so are the pull and its first two derivatives, and one
/// Newton step leaves an error of about its cube: 1e-7, a tenth of the paper's tolerance.
const GENTLE: f64 = 0.005;
/// The nearest root is bracketed by steps of this size in y. From `MIN` to `MAX` takes 317 steps.
const STRIDE: f64 = 1.0 / 16.0;
/// This many bisections narrow a bracket of one step to 4e-9.
const HALVINGS: u32 = 24;

#[inline]
pub(crate) fn checked<F: Real>(name: &'static str, volatility: F) -> Result<F, Error> {
    Ok(check::within(name, volatility, MIN, MAX)?)
}

#[cfg(feature = "serde")]
pub(crate) fn saved<F: Real>(volatility: f64) -> F {
    playfit_core::internal::saved::number(volatility, (MIN, MAX))
}

/// One player's period. Variances are in points squared.
#[derive(Clone, Copy)]
pub(crate) struct Equation<F> {
    pub(crate) variance: F,
    /// The variance that a period adds at the old volatility.
    pub(crate) drift: F,
    pub(crate) evidence: Evidence<F>,
    pub(crate) tau: F,
}

struct Terms<F> {
    rise: F,
    fall: F,
}

impl<F: Real> Equation<F> {
    /// The new volatility, from `MIN` to the larger of `old` and `max`.
    #[inline(always)]
    pub(crate) fn solve(self, old: F, max: F) -> F {
        let max = math::at_least(max, old);
        let (half, one) = (F::of(0.5), F::one());
        let weight = half * self.tau * self.tau;
        let Terms { rise, fall } = self.terms(self.drift);
        let factor = if weight * (rise + fall) < F::of(GENTLE) {
            let slope = weight * (rise * (one - fall - fall) - fall * (one - fall));
            // The slope and y are tiny, so 1 / (1 - slope) and e^(y / 2) come from their Taylor series.
            let half_y = half * weight * (rise - fall) * (one + slope + slope * slope);
            one + half_y + half_y * half_y * (half + half_y * F::of(1.0 / 6.0))
        } else {
            self.search(F::of(MIN) / old, max / old)
        };
        math::clamp(old * factor, F::of(MIN), max)
    }

    #[inline(always)]
    fn terms(&self, drift: F) -> Terms<F> {
        let Evidence { surprise, information } = self.evidence;
        let per_spread = F::one() / (F::one() + information * (self.variance + drift));
        let shrunk = surprise * per_spread;
        Terms { rise: drift * shrunk * shrunk, fall: drift * information * per_spread }
    }

    /// The factor on the old volatility. The search ends once it leaves `least..=most`.
    #[cold]
    fn search(self, least: F, most: F) -> F {
        let half = F::of(0.5);
        let pulled_above = |y: F| {
            let Terms { rise, fall } = self.terms(self.drift * math::exp(y));
            half * self.tau * self.tau * (rise - fall) > y
        };
        let rising = pulled_above(F::zero());
        let mut step = F::of(if rising { STRIDE } else { -STRIDE });
        let mut y = F::zero();
        while pulled_above(y + step) == rising {
            y += step;
            let factor = math::exp(half * y);
            if !(least..=most).contains(&factor) {
                return factor;
            }
        }
        for _ in 0..HALVINGS {
            step *= half;
            if pulled_above(y + step) == rising {
                y += step;
            }
        }
        math::exp(half * y)
    }
}

#[cfg(test)]
mod tests {
    use playfit_core::SeededRng;

    use super::*;
    use crate::evidence::bits_per_point;

    #[test]
    fn the_newton_step_agrees_with_the_search() {
        let mut rng = SeededRng::new(1);
        let mut gentle = 0;
        for _ in 0..5000 {
            let lead = 400.0 * rng.normal();
            let equation = Equation {
                variance: 122_500.0 * rng.uniform(),
                drift: 1000.0 * rng.uniform(),
                evidence: Evidence::of(
                    lead,
                    bits_per_point(10_000.0 * rng.uniform()),
                    rng.uniform(),
                ),
                tau: 1.5 * rng.uniform(),
            };
            let gap = (equation.solve(1.0, MAX) - equation.search(MIN, MAX)).abs();
            assert!(gap < 5e-8, "{gap}");
            gentle += usize::from(gap > 0.0);
        }
        assert!((2500..5000).contains(&gentle), "both paths must be taken: {gentle}");
    }
}
