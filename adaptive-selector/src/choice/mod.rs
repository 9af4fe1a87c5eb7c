//! Choosing what to serve: a policy says which chance to aim at, and a search finds the item.

pub(crate) mod aiming;
pub(crate) mod goal;
#[cfg(feature = "alloc")]
pub(crate) mod group;
#[cfg(feature = "alloc")]
pub(crate) mod index;
#[cfg(feature = "alloc")]
mod mix;
#[cfg(feature = "alloc")]
mod pick;
mod policy;
mod repeats;
#[cfg(feature = "alloc")]
mod request;
pub(crate) mod rule;
#[cfg(feature = "alloc")]
mod scope;
#[cfg(feature = "alloc")]
pub(crate) mod search;
mod shortfall;
#[cfg(feature = "alloc")]
mod sweep;

#[cfg(feature = "alloc")]
pub(crate) use self::mix::Mix;
pub use self::policy::{Bands, Choice, FixedChance, Policy, Progress, Steering};
pub use self::repeats::Repeats;
pub(crate) use self::repeats::{Meeting, Plenty};
#[cfg(feature = "alloc")]
pub use self::request::Request;
pub use self::shortfall::Shortfall;
