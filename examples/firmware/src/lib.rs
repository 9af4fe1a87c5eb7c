//! Two products that need no heap: a floor of [`tiles`], and a [`toy`] that asks sums.
//!
//! In each, `rig` stands in for the hardware and the player, and `scenario` checks the product on it.

#![no_std]
#![deny(unsafe_code)]

#[cfg(target_os = "none")]
#[allow(unsafe_code)]
pub mod chip;
mod digest;
pub mod tiles;
pub mod toy;

pub use digest::Digest;

/// Why a program stopped. It carries no text, which would cost flash to print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A pin, the panel or the EEPROM failed.
    Hardware,
    /// playfit refused a value.
    Refused,
}

impl<E: core::error::Error> From<E> for Fault {
    fn from(_: E) -> Self {
        Self::Refused
    }
}

/// A claim about a scenario, and whether it held.
pub type Check = (&'static str, bool);
