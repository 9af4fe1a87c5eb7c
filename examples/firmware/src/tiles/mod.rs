//! Bug-Smasher on 6 x 6 lights and switches. [`Floor`] and [`Fanfare`] are what a product would keep.

mod fanfare;
mod floor;
mod fun;
// The export also holds a plain network, which this game does not use.
#[allow(dead_code)]
mod model;
mod rig;
mod scenario;

pub use fanfare::Fanfare;
pub use floor::Floor;
pub use scenario::{Summary, play_scripted_game};
