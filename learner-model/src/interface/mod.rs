//! The trait that a model implements, and what passes through it.

mod inputs;
mod model;
mod outlook;
mod refinements;

pub use self::inputs::{GroupErrors, ItemView, Response, Start};
pub use self::model::LearnerModel;
#[cfg(feature = "alloc")]
pub(crate) use self::outlook::finite_log_odds;
pub use self::outlook::{Outlook, Placement, chance_at};
pub use self::refinements::{Absorbed, Forecast, Format1Item, Refinements};
