//! Elementary functions with the same bits everywhere.
//!
//! These are free functions because a method such as `x.exp()` would silently resolve to the
//! platform's version whenever any crate in the build links `std`.
//!
//! `exp` and `logistic` use no table, branch or fused multiply-add, so loops over them vectorise
//! without changing a bit, and the `f32` versions use no `f64` arithmetic.
//!
//! A chip may have no floating-point unit, and then each operation is a call. So the functions that
//! are used most stay out of line there, which saves flash.

use crate::Real;

/// The Fisher information about log-odds in one result at a chance of 70%, which is 0.7 × 0.3.
pub const USUAL_INFORMATION: f64 = 0.21;
/// Rating points in one unit of log-odds: 400 / ln 10.
pub const POINTS_PER_LOGIT: f64 = 400.0 / core::f64::consts::LN_10;

/// Log-odds in one rating point: the q of Glickman's papers.
pub const LOGITS_PER_POINT: f64 = core::f64::consts::LN_10 / 400.0;

/// Base-2 log-odds in one rating point.
pub const BITS_PER_POINT: f64 = core::f64::consts::LOG2_10 / 400.0;

const TWO_TO_THE_52: f64 = (1_u64 << 52) as f64;

/// The per-type half of the functions below. It also seals [`Real`].
pub trait Elementary: Sized {
    /// 0, for constants.
    const CONST_ZERO: Self;
    /// 0.5, for constants.
    const CONST_HALF: Self;
    /// 1, for constants.
    const CONST_ONE: Self;

    /// See [`exp`].
    fn portable_exp(self) -> Self;
    /// See [`exp2_fraction`].
    fn portable_exp2_fraction(self) -> Fraction<Self>;
    /// See [`logistic`].
    fn portable_logistic(self) -> Self;
    /// See [`ln`].
    fn portable_ln(self) -> Self;
    /// See [`sqrt`].
    fn portable_sqrt(self) -> Self;
    /// See [`from_integer`].
    fn portable_from_integer(value: u64) -> Self;
}

/// A quotient that has not been divided yet.
#[derive(Clone, Copy, Debug)]
pub struct Fraction<F> {
    /// What is divided.
    pub numerator: F,
    /// What it is divided by.
    pub denominator: F,
}

/// e^x as `2^k (even + odd) / (even - odd)`: the Padé approximant of what is left of `x` once
/// whole multiples of ln 2 are taken out.
struct Reduced<F, Bits> {
    /// `k` plus the exponent bias, in the low bits. The high bits are not meaningful.
    exponent: Bits,
    even: F,
    odd: F,
}

/// `value` over a power of ln 2, which turns a coefficient for e^x into one for 2^x.
const fn per_ln_2(value: f64, power: u32) -> f64 {
    if power == 0 { value } else { per_ln_2(value / core::f64::consts::LN_2, power - 1) }
}

macro_rules! elementary {
    (
        $float:ident, $bits:ident, $round:ident, $power:ident, $reduce:ident,
        ln: $ln:path,
        sqrt: $sqrt:path,
        from_integer: |$integer:ident| $from_integer:expr,
        ln_2: $ln_2_high:literal + $ln_2_low:literal,
        pade: |$square:ident| ($even:expr, $odd:expr),
        pade_base_2: ($even_2:expr, $odd_2:expr),
        exp_saturates_at: $exp_limit:literal,
        power_saturates_at: ($power_min:literal, $power_max:literal),
    ) => {
        /// Rounds `x` to a whole number k. The low bits of the second value are the biased exponent of 2^k.
        #[inline(always)]
        fn $round(x: $float) -> ($float, $bits) {
            // A float this large has no fraction, so adding it rounds `x` into the low bits.
            const ROUNDER: $float =
                ((3 << ($float::MANTISSA_DIGITS - 2)) + $float::MAX_EXP as $bits - 1) as $float;
            let rounded = x + ROUNDER;
            (rounded - ROUNDER, rounded.to_bits())
        }

        /// The power of two whose biased exponent is in the low bits of `exponent`.
        #[inline(always)]
        fn $power(exponent: $bits) -> $float {
            $float::from_bits(exponent << ($float::MANTISSA_DIGITS - 1))
        }

        #[inline(always)]
        fn $reduce(x: $float) -> Reduced<$float, $bits> {
            let (k, exponent) = $round(x * core::$float::consts::LOG2_E);
            // The high part of ln 2 has so few bits that its product with k is exact.
            let rest = (x - k * $ln_2_high) - k * $ln_2_low;
            let $square = rest * rest;
            Reduced { exponent, even: $even, odd: rest * $odd }
        }

        impl Elementary for $float {
            const CONST_ZERO: Self = 0.0;
            const CONST_HALF: Self = 0.5;
            const CONST_ONE: Self = 1.0;

            #[inline(always)]
            fn portable_exp(self) -> Self {
                const BIAS: $bits = $float::MAX_EXP as $bits - 1;
                let Reduced { exponent, even, odd } = $reduce(clamp(self, -$exp_limit, $exp_limit));
                // 2^k is applied in two halves, so that results overflow and underflow gradually.
                let both = exponent.wrapping_add(BIAS);
                let half = both >> 1;
                (1.0 + (odd + odd) / (even - odd)) * $power(half) * $power(both - half)
            }

            #[inline(always)]
            fn portable_exp2_fraction(self) -> Fraction<Self> {
                let (k, exponent) = $round(self);
                let rest = self - k;
                let $square = rest * rest;
                let (even, odd) = ($even_2, rest * $odd_2);
                Fraction { numerator: (even + odd) * $power(exponent), denominator: even - odd }
            }

            #[inline(always)]
            fn portable_logistic(self) -> Self {
                // At these ends 2^k is exactly 0 and infinity, so the chance is exactly 1 and 0.
                let Reduced { exponent, even, odd } = $reduce(clamp(-self, $power_min, $power_max));
                (even - odd) / ((even - odd) + (even + odd) * $power(exponent))
            }

            #[inline]
            fn portable_ln(self) -> Self {
                $ln(self)
            }

            #[inline(always)]
            fn portable_sqrt(self) -> Self {
                // All are correctly rounded, so they agree, but only the first can be vectorised.
                #[cfg(feature = "std")]
                return $float::sqrt(self);
                #[cfg(not(any(feature = "std", target_os = "none")))]
                return $sqrt(self);
                #[cfg(target_os = "none")]
                return super::root::longhand_sqrt(self.into(), $float::MANTISSA_DIGITS) as $float;
            }

            #[inline(always)]
            fn portable_from_integer($integer: u64) -> Self {
                $from_integer
            }
        }
    };
}

