//! Steps on genes, which are standard normal under the prior.

use playfit_core::internal::math::{ln, sqrt};
use playfit_neuroevo::internal::Draws;

/// Moves a standard normal gene by about `step`, which is at most 1, keeping it standard normal.
pub(super) fn nudge(gene: &mut f32, step: f32, draws: &mut Draws) {
    *gene = sqrt(1.0 - step * step) * *gene + step * draws.normal();
}

/// The change in a standard normal gene's log density when it moves by `shift`.
pub(super) fn shift_odds(gene: f32, shift: f32) -> f32 {
    -shift * (gene + 0.5 * shift)
}

/// One step of Metropolis on the gene of some normal values' common deviation.
pub(super) fn mutated_spread(
    gene: f32,
    deviation: fn(f32) -> f32,
    values: &[f32],
    draws: &mut Draws,
) -> f32 {
    let count = values.len() as f32;
    let squares: f32 = values.iter().map(|value| value * value).sum();
    let density = |gene: f32| {
        let deviation = deviation(gene);
        -count * ln(deviation) - 0.5 * squares / (deviation * deviation)
    };
    let mut trial = gene;
    nudge(&mut trial, 1.0 / sqrt(1.0 + count), draws);
    if draws.accepts(density(trial) - density(gene)) { trial } else { gene }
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
