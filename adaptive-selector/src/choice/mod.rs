//! Choosing what to serve: a policy says which chance to aim at, and a search finds the item.

#[cfg(feature = "alloc")]
pub(crate) mod group;
#[cfg(feature = "alloc")]
pub(crate) mod index;
#[cfg(feature = "alloc")]
mod pick;
mod policy;
#[cfg(feature = "alloc")]
pub(crate) mod search;
mod shortfall;

pub use self::policy::{Bands, Choice, FixedChance, Policy, Progress, Steering};
pub use self::shortfall::Shortfall;
