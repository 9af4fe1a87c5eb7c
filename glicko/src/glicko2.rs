use core::time::Duration;

use playfit_core::internal::check;
use playfit_core::internal::math::{self, POINTS_PER_LOGIT};
use playfit_core::{
    Conditions, Encounter, Estimate, Probability, Rated, RatingSystem, Real, Score, Timestamp,
};

use crate::error::Error;
use crate::evidence::{Belief, Evidence};
use crate::rating2::Glicko2Rating;
use crate::rules::Rules;
use crate::volatility::{self, Equation};

/// The Glicko-2 rating system (Mark Glickman, *Example of the Glicko-2 system*), with decay over
/// real time and bounds that keep it from diverging.
///
/// It is [`Glicko`](crate::Glicko) with a drift for each player, the volatility, which rises after
/// surprising results and falls after expected ones:
///
/// ```text
/// deviation² += (173.7178 × volatility)² × periods idle
/// ```
///
/// Each call of [`rate`](RatingSystem::rate) or [`rate_period`](Self::rate_period) is one of the
/// paper's rating periods, so it adds one period of drift even if less time has passed. Any longer
/// absence is added first.
///
/// By default newcomers start at 1500 ± 350 with volatility 0.06, tau is 0.5 and a period is a
/// week. Volatility does not rise past 0.1, nor a deviation past a newcomer's, and no update moves
/// a rating by over 1000 points.
///
/// ```
/// use playfit_glicko::{Conditions, Glicko2, RatingSystem, Score, Timestamp};
///
/// let glicko2 = Glicko2::default();
/// let (ann, bo) = (glicko2.new_rating(), glicko2.new_rating());
/// let rated = glicko2.rate(&ann, &bo, Score::WIN, Conditions::at(Timestamp::from_days(20_000)));
/// assert_eq!(format!("{:.2}", rated.first), "1662.31 ± 290.32");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Glicko2<F = f64> {
    rules: Rules<F>,
    newcomer_volatility: F,
    max_volatility: F,
    tau: F,
    period_millis: u64,
}

/// Only for `f64`, so that `Glicko2::default()` needs no annotation. See [`Glicko2::to_f32`].
impl Default for Glicko2 {
    #[inline]
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            newcomer_volatility: 0.06,
            max_volatility: 0.1,
            tau: 0.5,
            period_millis: 7 * 86_400_000,
        }
    }
}

impl Glicko2 {
    /// The same system in `f32`.
    #[inline]
    pub fn to_f32(&self) -> Glicko2<f32> {
        self.cast()
    }

    #[inline]
    fn cast<F: Real>(&self) -> Glicko2<F> {
        Glicko2 {
            rules: self.rules.cast(),
            newcomer_volatility: F::of(self.newcomer_volatility),
            max_volatility: F::of(self.max_volatility),
            tau: F::of(self.tau),
            period_millis: self.period_millis,
        }
    }
}

impl<F: Real> Glicko2<F> {
    /// Sets what newcomers start from. No deviation grows above theirs.
    ///
    /// # Errors
    /// As [`Glicko2Rating::new`].
    pub fn with_newcomer(self, rating: F, deviation: F, volatility: F) -> Result<Self, Error> {
        Ok(Self {
            rules: self.rules.with_newcomer(rating, deviation)?,
            newcomer_volatility: volatility::checked("volatility", volatility)?,
            ..self
        })
    }

    /// Sets how fast volatility can change. Glickman suggests 0.3 to 1.2; 0 holds it still.
    ///
    /// # Errors
    /// If `tau` is not from 0 to 5.
    pub fn with_tau(self, tau: F) -> Result<Self, Error> {
        Ok(Self { tau: check::within("tau", tau, 0.0, 5.0)?, ..self })
    }

    /// Sets the length of a rating period, in whole milliseconds.
    ///
    /// # Errors
    /// If `period` is not from a millisecond to 10^12 seconds.
    pub fn with_period(self, period: Duration) -> Result<Self, Error> {
        check::within("the period in seconds", period.as_secs_f64(), 0.001, 1e12)?;
        Ok(Self { period_millis: period.as_millis() as u64, ..self })
    }

