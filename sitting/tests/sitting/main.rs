//! The rival, the head start and the director, through their public API.

mod director;
mod head_start;
mod rival;
#[cfg(feature = "serde")]
#[path = "../../../action/tests/action/saves.rs"]
mod saves;
#[cfg(feature = "serde")]
mod saving;
