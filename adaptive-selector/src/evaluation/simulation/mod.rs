//! Learners with a known truth, for testing a game before anyone plays it.
//!
//! Only a simulator knows the true chance on each item served, so only it can say how well a
//! selector holds its target. [`SimulatedLearner`] is one bot; [`Classroom`] runs a whole class
//! against a [`Coach`](crate::Coach) whose idea of items and learners is wrong in set ways.

#[cfg(feature = "alloc")]
mod classroom;
mod learner;
#[cfg(feature = "alloc")]
mod trial;
#[cfg(feature = "alloc")]
mod tutor;

#[cfg(feature = "alloc")]
pub use self::classroom::Classroom;
pub use self::learner::SimulatedLearner;
#[cfg(feature = "alloc")]
pub use self::trial::{Served, TargetMeasures, Trial};
