//! An opponent that takes turns with the learner, and loses a set share of the matches.

mod opponent;
mod round;
mod tactics;

pub use opponent::Rival;
pub use round::{MatchResult, RivalRound};
