//! The operations of action games: knobs and the arena.

mod arena;
mod knob;

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::LearnerModel;
use playfit::{Knob, Learner, Outcome};
use serde::Deserialize;

pub use self::arena::{AboutImportance, AddArena, Fought, Importance, Offer, Party, Picked, Round};
pub use self::knob::{AboutKnob, AddKnob, Freeze, KnobSetting, Played};
use crate::fields::ensure_ascending;
use crate::roster::{KnobNotes, OwnTarget, Player, Roster};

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
    fn is_empty(&self) -> bool {
        matches!(
            self,
            Self { won: (_, None), drawn: None, margin: None, seconds: None, setbacks: None }
        )
    }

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

/// The easiest and the hardest value.
fn ends(min: f64, max: f64, higher_is_easier: Option<bool>) -> Result<(f64, f64)> {
    ensure_ascending(min, max)?;
    Ok(if higher_is_easier == Some(true) { (max, min) } else { (min, max) })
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

impl<M: LearnerModel + Clone, P> Roster<M, P> {
    /// Play without rounds, and players who have a target of their own, are left alone.
    pub fn set_action_target(&mut self, target: f64) -> Result<()> {
        let players = self.players.values_mut().filter(|player| player.own_target.rate.is_none());
        retarget(players.flat_map(|player| player.knobs()).filter(has_rounds).collect(), target)?;
        let arena = self.arena.as_mut().filter(|arena| arena.seconds_per_setback().is_none());
        Ok(arena.into_iter().try_for_each(|arena| arena.set_target(target))?)
    }
}

impl<M: LearnerModel + Clone> Player<Learner<M>> {
    /// Applies a target that the player is about to be given. With none, their knobs return to the `common`
    /// rate and to their declared times.
    pub fn retarget_knobs(&mut self, own: OwnTarget, common: f64) -> Result<()> {
        if let Some(seconds) = own.seconds_per_setback {
            let mut knobs = self.knobs().filter(|knob| !has_rounds(knob));
            return Ok(knobs.try_for_each(|knob| knob.set_seconds_per_setback(seconds))?);
        }
        retarget(self.knobs().filter(has_rounds).collect(), own.rate.unwrap_or(common))?;
        if own.is_none() { self.restore_declared_seconds() } else { Ok(()) }
    }

    fn knobs(&mut self) -> impl Iterator<Item = &mut Knob> {
        self.knob.as_deref_mut().into_iter().chain(self.named_knobs.values_mut())
    }

    fn restore_declared_seconds(&mut self) -> Result<()> {
        for notes in &self.knob_notes {
            let knob = match &notes.name {
                None => self.knob.as_deref_mut(),
                Some(name) => self.named_knobs.get_mut(name),
            };
            knob.zip(notes.seconds_per_setback)
                .map(|(knob, it)| knob.set_seconds_per_setback(it))
                .transpose()?;
        }
        Ok(())
    }

    fn notes_of(&mut self, name: Option<&str>) -> &mut KnobNotes {
        let at = self.knob_notes.iter().position(|notes| notes.name.as_deref() == name);
        let at = at.unwrap_or_else(|| {
            self.knob_notes.push(KnobNotes { name: name.map(Into::into), ..KnobNotes::default() });
            self.knob_notes.len() - 1
        });
        &mut self.knob_notes[at]
    }
}
