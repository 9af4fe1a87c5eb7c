//! Items as the game declares them.

mod bank;
mod item;
mod name;

pub use self::bank::Bank;
pub(crate) use self::bank::level_of;
#[cfg(feature = "serde")]
pub(crate) use self::item::Declared;
pub use self::item::Item;
pub(crate) use self::item::MAX_DOMAINS;
pub(crate) use self::name::{Key, MAX_NAME_BYTES, Name};
