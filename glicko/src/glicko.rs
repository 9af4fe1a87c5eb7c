use core::time::Duration;

use playfit_core::internal::check::{self, MAX_DEVIATION, MIN_DEVIATION};
use playfit_core::internal::math;
use playfit_core::{
    Conditions, Encounter, Estimate, Probability, Rated, RatingSystem, Real, Score, Timestamp,
};

use crate::error::Error;
use crate::evidence::{Belief, Evidence};
use crate::rating::GlickoRating;
use crate::rules::{Rules, Updated};

const SECONDS_PER_DAY: f64 = 86_400.0;

/// The Glicko rating system (Mark Glickman, *The Glicko system*), with decay over real time.
///
/// Each rating has a deviation, which grows while the player is away and shrinks with each match.
/// The less sure a rating is, the further it moves. With q = ln 10 / 400:
///
/// ```text
/// deviation² += daily drift² × days idle            up to a newcomer's deviation
/// g           = 1 / √(1 + 3 q² opponent's deviation² / π²)
/// E           = 1 / (1 + 10^(-g (rating - opponent + advantage) / 400))
/// deviation²  = 1 / (1 / deviation² + q² Σ g² E (1 - E))
/// rating     += q deviation² Σ g (score - E)         by 1000 points at most
/// ```
///
/// By default newcomers start at 1500 ± 350, and a deviation of 50 grows back to 350 in five idle
/// years. Most methods are those of [`RatingSystem`].
///
/// ```
/// use playfit_glicko::{Conditions, Glicko, GlickoRating, RatingSystem, Score, Timestamp};
///
/// let glicko = Glicko::default();
/// let (newcomer, regular) = (glicko.new_rating(), GlickoRating::new(1500.0, 50.0)?);
/// let today = Conditions::at(Timestamp::from_days(20_000));
///
/// let rated = glicko.rate(&newcomer, &regular, Score::WIN, today);
/// assert_eq!(rated.first.to_string(), "1675 ± 248");
/// assert_eq!(rated.second.to_string(), "1495 ± 50");
/// # Ok::<(), playfit_glicko::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Glicko<F = f64> {
    pub(crate) rules: Rules<F>,
    daily_drift: F,
}

/// Only for `f64`, so that `Glicko::default()` needs no annotation. See [`Glicko::to_f32`].
impl Default for Glicko {
    #[inline]
    fn default() -> Self {
        Self { rules: Rules::default(), daily_drift: 8.107 }
    }
}

impl Glicko {
    /// The settings of Schadenberg's 2012 thesis on children's games: a deviation of 50 grows back
    /// to a newcomer's 350 in one year, which is a daily drift of 18.132.
    #[inline]
    pub fn thesis() -> Self {
        Self { daily_drift: 18.132, ..Self::default() }
    }

    /// The same system in `f32`.
    #[inline]
    pub fn to_f32(&self) -> Glicko<f32> {
        self.cast()
    }

    #[inline]
    fn cast<F: Real>(&self) -> Glicko<F> {
        Glicko { rules: self.rules.cast(), daily_drift: F::of(self.daily_drift) }
    }
}

impl<F: Real> Glicko<F> {
    /// Sets what newcomers start from. No absence takes a deviation above theirs.
    ///
    /// # Errors
    /// If `rating` is not from -100,000 to 100,000, or `deviation` not from 0.001 to 10,000.
    pub fn with_newcomer(self, rating: F, deviation: F) -> Result<Self, Error> {
        Ok(Self { rules: self.rules.with_newcomer(rating, deviation)?, ..self })
    }

    /// Sets how many points a skill typically moves in a day: Glickman's c, for one-day periods.
    /// Zero turns decay off.
    ///
    /// # Errors
    /// If `points` is not from 0 to 10,000.
    pub fn with_daily_drift(self, points: F) -> Result<Self, Error> {
        Ok(Self { daily_drift: check::within("daily drift", points, 0.0, MAX_DEVIATION)?, ..self })
    }

    /// Sets the daily drift so that a player with the `usual` deviation is as unknown as a newcomer
    /// after this `absence`. Set the newcomer first.
    ///
    /// ```
    /// use core::time::Duration;
    /// use playfit_glicko::Glicko;
    ///
    /// let glicko = Glicko::default().with_unknown_after(Duration::from_secs(365 * 86_400), 50.0)?;
    /// assert_eq!(format!("{:.3}", glicko.daily_drift()), "18.132");
    /// # Ok::<(), playfit_glicko::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `usual` is not from 0.001 to a newcomer's deviation, or `absence` is so short that the
    /// daily drift would be over 10,000.
    pub fn with_unknown_after(self, absence: Duration, usual: F) -> Result<Self, Error> {
        let unknown = self.rules.newcomer.deviation().as_f64();
        let usual = check::within("the usual deviation", usual, MIN_DEVIATION, unknown)?.as_f64();
        let days = absence.as_secs_f64() / SECONDS_PER_DAY;
        check::that("the absence in days", days, days > 0.0, "above 0")?;
        self.with_daily_drift(F::of(math::sqrt((unknown * unknown - usual * usual) / days)))
    }

    /// Sets the points that [`Conditions::with_advantage`] is worth. The default is 0.
    ///
    /// # Errors
    /// If `points` is not from -1000 to 1000.
    pub fn with_advantage(self, points: F) -> Result<Self, Error> {
        Ok(Self { rules: self.rules.with_advantage(points)?, ..self })
    }