    /// Sets the points that [`Conditions::with_advantage`] is worth. The default is 0.
    ///
    /// # Errors
    /// If `points` is not from -1000 to 1000.
    pub fn with_advantage(self, points: F) -> Result<Self, Error> {
        Ok(Self { rules: self.rules.with_advantage(points)?, ..self })
    }

    /// Sets the most that one match or period can move a rating.
    ///
    /// # Errors
    /// If `points` is not from 0 to 200,000.
    pub fn with_max_change(self, points: F) -> Result<Self, Error> {
        Ok(Self { rules: self.rules.with_max_change(points)?, ..self })
    }

    /// Sets the level past which volatility does not rise. One that is already higher can only fall.
    ///
    /// # Errors
    /// If `volatility` is not from 0.0001 to 2.
    pub fn with_max_volatility(self, volatility: F) -> Result<Self, Error> {
        Ok(Self {
            max_volatility: volatility::checked("the largest volatility", volatility)?,
            ..self
        })
    }

    /// How fast volatility can change.
    pub fn tau(&self) -> F {
        self.tau
    }

    /// The length of a rating period.
    pub fn period(&self) -> Duration {
        Duration::from_millis(self.period_millis)
    }

    /// The points that the advantage is worth.
    pub fn advantage(&self) -> F {
        self.rules.advantage
    }

    /// The most that one match or period can move a rating.
    pub fn max_change(&self) -> F {
        self.rules.max_change
    }

    /// The level past which volatility does not rise.
    pub fn max_volatility(&self) -> F {
        self.max_volatility
    }

    /// The player's rating, and their deviation as it has grown by `now`.
    #[inline]
    pub fn estimate(&self, player: &Glicko2Rating<F>, now: Timestamp) -> Estimate<F> {
        Estimate::saturating(player.rating(), math::sqrt(self.belief(player, now).variance))
    }

    /// The player's rating after a period that ends at `time`. The order of the matches does not
    /// matter, beyond rounding. With no match, the rating is returned as it is.
    ///
    /// ```
    /// use playfit_glicko::{Encounter, Glicko2, Glicko2Rating, Score, Timestamp};
    ///
    /// // The example in Glickman's paper.
    /// let period = [
    ///     Encounter::new(Glicko2Rating::new(1400.0, 30.0, 0.06)?, Score::WIN),
    ///     Encounter::new(Glicko2Rating::new(1550.0, 100.0, 0.06)?, Score::LOSS),
    ///     Encounter::new(Glicko2Rating::new(1700.0, 300.0, 0.06)?, Score::LOSS),
    /// ];
    /// let player = Glicko2Rating::new(1500.0, 200.0, 0.06)?;
    /// let player = Glicko2::default().rate_period(&player, period, Timestamp::ZERO);
    /// assert_eq!(format!("{player:.2}"), "1464.05 ± 151.52");
    /// # Ok::<(), playfit_glicko::Error>(())
    /// ```
    #[must_use]
    pub fn rate_period(
        &self,
        player: &Glicko2Rating<F>,
        encounters: impl IntoIterator<Item = Encounter<Glicko2Rating<F>, F>>,
        time: Timestamp,
    ) -> Glicko2Rating<F> {
        let before = |player: &Glicko2Rating<F>| self.belief_a_period_before(player, time);
        let prior = before(player);
        let evidence = self.rules.period_evidence(prior, encounters, before);
        evidence.map_or(*player, |evidence| self.update(player, prior, evidence, time))
    }

    #[inline(always)]
    fn periods_idle(&self, player: &Glicko2Rating<F>, now: Timestamp) -> F {
        player.base.idle_millis(now) / math::from_integer(self.period_millis)
    }

    #[inline(always)]
    fn belief(&self, player: &Glicko2Rating<F>, now: Timestamp) -> Belief<F> {
        self.decayed(player, self.periods_idle(player, now))
    }

    /// The last period's drift is left to [`update`](Self::update), which uses the new volatility.
    #[inline(always)]
    fn belief_a_period_before(&self, player: &Glicko2Rating<F>, end: Timestamp) -> Belief<F> {
        let periods = math::at_least(self.periods_idle(player, end) - F::one(), F::zero());
        self.decayed(player, periods)
    }

