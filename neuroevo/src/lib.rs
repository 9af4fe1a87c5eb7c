//! Small feed-forward networks of a fixed shape, and a genetic algorithm that evolves their weights.
//!
//! | To | Start from | Needs a heap |
//! |---|---|---|
//! | run a network | [`Network`], [`Shape`] | no |
//! | evolve one, with a function that scores it | `GeneticAlgorithm`, `Fitness` | yes |
//! | evolve one a generation at a time, or save the run | `Evolution` | yes |
//!
//! A seed gives the same bits on every target and with any number of threads.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | evolution |
//! | `std` (default) | `alloc` |
//! | `serde` | saving and loading; with serde_json, turn on its `float_roundtrip` |
//! | `rayon` | threads across runs |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../README.md")]
struct Readme;

mod activation;
mod error;
#[cfg(feature = "alloc")]
mod evolution;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod internal;
mod network;
mod shape;

pub use activation::Activation;
pub use error::Error;
#[cfg(feature = "alloc")]
pub use evolution::{
    Champion, Crossover, Descent, Evolution, Fitness, Generation, GeneticAlgorithm, Memo, Selection,
};
pub use network::Network;
pub use playfit_core::{InvalidValue, Real, SeededRng, rand_core};
pub use shape::Shape;
