#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod bands;
mod choice;
mod context;
mod fixed_chance;
#[cfg(feature = "alloc")]
mod pacing;
mod policy;
mod progress;
mod steering;

pub use playfit_core::{
    Error, Estimate, Probability, Score, SeededRng, Shortfall, Timestamp, rand_core,
};

pub use self::bands::Bands;
pub use self::choice::Choice;
pub use self::context::TurnContext;
pub use self::fixed_chance::FixedChance;
#[cfg(feature = "alloc")]
pub use self::pacing::Pacing;
pub use self::policy::Policy;
pub use self::progress::Progress;
pub use self::steering::Steering;
