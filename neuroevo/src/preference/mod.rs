//! Learning a surface from players' choices.

mod columns;
mod features;
mod folds;
mod hills;
mod linear;
mod model;
mod names;
mod observer;
mod offsets;
mod pairwise;
mod paper;
mod performance;
mod study;
mod survey;
mod trainer;
mod validation;

pub use features::FeatureSelection;
pub use model::PreferenceModel;
use observer::Observer;
pub use pairwise::PairwiseFitness;
pub use performance::Performance;
pub use study::{Camp, Comparison, Recommendation, Study};
pub use survey::{Choice, Pair, Survey, Warning};
pub use trainer::Trainer;
pub use validation::Validation;
