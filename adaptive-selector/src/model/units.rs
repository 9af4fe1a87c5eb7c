//! The two scales. Ratings and priors are stated in points, and the arithmetic is done in logits.

use core::ops::{Add, Mul, Sub};

use playfit_core::Real;
use playfit_core::internal::math::POINTS_PER_LOGIT;

/// The scale of ratings, on which a lead of 400 means odds of ten to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Points(pub f64);

/// Natural log-odds. One is 173.7 points. The layered model works in `f32`, on a server as on a chip.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Logits<F = f32>(pub F);

/// A model's prediction, in full precision, since a rating system may have that.
pub type LogOdds = Logits<f64>;

impl Points {
    #[inline]
    pub const fn log_odds(self) -> LogOdds {
        Logits(self.0 * (1.0 / POINTS_PER_LOGIT))
    }

    #[inline]
    pub const fn logits(self) -> Logits {
        Logits(self.log_odds().0 as f32)
    }

    /// The variance, in logits squared, of which this is the standard deviation.
    #[inline]
    pub const fn variance(self) -> f32 {
        (self.log_odds().0 * self.log_odds().0) as f32
    }

    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

impl<F: Real> Logits<F> {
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

arithmetic!(Points: f64, Logits: f32, LogOdds: f64);
