#![doc = include_str!("../README.md")]
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod classroom;
mod learner;
#[cfg(feature = "alloc")]
mod trial;
#[cfg(feature = "alloc")]
mod tutor;

#[cfg(feature = "alloc")]
pub use playfit_adaptive_selector::{Bank, Coach};
pub use playfit_core::{Error, SeededRng};

#[cfg(feature = "alloc")]
pub use self::classroom::Classroom;
pub use self::learner::SimulatedLearner;
#[cfg(feature = "alloc")]
pub use self::trial::{Served, TargetMeasures, Trial};
