//! A toy that asks the thesis's 310 sums. [`Toy`] and [`Memory`] are what a product would keep.

mod game;
mod memory;
#[cfg(not(target_os = "none"))]
mod mock_flash;
mod rig;
mod scenario;
mod sum;

pub use game::{Panel, Toy};
pub use memory::Memory;
#[cfg(not(target_os = "none"))]
pub use mock_flash::MockFlash;
pub use scenario::{Summary, play_scripted_week};
pub use sum::Sum;
