use anyhow::{Context, Result, ensure};
use playfit::Score;
use playfit::selector::{Knob, LearnerModel};
use serde::{Deserialize, Serialize};

use super::{MaxEasing, Play, Results, ends};
use crate::fields::{Id, Shortfall};
use crate::roster::{OwnTarget, Roster, find};

const MAX_NAMED_KNOBS: usize = 100;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddKnob {
    learner: Id,
    knob: Option<String>,
    min: f64,
    max: f64,
    /// By default, higher is harder.
    higher_is_easier: Option<bool>,
    /// The first setting. It counts until the knob has been played.
    start: f64,
    scale: Option<KnobScale>,
    /// Keeps to so many evenly spaced settings.
    levels: Option<u32>,
    /// The most that one round or one second moves it, as a share of the range.
    max_step: Option<f64>,
    max_easing: Option<MaxEasing>,
    /// Makes it a knob for play without rounds, which holds this mean time between setbacks.
    seconds_per_setback: Option<f64>,
    /// The number of answers that the player picks from, if a guess can be right.
    choices: Option<u32>,
    /// Discards what the knob has learnt.
    restart: Option<bool>,
}

/// `log` suits a setting that works by ratios, such as a speed.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum KnobScale {
    Linear,
    Log,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutKnob {
    learner: Id,
    knob: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Played {
    learner: Id,
    knob: Option<String>,
    value: f64,
    correct: Option<bool>,
    /// In place of `correct`, partial credit from 0 to 1. It is the mean score that is held at the target.
    score: Option<f64>,
    /// A draw counts as half a win.
    drawn: Option<bool>,
    /// How clear the win or the loss was, from 0 to 1.
    margin: Option<f64>,
    /// For play without rounds, how long this value was played.
    seconds: Option<f64>,
    /// For play without rounds, how many setbacks there were in that time.
    setbacks: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Freeze {
    learner: Id,
    knob: Option<String>,
    /// A frozen knob keeps its setting and learns nothing.
    frozen: bool,
}

/// The setting for the next round.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct KnobSetting {
    value: f64,
    /// On a knob with `levels`, its place among them, from 0 for the easiest.
    level: Option<usize>,
    /// The predicted chance of success, or of a second with no setback.
    p: f64,
    shortfall: Option<Shortfall>,
}

impl From<&Knob> for KnobSetting {
    fn from(knob: &Knob) -> Self {
        let shortfall = Shortfall::of(knob.shortfall());
        Self { value: knob.setting(), level: knob.level(), p: knob.chance().get(), shortfall }
    }
}

impl AddKnob {
    fn knob(&self, own: OwnTarget, common: f64) -> Result<Knob> {
        let (easiest, hardest) = ends(self.min, self.max, self.higher_is_easier)?;
        let knob = match self.scale {
            None | Some(KnobScale::Linear) => Knob::linear(easiest, hardest)?,
            Some(KnobScale::Log) => Knob::log(easiest, hardest)?,
        };
        let knob =
            self.levels.iter().try_fold(knob, |it, &count| it.with_levels(count as usize))?;
        let knob = self.max_step.into_iter().try_fold(knob, Knob::with_max_step)?;
        let knob = self.choices.into_iter().try_fold(knob, Knob::with_choices)?;
        let knob = self
            .max_easing
            .iter()
            .try_fold(knob, |knob, it| knob.with_max_easing(it.total, it.step))?;
        let knob = knob.with_start(self.start)?;
        Ok(match self.seconds_per_setback {
            None => knob.with_target(own.rate.unwrap_or(common))?,
            Some(seconds) => {
                let mut wanted = own.seconds_per_setback.into_iter();
                wanted.try_fold(
                    knob.with_seconds_per_setback(seconds)?,
                    Knob::with_seconds_per_setback,
                )?
            }
        })
    }
}

impl<M: LearnerModel + Clone, P> Roster<M, P> {
    pub fn add_knob(&mut self, request: AddKnob, target: f64) -> Result<KnobSetting> {
        let own = self.players.get(&request.learner).map(|it| it.own_target).unwrap_or_default();
        let (declared, name) = (request.knob(own, target)?, request.knob);
        let saved = self.knob(&request.learner, name.as_deref()).ok().cloned();
        let named = self.players.get(&request.learner).map_or(0, |player| player.named_knobs.len());
        let has_room = name.is_none() || saved.is_some() || named < MAX_NAMED_KNOBS;
        ensure!(has_room, "a learner has at most {MAX_NAMED_KNOBS} named knobs");

        let player = self.enrol(request.learner)?;
        let notes = player.notes_of(name.as_deref());
        let as_played = notes.as_played.take().or(saved).filter(|_| request.restart != Some(true));
        let knob = as_played.iter().fold(declared, Knob::resuming);
        notes.as_played = as_played.filter(|played| *played != knob);
        notes.seconds_per_setback = request.seconds_per_setback;
        let reply = KnobSetting::from(&knob);
        match name {
            None => player.knob = Some(Box::new(knob)),
            Some(name) => drop(player.named_knobs.insert(name, knob)),
        }
        Ok(reply)
    }

    pub fn setting(&mut self, request: &AboutKnob) -> Result<KnobSetting> {
        Ok(KnobSetting::from(&*self.knob(&request.learner, request.knob.as_deref())?))
    }

    pub fn played(&mut self, request: &Played) -> Result<KnobSetting> {
        let knob = self.knob(&request.learner, request.knob.as_deref())?;
        let &Played { value, correct, score, drawn, margin, seconds, setbacks, .. } = request;
        let results = Results { won: ("correct", correct), drawn, margin, seconds, setbacks };
        if let Some(score) = score {
            ensure!(
                results.is_empty(),
                "`score` says how the round went by itself; send no other result"
            );
            knob.record(value, Score::new(score)?)?;
        } else {
            match results.play()? {
                Play::Round(outcome) => knob.record_outcome(value, outcome)?,
                Play::Stretch { seconds, setbacks } => {
                    knob.record_time(value, seconds, setbacks)?
                }
            }
        }
        let reply = KnobSetting::from(&*knob);
        let notes = find(&mut self.players, &request.learner)?.notes_of(request.knob.as_deref());
        (notes.rounds, notes.as_played) = (notes.rounds.saturating_add(1), None);
        Ok(reply)
    }

    pub fn freeze(&mut self, request: &Freeze) -> Result<KnobSetting> {
        let knob = self.knob(&request.learner, request.knob.as_deref())?;
        knob.set_frozen(request.frozen);
        let reply = KnobSetting::from(&*knob);
        let notes = find(&mut self.players, &request.learner)?.notes_of(request.knob.as_deref());
        notes.as_played.iter_mut().for_each(|knob| knob.set_frozen(request.frozen));
        Ok(reply)
    }

    fn knob(&mut self, id: &Id, name: Option<&str>) -> Result<&mut Knob> {
        let player = find(&mut self.players, id)?;
        let (knob, named) = match name {
            None => (player.knob.as_deref_mut(), String::new()),
            Some(name) => (player.named_knobs.get_mut(name), format!(" named {name:?}")),
        };
        knob.with_context(|| {
            format!("the learner {:?} has no knob{named}; send `knob` first", id.0)
        })
    }
}
