//! Holding a target with difficulty settings, such as a speed, and no item bank.

#[cfg(feature = "alloc")]
mod arena;
mod knob;
mod margins;
mod outcome;
mod scale;
mod surplus;

use playfit_core::Real;
use playfit_core::internal::check;

#[cfg(feature = "alloc")]
pub use arena::{Arena, Player, Round, Setting};
pub use knob::Knob;
pub use outcome::Outcome;

use crate::error::Error;
use crate::model::tuning::TARGETS;

/// At an end of the range, a chance that misses the target by more than this is a shortfall.
const SHORTFALL_MARGIN: f64 = 0.05;
/// The limits of a largest step, as a share of the range.
const STEPS: (f64, f64) = (0.0001, 1.0);

fn check_target<F: Real>(target: F) -> Result<F, Error> {
    Ok(check::within("target", target, TARGETS.0, TARGETS.1)?)
}
