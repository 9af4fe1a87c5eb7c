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

// Each folder imports only those that come before it in this list:
// choice, index, calibration, learner, coach, teaching, pocket, saved.
mod calibration;
mod choice;
#[cfg(feature = "alloc")]
mod coach;
#[cfg(feature = "alloc")]
mod index;
mod learner;
mod limits;
mod pocket;
#[cfg(all(feature = "alloc", feature = "serde"))]
mod saved;
#[cfg(feature = "alloc")]
mod teaching;
mod tuning;

pub use calibration::{Adaptation, Evidence};
pub use choice::{Reason, Repeats};
pub use learner::{Feedback, Observation};
pub use playfit_core::{
    Conditions, Error, Estimate, InvalidValue, Key, Probability, Rated, RatingSystem, Real, Score,
    SeededRng, Shortfall, Side, Signal, Timestamp, rand_core,
};
pub use playfit_learner_model::{
    Answer, ItemView, Layer, Layered, LearnerModel, Response, Start, Timing, refinements,
};
pub use playfit_policy::{Bands, Choice, FixedChance, Policy, Progress, Steering, TurnContext};
pub use playfit_signals::{SignalRules, Streak};
pub use pocket::{PocketCoach, PocketLearner, PocketTurn};

with_alloc! {
    pub use calibration::Calibration;
    pub use choice::Request;
    pub use coach::{AnswerLog, Coach, DomainPolicy, ItemReport};
    pub use learner::{Learner, Turn};
    pub use playfit_bank::{Bank, Features, Item};
    pub use playfit_learner_model::{CalibrationBin, Evaluation, FeatureReport, Recent};
    pub use playfit_policy::Pacing;
    pub use teaching::{DomainReport, Mastery, PlacementTest, Review};
}
