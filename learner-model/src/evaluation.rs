use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::math::{log_loss, logit};
use playfit_core::{Probability, Score};

/// AUC ranks forecasts in this many steps of log-odds, from -12 to 12.
const RANKS: usize = 16_384;
const BINS: usize = 10;

/// Scores forecasts against what happened, in constant memory.
///
/// A partial score counts as that share of a success and the rest of a failure.
///
/// ```
/// use playfit_learner_model::{Evaluation, Probability, Score};
///
/// let mut evaluation = Evaluation::default();
/// evaluation.record(Probability::new(0.8)?, Score::WIN);
/// evaluation.record(Probability::new(0.4)?, Score::LOSS);
/// assert_eq!(evaluation.auc(), Some(1.0));
/// assert!((evaluation.brier_score().unwrap() - 0.1).abs() < 1e-12);
/// # Ok::<(), playfit_learner_model::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// Failures and successes at each rank.
    ranks: Vec<[f64; 2]>,
    bins: [CalibrationBin; BINS],
    log_loss: f64,
    squared_error: f64,
}

/// The forecasts that fell in one tenth of the range from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CalibrationBin {
    count: u64,
    total_chance: f64,
    total_score: f64,
}

impl CalibrationBin {
    /// The number of forecasts.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean.
    pub fn predicted(&self) -> Probability {
        Probability::saturating(self.total_chance / self.count as f64)
    }

    /// The mean of their scores.
    pub fn observed(&self) -> Probability {
        Probability::saturating(self.total_score / self.count as f64)
    }
}

impl Default for Evaluation {
    fn default() -> Self {
        let bins = [CalibrationBin::default(); BINS];
        Self { ranks: vec![[0.0; 2]; RANKS], bins, log_loss: 0.0, squared_error: 0.0 }
    }
}

impl Evaluation {
    /// Counts one forecast and its outcome.
    pub fn record(&mut self, chance: Probability, score: Score) {
        let (chance, score) = (chance.get(), score.get());
        let rank = (logit(chance) / 24.0 + 0.5) * RANKS as f64;
        let [failures, successes] = &mut self.ranks[(rank as usize).min(RANKS - 1)];
        *failures += 1.0 - score;
        *successes += score;
        let bin = &mut self.bins[((chance * BINS as f64) as usize).min(BINS - 1)];
        bin.count += 1;
        bin.total_chance += chance;
        bin.total_score += score;
        self.log_loss += log_loss(chance, score);
        self.squared_error += (chance - score) * (chance - score);
    }

    /// The number of forecasts.
    pub fn count(&self) -> u64 {
        self.bins.iter().map(|bin| bin.count).sum()
    }

    /// The chance that a success had a higher forecast than a failure; `None` until there is one
    /// of each. Forecasts within 0.0015 in log-odds may count as tied.
    pub fn auc(&self) -> Option<f64> {
        let (mut failures_below, mut successes, mut ordered_pairs) = (0.0, 0.0, 0.0);
        for &[failed, succeeded] in &self.ranks {
            ordered_pairs += succeeded * (failures_below + 0.5 * failed);
            failures_below += failed;
            successes += succeeded;
        }
        let pairs = failures_below * successes;
        (pairs > 0.0).then(|| ordered_pairs / pairs)
    }

    /// The mean cross-entropy, in nats. Always forecasting 0.5 gives 0.693.
    pub fn log_loss(&self) -> Option<f64> {
        self.mean_of(self.log_loss)
    }

    /// The mean squared error. Always forecasting 0.5 gives 0.25.
    pub fn brier_score(&self) -> Option<f64> {
        self.mean_of(self.squared_error)
    }

    /// The mean distance between predicted and observed over ten equal bins, weighted by count.
    pub fn calibration_error(&self) -> Option<f64> {
        self.mean_of(self.bins.iter().map(|bin| (bin.total_chance - bin.total_score).abs()).sum())
    }

    /// The bins that hold a forecast, from low to high.
    pub fn calibration(&self) -> impl Iterator<Item = CalibrationBin> {
        self.bins.into_iter().filter(|bin| bin.count > 0)
    }

    fn mean_of(&self, total: f64) -> Option<f64> {
        let count = self.count();
        (count > 0).then(|| total / count as f64)
    }
}
