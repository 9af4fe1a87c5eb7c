use core::fmt;
use core::ops::RangeInclusive;

use crate::internal::check::{self, MAX_DEVIATION, MAX_RATING, MIN_DEVIATION};
use crate::{InvalidValue, Real};

/// A skill or a difficulty on the 1500 scale, with the standard deviation of its error.
///
/// A lead of 400 points means odds of ten to one.
///
/// ```
/// use playfit_core::Estimate;
///
/// let skill = Estimate::new(1500.0, 50.0)?;
/// assert_eq!(skill.interval(), 1402.0..=1598.0);
/// # Ok::<(), playfit_core::InvalidValue>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate<F = f64> {
    rating: F,
    deviation: F,
}

impl<F: Real> Estimate<F> {
    /// Checks an estimate.
    ///
    /// # Errors
    /// If `rating` is not from -100,000 to 100,000, or `deviation` not from 0.001 to 10,000.
    #[inline]
    pub fn new(rating: F, deviation: F) -> Result<Self, InvalidValue> {
        Ok(Self { rating: check::rating(rating)?, deviation: check::deviation(deviation)? })
    }

    /// Holds computed values inside the ranges of [`new`](Self::new). NaN becomes the lower end.
    #[inline]
    pub fn saturating(rating: F, deviation: F) -> Self {
        Self {
            rating: check::clamped(rating, -MAX_RATING, MAX_RATING),
            deviation: check::clamped(deviation, MIN_DEVIATION, MAX_DEVIATION),
        }
    }

    /// The best guess.
    #[inline]
    pub fn rating(&self) -> F {
        self.rating
    }

    /// How far off the guess may be.
    #[inline]
    pub fn deviation(&self) -> F {
        self.deviation
    }

    /// The 95% interval: 1.96 deviations to each side.
    pub fn interval(&self) -> RangeInclusive<F> {
        let reach = F::of(1.96) * self.deviation;
        self.rating - reach..=self.rating + reach
    }
}

/// A newcomer: 1500 with deviation 350.
impl<F: Real> Default for Estimate<F> {
    fn default() -> Self {
        Self { rating: F::of(1500.0), deviation: F::of(350.0) }
    }
}

/// Prints the rating and one deviation, as `1500 ± 350`, in whole points unless a precision is given.
impl<F: Real> fmt::Display for Estimate<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = formatter.precision().unwrap_or(0);
        write!(formatter, "{:.digits$} ± {:.digits$}", self.rating, self.deviation)
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Estimate, InvalidValue, Real};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        rating: f64,
        deviation: f64,
    }

    impl<F: Real> From<&Estimate<F>> for Wire {
        fn from(estimate: &Estimate<F>) -> Self {
            Self { rating: estimate.rating.as_f64(), deviation: estimate.deviation.as_f64() }
        }
    }

    impl<F: Real> TryFrom<Wire> for Estimate<F> {
        type Error = InvalidValue;

        fn try_from(wire: Wire) -> Result<Self, InvalidValue> {
            Self::new(F::of(wire.rating), F::of(wire.deviation))
        }
    }

    crate::__saved_as!([F: Real] Estimate<F> => Wire);
}
