//! Holds a target with one difficulty setting, such as a speed, and no item bank.

mod belief;
mod control;
mod track;

pub use control::Knob;
