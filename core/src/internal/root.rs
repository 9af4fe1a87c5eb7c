//! The square root for microcontrollers. It gives the same bits as `libm`'s, with one short function for
//! both precisions and without `libm`'s table of 256 bytes, which an AVR would copy to RAM.

const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const ONE: u64 = 1 << FRACTION_BITS;
const BIAS: i32 = f64::MAX_EXP - 1;

/// The square root of `x`, correctly rounded to at most 53 binary `digits`, by the longhand method.
#[inline(never)]
pub(super) fn longhand_sqrt(x: f64, digits: u32) -> f64 {
    if !(x > 0.0 && x < f64::INFINITY) {
        return if x < 0.0 { f64::NAN } else { x };
    }
    let (mut exponent, mut rest) = match (x.to_bits() >> FRACTION_BITS) as i32 {
        0 => (1 - BIAS, x.to_bits()),
        biased => (biased - BIAS, ONE + x.to_bits() % ONE),
    };
    // This leaves a number from 1 to 4, times an even power of two.
    while rest < ONE || exponent % 2 != 0 {
        (exponent, rest) = (exponent - 1, rest << 1);
    }
    let (mut root, mut place) = (0, ONE << 2);
    for _ in 0..=digits {
        (rest, place) = (rest << 1, place >> 1);
        let step = 2 * root + place;
        if step <= rest {
            (rest, root) = (rest - step, root + place);
        }
    }
    // No root lies halfway between two floats, so the one extra digit decides the rounding.
    let rounded = (root + (root & place)) >> 1;
    f64::from_bits((exponent / 2 + BIAS) as u64 * ONE + rounded - ONE)
}

#[cfg(test)]
mod tests {
    use rand_core::Rng;

    use super::longhand_sqrt;
    use crate::SeededRng;

    #[test]
    fn roots_have_the_same_bits_as_libm_gives() {
        let same = |a: f64, b: f64| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan());
        let check = |wide: f64, narrow: f32| {
            assert!(same(longhand_sqrt(wide, 53), libm::sqrt(wide)), "{wide:e}");
            assert!(
                same(longhand_sqrt(narrow.into(), 24), libm::sqrtf(narrow).into()),
                "{narrow:e}"
            );
        };
        for edge in [0.0, -0.0, 1.0, 2.0, 4.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN] {
            let wide = f64::from(edge);
            check(wide, edge);
            check(wide.next_down(), edge.next_down());
            check(wide.next_up(), edge.next_up());
        }
        let mut rng = SeededRng::new(1);
        for round in 0..200_000 {
            // The shifts bring in subnormal numbers.
            let (wide, narrow) = (rng.next_u64() >> (round % 16), rng.next_u32() >> (round % 12));
            check(f64::from_bits(wide), f32::from_bits(narrow));
        }
    }
}
