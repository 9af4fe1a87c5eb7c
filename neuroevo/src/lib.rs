//! Small evolved neural networks that learn what players prefer and tune a game towards it.
//!
//! | To | Start from | Needs a heap |
//! |---|---|---|
//! | run a playtest: which two games to try next, and the best so far | `Study` | yes |
//! | learn from "which game was more fun?" | `Survey`, `Trainer` | yes |
//! | move a game's settings towards a player's taste | [`Tuner`], [`Surface`] | no |
//! | evolve a network for any other task | `GeneticAlgorithm`, `Evolution` | yes |
//! | run a network | [`Network`], [`Shape`] | no |
//! | test a survey's results | [`Agreement`], [`Correlation`] | no |
//!
//! ```
//! use playfit_neuroevo::{SeededRng, Survey, Trainer, Tuner};
//!
//! // Each row: who chose, the speed that they preferred, the other speed.
//! let mut survey = Survey::new(&["speed"], &[])?;
//! for player in 0..10 {
//!     survey.record(player, &[3.0], &[1.0], &[])?;
//!     survey.record(player, &[3.0], &[5.0], &[])?;
//! }
//! let model = Trainer::default().fit(&survey, &mut SeededRng::new(1))?;
//!
//! let mut settings = [1.0];
//! Tuner::default().best(model.surface(), &mut settings, &[])?;
//! assert!((2.0..4.0).contains(&settings[0]));
//! # Ok::<(), playfit_neuroevo::Error>(())
//! ```
//!
//! A seed gives the same bits on every target, vector width and number of threads.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | all that needs a heap |
//! | `std` (default) | `alloc`, and the choice of vector instructions at run time |
//! | `serde` | saving and loading; with serde_json, turn on its `float_roundtrip` |
//! | `rayon` | threads across runs, folds and the members of a model |
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../README.md")]
struct Readme;

mod activation;
mod error;
mod network;
mod shape;
mod simulation;
mod statistics;
mod surface;
mod tuner;

#[cfg(feature = "alloc")]
mod draws;
#[cfg(feature = "alloc")]
mod evolution;
#[cfg(feature = "alloc")]
mod lanes;
#[cfg(feature = "alloc")]
mod parallel;
#[cfg(feature = "alloc")]
mod preference;
#[cfg(feature = "alloc")]
mod sorting;

pub use activation::Activation;
pub use error::Error;
#[cfg(feature = "alloc")]
pub use evolution::{Champion, Crossover, Evolution, Fitness, GeneticAlgorithm, Selection};
pub use network::Network;
pub use playfit_core::{InvalidValue, Probability, Real, SeededRng, rand_core};
#[cfg(feature = "alloc")]
pub use preference::{
    Camp, Choice, Comparison, FeatureSelection, Pair, PairwiseFitness, Performance,
    PreferenceModel, Recommendation, Study, Survey, Trainer, Validation, Warning,
};
pub use shape::Shape;
pub use simulation::SimulatedChildren;
pub use statistics::{Agreement, Correlation};
pub use surface::Surface;
pub use tuner::{Tuner, Tuning};
