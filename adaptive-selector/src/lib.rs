#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]
#![cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "parts serve only the heap coach"))]

#[cfg(feature = "alloc")]
extern crate alloc;

/// Declares or exports what needs a heap.
macro_rules! with_alloc {
    ($($item:item)*) => { $(#[cfg(feature = "alloc")] $item)* };
}

mod action;
mod calibration;
mod choice;
#[cfg(feature = "alloc")]
mod coach;
mod error;
mod evaluation;
mod items;
mod learner;
mod limits;
mod model;
mod pocket;
#[cfg(feature = "serde")]
mod saved;
mod signals;
mod sitting;
mod storage;
#[cfg(feature = "alloc")]
mod teaching;

pub use action::{Knob, Outcome};
pub use calibration::{Adaptation, Evidence};
pub use choice::{Bands, Choice, FixedChance, Policy, Progress, Repeats, Shortfall, Steering};
pub use error::Error;
pub use evaluation::simulation;
pub use learner::{Answer, Feedback, Observation, Reason};
pub use model::{Layer, Layered, LearnerModel, Timing};
pub use playfit_core::{
    Conditions, Estimate, InvalidValue, Probability, Rated, RatingSystem, Real, Score, SeededRng,
    Side, Timestamp, rand_core,
};
pub use pocket::{PocketCoach, PocketLearner, PocketTurn};
pub use signals::{Signal, SignalRules, Streak};
pub use sitting::{
    Cue, Director, FinishReason, GameHost, GameNorms, HeadStart, MatchResult, Rival, RivalRound,
    RunError, SwitchReason, Wish,
};

with_alloc! {
    pub use action::{Arena, Player, Round, Setting};
    pub use calibration::Calibration;
    pub use choice::Request;
    pub use coach::{Coach, DomainPolicy, ItemReport};
    pub use evaluation::{AnswerLog, CalibrationBin, Evaluation};
    pub use items::{Bank, Item};
    pub use learner::{Learner, Turn};
    pub use teaching::{DomainReport, Growth, GrowthLog, Mastery, PlacementTest, Review};
}
