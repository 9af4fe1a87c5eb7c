//! Answers that were already given, to fit a model to.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use playfit_bank::Bank;
use playfit_core::internal::check;
use playfit_core::internal::math::log_loss;
use playfit_core::{Error, Timestamp};
use playfit_learner_model::{Answer, Layered, Replay};
use playfit_policy::Steering;

use super::Coach;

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

impl Replay for AnswerLog {
    type Items = Bank;

    fn log_loss(&self, bank: &Bank, model: Layered) -> Result<f64, Error> {
        check::count("the number of answers", self.len(), 1, usize::MAX)?;
        let mut positions = alloc::vec![0; self.items.len()];
        for (id, &number) in &self.items {
            positions[number] = bank.position(id)?;
        }
        let mut coach = Coach::from_parts(bank.clone(), model, Steering::default());
        let mut learners = alloc::vec![coach.new_learner(); self.learners.len()];
        let losses = self.rows.iter().map(|row| {
            let learner = &mut learners[row.learner];
            let feedback = coach.record_at(learner, positions[row.item], row.answer, row.at)?;
            Ok(log_loss(feedback.chance().get(), row.answer.score().get()))
        });
        losses.sum()
    }
}
