//! Runs a whole sitting: which game, and when to praise, check in, switch and finish.

mod agent;
mod cue;
mod host;
mod timetable;

pub use agent::Director;
pub use cue::{Cue, FinishReason, SwitchReason, Wish};
pub use host::{GameHost, RunError};
