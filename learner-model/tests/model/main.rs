//! The models, used with no coach.

mod evaluation;
