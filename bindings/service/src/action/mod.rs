//! The operations of action games: knobs and the arena.

mod arena;
mod knob;

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::LearnerModel;
use playfit::{Knob, Outcome};
use serde::Deserialize;

pub use self::arena::{AddArena, Fought, Offer, Party, Picked, Round};
pub use self::knob::{AboutKnob, AddKnob, KnobSetting, Played};
use crate::fields::{Done, Id};
use crate::roster::{OwnTarget, Roster};

/// Bounds how losses ease the game, below the hardest level that a player has kept up.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MaxEasing {
    /// The most in all, as a share of the range.
    total: f64,
    /// The most in one round, or in one second.
    step: f64,
}

/// The fields in which a request says how play went. `won` comes with the name that it has there.
struct Results {
    won: (&'static str, Option<bool>),
    drawn: Option<bool>,
    margin: Option<f64>,
    seconds: Option<f64>,
    setbacks: Option<u32>,
}

enum Play {
    Round(Outcome),
    Stretch { seconds: f64, setbacks: u32 },
}

impl Results {
    fn play(self) -> Result<Play> {
        let Self { won: (name, won), drawn, margin, seconds, setbacks } = self;
        let outcome = match (won, drawn == Some(true), seconds, setbacks) {
            (None, false, Some(seconds), Some(setbacks)) if margin.is_none() => {
                return Ok(Play::Stretch { seconds, setbacks });
            }
            (Some(won), false, None, None) => won.into(),
            (None | Some(false), true, None, None) => Outcome::draw(),
            _ => bail!(
                "send either `{name}` or `drawn` for a round, or only `seconds` and `setbacks` for play without rounds"
            ),
        };
        let Some(margin) = margin else { return Ok(Play::Round(outcome)) };
        ensure!((0.0..=1.0).contains(&margin), "`margin` is {margin:?}, but must be from 0 to 1");
        Ok(Play::Round(outcome.by(margin)?))
    }
}

fn has_rounds(knob: &&mut Knob) -> bool {
    knob.seconds_per_setback().is_none()
}

/// A knob with choices may refuse, so all are asked before any is changed.
fn retarget(knobs: Vec<&mut Knob>, target: f64) -> Result<()> {
    for knob in &knobs {
        Knob::clone(knob).with_target(target).context("a knob refuses this target")?;
    }
    Ok(knobs.into_iter().try_for_each(|knob| knob.set_target(target))?)
}

impl<M: LearnerModel, P> Roster<M, P> {
    /// Play without rounds, and players who have a target of their own, are left alone.
    pub fn set_action_target(&mut self, target: f64) -> Result<()> {
        let players = self.players.values_mut().filter(|player| player.own_target.rate.is_none());
        retarget(players.flat_map(|player| player.knobs()).filter(has_rounds).collect(), target)?;
        let arena = self.arena.as_mut().filter(|arena| arena.seconds_per_setback().is_none());
        Ok(arena.into_iter().try_for_each(|arena| arena.set_target(target))?)
    }

    /// It makes the learner if need be.
    pub fn set_own_target(&mut self, id: Id, own: OwnTarget, common: f64) -> Result<Done> {
        // These refuse a number that is out of range before anything has changed.
        own.rate.map(|rate| playfit::Player::new().set_target(rate)).transpose()?;
        own.seconds_per_setback
            .map(|it| playfit::Player::new().set_seconds_per_setback(it))
            .transpose()?;
        let player = self.enrol(id)?;
        if let Some(seconds) = own.seconds_per_setback {
            player.own_target.seconds_per_setback = Some(seconds);
            let mut knobs = player.knobs().filter(|knob| !has_rounds(knob));
            knobs.try_for_each(|knob| knob.set_seconds_per_setback(seconds))?;
            return Ok(Done::OK);
        }
        retarget(player.knobs().filter(has_rounds).collect(), own.rate.unwrap_or(common))?;
        player.own_target.rate = own.rate;
        if own.is_none() && player.own_target.seconds_per_setback.take().is_some() {
            player.restore_declared_seconds()?;
        }
        Ok(Done::OK)
    }
}
