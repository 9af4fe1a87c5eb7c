use core::fmt;

use playfit_core::internal::math;
use playfit_core::{Estimate, Real, Timestamp};

use crate::error::Error;
use crate::rules::Updated;

/// Later than any timestamp, so that no time has passed since.
const NEVER: i64 = i64::MAX / 2;
/// 120 days, in milliseconds. A match that is reported later than this shows a wrong clock.
const LATEST_REPORT: i64 = 120 * 86_400_000;
/// Either stamp may be the wrong one, so the clock goes back only this far with each such match.
const SET_BACK: i64 = 30 * 86_400_000;

/// One player's Glicko rating, as their last match left it.
///
/// [`Glicko::estimate`](crate::Glicko::estimate) reads it at a later time. A rating that has never
/// played does not decay, so `GlickoRating::from(rating.estimate())` keeps something that cannot
/// change, such as a puzzle, from growing uncertain.
///
/// ```
/// use playfit_glicko::{GlickoRating, Timestamp};
///
/// let imported = GlickoRating::new(1850.0, 60.0)?.with_last_played(Timestamp::from_days(20_000));
/// assert_eq!(imported.to_string(), "1850 ± 60");
/// # Ok::<(), playfit_glicko::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct GlickoRating<F = f64> {
    rating: F,
    deviation: F,
    /// In milliseconds, or [`NEVER`]. An `Option` would cost eight bytes and a branch.
    last_played: i64,
}

impl<F: Real> GlickoRating<F> {
    /// A player who has not played yet.
    ///
    /// # Errors
    /// If `rating` is not from -100,000 to 100,000, or `deviation` not from 0.001 to 10,000.
    #[inline]
    pub fn new(rating: F, deviation: F) -> Result<Self, Error> {
        Ok(Estimate::new(rating, deviation)?.into())
    }

    /// Sets the time from which the deviation grows.
    #[inline]
    #[must_use]
    pub fn with_last_played(self, time: Timestamp) -> Self {
        Self { last_played: time.as_millis(), ..self }
    }

    /// The best guess of the player's skill.
    #[inline]
    pub fn rating(&self) -> F {
        self.rating
    }

    /// How far off the guess may have been, just after the last match.
    #[inline]
    pub fn deviation(&self) -> F {
        self.deviation
    }

    /// The rating and its deviation just after the last match.
    #[inline]
    pub fn estimate(&self) -> Estimate<F> {
        Estimate::saturating(self.rating, self.deviation)
    }

    /// The time of the latest match, if there was one.
    #[inline]
    pub fn last_played(&self) -> Option<Timestamp> {
        (self.last_played != NEVER).then(|| Timestamp::from_millis(self.last_played))
    }

    #[inline(always)]
    pub(crate) fn idle_millis(&self, now: Timestamp) -> F {
        math::from_integer((now.as_millis() - self.last_played).max(0) as u64)
    }

    /// A match reported late does not set the clock back, unless it is so late that the clock
    /// must have been wrong.
    #[inline(always)]
    pub(crate) fn played(
        &self,
        Updated { rating, deviation }: Updated<F>,
        time: Timestamp,
    ) -> Self {
        let time = time.as_millis();
        let set_back = if self.last_played - time > LATEST_REPORT { SET_BACK } else { 0 };
        let last_played =
            if self.last_played == NEVER { time } else { time.max(self.last_played - set_back) };
        Self { rating, deviation, last_played }
    }
}

impl<F: Real> From<Estimate<F>> for GlickoRating<F> {
    #[inline]
    fn from(estimate: Estimate<F>) -> Self {
        Self { rating: estimate.rating(), deviation: estimate.deviation(), last_played: NEVER }
    }
}

impl<F: fmt::Debug> fmt::Debug for GlickoRating<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("GlickoRating")
            .field("rating", &self.rating)
            .field("deviation", &self.deviation)
            .field("last_played", &Some(self.last_played).filter(|&millis| millis != NEVER))
            .finish()
    }
}

/// Prints [`estimate`](Self::estimate).
impl<F: Real> fmt::Display for GlickoRating<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.estimate(), formatter)
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Error, GlickoRating, Real, Timestamp};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        rating: f64,
        deviation: f64,
        last_played: Option<Timestamp>,
    }

    impl<F: Real> From<&GlickoRating<F>> for Wire {
        fn from(player: &GlickoRating<F>) -> Self {
            Self {
                rating: player.rating.as_f64(),
                deviation: player.deviation.as_f64(),
                last_played: player.last_played(),
            }
        }
    }

    impl<F: Real> TryFrom<Wire> for GlickoRating<F> {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            let player = Self::new(F::of(wire.rating), F::of(wire.deviation))?;
            Ok(wire.last_played.map_or(player, |time| player.with_last_played(time)))
        }
    }

    playfit_core::internal::saved::saved_as!([F: Real] GlickoRating<F> => Wire);
}
