//! Arithmetic on short arrays, written so that it becomes vector instructions and gives the same bits
//! on every target.

/// Builds an array. Unlike `array::from_fn`, this always becomes vector instructions.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn each<const N: usize>(value: impl Fn(usize) -> f32) -> [f32; N] {
    let mut values = [0.0; N];
    for (at, slot) in values.iter_mut().enumerate() {
        *slot = value(at);
    }
    values
}

/// Adds up any number of terms in `LANES` separate sums: lane `i` gets the terms `i`, `i + LANES` and so
/// on. Each lane adds neighbours in pairs, then the results in pairs, until one number is left.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn pairwise<const N: usize, const LANES: usize>(mut terms: [f32; N]) -> [f32; LANES] {
    for round in 0..N.div_ceil(LANES).next_power_of_two().ilog2() {
        let gap = LANES << round;
        for at in 0..N - gap {
            if at % (2 * gap) < LANES {
                terms[at] += terms[at + gap];
            }
        }
    }
    each(|lane| terms[lane])
}

#[cfg(test)]
mod tests {
    use super::{each, pairwise};

    /// Each term is a different power of two, so the sum shows which terms were counted.
    fn counted<const N: usize, const LANES: usize>() -> u32 {
        let lanes = pairwise::<N, LANES>(each(|at| (1 << at) as f32));
        lanes.iter().map(|&lane| lane as u32).sum()
    }

    #[test]
    fn every_term_counts_once_however_many_there_are() {
        let sums = [
            counted::<7, 1>(),
            counted::<9, 1>(),
            counted::<16, 4>(),
            counted::<17, 4>(),
            counted::<23, 4>(),
        ];
        assert_eq!(sums, [7, 9, 16, 17, 23].map(|terms| (1 << terms) - 1));
    }
}
