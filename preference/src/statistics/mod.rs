//! The tests that the Playware paper applies to its survey.

mod agreement;
mod beta;
mod correlation;

pub use agreement::Agreement;
pub use correlation::Correlation;

/// The most observations in one test, which bounds the time that a p-value takes.
const MAX_SAMPLES: usize = playfit_core::internal::check::saturating_usize(1_000_000_000);