elementary! {
    f32, u32, round_f32, power_f32, reduce_f32,
    ln: libm::logf,
    sqrt: libm::sqrtf,
    from_integer: |value| value as i64 as f32,
    ln_2: 0.693_145_75 + 1.428_606_8e-6,
    pade: |square| (1.0 + square * 0.1, 0.5 + square * (1.0 / 120.0)),
    pade_base_2: (
        square * const { per_ln_2(12.0, 1) as f32 } + const { per_ln_2(120.0, 3) as f32 },
        square + const { per_ln_2(60.0, 2) as f32 }
    ),
    exp_saturates_at: 105.0,
    power_saturates_at: (-88.0, 88.7),
}

elementary! {
    f64, u64, round_f64, power_f64, reduce_f64,
    ln: libm::log,
    sqrt: libm::sqrt,
    // Exact, like `as f64`, which AVX2 has no instruction for.
    from_integer: |value| f64::from_bits(value | TWO_TO_THE_52.to_bits()) - TWO_TO_THE_52,
    ln_2: 0.693_147_180_369_123_8 + 1.908_214_929_270_587_7e-10,
    pade: |square| (
        (1.0 + square * (5.0 / 44.0))
            + (square * square) * (1.0 / 792.0 + square * (1.0 / 665_280.0)),
        (0.5 + square * (1.0 / 66.0)) + (square * square) * (1.0 / 15_840.0)
    ),
    pade_base_2: (
        (square * const { per_ln_2(30.0, 1) } + const { per_ln_2(3360.0, 3) }) * square
            + const { per_ln_2(30_240.0, 5) },
        (square + const { per_ln_2(420.0, 2) }) * square + const { per_ln_2(15_120.0, 4) }
    ),
    exp_saturates_at: 746.0,
    power_saturates_at: (-709.0, 709.7),
}

/// e to the power `x`, with a relative error under 2 `EPSILON` wherever the result is normal.
#[inline(always)]
pub fn exp<F: Real>(x: F) -> F {
    x.portable_exp()
}

/// 2 to the power `x` as a fraction, for callers that divide anyway. It takes half the steps of
/// [`exp`], with a relative error under 7 `EPSILON`. `x` must be from -100 to 100.
#[inline(always)]
pub fn exp2_fraction<F: Real>(x: F) -> Fraction<F> {
    x.portable_exp2_fraction()
}

/// The natural logarithm.
#[inline]
pub fn ln<F: Real>(x: F) -> F {
    x.portable_ln()
}

/// The square root, correctly rounded.
#[inline(always)]
pub fn sqrt<F: Real>(x: F) -> F {
    x.portable_sqrt()
}

/// The float nearest to `value`, which must be under 2^52. For `f32` it uses no `f64` arithmetic.
#[inline(always)]
pub fn from_integer<F: Real>(value: u64) -> F {
    F::portable_from_integer(value)
}

/// The smaller of `value` and `max`, in one instruction. A NaN `value` stays NaN.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn at_most<F: Real>(value: F, max: F) -> F {
    if value > max { max } else { value }
}

/// The larger of `value` and `min`, in one instruction. A NaN `value` stays NaN.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn at_least<F: Real>(value: F, min: F) -> F {
    if value < min { min } else { value }
}

/// [`at_least`] `min`, then [`at_most`] `max`. Unlike the standard method it cannot panic.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn clamp<F: Real>(value: F, min: F, max: F) -> F {
    at_most(at_least(value, min), max)
}

/// The chance that belongs to these log-odds, with a relative error under 3 `EPSILON` wherever the
/// result is normal.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn logistic<F: Real>(log_odds: F) -> F {
    log_odds.portable_logistic()
}

/// The log-odds of a chance.
#[inline]
pub fn logit<F: Real>(chance: F) -> F {
    ln(chance / (F::one() - chance))
}

/// Cross-entropy of one forecast, in nats. A forecast of 0 or 1 is held 1e-15 inside, so the loss
/// stays finite.
#[inline]
pub fn log_loss(chance: f64, score: f64) -> f64 {
    let chance = chance.clamp(1e-15, 1.0 - 1e-15);
    -(score * ln(chance) + (1.0 - score) * ln(1.0 - chance))
}

/// The chance that a standard normal variable is below `z`.
pub fn normal_below(z: f64) -> f64 {
    0.5 * libm::erfc(-z * core::f64::consts::FRAC_1_SQRT_2)
}

/// The dot product, summed from the first term to the last.
#[inline]
pub fn dot<F: Real>(one: &[F], other: &[F]) -> F {
    one.iter().zip(other).fold(F::zero(), |sum, (&one, &other)| sum + one * other)
}
