//! Fitting a model to a survey, and checking it on choices that were held out.

mod features;
mod folds;
mod paper;
mod trainer;
mod validation;

pub use features::FeatureSelection;
pub use trainer::Trainer;
pub use validation::Validation;
