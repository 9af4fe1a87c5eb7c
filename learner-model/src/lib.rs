#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]
#![cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "parts serve only maps on the heap"))]

#[cfg(feature = "alloc")]
extern crate alloc;

mod answer;
mod effect;
#[cfg(feature = "alloc")]
mod evaluation;
#[cfg(feature = "alloc")]
mod formula;
mod interface;
mod layered;
#[cfg(feature = "alloc")]
mod rating_system;
pub mod response_time;
pub mod retries;
mod storage;
pub mod swing;
mod tuning;

#[cfg(feature = "alloc")]
pub use playfit_core::Features;
pub use playfit_core::{Error, Estimate, Key, Probability, Score, Timestamp};

pub use self::answer::Answer;
#[cfg(feature = "alloc")]
pub use self::evaluation::{CalibrationBin, Evaluation};
#[cfg(feature = "alloc")]
pub use self::formula::FeatureReport;
pub use self::interface::{ItemView, LearnerModel, Response, Start};
pub use self::layered::{Layer, Layered, Replay, Timing};
#[cfg(feature = "alloc")]
pub use self::storage::Recent;

/// What a model may tell a coach beyond the methods of [`LearnerModel`]. Most models need none of it.
pub mod refinements {
    pub use playfit_core::{Logits, Points};

    pub use crate::effect::Effect;
    pub use crate::interface::{
        Absorbed, Forecast, Format1Item, GroupErrors, Outlook, Placement, Refinements, chance_at,
    };
    pub use crate::storage::Memory;
}

/// The [`Layered`] model with no heap, as a pocket coach runs it.
pub mod inline {
    pub use crate::layered::{
        InlineLayered, InlinePopulation, InlineSkill, ItemBeliefs, LayeredItem, LayeredLesson,
    };
}
