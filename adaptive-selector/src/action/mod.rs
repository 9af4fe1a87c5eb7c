//! Holding a target with difficulty settings, such as a speed, and no item bank.

#[cfg(feature = "alloc")]
mod arena;
mod knob;
mod margins;
mod outcome;
mod scale;
mod surplus;

#[cfg(feature = "alloc")]
pub use arena::{Arena, Player, Round, Setting};
pub use knob::Knob;
pub use outcome::Outcome;

/// At an end of the range, a chance that misses the target by more than this is a shortfall.
const SHORTFALL_MARGIN: f64 = 0.05;
/// The limits of a largest step, as a share of the range.
const STEPS: (f64, f64) = (0.0001, 1.0);
