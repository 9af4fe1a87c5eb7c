//! Questions about a log of answers. Neither changes anything.

use anyhow::Result;
use playfit::selector::{AnswerLog, Growth, GrowthLog, Layer};
use playfit::{Bank, Coach};
use playfit_core::internal::chronology::DatedRow;
use serde::Serialize;

use super::log::Log;
use super::options::{Priors, layer_name};
use crate::fields::Estimate;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Growths {
    learners: Vec<LearnerGrowth>,
}

/// How one learner changed from their first answer to their last.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LearnerGrowth {
    learner: String,
    verdict: GrowthVerdict,
    /// The points gained, where they can be told.
    change: Option<Estimate>,
}

/// `confounded` means that a change in the learner cannot be told from one in the items' difficulty.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum GrowthVerdict {
    Improved,
    FellBack,
    Unclear,
    Confounded,
    TooFewAnswers,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fitted {
    /// The standard deviation of each layer of the model, for `start`.
    priors: Priors,
}

pub fn growth(log: &Log, bank: &Bank) -> Result<Growths> {
    let (rows, (items, numbers), mut answers) =
        (log.in_order()?, log.items(bank)?, GrowthLog::new());
    for DatedRow { row, .. } in rows {
        answers.record(&log.learner[row].0, &items[numbers[row]], log.answer(row)?);
    }
    let line = |(learner, growth): (&str, Growth)| {
        let (verdict, change) = match growth {
            Growth::Improved(by) => (GrowthVerdict::Improved, Some(by)),
            Growth::FellBack(by) => (GrowthVerdict::FellBack, Some(by)),
            Growth::Unclear(by) => (GrowthVerdict::Unclear, Some(by)),
            Growth::Confounded => (GrowthVerdict::Confounded, None),
            _ => (GrowthVerdict::TooFewAnswers, None),
        };
        LearnerGrowth { learner: learner.into(), verdict, change: change.map(Into::into) }
    };
    Ok(Growths { learners: answers.growth().into_iter().map(line).collect() })
}

pub fn fit(log: &Log, coach: &Coach) -> Result<Fitted> {
    let (rows, (items, numbers), mut answers) =
        (log.in_order()?, log.items(coach.bank())?, AnswerLog::new());
    for DatedRow { row, time, .. } in rows {
        answers.record(
            &log.learner[row].0,
            items[numbers[row]].id(),
            log.answer(row)?,
            time.unwrap_or_default(),
        );
    }
    let fitted = coach.model().fit(&Bank::new(items)?, &answers)?;
    Ok(Fitted {
        priors: Layer::ALL.iter().map(|&layer| (layer_name(layer), fitted.prior(layer))).collect(),
    })
}
