#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod director;
mod head_start;
mod rival;

pub use playfit_core::{
    Error, Estimate, InvalidValue, Probability, SeededRng, Shortfall, Signal, Timestamp, rand_core,
};

pub use self::director::{Cue, Director, FinishReason, GameHost, RunError, SwitchReason, Wish};
pub use self::head_start::{GameNorms, HeadStart};
pub use self::rival::{MatchResult, Rival, RivalRound};
