//! Random draws with the same bits on every target.
//!
//! None of them rejects and retries, so even a broken generator cannot make them hang.

use rand_core::Rng;

use super::math::{ln, sqrt};

/// Uniform on `[0, 1)`, with 32 random bits.
#[inline]
pub fn unit<R: Rng + ?Sized>(rng: &mut R) -> f64 {
    f64::from(rng.next_u32()) / 4_294_967_296.0
}

/// An index under `len`, or 0 if `len` is 0. The bias is at most `len` / 2^32.
#[inline]
pub fn index<R: Rng + ?Sized>(rng: &mut R, len: usize) -> usize {
    below(rng, u32::try_from(len).unwrap_or(u32::MAX)) as usize
}

/// The same as [`index`], for a bound that may not fit a 16-bit `usize`.
#[inline]
pub fn below<R: Rng + ?Sized>(rng: &mut R, bound: u32) -> u32 {
    ((u64::from(rng.next_u32()) * u64::from(bound)) >> 32) as u32
}

/// A standard normal value, by the Box-Muller transform.
pub fn normal<R: Rng + ?Sized>(rng: &mut R) -> f64 {
    let radius = sqrt(-2.0 * ln(1.0 - unit(rng)));
    radius * libm::cos(core::f64::consts::TAU * unit(rng))
}
