//! Arithmetic on eight pairs at a time.
//!
//! The lane count is fixed whatever the processor's vector width, and only exactly rounded
//! operations are used (no fused multiply-add, no estimated reciprocal), so every instruction set
//! and the scalar fallback give the same bits.

use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, i32x8, u32x8};
use playfit_core::internal::math::ln;

/// Eight `f32` fill one AVX2 register, or two of SSE, NEON or WebAssembly.
pub(crate) const LANES: usize = 8;

/// One number for each of eight pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct Block(pub [f32; LANES]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x8<S> {
        f32x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, values: f32x8<S>) {
        values.store_array(&mut self.0);
    }
}

/// The values in blocks, with zeros after the last.
pub(crate) fn blocks(values: impl ExactSizeIterator<Item = f32>) -> Vec<Block> {
    let mut blocks = vec![Block::default(); values.len().div_ceil(LANES)];
    lanes_mut(&mut blocks).zip(values).for_each(|(lane, value)| *lane = value);
    blocks
}

pub(crate) fn lanes(blocks: &[Block]) -> impl Iterator<Item = f32> {
    blocks.iter().flat_map(|block| block.0)
}

pub(crate) fn lanes_mut(blocks: &mut [Block]) -> impl Iterator<Item = &mut f32> {
    blocks.iter_mut().flat_map(|block| &mut block.0)
}

pub(crate) fn lane(blocks: &[Block], at: usize) -> f32 {
    blocks[at / LANES].0[at % LANES]
}

pub(crate) fn total(blocks: &[Block]) -> f64 {
    let mut sums = [0.0; LANES];
    for block in blocks {
        sums.iter_mut().zip(block.0).for_each(|(sum, value)| *sum += f64::from(value));
    }
    sums.iter().sum()
}

pub(crate) fn narrowed(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}

/// A block for the preferred games and one for the others, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Sides(pub [Block; 2]);

/// The best instruction set that can be detected.
pub(crate) fn level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// `sigmoid(x)` is `falling_sigmoid(x * TO_EXPONENT)`.
pub(crate) const TO_EXPONENT: f32 = -LOG2_E;
/// The largest magnitude of an argument of [`falling_sigmoid`]. Its power of 2 is a normal `f32`.
pub(crate) const MAX_EXPONENT: f32 = 100.0;

/// The minimax fit of `2^f = (f² + EVEN + ODD f) / (f² + EVEN - ODD f)` for `f` from -0.5 to 0.5.
const EVEN: f32 = 25.039_106;
const ODD: f32 = 8.677_839;

/// `1 / (1 + 2^exponent)`, within 3e-7.
///
/// The power of the fractional part is a ratio of quadratics, which shares the sigmoid's division.
#[inline(always)]
pub(crate) fn falling_sigmoid<S: Simd>(exponent: f32x8<S>) -> f32x8<S> {
    // Adding 1.5 * 2^23 rounds to a whole number and leaves it in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let rounded = exponent + ROUNDER;
    let fraction = exponent - (rounded - ROUNDER);
    let (even, odd) = (fraction * fraction + EVEN, fraction * ODD);
    let (above, below) = (even + odd, even - odd);
    let power = above.bitcast::<u32x8<S>>() + (rounded.bitcast::<u32x8<S>>() << 23);
    below / (below + power.bitcast::<f32x8<S>>())
}

/// Clamps an exponent to the range of [`falling_sigmoid`].
#[inline(always)]
pub(crate) fn clamp_exponent<S: Simd>(exponent: f32x8<S>) -> f32x8<S> {
    exponent.max(-MAX_EXPONENT).min(MAX_EXPONENT)
}

/// Adds `factor` times each term to its sum.
pub(crate) fn add_scaled(level: Level, sums: &mut [Block], terms: &[Block], factor: f32) {
    dispatch!(level, simd => {
        for (sum, term) in sums.iter_mut().zip(terms) {
            sum.store(sum.load(simd) + term.load(simd) * factor);
        }
    });
}

/// The smallest lapse rate, at which eight chances still multiply to a normal `f32`.
pub(crate) const MIN_LAPSE: f32 = 1e-4;

