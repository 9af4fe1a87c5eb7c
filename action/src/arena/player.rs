use alloc::vec::Vec;

use playfit_core::internal::jump::JumpTest;
use playfit_core::{Error, Key};

use super::axes::Snapshot;
use super::model::Own;
use super::slump::Slump;
use crate::easing::Easing;
use crate::goal::Goal;
use crate::surplus::Surplus;

/// Frozen: released saves rely on this limit of a run, so it may only grow.
pub(super) const MAX_RUN: f64 = 100.0;

/// One player of an [`Arena`](super::Arena), which is yours to store. They can play in any arena that
/// shares a setting's name with their last one, and are changed only by their own rounds.
#[derive(Clone, Debug, Default)]
pub struct Player {
    /// `None` until their first round.
    pub(super) known: Option<Known>,
    /// Their own goal, in place of the arena's.
    pub(super) goal: Option<Goal<f64>>,
}

#[derive(Clone, Debug)]
pub(super) struct Known {
    pub basis: Basis,
    pub own: Own,
    pub rounds: u32,
    /// Without rounds, the share of the last counted round that is still to be played.
    pub round_left: f64,
    /// The history of solo rounds, and that of co-op rounds. Each steers only rounds of its own kind.
    pub histories: [History; 2],
    pub slump: Slump,
}

/// The settings that a player's effects and positions refer to.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Basis {
    /// The axes, and the player's effects after their last round.
    Axes(Snapshot),
    /// Release 0.2 saved only a hash of the settings' names.
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only loading makes it"))]
    Names(Key),
}

#[derive(Clone, Debug)]
pub(super) struct History {
    /// The positions last played. Without rounds, they are those that the settings have glided to.
    pub last: Option<Vec<f64>>,
    /// Without rounds, how far those positions were then from the ones that would meet the aim.
    pub lag: Option<Vec<f64>>,
    pub surplus: Surplus<f64>,
    pub easing: Easing<f64>,
    /// A running mean of how far rounding has moved the log-odds.
    pub coarseness: f64,
    /// A decaying sum of surprises, each of which is the score minus the predicted chance.
    pub run: f64,
    pub jump: JumpTest,
}

impl Default for History {
    fn default() -> Self {
        let (last, lag, surplus, easing) = Default::default();
        Self { last, lag, surplus, easing, coarseness: 0.0, run: 0.0, jump: JumpTest::QUIET }
    }
}

impl Player {
    /// A player of whom nothing is known.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives this player a rate of wins of their own, as for a boss or an easy mode, until it is changed or
    /// [cleared](Self::clear_target). A party aims at its members' mean.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn set_target(&mut self, target: f64) -> Result<(), Error> {
        self.goal = Some(Goal::rate(target)?);
        Ok(())
    }

    /// Like [`set_target`](Self::set_target), for an arena without rounds. It may change in every frame.
    ///
    /// # Errors
    /// If `seconds` is not from 0.5 to 3,600.
    pub fn set_seconds_per_setback(&mut self, seconds: f64) -> Result<(), Error> {
        self.goal = Some(Goal::seconds(seconds)?);
        Ok(())
    }

    /// Returns them to the arena's own target or time between setbacks.
    pub fn clear_target(&mut self) {
        self.goal = None;
    }

    /// The rounds that they have played, alone or not. Without rounds, each 10 s that is begun counts as one.
    pub fn rounds(&self) -> u32 {
        self.known.as_ref().map_or(0, |known| known.rounds)
    }
}
