//! Fitting the layered model's priors to answers that were already given.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use playfit_core::Timestamp;
use playfit_core::internal::math::{exp, log_loss};
use playfit_core::internal::{check, search};

use crate::choice::Steering;
use crate::coach::Coach;
use crate::error::Error;
use crate::items::Bank;
use crate::learner::Answer;
use crate::model::{Layer, Layered};

/// A fit moves no prior by more than a factor of e² = 7.4.
const REACH: f64 = 2.0;
const SWEEPS: usize = 6;
/// The cost of moving a prior by a factor of e, in nats. It keeps a short log from overfitting.
const STIFFNESS: f64 = 2.0;

/// Answers in the order in which they were given, for [`Layered::fit`].
///
/// ```
/// use playfit_adaptive_selector::{AnswerLog, Bank, Layer, Layered, Timestamp};
///
/// // Half of these learners get everything right and half nothing: they differ a lot.
/// let ids = ["a", "b", "c", "d", "e"];
/// let mut log = AnswerLog::new();
/// for learner in 0..20 {
///     for id in ids {
///         log.record(&learner.to_string(), id, learner % 2 == 0, Timestamp::ZERO);
///     }
/// }
/// let fitted = Layered::default().fit(&Bank::from_ids(ids)?, &log)?;
/// assert!(fitted.prior(Layer::Learner) > Layered::default().prior(Layer::Learner));
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AnswerLog {
    learners: BTreeMap<String, usize>,
    items: BTreeMap<String, usize>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Row {
    learner: usize,
    item: usize,
    answer: Answer,
    at: Timestamp,
}

fn number_for(names: &mut BTreeMap<String, usize>, name: &str) -> usize {
    names.get(name).copied().unwrap_or_else(|| {
        names.insert(name.into(), names.len());
        names.len() - 1
    })
}

impl AnswerLog {
    /// An empty log.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an answer at the end.
    pub fn record(&mut self, learner: &str, item: &str, answer: impl Into<Answer>, at: Timestamp) {
        let answer = answer.into();
        let learner = number_for(&mut self.learners, learner);
        self.rows.push(Row { learner, item: number_for(&mut self.items, item), answer, at });
    }

    /// The number of answers.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no answers.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

impl Layered {
    /// Priors near these that predict `log` better, by log loss with each answer predicted before
    /// it is learnt from. A layer that is off stays off. A coach fits the priors about learners by
    /// itself, so this mostly helps its first answers, and with the priors about items.
    ///
    /// It replays the log at most 181 times. Judge the result on answers that are not in the log.
    ///
    /// # Errors
    /// If the log is empty, has an item that is not in `bank`, or has a time that a coach refuses.
    pub fn fit(&self, bank: &Bank, log: &AnswerLog) -> Result<Self, Error> {
        self.fit_with_progress(bank, log, |_| ControlFlow::Continue(()))
    }

    /// [`fit`](Self::fit), telling `progress` each further share of the work that is done. The
    /// shares add up to 1, or less if the fit ends early.
    ///
    /// # Errors
    /// As for `fit`, and [`Error::Cancelled`] if `progress` breaks.
    pub fn fit_with_progress(
        &self,
        bank: &Bank,
        log: &AnswerLog,
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        check::count("the number of answers", log.len(), 1, u32::MAX as usize)?;
        let mut positions = alloc::vec![0; log.items.len()];
        for (id, &number) in &log.items {
            positions[number] = bank.position(id)?;
        }
        let mut failure: Option<Error> = None;
        let loss = |log_factors: &[f64; Layer::COUNT]| {
            if failure.is_none()
                && progress(1.0 / (1 + 2 * Layer::COUNT * SWEEPS) as f64).is_break()
            {
                failure = Some(Error::Cancelled);
            }
            if failure.is_some() {
                return f64::INFINITY;
            }
            let model = self.scaled(log_factors.map(exp));
            let mut coach = Coach::from_parts(bank.clone(), model, Steering::default());
            let mut learners = alloc::vec![coach.new_learner(); log.learners.len()];
            let losses = log.rows.iter().map(|row| {
                let learner = &mut learners[row.learner];
                let feedback = coach.record_at(learner, positions[row.item], row.answer, row.at)?;
                Ok(log_loss(feedback.chance().get(), row.answer.score().get()))
            });
            let total = losses.sum::<Result<f64, Error>>().unwrap_or_else(|error| {
                failure = Some(error);
                f64::INFINITY
            });
            total + STIFFNESS * log_factors.iter().map(|x| x * x).sum::<f64>()
        };
        let bounds = [(-REACH, REACH); Layer::COUNT];
        let best = search::minimise([0.0; Layer::COUNT], bounds, SWEEPS, loss);
        failure.map_or_else(|| Ok(self.scaled(best.map(exp))), Err)
    }
}
