//! Working space on the stack, in proportion to a model's number of features.

use playfit_core::Real;

use crate::limits::MAX_FEATURES;

type Work<'a, F, T, const LISTS: usize> = &'a mut dyn FnMut([&mut [F]; LISTS]) -> T;

/// Lends `work` some lists of `length` zeros, where `length` is at most [`MAX_FEATURES`].
pub(crate) fn with_lists<F: Real, T, const LISTS: usize>(
    length: usize,
    mut work: impl FnMut([&mut [F]; LISTS]) -> T,
) -> T {
    let lend: fn(usize, Work<'_, F, T, LISTS>) -> T = match length {
        ..=4 => lend::<F, T, LISTS, 4>,
        5..=8 => lend::<F, T, LISTS, 8>,
        9..=16 => lend::<F, T, LISTS, 16>,
        17..=32 => lend::<F, T, LISTS, 32>,
        33..=64 => lend::<F, T, LISTS, 64>,
        _ => lend::<F, T, LISTS, MAX_FEATURES>,
    };
    lend(length, &mut work)
}

// If this were inlined, every call would reserve stack for the largest size.
#[inline(never)]
fn lend<F: Real, T, const LISTS: usize, const ROOM: usize>(
    length: usize,
    work: Work<'_, F, T, LISTS>,
) -> T {
    work([[F::zero(); ROOM]; LISTS].each_mut().map(|list| &mut list[..length]))
}
