//! How widely play spreads over a board of tiles, and how to make it spread that widely.
//!
//! | To | Use |
//! |---|---|
//! | measure counts that you have | [`tile_entropy`], [`corrected_tile_entropy`] |
//! | measure a whole game as it goes | [`Tracker`] |
//! | measure the latest visits | [`Window`] |
//! | tell a fixed tour from a random one | [`Transitions`] |
//! | move something about with a chosen entropy | [`Walk`] on a [`Board`] |
//! | describe a player from their presses | [`PlayTracker`] |
//!
//! Tiles are numbered from 0. Wherever a [`Size`] is asked for, a `usize` keeps the data on the
//! heap, and [`Fixed`] keeps it inline, with no heap at all.
//!
//! ```
//! use playfit_entropy_metrics::{Fixed, SeededRng, Tracker, Walk};
//!
//! let mut rng = SeededRng::new(7);
//! let mut bug = Walk::paper(0.6)?;
//! let mut visits = Tracker::new(Fixed::<36>)?;
//! for _ in 0..100 {
//!     visits.record(bug.next(&mut rng))?;
//! }
//! assert!(visits.entropy().is_some_and(|entropy| (0.57..0.63).contains(&entropy)));
//! # Ok::<(), playfit_entropy_metrics::Error>(())
//! ```
//!
//! The measure and the play features come from G. N. Yannakakis, H. H. Lund and J. Hallam,
//! "Modeling Children's Entertainment in the Playware Playground" (2006).
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod board;
mod counts;
mod error;
mod features;
mod play;
mod ring;
mod size;
mod tally;
mod tracker;
mod transitions;
mod walk;
mod window;

pub use board::{Board, Position};
pub use counts::{corrected_tile_entropy, tile_entropy};
pub use error::Error;
pub use features::PlayFeatures;
pub use play::{PlayTracker, Press};
pub use playfit_core::{InvalidValue, Real, SeededRng, Timestamp, rand_core};
pub use size::{Fixed, Size};
pub use tracker::Tracker;
pub use transitions::Transitions;
pub use walk::Walk;
pub use window::Window;

#[cfg(all(doctest, feature = "alloc"))]
#[doc = include_str!("../README.md")]
struct Readme;
