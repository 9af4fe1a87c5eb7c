//! Items as the game declares them.

#[cfg(feature = "alloc")]
mod bank;
#[cfg(feature = "alloc")]
mod item;
#[cfg(feature = "alloc")]
mod levels;
mod name;
#[cfg(feature = "alloc")]
mod units;

#[cfg(all(feature = "alloc", feature = "serde"))]
pub(crate) use self::item::Declared;
pub(crate) use self::name::Key;

with_alloc! {
    pub use self::bank::Bank;
    pub(crate) use self::levels::{Census, LevelRange, level_of, rating_of};
    pub use self::item::Item;
    pub(crate) use self::name::{MAX_NAME_BYTES, Name};
}

/// The most domains of one item.
pub(crate) const MAX_DOMAINS: usize = 16;

/// The chance that a blind guess is right.
pub(crate) fn guess_floor(choices: Option<u32>) -> f64 {
    choices.map_or(0.0, |choices| 1.0 / f64::from(choices))
}
