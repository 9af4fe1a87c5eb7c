use core::fmt;

use playfit_core::Real;
use playfit_core::internal::check::{self, MAX_RATING};
use playfit_core::internal::math;

use crate::error::Error;

/// One player's Elo rating, with the history that a K schedule reads.
///
/// ```
/// use playfit_elo::EloRating;
///
/// let veteran = EloRating::new(2350.0)?.with_matches(400).with_peak(2410.0)?;
/// assert_eq!(veteran.to_string(), "2350");
/// # Ok::<(), playfit_elo::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EloRating<F = f64> {
    rating: F,
    peak: F,
    matches: u32,
}

impl<F: Real> EloRating<F> {
    /// A player with this rating and no matches.
    ///
    /// # Errors
    /// If `rating` is not from -100,000 to 100,000.
    #[inline]
    pub fn new(rating: F) -> Result<Self, Error> {
        Ok(Self::unplayed(check::rating(rating)?))
    }

    /// Sets how many matches the player has played.
    #[inline]
    #[must_use]
    pub fn with_matches(self, matches: u32) -> Self {
        Self { matches, ..self }
    }

    /// Sets the highest rating that the player has had.
    ///
    /// # Errors
    /// If `peak` is not from the present rating to 100,000.
    pub fn with_peak(self, peak: F) -> Result<Self, Error> {
        Ok(Self { peak: check::within("peak", peak, self.rating.as_f64(), MAX_RATING)?, ..self })
    }

    /// The rating.
    #[inline]
    pub fn rating(&self) -> F {
        self.rating
    }

    /// The highest rating so far.
    #[inline]
    pub fn peak(&self) -> F {
        self.peak
    }

    /// The number of matches so far.
    #[inline]
    pub fn matches(&self) -> u32 {
        self.matches
    }

    #[inline]
    pub(crate) fn unplayed(rating: F) -> Self {
        Self { rating, peak: rating, matches: 0 }
    }

    #[inline(always)]
    pub(crate) fn after(&self, matches: u32, change: F) -> Self {
        self.moved_to(
            math::clamp(self.rating + change, F::of(-MAX_RATING), F::of(MAX_RATING)),
            matches,
        )
    }

    /// The caller knows that `rating` is in range.
    #[inline(always)]
    pub(crate) fn moved_to(&self, rating: F, matches: u32) -> Self {
        Self {
            rating,
            peak: math::at_least(self.peak, rating),
            matches: self.matches.saturating_add(matches),
        }
    }
}

/// Prints the rating, in whole points unless a precision is given.
impl<F: Real> fmt::Display for EloRating<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = formatter.precision().unwrap_or(0);
        write!(formatter, "{:.digits$}", self.rating)
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{EloRating, Error, Real};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        rating: f64,
        peak: f64,
        matches: u32,
    }

    impl<F: Real> From<&EloRating<F>> for Wire {
        fn from(&EloRating { rating, peak, matches }: &EloRating<F>) -> Self {
            Self { rating: rating.as_f64(), peak: peak.as_f64(), matches }
        }
    }

    impl<F: Real> TryFrom<Wire> for EloRating<F> {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            Self::new(F::of(wire.rating))?.with_matches(wire.matches).with_peak(F::of(wire.peak))
        }
    }

    playfit_core::internal::saved::saved_as!([F: Real] EloRating<F> => Wire);
}
