//! Simulated action games, played under an arena or under knobs.

pub mod game;
pub mod trial;
