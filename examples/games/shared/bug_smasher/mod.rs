//! Simulated children who play Bug-Smasher, and the survey of what they like.

pub mod child;
pub mod player;
pub mod study;