    #[inline(always)]
    fn decayed(&self, player: &Glicko2Rating<F>, periods: F) -> Belief<F> {
        self.rules.decayed(&player.base, drift(player.volatility) * periods)
    }

    /// Steps 5 to 7 of the paper.
    #[inline(always)]
    fn update(
        &self,
        player: &Glicko2Rating<F>,
        prior: Belief<F>,
        evidence: Evidence<F>,
        time: Timestamp,
    ) -> Glicko2Rating<F> {
        let equation = Equation {
            variance: prior.variance,
            drift: drift(player.volatility),
            evidence,
            tau: self.tau,
        };
        let volatility = equation.solve(player.volatility, self.max_volatility);
        let drifted = Belief { variance: prior.variance + drift(volatility), ..prior };
        let cap = |variance| self.rules.capped(variance, prior.variance);
        let updated = self.rules.update(drifted, evidence, cap);
        Glicko2Rating { base: player.base.played(updated, time), volatility }
    }
}

/// The variance that one period adds, in points squared.
#[inline(always)]
fn drift<F: Real>(volatility: F) -> F {
    volatility * volatility * F::of(POINTS_PER_LOGIT * POINTS_PER_LOGIT)
}

impl<F: Real> RatingSystem for Glicko2<F> {
    type Float = F;
    type Rating = Glicko2Rating<F>;

    #[inline]
    fn new_rating(&self) -> Glicko2Rating<F> {
        self.rating_from(self.rules.newcomer)
    }

    #[inline]
    fn rating_from(&self, estimate: Estimate<F>) -> Glicko2Rating<F> {
        Glicko2Rating { base: estimate.into(), volatility: self.newcomer_volatility }
    }

    #[inline]
    fn points(&self, rating: &Glicko2Rating<F>) -> F {
        rating.rating()
    }

    #[inline]
    fn deviation(&self, rating: &Glicko2Rating<F>, now: Timestamp) -> Option<F> {
        Some(self.estimate(rating, now).deviation())
    }

    #[inline]
    fn chance(
        &self,
        first: &Glicko2Rating<F>,
        second: &Glicko2Rating<F>,
        conditions: Conditions,
    ) -> Probability<F> {
        let time = conditions.time();
        self.rules.chance(
            self.belief(first, time),
            self.belief(second, time),
            conditions.advantage(),
        )
    }

    #[inline]
    fn rate(
        &self,
        first: &Glicko2Rating<F>,
        second: &Glicko2Rating<F>,
        score: Score<F>,
        conditions: Conditions,
    ) -> Rated<Glicko2Rating<F>> {
        let time = conditions.time();
        let priors =
            [self.belief_a_period_before(first, time), self.belief_a_period_before(second, time)];
        let evidence = self.rules.match_evidence(priors, score, conditions.advantage());
        Rated {
            first: self.update(first, priors[0], evidence[0], time),
            second: self.update(second, priors[1], evidence[1], time),
        }
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Duration, Error, Glicko2, Real, volatility};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        rules: crate::rules::wire::Wire,
        newcomer_volatility: f64,
        max_volatility: f64,
        tau: f64,
        period_millis: u64,
    }

    impl<F: Real> From<&Glicko2<F>> for Wire {
        fn from(system: &Glicko2<F>) -> Self {
            Self {
                rules: (&system.rules).into(),
                newcomer_volatility: system.newcomer_volatility.as_f64(),
                max_volatility: system.max_volatility.as_f64(),
                tau: system.tau.as_f64(),
                period_millis: system.period_millis,
            }
        }
    }

    impl<F: Real> TryFrom<Wire> for Glicko2<F> {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            let newcomer_volatility =
                volatility::checked("volatility", volatility::saved(wire.newcomer_volatility))?;
            Self { rules: wire.rules.checked()?, newcomer_volatility, ..Glicko2::default().cast() }
                .with_max_volatility(volatility::saved(wire.max_volatility))?
                .with_tau(F::of(wire.tau))?
                .with_period(Duration::from_millis(wire.period_millis))
        }
    }

    playfit_core::internal::saved::saved_as!([F: Real] Glicko2<F> => Wire);
}
