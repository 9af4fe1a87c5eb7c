#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

/// Declares or exports what needs a heap.
macro_rules! with_alloc {
    ($($item:item)*) => { $(#[cfg(feature = "alloc")] $item)* };
}

mod action;
#[cfg(feature = "alloc")]
mod calibration;
mod choice;
#[cfg(feature = "alloc")]
mod coach;
mod error;
mod evaluation;
#[cfg(feature = "alloc")]
mod items;
mod learner;
mod model;
#[cfg(all(feature = "alloc", feature = "serde"))]
mod saved;
mod signals;
mod sitting;
#[cfg(feature = "alloc")]
mod teaching;

pub use action::Knob;
pub use choice::{Bands, Choice, FixedChance, Policy, Progress, Shortfall, Steering};
pub use error::Error;
pub use evaluation::simulation;
pub use learner::Answer;
pub use playfit_core::{
    Conditions, Estimate, InvalidValue, Probability, Rated, RatingSystem, Real, Score, SeededRng,
    Side, Timestamp, rand_core,
};
pub use signals::{Signal, Streak};
pub use sitting::{GameNorms, HeadStart, MatchResult, Rival, RivalRound};

with_alloc! {
    pub use calibration::{Calibration, Evidence};
    pub use choice::Request;
    pub use coach::{Adaptation, Coach, DomainPolicy, Feedback, ItemReport, Observation, Repeats};
    pub use evaluation::{AnswerLog, CalibrationBin, Evaluation};
    pub use items::{Bank, Item};
    pub use learner::{Learner, Reason, Turn};
    pub use model::{Layer, Layered, LearnerModel, Timing};
    pub use signals::SignalRules;
    pub use sitting::{Cue, Director, FinishReason, GameHost, SwitchReason, Wish};
    pub use teaching::{DomainReport, Mastery, PlacementTest, Review};
}
