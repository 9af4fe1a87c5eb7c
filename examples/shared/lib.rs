//! The simulated worlds that several examples, or an example and its tests, share.

pub mod arena;
pub mod bank;
pub mod classroom;
pub mod plots;
