//! Moves on z-scores: parameters that are stored so that their prior is standard normal.

use playfit_core::internal::math::{ln, sqrt};
use playfit_neuroevo::internal::Draws;

/// The preconditioned Crank-Nicolson proposal, with a `step` of at most 1. It leaves the standard
/// normal invariant, so only the likelihood enters the acceptance ratio.
pub(super) fn pcn_step(z: &mut f32, step: f32, draws: &mut Draws) {
    *z = sqrt(1.0 - step * step) * *z + step * draws.normal();
}

/// The change in the standard normal log density when `z` moves by `shift`.
pub(super) fn log_prior_change(z: f32, shift: f32) -> f32 {
    -shift * (z + 0.5 * shift)
}

/// One Metropolis step on the z-score of a hierarchical scale. `values` are normal about zero, with
/// the standard deviation `deviation(z)`, and are held fixed.
pub(super) fn updated_scale(
    z: f32,
    deviation: fn(f32) -> f32,
    values: &[f32],
    draws: &mut Draws,
) -> f32 {
    let count = values.len() as f32;
    let squares: f32 = values.iter().map(|value| value * value).sum();
    let density = |z: f32| {
        let deviation = deviation(z);
        -count * ln(deviation) - 0.5 * squares / (deviation * deviation)
    };
    let mut trial = z;
    pcn_step(&mut trial, 1.0 / sqrt(1.0 + count), draws);
    if draws.accepts(density(trial) - density(z)) { trial } else { z }
}

/// Draws a position with a chance in proportion to its weight.
pub(super) fn categorical(
    mut weights: impl Iterator<Item = f32> + Clone,
    draws: &mut Draws,
) -> usize {
    let mut mark = draws.unit() * weights.clone().sum::<f32>();
    let is_reached = |weight: f32| {
        mark -= weight;
        mark < 0.0
    };
    weights.position(is_reached).unwrap_or(0)
}
