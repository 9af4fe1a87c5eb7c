//! Two products that need no heap: a floor of [`tiles`], and a [`toy`] that asks sums.
//!
//! In each, `rig` stands in for the hardware and the player, and `scenario` checks the product on it.

#![no_std]
#![deny(unsafe_code)]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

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
    /// A pin, the panel or the flash failed.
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
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub claim: &'static str,
    pub holds: bool,
}

impl Check {
    /// An AVR copies all text to its RAM, so there only a claim's place in the output tells which it is.
    #[inline(always)]
    pub fn that(claim: &'static str, holds: bool) -> Self {
        Self { claim: if cfg!(target_arch = "avr") { "" } else { claim }, holds }
    }
}
