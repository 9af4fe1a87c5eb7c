#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]

mod monitor;
mod streak;
mod tuning;

pub use playfit_core::{Error, Probability, Score, Signal};

pub use self::monitor::{Monitor, Performance, SignalRules};
pub use self::streak::Streak;
