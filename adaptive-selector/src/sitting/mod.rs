//! What surrounds the turns of a sitting: its timetable, a rival, and a first rating.

mod director;
mod head_start;
mod rival;

pub use self::director::{Cue, Director, FinishReason, GameHost, RunError, SwitchReason, Wish};
pub use self::head_start::{GameNorms, HeadStart};
pub use self::rival::{MatchResult, Rival, RivalRound};
