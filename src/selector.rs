//! Holds a player at a success rate, with items or with settings. It gathers these crates under one
//! path, and they share its [`Error`]. Their own pages say where to start.
//!
//! | Crate | Has |
//! |---|---|
//! | [`playfit_adaptive_selector`] | the coach, which picks items, and its pocket form |
//! | [`playfit_bank`] | the items |
//! | [`playfit_learner_model`] | the models that turn answers into ratings and chances |
//! | [`playfit_policy`] | the policies that choose which chance to aim at |
//! | `playfit_signals` | the tests for a run of successes, struggling and rushing |
//! | [`playfit_action`] | the knob and the arena, which turn settings |
//! | [`playfit_sitting`] | the director, the rival and a first rating |
//! | [`playfit_growth`] | who has improved, from a log |
//! | [`playfit_simulation`] | simulated players |

#[cfg(feature = "alloc")]
pub use playfit_action::{Arena, Player, Round, Setting};
pub use playfit_action::{Knob, Outcome};
pub use playfit_adaptive_selector::*;
#[cfg(feature = "alloc")]
pub use playfit_growth::{Growth, GrowthLog};
#[doc(inline)]
pub use playfit_simulation as simulation;
pub use playfit_sitting::{
    Cue, Director, FinishReason, GameHost, GameNorms, HeadStart, MatchResult, Rival, RivalRound,
    RunError, SwitchReason, Wish,
};
