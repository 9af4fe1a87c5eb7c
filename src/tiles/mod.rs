//! Bug-Smasher, the game of the Playware paper, for any floor, wall or screen of tiles that light up
//! and feel a press. It needs no heap.
//!
//! A bug shows on one tile until the player smashes it or it gets away, and the speed follows the
//! player. [`TileRules`] say how. To play a [`TileGame`], either implement [`TileFloor`] and call
//! [`run`](TileGame::run), or call [`tick`](TileGame::tick) and [`press`](TileGame::press) from your
//! own loop, task or interrupt.

mod clock;
mod error;
mod floor;
mod game;
mod pace;
mod rules;
mod status;
mod switch;
mod taste;

pub use playfit_entropy_metrics::{Board, Fixed, Press};

pub use self::error::Error;
pub use self::floor::TileFloor;
pub use self::game::TileGame;
pub use self::rules::TileRules;
pub use self::status::{Status, Verdict};
