use core::fmt;

use playfit_core::{Estimate, Real, Timestamp};

use crate::error::Error;
use crate::rating::GlickoRating;
use crate::volatility;

/// One player's Glicko-2 rating, as their last match left it, on the 1500 scale.
///
/// [`Glicko2::estimate`](crate::Glicko2::estimate) reads it at a later time. A rating that has
/// never played does not decay.
///
/// ```
/// use playfit_glicko::{Glicko2Rating, Timestamp};
///
/// let imported = Glicko2Rating::new(1850.0, 60.0, 0.06)?.with_last_played(Timestamp::ZERO);
/// assert_eq!(imported.to_string(), "1850 ± 60");
/// # Ok::<(), playfit_glicko::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glicko2Rating<F = f64> {
    pub(crate) base: GlickoRating<F>,
    pub(crate) volatility: F,
}

impl<F: Real> Glicko2Rating<F> {
    /// A player who has not played yet.
    ///
    /// # Errors
    /// If `rating` is not from -100,000 to 100,000, `deviation` not from 0.001 to 10,000, or
    /// `volatility` not from 0.0001 to 2.
    #[inline]
    pub fn new(rating: F, deviation: F, volatility: F) -> Result<Self, Error> {
        Ok(Self {
            base: GlickoRating::new(rating, deviation)?,
            volatility: volatility::checked("volatility", volatility)?,
        })
    }

    /// Sets the time from which the deviation grows.
    #[inline]
    #[must_use]
    pub fn with_last_played(self, time: Timestamp) -> Self {
        Self { base: self.base.with_last_played(time), ..self }
    }

    /// The best guess of the player's skill.
    #[inline]
    pub fn rating(&self) -> F {
        self.base.rating()
    }

    /// How far off the guess may have been, just after the last match.
    #[inline]
    pub fn deviation(&self) -> F {
        self.base.deviation()
    }

    /// How far the player's skill moves in one period, in units of 173.7 points.
    #[inline]
    pub fn volatility(&self) -> F {
        self.volatility
    }

    /// The rating and its deviation just after the last match.
    #[inline]
    pub fn estimate(&self) -> Estimate<F> {
        self.base.estimate()
    }

    /// The time of the latest match, if there was one.
    #[inline]
    pub fn last_played(&self) -> Option<Timestamp> {
        self.base.last_played()
    }
}

/// Prints [`estimate`](Self::estimate).
impl<F: Real> fmt::Display for Glicko2Rating<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.base, formatter)
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Error, Glicko2Rating, Real, Timestamp};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        rating: f64,
        deviation: f64,
        volatility: f64,
        last_played: Option<Timestamp>,
    }

    impl<F: Real> From<&Glicko2Rating<F>> for Wire {
        fn from(player: &Glicko2Rating<F>) -> Self {
            Self {
                rating: player.rating().as_f64(),
                deviation: player.deviation().as_f64(),
                volatility: player.volatility.as_f64(),
                last_played: player.last_played(),
            }
        }
    }

    impl<F: Real> TryFrom<Wire> for Glicko2Rating<F> {
        type Error = Error;

        fn try_from(
            Wire { rating, deviation, volatility, last_played }: Wire,
        ) -> Result<Self, Error> {
            let player =
                Self::new(F::of(rating), F::of(deviation), crate::volatility::saved(volatility))?;
            Ok(last_played.map_or(player, |time| player.with_last_played(time)))
        }
    }

    playfit_core::internal::saved::saved_as!([F: Real] Glicko2Rating<F> => Wire);
}
