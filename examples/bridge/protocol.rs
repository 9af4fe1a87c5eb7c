//! The requests. Fields that an operation does not know are ignored.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use playfit::selector::{Knob, Request};
use playfit::{Answer, Item, Outcome, Setting, Timestamp};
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
    Worksheet,
    Arena,
    Round,
    Outcome,
    Study,
    Pair,
    Prefer,
    Best,
}

#[derive(Clone, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct LearnerId(pub String);

impl TryFrom<String> for LearnerId {
    type Error = anyhow::Error;

    fn try_from(id: String) -> Result<Self> {
        let is_sound = (1..=MAX_ID_BYTES).contains(&id.len());
        ensure!(is_sound, "an id must have from 1 to {MAX_ID_BYTES} bytes");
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
    domains: Option<Vec<String>>,
    choices: Option<u32>,
    time_limit: Option<f64>,
    template: Option<bool>,
}

impl TryFrom<NewItem> for Item {
    type Error = anyhow::Error;

    fn try_from(new: NewItem) -> Result<Self> {
        let item = Self::new(new.id);
        let item = new.rating.into_iter().fold(item, Self::with_rating);
        let item = new.deviation.into_iter().fold(item, Self::with_deviation);
        let others = new.domains.iter().flatten().filter(|&name| Some(name) != new.domain.as_ref());
        let item = item.with_domains(new.domain.iter().chain(others));
        let limit = new.time_limit.map(|seconds| duration("time_limit", seconds)).transpose()?;
        let item = limit.into_iter().fold(item, Self::with_time_limit);
        let item = if new.template == Some(true) { item.into_template() } else { item };
        Ok(new.choices.into_iter().fold(item, Self::with_choices))
    }
}

fn duration(field: &str, seconds: f64) -> Result<Duration> {
    let duration = Duration::try_from_secs_f64(seconds).ok();
    duration.with_context(|| format!("`{field}` is {seconds:?}, which is no number of seconds"))
}

#[derive(Deserialize)]
pub struct AddLearner {
    pub learner: LearnerId,
    pub rating: Option<f64>,
    pub deviation: Option<f64>,
    pub cohort: Option<String>,
}

/// The fields of `session` and `report`.
#[derive(Deserialize)]
pub struct Visit {
    pub learner: LearnerId,
    pub at: UnixTime,
}

/// The fields of `next` and `worksheet`.
#[derive(Deserialize)]
pub struct Ask {
    pub learner: LearnerId,
    pub at: UnixTime,
    target: Option<f64>,
    domain: Option<String>,
    domains: Option<Vec<String>>,
}

impl Ask {
    pub fn request(&self) -> Result<Request> {
        let request = self.target.into_iter().try_fold(Request::default(), Request::with_target)?;
        if self.domain.is_none() && self.domains.is_none() {
            return Ok(request);
        }
        Ok(request.in_domains(self.domain.iter().chain(self.domains.iter().flatten()))?)
    }
}

#[derive(Deserialize)]
pub struct Count {
    pub count: usize,
}

#[derive(Deserialize)]
pub struct Answered {
    pub learner: LearnerId,
    pub item: String,
    pub turn_id: Option<u64>,
    pub at: UnixTime,
    pub share: Option<bool>,
    correct: bool,
    seconds: Option<f64>,
}

impl Answered {
    pub fn answer(&self) -> Result<Answer> {
        let answer = Answer::from(self.correct);
        let Some(seconds) = self.seconds else { return Ok(answer) };
        Ok(answer.after(duration("seconds", seconds)?))
    }
}

#[derive(Deserialize)]
pub struct AddKnob {
    pub learner: LearnerId,
    pub knob: Option<String>,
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

pub fn ensure_ascending(min: f64, max: f64) -> Result<()> {
    ensure!(min < max, "`min` is {min:?}, but must be under `max`, which is {max:?}");
    Ok(())
}

impl AddKnob {
    pub fn knob(&self, target: f64) -> Result<Knob> {
        let Self { min, max, .. } = *self;
        ensure_ascending(min, max)?;
        let knob = match self.scale {
            None | Some(Scale::Linear) => Knob::linear(min, max)?,
            Some(Scale::Log) => Knob::log(min, max)?,
        };
        let knob = self.levels.into_iter().try_fold(knob, Knob::with_levels)?;
        let knob = self.max_step.into_iter().try_fold(knob, Knob::with_max_step)?;
        Ok(knob.with_start(self.start)?.with_target(target)?)
    }
}

#[derive(Deserialize)]
pub struct About {
    pub learner: LearnerId,
}

#[derive(Deserialize)]
pub struct AboutKnob {
    pub learner: LearnerId,
    pub knob: Option<String>,
}

#[derive(Deserialize)]
pub struct Played {
    pub learner: LearnerId,
    pub knob: Option<String>,
    pub value: f64,
    pub correct: bool,
    pub margin: Option<f64>,
}

pub fn outcome(is_win: bool, margin: Option<f64>) -> Result<Outcome> {
    let Some(margin) = margin else { return Ok(is_win.into()) };
    ensure!((0.0..=1.0).contains(&margin), "`margin` is {margin:?}, but must be from 0 to 1");
    Ok(Outcome::from(is_win).by(margin)?)
}

#[derive(Deserialize)]
pub struct AddArena {
    pub settings: Vec<NewSetting>,
    pub variety: Option<f64>,
}

#[derive(Deserialize)]
pub struct NewSetting {
    pub name: String,
    pub frozen: Option<f64>,
    min: f64,
    max: f64,
    scale: Option<SettingScale>,
    preferred: Option<f64>,
    max_step: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum SettingScale {
    Linear,
    Log,
    Whole,
}

impl NewSetting {
    pub fn setting(&self) -> Result<Setting> {
        let &Self { ref name, min, max, .. } = self;
        ensure_ascending(min, max)?;
        let setting = match self.scale {
            None | Some(SettingScale::Linear) => Setting::linear(name, min, max)?,
            Some(SettingScale::Log) => Setting::log(name, min, max)?,
            Some(SettingScale::Whole) => {
                let is_whole = |end: f64| f64::from(end as i32) == end;
                ensure!(is_whole(min) && is_whole(max), "`min` and `max` must be whole numbers");
                Setting::whole(name, min as i32, max as i32)?
            }
        };
        let setting = self.preferred.into_iter().try_fold(setting, Setting::with_preferred)?;
        Ok(self.max_step.into_iter().try_fold(setting, Setting::with_max_step)?)
    }
}

/// The fields of `round`, and some of `outcome`.
#[derive(Deserialize)]
pub struct Party {
    pub players: Vec<LearnerId>,
}

#[derive(Deserialize)]
pub struct Fought {
    pub values: BTreeMap<String, f64>,
    pub won: bool,
    pub margin: Option<f64>,
}

#[derive(Deserialize)]
pub struct AddStudy {
    pub settings: Vec<StudiedSetting>,
    pub restart: Option<bool>,
}

#[derive(Deserialize)]
pub struct StudiedSetting {
    pub name: String,
    pub min: f64,
    pub max: f64,
}

#[derive(Deserialize)]
pub struct Judge {
    pub judge: LearnerId,
}

#[derive(Deserialize)]
pub struct AboutJudge {
    pub judge: Option<LearnerId>,
}

#[derive(Deserialize)]
pub struct Preferred {
    pub judge: LearnerId,
    pub a: BTreeMap<String, f64>,
    pub b: BTreeMap<String, f64>,
    pub preferred: Side,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    A,
    B,
    Same,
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
