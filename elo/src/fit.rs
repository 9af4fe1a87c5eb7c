use playfit_core::internal::{advantage, fit, math};
use playfit_core::{MatchLog, Real};

use crate::elo::{Elo, MAX_K};
use crate::error::Error;

impl<F: Real> Elo<F> {
    /// Sets the usual K and the advantage to the values that forecast `log` best, by log loss.
    ///
    /// Other settings stay, and so does the advantage if no match has one. The result is never
    /// worse on `log`. The search replays the log up to about 160 times; give it some hundreds of
    /// matches at least, and judge the result on later ones.
    ///
    /// ```
    /// use playfit_elo::{Conditions, Elo, MatchLog, Score, Side};
    ///
    /// // The host wins three matches in four, whoever it is.
    /// let mut log = MatchLog::new();
    /// for round in 0..400 {
    ///     let at_home = Conditions::default().with_advantage(Side::First);
    ///     log.record(round % 5, (round + 1) % 5, Score::from(round % 4 != 0), at_home)?;
    /// }
    /// let elo = Elo::default().fit(&log)?;
    /// assert_eq!(elo.advantage().round(), 191.0); // 400 log10(3)
    /// # Ok::<(), playfit_elo::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `log` is empty.
    pub fn fit<P: Ord>(&self, log: &MatchLog<P, F>) -> Result<Self, Error> {
        // The search runs over the square root of K, which gives finer steps among small values.
        let start = [math::sqrt(self.k().as_f64()), self.advantage().as_f64()];
        let bounds = [(0.0, math::sqrt(MAX_K)), (-advantage::MAX, advantage::MAX)];
        fit::by_log_loss(self.clone(), log, start, bounds, |elo, [root_k, advantage]| {
            elo.with_k(F::of(root_k * root_k))?.with_advantage(F::of(advantage))
        })
    }
}
