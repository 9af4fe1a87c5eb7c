//! A toy that asks the thesis's 310 sums. [`Toy`] and [`Memory`] are what a product would keep.

mod game;
mod memory;
mod rig;
mod scenario;
mod sum;

pub use game::{Panel, Toy};
pub use memory::{EEPROM_BYTES, Memory};
pub use scenario::{Summary, play_scripted_week};
pub use sum::Sum;
