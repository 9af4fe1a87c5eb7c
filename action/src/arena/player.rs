use alloc::vec::Vec;

use playfit_core::Key;
use playfit_core::internal::jump::JumpTest;

use super::axes::Snapshot;
use super::model::Own;
use crate::surplus::Surplus;

/// One player of an [`Arena`](super::Arena), which is yours to store. They can play in any arena that
/// shares a setting's name with their last one, and are changed only by their own rounds.
#[derive(Clone, Debug, Default)]
pub struct Player {
    /// `None` until their first round.
    pub(super) known: Option<Known>,
}

#[derive(Clone, Debug)]
pub(super) struct Known {
    pub basis: Basis,
    pub own: Own,
    pub rounds: u32,
    /// The history of solo rounds, and that of co-op rounds. Each steers only rounds of its own kind.
    pub histories: [History; 2],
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
    /// The positions last played.
    pub last: Option<Vec<f64>>,
    pub surplus: Surplus<f64>,
    /// A running mean of how far rounding has moved the log-odds.
    pub coarseness: f64,
    /// A decaying sum of surprises, each of which is the score minus the predicted chance.
    pub run: f64,
    pub jump: JumpTest,
}

impl History {
    pub const NEW: Self = Self {
        last: None,
        surplus: Surplus(0.0),
        coarseness: 0.0,
        run: 0.0,
        jump: JumpTest::QUIET,
    };
}

impl Player {
    /// A player of whom nothing is known.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rounds that they have played, alone or not.
    pub fn rounds(&self) -> u32 {
        self.known.as_ref().map_or(0, |known| known.rounds)
    }
}
