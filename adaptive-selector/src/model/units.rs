//! The two scales. Ratings and priors are stated in points, and the arithmetic is done in logits.

use core::ops::{Add, Mul, Sub};

use playfit_core::internal::math::POINTS_PER_LOGIT;

/// The scale of ratings, on which a lead of 400 means odds of ten to one.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Points(pub f64);

/// Natural log-odds. One is 173.7 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Logits(pub f64);

impl Points {
    #[inline]
    pub const fn logits(self) -> Logits {
        Logits(self.0 * (1.0 / POINTS_PER_LOGIT))
    }

    /// The variance, in logits squared, of which this is the standard deviation.
    #[inline]
    pub const fn variance(self) -> f64 {
        self.logits().0 * self.logits().0
    }

    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

impl Logits {
    #[inline]
    pub const fn points(self) -> Points {
        Points(self.0 * POINTS_PER_LOGIT)
    }
}

macro_rules! arithmetic {
    ($($unit:ty),*) => {$(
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

        impl Mul<f64> for $unit {
            type Output = Self;

            #[inline]
            fn mul(self, factor: f64) -> Self {
                Self(self.0 * factor)
            }
        }
    )*};
}

arithmetic!(Points, Logits);
