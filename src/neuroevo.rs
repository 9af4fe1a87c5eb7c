//! Learns what players find fun, and evolves small networks: the crates [`playfit_preference`] and
//! [`playfit_neuroevo`] under one path. Their own pages say where to start.
//!
//! [`Error`] is that of surveys, models and studies. Networks and the genetic algorithm return a
//! [`NetworkError`], which `?` turns into an `Error`.
//!
//! ```
//! use playfit::neuroevo::{Error, Shape, Survey};
//!
//! fn set_up() -> Result<(Shape, Survey), Error> {
//!     Ok((Shape::new(&[1, 10, 1])?, Survey::new(&["speed"], &[])?))
//! }
//! # set_up().unwrap();
//! ```

pub use playfit_neuroevo::{Activation, Error as NetworkError, Network, Shape};
#[cfg(feature = "alloc")]
pub use playfit_neuroevo::{
    Champion, Crossover, Descent, Evolution, Fitness, Generation, GeneticAlgorithm, Memo, Selection,
};
pub use playfit_preference::*;
