use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use playfit::Answer;
use playfit::selector::Request;
use serde::Deserialize;

use crate::fields::{Id, Seconds, UnixTime};
use crate::reading::Unread;

pub type FeatureMap = BTreeMap<String, f64>;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddItems {
    pub items: Vec<Unread<Item>>,
    /// Lets an item differ from the one that has its id. What was learnt about it stays.
    pub replace: Option<bool>,
    /// Makes these the whole bank. Any other item is dropped, with what was learnt about it.
    pub drop_others: Option<bool>,
}

/// A question or a task. With neither a level nor a rating, its difficulty is learnt from play alone.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Item {
    id: String,
    /// Its place in a rough order, where higher is harder.
    level: Option<i32>,
    /// In place of a level. A learner with the same rating has an even chance.
    rating: Option<f64>,
    /// How far off the difficulty may be, in rating points.
    deviation: Option<f64>,
    /// A topic, in which each learner has a skill of their own.
    domain: Option<String>,
    domains: Option<Vec<String>>,
    /// How many answers there are to guess from.
    choices: Option<u32>,
    /// In seconds.
    time_limit: Option<Seconds>,
    /// Whether it makes a new question each time, so that meeting it again is no repeat.
    template: Option<bool>,
    /// Named numbers that describe it, in the game's own units. What each adds to the difficulty is learnt.
    features: Option<FeatureMap>,
}

impl Item {
    pub fn item(self) -> Result<playfit::Item> {
        ensure!(
            self.level.is_none() || self.rating.is_none(),
            "give a `level` or a `rating`, not both"
        );
        let item =
            self.level.into_iter().fold(playfit::Item::new(self.id), playfit::Item::with_level);
        let item = self.rating.into_iter().fold(item, playfit::Item::with_rating);
        let item = self.deviation.into_iter().fold(item, playfit::Item::with_deviation);
        let item = in_domains(item, self.domain.as_ref(), self.domains.as_ref());
        let item = self.time_limit.into_iter().fold(item, |it, limit| it.with_time_limit(limit.0));
        let item = item.with_features(self.features.unwrap_or_default());
        let item = if self.template == Some(true) { item.into_template() } else { item };
        Ok(self.choices.into_iter().fold(item, playfit::Item::with_choices))
    }
}

pub fn in_domains(
    item: playfit::Item,
    one: Option<&String>,
    several: Option<&Vec<String>>,
) -> playfit::Item {
    let others = several.into_iter().flatten().filter(|&name| Some(name) != one);
    item.with_domains(one.into_iter().chain(others))
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddLearner {
    pub learner: Id,
    /// A guess at their skill.
    pub rating: Option<f64>,
    /// How far off that guess may be.
    pub deviation: Option<f64>,
    /// A group, such as a school year, whose newcomers start alike.
    pub cohort: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutLearner {
    pub learner: Id,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutTurn {
    pub learner: Id,
    pub turn_id: u64,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Place {
    pub learner: Id,
    pub at: UnixTime,
    /// The test ends once the rating is this sure, in points. 130 is a usual choice.
    pub deviation: f64,
    /// It also ends after so many items.
    pub most_items: u32,
    pub domains: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Moment {
    pub learner: Id,
    pub at: UnixTime,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Ask {
    pub learner: Id,
    pub at: UnixTime,
    /// The chance of success to aim at, this time only.
    pub target: Option<f64>,
    pub domain: Option<String>,
    /// Only items in one of these will do.
    pub domains: Option<Vec<String>>,
    /// In place of `target`, the mean number of tries that the item should take.
    pub target_tries: Option<f64>,
    /// Only these items will do.
    pub items: Option<Vec<String>>,
}

// serde cannot tell which fields are unknown beside a flattened `Ask`.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskMany {
    pub learner: Id,
    pub at: UnixTime,
    pub count: u32,
    /// The chance of success to aim at, this time only.
    pub target: Option<f64>,
    pub domain: Option<String>,
    /// Only items in one of these will do. They take turns.
    pub domains: Option<Vec<String>>,
    /// Only these items will do.
    pub items: Option<Vec<String>>,
}

pub fn within(
    request: Request,
    one: Option<&String>,
    several: Option<&Vec<String>>,
    items: Option<&Vec<String>>,
) -> Result<Request> {
    let request = items.into_iter().try_fold(request, Request::among_items)?;
    if one.is_none() && several.is_none() {
        return Ok(request);
    }
    Ok(request.in_domains(one.into_iter().chain(several.into_iter().flatten()))?)
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Answered {
    pub learner: Id,
    /// It may be left out if there is a `turn_id`.
    pub item: Option<String>,
    pub turn_id: Option<u64>,
    pub at: UnixTime,
    pub share: Option<bool>,
    correct: Option<bool>,
    /// Partial credit from 0 to 1, in place of `correct`.
    score: Option<f64>,
    skipped: Option<bool>,
    timed_out: Option<bool>,
    /// How long the answer took.
    seconds: Option<Seconds>,
    /// How many failed tries at this item came before this last one.
    failures: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Regrade {
    pub learner: Id,
    correct: Option<bool>,
    /// Partial credit from 0 to 1, in place of `correct`.
    score: Option<f64>,
    skipped: Option<bool>,
    timed_out: Option<bool>,
}

impl Answered {
    pub fn answer(&self) -> Result<Answer> {
        let answer = answer(self.correct, self.score, [self.skipped, self.timed_out])?;
        let answer = answer.after_failures(self.failures.unwrap_or(0));
        Ok(self.seconds.map_or(answer, |took| answer.after(took.0)))
    }
}

impl Regrade {
    pub fn answer(&self) -> Result<Answer> {
        answer(self.correct, self.score, [self.skipped, self.timed_out])
    }
}

fn answer(
    correct: Option<bool>,
    score: Option<f64>,
    skipped_and_timed_out: [Option<bool>; 2],
) -> Result<Answer> {
    // A skip or a time-out is a miss, so `correct: false` may come with one.
    Ok(match (correct, score, skipped_and_timed_out.map(|it| it == Some(true))) {
        (Some(is_right), None, [false, false]) => Answer::from(is_right),
        (None, Some(score), [false, false]) => Answer::partial(score)?,
        (None | Some(false), None, [true, false]) => Answer::skipped(),
        (None | Some(false), None, [false, true]) => Answer::timed_out(),
        (None, None, [false, false]) => bail!("an answer needs one of {WAYS_TO_ANSWER}"),
        _ => bail!("give only one of {WAYS_TO_ANSWER}"),
    })
}

const WAYS_TO_ANSWER: &str = "`correct`, `score`, `skipped` and `timed_out`";
