//! The operations of action games: knobs and the arena.

mod arena;
mod knob;

use anyhow::{Context, Result, ensure};
use playfit::Outcome;
use playfit::selector::LearnerModel;

pub use self::arena::{AddArena, Fought, Party, Round};
pub use self::knob::{AboutKnob, AddKnob, KnobSetting, Played};
use crate::roster::Roster;

fn outcome(is_win: bool, margin: Option<f64>) -> Result<Outcome> {
    let Some(margin) = margin else { return Ok(is_win.into()) };
    ensure!((0.0..=1.0).contains(&margin), "`margin` is {margin:?}, but must be from 0 to 1");
    Ok(Outcome::from(is_win).by(margin)?)
}

impl<M: LearnerModel, P> Roster<M, P> {
    pub fn set_action_target(&mut self, target: f64) -> Result<()> {
        // A knob with choices may refuse, so all are asked before any is changed.
        for player in self.players.values() {
            for knob in player.knob.as_deref().into_iter().chain(player.named_knobs.values()) {
                knob.clone().with_target(target).context("a knob refuses this target")?;
            }
        }
        for player in self.players.values_mut() {
            for knob in
                player.knob.as_deref_mut().into_iter().chain(player.named_knobs.values_mut())
            {
                knob.set_target(target)?;
            }
        }
        Ok(self.arena.iter_mut().try_for_each(|arena| arena.set_target(target))?)
    }
}
