//! Plumbing shared by the playfit crates. It is not public API and may change in any release.

pub mod advantage;
pub mod check;
#[cfg(feature = "alloc")]
pub mod chronology;
pub mod codec;
#[cfg(feature = "alloc")]
pub mod fit;
pub mod jump;
#[cfg(feature = "alloc")]
pub mod links;
pub mod math;
#[cfg(feature = "alloc")]
pub mod name;
#[cfg(any(test, target_os = "none"))]
mod root;
pub mod sample;
#[cfg(feature = "serde")]
pub mod saved;
pub mod search;
pub mod sip;
