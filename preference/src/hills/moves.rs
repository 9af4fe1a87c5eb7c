//! Moves on z-scores: parameters that are stored so that their prior is standard normal.

use playfit_core::internal::math::{exp, ln, sqrt};
use playfit_neuroevo::internal::Draws;

/// The preconditioned Crank-Nicolson proposal, with a `step` of at most 1. It leaves the standard
/// normal invariant, so only the likelihood enters the acceptance ratio.
pub(super) fn pcn_step(z: f32, step: f32, draws: &mut Draws) -> f32 {
    sqrt(1.0 - step * step) * z + step * draws.normal()
}

/// The change in the standard normal log density when `z` moves by `shift`.
pub(super) fn log_prior_change(z: f32, shift: f32) -> f32 {
    -shift * (z + 0.5 * shift)
}

/// The log-normal prior on the standard deviation of some values that are normal about zero.
pub(super) struct Scale {
    pub median: f32,
    pub spread: f32,
}

impl Scale {
    /// The standard deviation that a z-score stands for.
    pub fn at(&self, z: f32) -> f32 {
        self.median * exp(self.spread * z)
    }

    /// One Metropolis step on the z-score, with the values held fixed.
    pub fn updated(&self, z: f32, values: &[f32], draws: &mut Draws) -> f32 {
        let count = values.len() as f32;
        let squares: f32 = values.iter().map(|value| value * value).sum();
        let trial = pcn_step(z, 1.0 / sqrt(1.0 + count), draws);
        let log_density = |scale: f32| -count * ln(scale) - 0.5 * squares / (scale * scale);
        if draws.accepts(log_density(self.at(trial)) - log_density(self.at(z))) { trial } else { z }
    }

    /// Proposes another z-score, and the factor that keeps the values in proportion to the scale.
    pub fn stretched(&self, z: f32, step: f32, draws: &mut Draws) -> (f32, f32) {
        let trial = pcn_step(z, step, draws);
        (trial, exp(self.spread * (trial - z)))
    }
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
