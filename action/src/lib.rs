#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod arena;
mod easing;
mod goal;
mod knob;
mod margins;
mod outcome;
mod scale;
mod stretch;
mod surplus;

#[cfg(feature = "alloc")]
pub use arena::{Arena, Player, Round, Setting};
pub use knob::Knob;
pub use outcome::Outcome;
pub use playfit_core::{
    Error, InvalidValue, Probability, Real, Score, SeededRng, Shortfall, rand_core,
};
