//! The requests and replies. Fields that an operation does not know are ignored.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use playfit::selector::Knob;
use playfit::{Answer, Item, Shortfall, Signal, Timestamp};
use serde::{Deserialize, Serialize};

use crate::service::Bridge;

const MAX_ID_BYTES: usize = 4096;

/// A line is read twice, for its `op` and then for that operation's fields. A tagged enum would
/// first copy the whole line into a tree, many times its size.
#[derive(Deserialize)]
pub struct Envelope {
    pub op: Op,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Op {
    Items,
    Learner,
    Session,
    Next,
    Answer,
    Bank,
    Knob,
    Setting,
    Played,
    Save,
    Load,
    Report,
    Export,
    Import,
    Absorb,
    Calibration,
    Adopt,
}

#[derive(Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct LearnerId(pub String);

impl TryFrom<String> for LearnerId {
    type Error = anyhow::Error;

    fn try_from(id: String) -> Result<Self> {
        let is_sound = (1..=MAX_ID_BYTES).contains(&id.len());
        ensure!(is_sound, "a learner's id must have from 1 to {MAX_ID_BYTES} bytes");
        Ok(Self(id))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct UnixTime(pub Timestamp);

impl TryFrom<f64> for UnixTime {
    type Error = anyhow::Error;

    fn try_from(seconds: f64) -> Result<Self> {
        ensure!(seconds >= 0.0, "`at` is {seconds:?}, but must be Unix seconds, from 0");
        ensure!(seconds < 1e12, "`at` is {seconds:?}, but must be in seconds, not milliseconds");
        Ok(Self(Timestamp::from_secs_f64(seconds)?))
    }
}

#[derive(Deserialize)]
pub struct AddItems {
    pub items: Vec<NewItem>,
}

#[derive(Debug, Deserialize)]
pub struct NewItem {
    id: String,
    rating: Option<f64>,
    deviation: Option<f64>,
    domain: Option<String>,
    choices: Option<u32>,
}

impl From<NewItem> for Item {
    fn from(new: NewItem) -> Self {
        let item = Self::new(new.id);
        let item = new.rating.into_iter().fold(item, Self::with_rating);
        let item = new.deviation.into_iter().fold(item, Self::with_deviation);
        let item = new.domain.into_iter().fold(item, Self::with_domain);
        new.choices.into_iter().fold(item, Self::with_choices)
    }
}

#[derive(Deserialize)]
pub struct AddLearner {
    pub learner: LearnerId,
    pub rating: Option<f64>,
    pub deviation: Option<f64>,
    pub cohort: Option<String>,
}

/// The fields of `session`, `next` and `report`.
#[derive(Deserialize)]
pub struct Visit {
    pub learner: LearnerId,
    pub at: UnixTime,
}

#[derive(Deserialize)]
pub struct Answered {
    pub learner: LearnerId,
    pub item: String,
    pub at: UnixTime,
    pub share: Option<bool>,
    correct: bool,
    seconds: Option<f64>,
}

impl Answered {
    pub fn answer(&self) -> Result<Answer> {
        let answer = Answer::from(self.correct);
        let Some(seconds) = self.seconds else { return Ok(answer) };
        let took = Duration::try_from_secs_f64(seconds).ok();
        Ok(answer.after(
            took.with_context(|| format!("`seconds` is {seconds:?}, but must be from 0 to 10^19"))?,
        ))
    }
}

#[derive(Deserialize)]
pub struct AddKnob {
    pub learner: LearnerId,
    min: f64,
    max: f64,
    start: f64,
    scale: Option<Scale>,
    levels: Option<usize>,
    max_step: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Scale {
    Linear,
    Log,
}

impl AddKnob {
    pub fn knob(&self, target: f64) -> Result<Knob> {
        let Self { min, max, .. } = *self;
        ensure!(min < max, "`min` is {min:?}, but must be under `max`, which is {max:?}");
        let knob = match self.scale {
            None | Some(Scale::Linear) => Knob::linear(min, max)?,
            Some(Scale::Log) => Knob::log(min, max)?,
        };
        let knob = self.levels.into_iter().try_fold(knob, Knob::with_levels)?;
        let knob = self.max_step.into_iter().try_fold(knob, Knob::with_max_step)?;
        Ok(knob.with_start(self.start)?.with_target(target)?)
    }
}

/// The fields of `setting` and `export`.
#[derive(Deserialize)]
pub struct About {
    pub learner: LearnerId,
}

#[derive(Deserialize)]
pub struct Played {
    pub learner: LearnerId,
    pub value: f64,
    pub correct: bool,
}

#[derive(Deserialize)]
pub struct Import {
    pub learner: LearnerId,
    pub state: String,
}

#[derive(Deserialize)]
pub struct Absorb {
    /// May hold the nulls that `answer` gave.
    pub evidence: Vec<Option<String>>,
}

#[derive(Deserialize)]
pub struct Adopt {
    pub calibration: String,
}

#[derive(Deserialize)]
pub struct Load {
    pub state: Saved<Option<Bridge>>,
}

/// The state under its format's tag, as the library saves its own.
#[derive(Serialize, Deserialize)]
pub struct Saved<B> {
    #[serde(rename = "V1")]
    pub format_1: B,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply<'a> {
    Error {
        error: String,
    },
    Done {
        ok: bool,
    },
    Turn {
        item: String,
        p: f64,
        shortfall: Option<&'static str>,
    },
    Feedback(Feedback),
    Shared {
        #[serde(flatten)]
        feedback: Feedback,
        evidence: Option<String>,
    },
    Report {
        rating: f64,
        deviation: f64,
        answers: u32,
        domains: Vec<RatedDomain<'a>>,
    },
    Exported {
        state: String,
    },
    Absorbed {
        ok: bool,
        absorbed: usize,
    },
    Calibration {
        calibration: String,
    },
    Bank {
        items: Vec<RatedItem<'a>>,
    },
    Setting {
        value: f64,
        p: f64,
        shortfall: Option<&'static str>,
    },
    State {
        state: Saved<&'a Bridge>,
    },
}

#[derive(Serialize)]
pub struct Feedback {
    rating: f64,
    deviation: f64,
    signals: Vec<&'static str>,
}

impl From<playfit::Feedback> for Feedback {
    fn from(feedback: playfit::Feedback) -> Self {
        Self {
            rating: feedback.skill().rating(),
            deviation: feedback.skill().deviation(),
            signals: feedback.signals().map(Signal::name).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct RatedDomain<'a> {
    pub domain: &'a str,
    pub rating: f64,
    pub deviation: f64,
}

#[derive(Serialize)]
pub struct RatedItem<'a> {
    pub id: &'a str,
    pub rating: f64,
    pub deviation: f64,
    pub answers: u32,
}

impl Reply<'_> {
    pub const DONE: Self = Self::Done { ok: true };

    pub fn setting(knob: &Knob) -> Self {
        let shortfall = knob.shortfall().map(shortfall_name);
        Self::Setting { value: knob.setting(), p: knob.chance().get(), shortfall }
    }
}

pub fn shortfall_name(shortfall: Shortfall) -> &'static str {
    match shortfall {
        Shortfall::NothingEasier => "nothing_easier",
        Shortfall::NothingHarder => "nothing_harder",
        _ => "other",
    }
}
