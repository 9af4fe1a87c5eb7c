//! The games and simulated worlds that several examples, or an example and its tests, share.

pub mod arena;
pub mod bank;
pub mod bridge;
pub mod bug_smasher;
pub mod classroom;
pub mod games;
pub mod plots;
