//! A stretch of play without rounds, and what it says about the rate of setbacks.
//!
//! A belief about the log of that rate, with variance `v`, is treated as a gamma distribution of shape
//! `1 / v`. Its update holds for any count, and gives the same result however the time is sliced.

use playfit_core::internal::check;
use playfit_core::internal::math::ln;
use playfit_core::{InvalidValue, Real};

/// Where a filter's constants are per round, this much play counts as one round.
pub(super) const ROUND_SECONDS: f64 = 10.0;
const MAX_SECONDS: f64 = 3600.0;
const MAX_SETBACKS: f64 = 10_000.0;
/// One stretch makes a belief no surer than this many setbacks would, since a flood of them may be a fault.
const MOST_TRUSTED: f64 = 10.0;
/// With no step limit, what is learnt moves a setting by at most this share of its range in a second.
const USUAL_SPEED: f64 = 0.015;

#[derive(Clone, Copy)]
pub(super) struct Stretch<F> {
    pub seconds: F,
    pub setbacks: u16,
}

impl<F: Real> Stretch<F> {
    pub fn new(seconds: F, setbacks: u32) -> Result<Self, InvalidValue> {
        check::within("the number of setbacks", f64::from(setbacks), 0.0, MAX_SETBACKS)?;
        let seconds = check::within("the seconds played", seconds, 0.0, MAX_SECONDS)?;
        Ok(Self { seconds, setbacks: setbacks as u16 })
    }

    pub fn count(self) -> F {
        F::of(self.setbacks.into())
    }

    pub fn rounds(self) -> F {
        self.seconds / F::of(ROUND_SECONDS)
    }

    /// The share of its range that a setting with this step limit may move by. A limit of 1 is none.
    pub fn reach(self, max_step: F) -> F {
        self.seconds * if max_step < F::one() { max_step } else { F::of(USUAL_SPEED) }
    }

    /// The gradient and the information with respect to the log-odds, for a Kalman step from a belief
    /// with this `variance` that expects this `rate` of setbacks.
    pub fn evidence(self, rate: F, variance: F) -> (F, F) {
        let (count, expected) = (self.count(), rate * self.seconds);
        let gradient = ln_1p_over(expected, variance) - ln_1p_over(count, variance);
        let trusted = count.min(F::of(MOST_TRUSTED));
        (gradient, trusted / (F::one() + trusted * variance))
    }

    /// The negative binomial log-likelihood of the count, less a term that is the same for every belief.
    pub fn log_likelihood(self, rate: F, variance: F) -> F {
        let quiet = ln_1p_over(rate * self.seconds, variance);
        let setback = |earlier: u16| ln(rate * (F::one() + F::of(earlier.into()) * variance));
        (0..self.setbacks).map(setback).sum::<F>() - (F::one() + self.count() * variance) * quiet
    }
}

/// `ln(1 + x v) / v`. In one frame `x v` is so small that adding 1 would lose most of its digits.
fn ln_1p_over<F: Real>(x: F, v: F) -> F {
    if x * v < F::of(0.01) { x / (F::one() + F::of(0.5) * x * v) } else { ln(F::one() + x * v) / v }
}