/// The sum of `ln(lapse + (1 - 2 lapse) sigmoid(gain lead + offset))` over every lane.
///
/// Chances are multiplied, with the exponents set aside as integers, so it takes one logarithm.
pub(crate) fn log_likelihood<'a>(
    level: Level,
    leads: &[Block],
    gain: f32,
    mut offsets: impl Iterator<Item = &'a Block>,
    lapse: f32,
) -> f64 {
    dispatch!(level, simd => {
        let mut product = f32x8::splat(simd, 1.0);
        let mut exponents = u32x8::splat(simd, 0);
        for run in leads.chunks(8) {
            for (lead, offset) in run.iter().zip(&mut offsets) {
                product *= chance(simd, lead, gain, offset, lapse);
            }
            let bits = product.bitcast::<u32x8<_>>();
            exponents += bits >> 23;
            product = ((bits & 0x007f_ffff) | 0x3f80_0000).bitcast();
        }
        let bias = 127.0 * (LANES * leads.len().div_ceil(8)) as f64;
        let exponent = f64::from(exponents.as_array().iter().sum::<u32>()) - bias;
        let mantissa: f32 = product.as_array().iter().product();
        f64::from(ln(mantissa)) + exponent * core::f64::consts::LN_2
    })
}

/// The terms of [`log_likelihood`], each times its weight.
pub(crate) fn log_chances(
    level: Level,
    leads: &[Block],
    gain: f32,
    offsets: &[Block],
    lapse: f32,
    weights: &[Block],
) -> Vec<Block> {
    let mut terms = weights.to_vec();
    dispatch!(level, simd => {
        for ((term, lead), offset) in terms.iter_mut().zip(leads).zip(offsets) {
            term.store(term.load(simd) * logarithm(chance(simd, lead, gain, offset, lapse)));
        }
    });
    terms
}

#[inline(always)]
fn chance<S: Simd>(simd: S, lead: &Block, gain: f32, offset: &Block, lapse: f32) -> f32x8<S> {
    let exponent = lead.load(simd) * (gain * TO_EXPONENT) + offset.load(simd) * TO_EXPONENT;
    falling_sigmoid(clamp_exponent(exponent)) * (1.0 - 2.0 * lapse) + lapse
}

/// The logarithm of positive normal numbers, to about seven digits.
#[inline(always)]
fn logarithm<S: Simd>(values: f32x8<S>) -> f32x8<S> {
    let bits = values.bitcast::<i32x8<S>>();
    let exponent = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let near_one = (bits - (exponent << 23)).bitcast::<f32x8<S>>();
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let r2 = ratio * ratio;
    let series = ((r2 * (2.0 / 7.0) + 2.0 / 5.0) * r2 + 2.0 / 3.0) * r2 + 2.0;
    f32x8::float_from(exponent) * LN_2 + ratio * series
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same steps in plain scalar arithmetic, as a chip without vectors takes them.
    fn scalar_sigmoid(exponent: f32) -> f32 {
        let whole = libm::rintf(exponent);
        let fraction = exponent - whole;
        let (even, odd) = (fraction * fraction + EVEN, fraction * ODD);
        (even - odd) / ((even - odd) + libm::ldexpf(even + odd, whole as i32))
    }

    #[test]
    fn the_sigmoid_is_within_its_stated_error_and_has_the_scalar_bits() {
        for level in [Level::baseline(), level()] {
            for exponent in (-100_000..=100_000).map(|step| step as f32 / 1000.0) {
                let found =
                    dispatch!(level, simd => falling_sigmoid(f32x8::splat(simd, exponent))[3]);
                let exact = 1.0 / (1.0 + libm::exp2(exponent.into()));
                assert!((f64::from(found) - exact).abs() < 3e-7, "{exponent}");
                assert_eq!(found, scalar_sigmoid(exponent));
            }
        }
    }

    #[test]
    fn weighted_terms_agree_with_the_formula_on_every_instruction_set() {
        let leads = blocks((0..400).map(|step| step as f32 / 10.0 - 20.0));
        let (offsets, weights) = (vec![Block([0.3; LANES]); 50], vec![Block([0.25; LANES]); 50]);
        let terms = |level| log_chances(level, &leads, 0.5, &offsets, 0.01, &weights);
        assert_eq!(terms(level()), terms(Level::baseline()));
        for (found, lead) in lanes(&terms(level())).zip(lanes(&leads)) {
            let exact = libm::log(0.01 + 0.98 / (1.0 + libm::exp(-0.5 * f64::from(lead) - 0.3)));
            assert!((f64::from(found) - 0.25 * exact).abs() < 1e-6, "{lead}");
        }
    }

    #[test]
    fn the_likelihood_of_many_hopeless_pairs_does_not_underflow() {
        let leads = [Block([-1e30; LANES]); 100];
        let found = log_likelihood(level(), &leads, 1.0, leads.iter(), MIN_LAPSE);
        assert!((found - 800.0 * ln(1e-4_f64)).abs() < 1e-3, "{found}");
    }
}
