//! The saved forms of a coach and its parts. No live struct derives serde, so that changing one
//! cannot change a format by accident.

#![expect(missing_debug_implementations, reason = "no user can name a wire type")]

mod bank;
mod envelope;
mod layered;
mod learner;
pub(crate) mod migration;
mod parts;
mod v1;
mod v2;

use crate::error::Error;

/// A value that has a form in the newest format.
pub trait Saved: Sized {
    type Wire;

    fn save(&self) -> Self::Wire;

    /// Runs the checks that the value's own code relies on.
    fn load(wire: Self::Wire) -> Result<Self, Error>;
}