    /// Sets the most that one match or period can move a rating. The default is 1000.
    ///
    /// # Errors
    /// If `points` is not from 0 to 200,000.
    pub fn with_max_change(self, points: F) -> Result<Self, Error> {
        Ok(Self { rules: self.rules.with_max_change(points)?, ..self })
    }

    /// How many points a skill typically moves in a day.
    pub fn daily_drift(&self) -> F {
        self.daily_drift
    }

    /// The points that the advantage is worth.
    pub fn advantage(&self) -> F {
        self.rules.advantage
    }

    /// The most that one match or period can move a rating.
    pub fn max_change(&self) -> F {
        self.rules.max_change
    }

    /// The player's rating, and their deviation as it has grown by `now`.
    #[inline]
    pub fn estimate(&self, player: &GlickoRating<F>, now: Timestamp) -> Estimate<F> {
        Estimate::saturating(player.rating(), math::sqrt(self.belief(player, now).variance))
    }

    /// The player's rating after a period whose matches all count as played at `time`. Their order
    /// does not matter, beyond rounding. With no match, the rating is returned as it is.
    ///
    /// ```
    /// use playfit_glicko::{Encounter, Glicko, GlickoRating, Score, Timestamp};
    ///
    /// // The example in Glickman's paper.
    /// let period = [
    ///     Encounter::new(GlickoRating::new(1400.0, 30.0)?, Score::WIN),
    ///     Encounter::new(GlickoRating::new(1550.0, 100.0)?, Score::LOSS),
    ///     Encounter::new(GlickoRating::new(1700.0, 300.0)?, Score::LOSS),
    /// ];
    /// let player = GlickoRating::new(1500.0, 200.0)?;
    /// let player = Glicko::default().rate_period(&player, period, Timestamp::ZERO);
    /// assert_eq!(format!("{player:.1}"), "1464.1 ± 151.4");
    /// # Ok::<(), playfit_glicko::Error>(())
    /// ```
    #[must_use]
    pub fn rate_period(
        &self,
        player: &GlickoRating<F>,
        encounters: impl IntoIterator<Item = Encounter<GlickoRating<F>, F>>,
        time: Timestamp,
    ) -> GlickoRating<F> {
        let prior = self.belief(player, time);
        let evidence =
            self.rules.period_evidence(prior, encounters, |rival| self.belief(rival, time));
        evidence.map_or(*player, |evidence| player.played(self.update(prior, evidence), time))
    }

    #[inline(always)]
    pub(crate) fn belief(&self, player: &GlickoRating<F>, now: Timestamp) -> Belief<F> {
        let per_milli = self.daily_drift * self.daily_drift * F::of(0.001 / SECONDS_PER_DAY);
        self.rules.decayed(player, per_milli * player.idle_millis(now))
    }

    #[inline(always)]
    pub(crate) fn update(&self, prior: Belief<F>, evidence: Evidence<F>) -> Updated<F> {
        // The prior was capped, and a result can only lower it.
        self.rules.update(prior, evidence, |variance| variance)
    }
}

impl<F: Real> RatingSystem for Glicko<F> {
    type Float = F;
    type Rating = GlickoRating<F>;

    #[inline]
    fn new_rating(&self) -> GlickoRating<F> {
        self.rules.newcomer.into()
    }

    #[inline]
    fn rating_from(&self, estimate: Estimate<F>) -> GlickoRating<F> {
        estimate.into()
    }

    #[inline]
    fn points(&self, rating: &GlickoRating<F>) -> F {
        rating.rating()
    }

    #[inline]
    fn deviation(&self, rating: &GlickoRating<F>, now: Timestamp) -> Option<F> {
        Some(self.estimate(rating, now).deviation())
    }

    #[inline]
    fn chance(
        &self,
        first: &GlickoRating<F>,
        second: &GlickoRating<F>,
        conditions: Conditions,
    ) -> Probability<F> {
        let time = conditions.time();
        self.rules.chance(
            self.belief(first, time),
            self.belief(second, time),
            conditions.advantage(),
        )
    }

    #[inline(always)]
    fn rate(
        &self,
        first: &GlickoRating<F>,
        second: &GlickoRating<F>,
        score: Score<F>,
        conditions: Conditions,
    ) -> Rated<GlickoRating<F>> {
        let time = conditions.time();
        let priors = [self.belief(first, time), self.belief(second, time)];
        let evidence = self.rules.match_evidence(priors, score, conditions.advantage());
        Rated {
            first: first.played(self.update(priors[0], evidence[0]), time),
            second: second.played(self.update(priors[1], evidence[1]), time),
        }
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Error, Glicko, Real};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        rules: crate::rules::wire::Wire,
        daily_drift: f64,
    }

    impl<F: Real> From<&Glicko<F>> for Wire {
        fn from(glicko: &Glicko<F>) -> Self {
            Self { rules: (&glicko.rules).into(), daily_drift: glicko.daily_drift.as_f64() }
        }
    }

    impl<F: Real> TryFrom<Wire> for Glicko<F> {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            Self { rules: wire.rules.checked()?, ..Glicko::default().cast() }
                .with_daily_drift(F::of(wire.daily_drift))
        }
    }

    playfit_core::internal::saved::saved_as!([F: Real] Glicko<F> => Wire);
}
