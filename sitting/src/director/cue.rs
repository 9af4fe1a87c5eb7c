use playfit_core::Signal;

/// What a [`Director`](super::Director) wants done next. Games are numbered from 0, in the order
/// of their budgets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub enum Cue {
    /// Play one item, then call [`record`](super::Director::record).
    #[non_exhaustive]
    Ask {
        /// The game to take it from.
        game: usize,
    },
    /// Praise the player. It needs no reply.
    Praise,
    /// Ask how the player is doing, then call [`reply`](super::Director::reply).
    #[non_exhaustive]
    CheckIn {
        /// [`Signal::Struggling`] or [`Signal::Rushing`].
        concern: Signal,
    },
    /// Propose another game, then call [`reply`](super::Director::reply).
    #[non_exhaustive]
    Suggest {
        /// The game to propose.
        game: usize,
        /// Why.
        reason: SwitchReason,
    },
    /// Say goodbye. Every later cue is this one.
    #[non_exhaustive]
    Finish {
        /// Why.
        reason: FinishReason,
    },
}

/// Why another game is suggested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SwitchReason {
    /// This game has had its time.
    GameTimeUp,
    /// Play is still poor after a check-in.
    PoorPlay,
}

/// Why a sitting is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FinishReason {
    /// The sitting has had its time.
    SittingTimeUp,
    /// Every game has had its time, or the player has left it.
    NoGameLeft,
    /// The player wished to stop.
    PlayerStopped,
}

/// The player's reply to a check-in or a suggestion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wish {
    /// Go on with this game.
    Stay,
    /// Go to the next game. If there is none, the sitting ends.
    Switch,
    /// End the sitting.
    Stop,
}
