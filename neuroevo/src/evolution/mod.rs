//! A generational genetic algorithm over the weights of a fixed network.

mod algorithm;
mod breeding;
mod champion;
mod fitness;
mod generation;
mod selection;
mod state;
#[cfg(feature = "serde")]
mod wire;

pub use algorithm::GeneticAlgorithm;
pub use breeding::Crossover;
pub use champion::Champion;
pub use fitness::{Fitness, Memo};
pub use generation::{Descent, Generation};
pub use selection::Selection;
pub use state::Evolution;
