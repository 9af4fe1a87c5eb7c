//! Elo ratings with K schedules, advantage, margins, rating periods and parameter fitting.
//!
//! ```
//! use playfit_elo::{Conditions, Elo, RatingSystem, Score};
//!
//! let elo = Elo::default();
//! let (ann, bo) = (elo.new_rating(), elo.new_rating());
//! let rated = elo.rate(&ann, &bo, Score::WIN, Conditions::default());
//! assert_eq!((rated.first.rating(), rated.second.rating()), (1516.0, 1484.0));
//! ```
//!
//! Start from [`Elo`]. Only fitting needs a heap, through the feature `alloc`. The feature `serde`
//! saves systems and ratings.
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).

#![no_std]

mod elo;
mod error;
#[cfg(feature = "alloc")]
mod fit;
mod margin;
mod rating;
mod schedule;

pub use elo::Elo;
pub use error::Error;
#[cfg(feature = "alloc")]
pub use playfit_core::{Activity, MatchLog, Standing, Standings};
pub use playfit_core::{
    Conditions, Encounter, Estimate, InvalidValue, Probability, Rated, RatingSystem, Real, Score,
    Side, Timestamp,
};
pub use rating::EloRating;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
