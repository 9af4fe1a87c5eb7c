use playfit_core::Real;
use playfit_core::internal::{check, math};

/// The fixed-point scale. The logarithm of a count over 1 is at least ln 2, so an `f64` that holds it
/// becomes a whole number when multiplied by 2^53.
const SCALE: f64 = (1u64 << 53) as f64;

/// `count` times its logarithm, in fixed point.
///
/// V visits have an entropy of (V ln V - sum of v ln v) / V nats. Trackers keep that sum as an
/// integer, so it depends only on the counts, never on the order or number of updates.
#[inline]
pub(crate) fn term<F: Real>(count: u64) -> u128 {
    if count < 2 {
        return 0;
    }
    let logarithm = math::ln(F::of(count as f64)) * F::of(SCALE);
    u128::from(count) * u128::from(logarithm.to_u64().unwrap_or(0))
}

/// What one more visit adds to the term of a tile that has `count`.
#[inline]
pub(crate) fn rise<F: Real>(count: u64) -> u128 {
    term::<F>(count + 1) - term::<F>(count)
}

pub(crate) fn sum_of_terms<F: Real>(counts: &[u32]) -> u128 {
    counts.iter().map(|&count| term::<F>(count.into())).sum()
}

pub(crate) fn total(counts: &[u32]) -> u64 {
    counts.iter().map(|&count| u64::from(count)).sum()
}

/// Turns sums of terms into entropies from 0 to 1, for one number of tiles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Normaliser<F>(F);

impl<F: Real> Normaliser<F> {
    pub(crate) fn new(tiles: usize) -> Self {
        // One tile has no entropy, so any finite factor will do.
        Self(F::one() / (math::ln(F::of(tiles.max(2) as f64)) * F::of(SCALE)))
    }

    /// The entropy of V `visits`, where `whole` is the [`term`] V ln V and `parts` is the sum of v ln v.
    #[inline]
    pub(crate) fn entropy(self, whole: u128, parts: u128, visits: u64) -> Option<F> {
        let spread = whole.saturating_sub(parts);
        // The number is converted in two halves, since converting 128 bits at once is a slow library call.
        let spread =
            F::of(((spread >> 32) as u64) as f64 * 4_294_967_296.0 + f64::from(spread as u32));
        (visits > 0).then(|| check::clamped(spread * self.0 / F::of(visits as f64), 0.0, 1.0))
    }
}
