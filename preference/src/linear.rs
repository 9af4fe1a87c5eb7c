//! Logistic regression on the difference of two games' settings.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::math::{log_loss, logistic, sqrt};

/// The prior standard deviation of a slope, in log-odds per unit of its feature. It is weak, but
/// keeps the slopes finite when one side always wins.
const PRIOR_DEVIATION: f64 = 1.0;
/// Newton's method usually converges in under ten steps, so this only bounds the time.
const MAX_STEPS: usize = 50;

/// The slopes at the posterior's mode, and the Laplace approximation about them.
pub(crate) struct LinearFit {
    pub slopes: Vec<f64>,
    /// The lower Cholesky factor of the Hessian of the negative log posterior.
    factor: Vec<Vec<f64>>,
}

impl LinearFit {
    /// Newton's method with step halving. `lead(feature, pair)` is how much more of a feature the
    /// preferred game has, and each pair has a weight.
    pub fn new(features: usize, weights: &[f64], lead: impl Fn(usize, usize) -> f64) -> Self {
        let pairs = || weights.iter().enumerate();
        let precision = 1.0 / (PRIOR_DEVIATION * PRIOR_DEVIATION);
        let chance = |slopes: &[f64], pair: usize| {
            logistic(slopes.iter().enumerate().map(|(at, slope)| slope * lead(at, pair)).sum())
        };
        let loss = |slopes: &[f64]| {
            let misfit: f64 =
                pairs().map(|(pair, weight)| weight * log_loss(chance(slopes, pair), 1.0)).sum();
            misfit + 0.5 * precision * dot(slopes, slopes)
        };

        let mut fit = Self { slopes: vec![0.0; features], factor: Vec::new() };
        let mut least = loss(&fit.slopes);
        for _ in 0..MAX_STEPS {
            let mut downhill: Vec<f64> =
                fit.slopes.iter().map(|slope| -precision * slope).collect();
            let mut curvature: Vec<Vec<f64>> = (1..=features).map(|len| vec![0.0; len]).collect();
            let mut leads = vec![0.0; features];
            for (pair, weight) in pairs() {
                let chance: f64 = chance(&fit.slopes, pair);
                for (at, row) in curvature.iter_mut().enumerate() {
                    leads[at] = lead(at, pair);
                    downhill[at] += weight * (1.0 - chance) * leads[at];
                    let bend = weight * chance * (1.0 - chance) * leads[at];
                    row.iter_mut().zip(&leads).for_each(|(cell, lead)| *cell += bend * lead);
                }
            }
            fit.factor = cholesky(curvature, precision);
            let step = fit.solve_upper(fit.solve_lower(downhill));
            let gain = (0..10).find_map(|halvings| {
                let length = 1.0 / f64::from(1 << halvings);
                let moved = fit.slopes.iter().zip(&step).map(|(slope, step)| slope + length * step);
                let trial: Vec<f64> = moved.collect();
                let value = loss(&trial);
                (value < least).then_some((trial, value))
            });
            let Some((slopes, value)) = gain else { break };
            let settled = least - value < 1e-9;
            (fit.slopes, least) = (slopes, value);
            if settled {
                break;
            }
        }
        fit
    }

    /// A column of a square root of the posterior covariance. It is one deviation long.
    pub fn direction(&self, number: usize) -> Vec<f64> {
        self.solve_upper((0..self.slopes.len()).map(|at| f64::from(at == number)).collect())
    }

    fn solve_lower(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.factor.iter().enumerate() {
            values[at] = (values[at] - dot(&row[..at], &values)) / row[at];
        }
        values
    }

    fn solve_upper(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (at, row) in self.factor.iter().enumerate().rev() {
            let solved = values[at] / row[at];
            values.iter_mut().zip(&row[..at]).for_each(|(value, cell)| *value -= cell * solved);
            values[at] = solved;
        }
        values
    }
}

/// Factors a lower triangle with `ridge` added to its diagonal.
fn cholesky(mut rows: Vec<Vec<f64>>, ridge: f64) -> Vec<Vec<f64>> {
    for at in 0..rows.len() {
        let (done, rest) = rows.split_at_mut(at);
        let row = &mut rest[0];
        for (column, earlier) in done.iter().enumerate() {
            row[column] = (row[column] - dot(&row[..column], earlier)) / earlier[column];
        }
        row[at] = sqrt((row[at] - dot(&row[..at], row)).max(0.0) + ridge);
    }
    rows
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
