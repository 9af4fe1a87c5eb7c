//! The rule of choice, which the coach and the pocket coach share: what a turn is for, and what each
//! item would cost.

pub(crate) mod aiming;
pub(crate) mod goal;
#[cfg(feature = "alloc")]
mod mix;
mod reason;
mod repeats;
#[cfg(feature = "alloc")]
mod request;
pub(crate) mod rule;

pub use self::reason::Reason;
pub use self::repeats::Repeats;
pub(crate) use self::repeats::{Meeting, RepeatCost};

with_alloc! {
    pub(crate) use self::mix::Mix;
    pub use self::request::Request;
}
