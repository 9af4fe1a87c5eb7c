//! The two scales. Ratings and priors are stated in points, and the arithmetic is done in logits.

use core::ops::{Add, Mul, Sub};

use crate::Real;
use crate::internal::codec::saved_newtypes;
use crate::internal::math::POINTS_PER_LOGIT;

/// The scale of ratings, on which a lead of 400 means odds of ten to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Points(pub f64);

/// Natural log-odds. One logit is 173.7 points. The default is `f32`, in which the default model
/// works on a server as on a chip.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Logits<F = f32>(pub F);

saved_newtypes!(Points: f64, Logits: f32);

impl Points {
    /// The same in logits, in full precision.
    #[inline]
    pub const fn log_odds(self) -> Logits<f64> {
        Logits(self.0 * (1.0 / POINTS_PER_LOGIT))
    }

    /// The same in logits, in single precision.
    #[inline]
    pub const fn logits(self) -> Logits {
        Logits(self.log_odds().0 as f32)
    }

    /// The variance, in logits squared, of which this is the standard deviation.
    #[inline]
    pub const fn variance(self) -> f32 {
        (self.log_odds().0 * self.log_odds().0) as f32
    }

    /// The distance from zero.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

impl<F: Real> Logits<F> {
    /// The same in points.
    #[inline]
    pub fn points(self) -> Points {
        Points(self.0.as_f64() * POINTS_PER_LOGIT)
    }
}

macro_rules! arithmetic {
    ($($unit:ty: $float:ty),*) => {$(
        impl Add for $unit {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $unit {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl Mul<$float> for $unit {
            type Output = Self;

            #[inline]
            fn mul(self, factor: $float) -> Self {
                Self(self.0 * factor)
            }
        }
    )*};
}

arithmetic!(Points: f64, Logits: f32, Logits<f64>: f64);
