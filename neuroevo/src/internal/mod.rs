//! Plumbing that `playfit-preference` shares. It is not public API and may change in any release.

mod draws;
pub mod parallel;

pub use draws::Draws;
