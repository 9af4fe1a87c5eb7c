//! Keeps a game at the right challenge for each player.
//!
//! ```
//! use playfit::{Answer, Bank, Coach, SeededRng, Signal, Timestamp};
//!
//! let bank = Bank::from_levels([("1 + 1", 1), ("7 x 8", 13), ("95 x 84", 28)])?;
//! let mut coach = Coach::new(bank); // what all players share
//! let mut learner = coach.new_learner(); // one player, yours to store
//! let (now, mut rng) = (Timestamp::from_secs(1_700_000_000), SeededRng::new(1));
//!
//! let turn = coach.next(&mut learner, now, &mut rng)?;
//! println!("What is {}?", turn.item());
//! let feedback = coach.record(&mut learner, turn, Answer::right(), now)?;
//! if feedback.has(Signal::Praise) {
//!     println!("What a run!");
//! }
//! # Ok::<(), playfit::selector::Error>(())
//! ```
//!
//! The names that most games need are at the top. Each module below has its own `Error`, and each
//! but `tiles` comes from crates that also work alone. Their examples import from those crates, so write
//! `playfit::selector::Coach` where one has `playfit_adaptive_selector::Coach`.
//!
//! | To | Use |
//! |---|---|
//! | hold a player at a success rate, with items or with settings | [`selector`] |
//! | rate players against each other | [`elo`], [`glicko`] |
//! | measure and steer how varied play on tiles is | [`entropy`] |
//! | learn what players find fun | [`neuroevo`] |
//! | run an adaptive game on your own lights and switches | [`tiles`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | all that needs a heap: `Coach`, fitting, evolution |
//! | `std` (default) | `alloc`, SIMD chosen at run time, and `Timestamp::from(SystemTime)` |
//! | `serde` | saving and loading; with serde_json, turn on its `float_roundtrip` |
//! | `rayon` | evolution on several threads |
//!
//! No feature changes a result. playfit reads no clock and has no randomness of its own.
//!
//! The [`guide`] is the whole manual. Begin with [Getting started](guide::getting_started).

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
pub mod comparison;
pub mod neuroevo;
pub mod selector;
#[cfg(feature = "alloc")]
mod thesis;
pub mod tiles;

#[cfg(feature = "alloc")]
pub use playfit_core::{Activity, MatchLog, Standing, Standings};
pub use playfit_core::{
    Conditions, Encounter, Estimate, InvalidValue, Probability, Rated, RatingSystem, Real, Score,
    SeededRng, Side, Timestamp, rand_core,
};
#[doc(inline)]
pub use playfit_elo as elo;
#[doc(inline)]
pub use playfit_entropy_metrics as entropy;
#[doc(inline)]
pub use playfit_glicko as glicko;
pub use selector::{Answer, Feedback, Knob, Outcome, Shortfall, Signal};
#[cfg(feature = "alloc")]
pub use selector::{Arena, Bank, Coach, Item, Learner, Pacing, Player, Setting, Turn};
#[cfg(feature = "alloc")]
pub use thesis::thesis_coach;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// The manual's programs also run as doctests.
#[cfg(any(doc, doctest))]
pub mod guide;
