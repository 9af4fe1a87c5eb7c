//! Simulated classes and schools.

pub mod comparison;
pub mod kinds;
pub mod school;
