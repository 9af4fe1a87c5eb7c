//! The vocabulary that the playfit crates share.
//!
//! [`Score`], [`Probability`], [`Estimate`] and [`Timestamp`] are checked once, when they are
//! made, so the arithmetic that uses them cannot fail. [`RatingSystem`] is the seam that Elo,
//! Glicko, Glicko-2 and your own system plug into.
//!
//! Nothing here reads a clock or draws its own randomness: the caller passes both.
//!
//! ```
//! use playfit_core::Score;
//!
//! assert_eq!(Score::new(0.5)?, Score::DRAW);
//! let refusal = Score::new(2.0).unwrap_err();
//! assert_eq!(refusal.to_string(), "score is 2, but must be from 0 to 1");
//! # Ok::<(), playfit_core::InvalidValue>(())
//! ```
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// The x87 unit keeps extra bits between operations, which breaks the rounding in `exp`. UEFI
// targets do not use it.
#[cfg(all(target_arch = "x86", not(target_feature = "sse2"), not(target_os = "uefi")))]
compile_error!(
    "playfit needs SSE2 on 32-bit x86: use an i686 target, or `-C target-feature=+sse2`"
);

mod conditions;
mod encounter;
mod error;
mod estimate;
#[cfg(feature = "alloc")]
mod features;
mod invalid_value;
mod key;
mod log_loss;
#[cfg(feature = "alloc")]
mod match_log;
mod rating_system;
mod real;
mod rng;
mod shortfall;
mod signal;
#[cfg(feature = "alloc")]
mod standings;
mod timestamp;
mod unit_interval;
mod units;

#[doc(hidden)]
pub mod internal;

pub use conditions::{Conditions, Side};
pub use encounter::Encounter;
pub use error::Error;
pub use estimate::Estimate;
#[cfg(feature = "alloc")]
pub use features::Features;
pub use invalid_value::InvalidValue;
pub use key::Key;
#[cfg(feature = "alloc")]
pub use match_log::MatchLog;
pub use rand_core;
pub use rating_system::{Rated, RatingSystem};
pub use real::Real;
pub use rng::SeededRng;
pub use shortfall::Shortfall;
pub use signal::Signal;
#[cfg(feature = "alloc")]
pub use standings::{Activity, Standing, Standings};
pub use timestamp::Timestamp;
pub use unit_interval::{Probability, Score};
pub use units::{Logits, Points};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
