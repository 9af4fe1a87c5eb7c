//! A starting rating for a new game, from the player's age and ratings in other games.

mod guess;
mod norms;

pub use guess::HeadStart;
pub use norms::GameNorms;
