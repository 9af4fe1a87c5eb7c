//! How answers become ratings and chances.

#[cfg(feature = "alloc")]
pub(crate) mod effect;
#[cfg(feature = "alloc")]
pub(crate) mod interface;
#[cfg(feature = "alloc")]
pub(crate) mod jump;
#[cfg(feature = "alloc")]
pub(crate) mod layered;
#[cfg(feature = "alloc")]
pub(crate) mod rating_system;
#[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "most are the coach's"))]
pub(crate) mod tuning;
#[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "most is for the coach"))]
pub(crate) mod units;

with_alloc! {
    pub use self::interface::LearnerModel;
    pub use self::layered::{Layer, Layered, Timing};
}
