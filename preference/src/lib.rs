//! Learns what players prefer, and tunes a game towards it.
//!
//! | To | Start from | Needs a heap |
//! |---|---|---|
//! | run a playtest: which two games to try next, and the best so far | `Study` | yes |
//! | learn from "which game was more fun?" | `Survey`, `Trainer` | yes |
//! | move a game's settings towards a player's taste | [`Tuner`], [`Surface`] | no |
//! | tune by a formula of your own | [`FunModel`] | no |
//! | test a survey's results | [`Agreement`], [`Correlation`] | no |
//!
//! ```
//! use playfit_preference::{SeededRng, Survey, Trainer, Tuner};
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
//! # Ok::<(), playfit_preference::Error>(())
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

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../README.md")]
struct Readme;

mod error;
mod fun_model;
mod limits;
mod scaling;
mod scratch;
mod simulation;
mod statistics;
mod surface;
mod tuner;

#[cfg(feature = "alloc")]
mod columns;
#[cfg(feature = "alloc")]
mod hills;
#[cfg(feature = "alloc")]
mod lanes;
#[cfg(feature = "alloc")]
mod linear;
#[cfg(feature = "alloc")]
mod model;
#[cfg(feature = "alloc")]
mod observer;
#[cfg(feature = "alloc")]
mod pairwise;
#[cfg(feature = "alloc")]
mod study;
#[cfg(feature = "alloc")]
mod summary;
#[cfg(feature = "alloc")]
mod survey;
#[cfg(feature = "alloc")]
mod training;

pub use error::Error;
pub use fun_model::FunModel;
pub use playfit_core::{InvalidValue, Probability, Real, SeededRng, rand_core};
pub use simulation::SimulatedChildren;
pub use statistics::{Agreement, Correlation};
pub use surface::Surface;
pub use surface::streamed::StreamedSurface;
pub use tuner::{Tuner, Tuning};
#[cfg(feature = "alloc")]
pub use {
    model::{Performance, PreferenceModel},
    pairwise::PairwiseFitness,
    study::{Camp, Comparison, Recommendation, Study},
    survey::{Choice, Pair, Survey, Warning},
    training::{FeatureSelection, Trainer, Validation},
};
