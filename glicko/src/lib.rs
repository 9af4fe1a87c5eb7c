//! A rating ladder that fits itself, whole-history rating, and Glicko and Glicko-2 with decay over real time.
//!
//! ```
//! use playfit_glicko::{Conditions, Glicko, RatingSystem, Score, Timestamp};
//!
//! let glicko = Glicko::default();
//! let (ann, bo) = (glicko.new_rating(), glicko.new_rating());
//!
//! let today = Timestamp::from_days(20_000);
//! let ann = glicko.rate(&ann, &bo, Score::WIN, Conditions::at(today)).first;
//! assert_eq!(glicko.estimate(&ann, today).to_string(), "1662 ± 290");
//!
//! let next_year = Timestamp::from_days(20_365);
//! assert_eq!(glicko.estimate(&ann, next_year).to_string(), "1662 ± 329");
//! ```
//!
//! For a game's ladder, start from `Ladder`, which learns its own settings as matches come. `History`
//! rates a whole log at once. [`Glicko`] and [`Glicko2`] are the published systems, and need no heap.
//! The rest needs the feature `alloc`, and so do fitting and `TeamGlicko`, for teams. The feature `serde`
//! saves systems and ratings.
//!
//! The manual is [playfit's guide](https://docs.rs/playfit/latest/playfit/guide/index.html).

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod batch;
mod error;
mod evidence;
#[cfg(feature = "alloc")]
mod fit;
#[cfg(feature = "alloc")]
mod forecast;
mod glicko;
mod glicko2;
#[cfg(feature = "alloc")]
mod history;
#[cfg(feature = "alloc")]
mod ladder;
mod rating;
mod rating2;
mod rules;
#[cfg(feature = "alloc")]
mod teams;
mod volatility;

pub use error::Error;
#[cfg(feature = "alloc")]
pub use forecast::Forecast;
pub use glicko::Glicko;
pub use glicko2::Glicko2;
#[cfg(feature = "alloc")]
pub use history::History;
#[cfg(feature = "alloc")]
pub use ladder::{Ladder, LadderRating};
#[cfg(feature = "alloc")]
pub use playfit_core::{Activity, MatchLog, Standing, Standings};
pub use playfit_core::{
    Conditions, Encounter, Estimate, InvalidValue, Probability, Rated, RatingSystem, Real, Score,
    Side, Timestamp,
};
pub use rating::GlickoRating;
pub use rating2::Glicko2Rating;
#[cfg(feature = "alloc")]
pub use teams::{TeamGlicko, TeamLog};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
