//! Fitting by log loss. The search runs over the square root of each scale, which gives finer steps
//! near zero.

use core::time::Duration;

use playfit_core::internal::math::{exp, ln, sqrt};
use playfit_core::internal::{advantage, fit};
use playfit_core::{MatchLog, RatingSystem, Real};

use crate::error::Error;
use crate::glicko::Glicko;
use crate::glicko2::Glicko2;
use crate::volatility;

const ADVANTAGE: (f64, f64) = (-advantage::MAX, advantage::MAX);
const DEVIATION: (f64, f64) = (10.0, 1000.0);
const ROOT_OF_DAILY_DRIFT: (f64, f64) = (0.0, 20.0);
const PERIOD_SECONDS: (f64, f64) = (60.0, 3650.0 * 86_400.0);

impl<F: Real> Glicko<F> {
    /// Sets the daily drift (up to 400), the newcomers' deviation (10 to 1000) and the advantage to
    /// the values that forecast `log` best, by log loss.
    ///
    /// Other settings stay, and so does the advantage if no match has one. The result is never
    /// worse on `log`. The search replays the log up to about 240 times; give it some hundreds of
    /// matches at least, and judge the result on later ones.
    ///
    /// ```
    /// use playfit_glicko::{Conditions, Glicko, MatchLog, Score, Timestamp};
    ///
    /// // Ann and Bo take turns to have a good month.
    /// let mut log = MatchLog::new();
    /// for day in 0..600 {
    ///     let score = Score::new(if day / 30 % 2 == 0 { 0.8 } else { 0.2 })?;
    ///     log.record("Ann", "Bo", score, Conditions::at(Timestamp::from_days(day)))?;
    /// }
    /// let fitted = Glicko::default().fit(&log)?;
    /// assert!(fitted.daily_drift() > Glicko::default().daily_drift());
    /// # Ok::<(), playfit_glicko::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `log` is empty.
    pub fn fit<P: Ord>(&self, log: &MatchLog<P, F>) -> Result<Self, Error> {
        let newcomer = self.new_rating();
        let start =
            [sqrt(self.daily_drift()), newcomer.deviation(), self.advantage()].map(F::as_f64);
        let bounds = [ROOT_OF_DAILY_DRIFT, DEVIATION, ADVANTAGE];
        fit::by_log_loss(
            self.clone(),
            log,
            start,
            bounds,
            |system, [root_drift, deviation, advantage]| {
                system
                    .with_daily_drift(F::of(root_drift * root_drift))?
                    .with_newcomer(newcomer.rating(), F::of(deviation))?
                    .with_advantage(F::of(advantage))
            },
        )
    }
}

impl<F: Real> Glicko2<F> {
    /// Sets the period (a minute to ten years), the newcomers' deviation (10 to 1000) and
    /// volatility (up to the [largest allowed](Self::max_volatility)), and the advantage to the
    /// values that forecast `log` best, by log loss.
    ///
    /// Otherwise it is as [`Glicko::fit`], with up to about 320 replays.
    ///
    /// # Errors
    /// If `log` is empty.
    pub fn fit<P: Ord>(&self, log: &MatchLog<P, F>) -> Result<Self, Error> {
        let newcomer = self.new_rating();
        let start = [
            ln(self.period().as_secs_f64()),
            newcomer.volatility().as_f64(),
            newcomer.deviation().as_f64(),
            self.advantage().as_f64(),
        ];
        let bounds = [
            (ln(PERIOD_SECONDS.0), ln(PERIOD_SECONDS.1)),
            (volatility::MIN, self.max_volatility().as_f64().max(volatility::MIN)),
            DEVIATION,
            ADVANTAGE,
        ];
        fit::by_log_loss(self.clone(), log, start, bounds, |system, point| {
            let [ln_period, volatility, deviation, advantage] = point;
            system
                .with_period(Duration::from_millis((1000.0 * exp(ln_period) + 0.5) as u64))?
                .with_newcomer(newcomer.rating(), F::of(deviation), F::of(volatility))?
                .with_advantage(F::of(advantage))
        })
    }
}
