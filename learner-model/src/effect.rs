//! One Gaussian unknown in a sum of several.

use core::f32::consts::PI;
use core::ops::Add;

use playfit_core::internal::check::clamped;
use playfit_core::internal::codec::{Ranged, saved_fields};
use playfit_core::internal::math::{at_least, at_most, sqrt};
use playfit_core::{InvalidValue, Logits};

/// Far beyond any rating in range, in logits, so that clamping a mean never changes a result.
pub(crate) const MAX_MEAN: f32 = 2000.0;
pub(crate) const MIN_VARIANCE: f32 = 1e-12;
pub(crate) const MAX_VARIANCE: f32 = 1e4;

/// A Gaussian belief about one unknown, such as an item's error in logits. It is always finite. It is
/// stored in `f32`, since there is one for each item and several for each learner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    mean: f32,
    variance: f32,
}

saved_fields! {
    #[codecs(pocket, serde)]
    impl[] Effect as tuple { mean in (-MAX_MEAN, MAX_MEAN), variance in (MIN_VARIANCE, MAX_VARIANCE) }
}

/// The range is that of the mean.
impl Ranged<(f32, f32)> for Effect {
    fn hold(&mut self, range: (f32, f32)) {
        self.mean.hold(range);
    }

    fn check(&self, name: &'static str, range: (f32, f32)) -> Result<(), InvalidValue> {
        self.mean.check(name, range)
    }
}

/// What one observation says about a sum: the first derivative of its log-likelihood, and minus
/// the second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Innovation {
    pub gradient: f32,
    pub information: f32,
}

impl Innovation {
    /// As if the observation had been made this many times.
    #[inline]
    pub fn times(self, count: f32) -> Self {
        Self { gradient: count * self.gradient, information: count * self.information }
    }
}

/// The belief about a weighted sum of effects.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sum {
    pub(crate) mean: f32,
    pub(crate) variance: f32,
}

impl Sum {
    #[inline]
    pub(crate) fn plus(self, weight: f32, effect: Effect) -> Self {
        Self {
            mean: self.mean + weight * effect.mean(),
            variance: self.variance + weight * weight * effect.variance(),
        }
    }

    /// The factor by which uncertainty shrinks log-odds towards zero, by the probit approximation.
    #[inline]
    pub(crate) fn damping(self) -> f32 {
        1.0 / sqrt(1.0 + PI / 8.0 * self.variance)
    }

    #[inline]
    pub(crate) fn log_odds(self) -> Logits<f64> {
        Logits((self.damping() * self.mean).into())
    }
}

impl Add for Sum {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { mean: self.mean + other.mean, variance: self.variance + other.variance }
    }
}

impl Effect {
    /// An effect that is certainly zero, and so learns nothing.
    pub const NONE: Self = Self { mean: 0.0, variance: MIN_VARIANCE };

    /// A belief whose mean is clamped to ±2,000, and its variance to between 10^-12 and 10^4.
    #[inline]
    pub fn new(mean: f32, variance: f32) -> Self {
        Self {
            mean: clamped(mean, -MAX_MEAN, MAX_MEAN),
            variance: clamped(variance, MIN_VARIANCE, MAX_VARIANCE),
        }
    }

    /// Skips the clamping, for values that are known to be in range.
    #[inline]
    pub(crate) const fn in_range(mean: f32, variance: f32) -> Self {
        Self { mean, variance }
    }

    /// A belief with mean zero and this standard deviation.
    #[inline]
    pub fn unknown(deviation: f32) -> Self {
        Self::new(0.0, deviation * deviation)
    }

    /// The mean.
    #[inline]
    pub fn mean(self) -> f32 {
        self.mean
    }

    /// The variance.
    #[inline]
    pub fn variance(self) -> f32 {
        self.variance
    }

    /// The factor `1 / √(1 + π v / 8)` by which this much uncertainty shrinks predicted log-odds.
    #[inline]
    pub fn damping(self) -> f32 {
        Sum { mean: self.mean, variance: self.variance }.damping()
    }

    /// Takes this effect's share of an innovation about a sum in which it has `weight`.
    #[inline]
    pub(crate) fn learn(&mut self, weight: f32, innovation: Innovation) {
        let gain = weight * self.variance();
        *self = Self::new(
            self.mean() + gain * innovation.gradient,
            self.variance() - gain * gain * innovation.information,
        );
    }

    /// The belief with `growth` added to its variance, up to `ceiling`.
    #[inline]
    pub(crate) fn widened(self, growth: f32, ceiling: f32) -> Self {
        let variance = at_least(at_most(self.variance() + growth, ceiling), self.variance());
        Self::new(self.mean(), variance)
    }

    /// One step of a process that reverts to its prior: the mean is multiplied by `kept`, and the
    /// variance moves towards `prior_variance` to match.
    #[inline]
    pub(crate) fn faded(self, kept: f32, prior_variance: f32) -> Self {
        let variance = prior_variance + kept * kept * (self.variance() - prior_variance);
        Self::new(kept * self.mean(), variance)
    }
}
