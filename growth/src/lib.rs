#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]
#![cfg(feature = "alloc")]

extern crate alloc;

mod log;
mod rasch;
mod regression;
mod repeats;
mod trends;

pub use playfit_bank::Item;
pub use playfit_core::Estimate;
pub use playfit_learner_model::Answer;

pub use self::log::{Growth, GrowthLog};
