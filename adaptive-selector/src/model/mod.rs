//! How answers become ratings and chances.

pub(crate) mod effect;
pub(crate) mod interface;
pub(crate) mod jump;
pub(crate) mod layered;
#[cfg(feature = "alloc")]
pub(crate) mod rating_system;
pub(crate) mod tuning;
pub(crate) mod units;

pub use self::interface::LearnerModel;
pub use self::layered::{Layer, Layered, Timing};
