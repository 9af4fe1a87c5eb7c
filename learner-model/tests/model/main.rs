//! The models, used with no coach.

mod alone;
mod evaluation;
