#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]
#![cfg(feature = "alloc")]

extern crate alloc;

mod bank;
mod item;
mod levels;
#[cfg(feature = "serde")]
mod saved;
mod units;

pub use playfit_core::{Error, Features};

pub use self::bank::Bank;
pub use self::item::Item;
pub use self::levels::{LevelRange, band_of, rating_of_band};
