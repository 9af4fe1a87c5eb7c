//! When items come again: the rule, and the dates of reviews.

use anyhow::Result;
use playfit::selector::{LearnerModel, Policy, Repeats};
use serde::{Deserialize, Serialize};

use crate::fields::{Done, Id};
use crate::roster::{Roster, find};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SetRepeats {
    rule: RepeatRule,
}

/// When a learner may meet an item again.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum RepeatRule {
    WhenNeeded,
    NextSitting,
    UnseenFirst,
    Review,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutItem {
    learner: Id,
    item: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NextReview {
    /// In Unix seconds; null unless the learner has answered the item under the rule `review`.
    due: Option<f64>,
}

impl<M: LearnerModel, P: Policy> Roster<M, P> {
    pub fn set_repeats(&mut self, request: &SetRepeats) -> Result<Done> {
        self.coach.set_repeats(match request.rule {
            RepeatRule::WhenNeeded => Repeats::WhenNeeded,
            RepeatRule::NextSitting => Repeats::NextSitting,
            RepeatRule::UnseenFirst => Repeats::UnseenFirst,
            RepeatRule::Review => Repeats::Review,
        })?;
        Ok(Done::OK)
    }

    pub fn next_review(&mut self, request: &AboutItem) -> Result<NextReview> {
        let player = find(&mut self.players, &request.learner)?;
        let learner = match &player.learner {
            Some(learner) => learner,
            None => &player.newcomer(&self.coach)?,
        };
        let due = self.coach.next_review(learner, &request.item)?;
        Ok(NextReview { due: due.map(|due| due.as_millis() as f64 / 1000.0) })
    }
}
