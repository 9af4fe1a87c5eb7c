//! Choosing what to serve: a policy says which chance to aim at, and a search finds the item.

pub(crate) mod aiming;
pub(crate) mod goal;
#[cfg(feature = "alloc")]
pub(crate) mod group;
#[cfg(feature = "alloc")]
pub(crate) mod index;
#[cfg(feature = "alloc")]
mod pick;
mod policy;
mod repeats;
#[cfg(feature = "alloc")]
mod request;
#[cfg(feature = "alloc")]
mod scope;
#[cfg(feature = "alloc")]
pub(crate) mod search;
mod shortfall;

pub use self::policy::{Bands, Choice, FixedChance, Policy, Progress, Steering};
pub use self::repeats::Repeats;
#[cfg(feature = "alloc")]
pub use self::request::Request;
pub use self::shortfall::Shortfall;
