#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]
#![cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "parts serve only the arena"))]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod arena;
mod knob;
mod margins;
mod outcome;
mod scale;
mod surplus;

#[cfg(feature = "alloc")]
pub use arena::{Arena, Player, Round, Setting};
pub use knob::Knob;
pub use outcome::Outcome;
pub use playfit_core::{
    Error, InvalidValue, Probability, Real, Score, SeededRng, Shortfall, rand_core,
};

/// At an end of the range, a chance that misses the target by more than this is a shortfall.
const SHORTFALL_MARGIN: f64 = 0.05;
/// The limits of a largest step, as a share of the range.
const STEPS: (f64, f64) = (0.0001, 1.0);
