use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::dispatch;
use playfit_core::internal::check;
use playfit_core::internal::math::sqrt;

use super::unit::{Unit, Wiring};
use crate::lanes::{Block, Sides, add_scaled, level};
use crate::network::MAX_WEIGHT;
use crate::preference::columns::{Columns, Moments};

/// One network: a slope for each setting, some hidden units, and a rate of careless answers.
#[derive(Clone)]
pub(super) struct Member {
    pub slopes: Vec<f32>,
    /// The logarithm of the slopes' prior deviation, standardised.
    pub steepness: f32,
    pub units: Vec<Unit>,
    /// The lapse rate's gene, which is standard normal under the prior.
    pub carelessness: f32,
}

impl Member {
    /// For each pair, the slopes' part of its two games' utilities, weighted by `sides` and summed.
    pub fn linear_part(&self, columns: &Columns, sides: [f32; 2]) -> Vec<Block> {
        let mut sums = columns.zeros();
        dispatch!(level(), simd => {
            for (&slope, column) in self.slopes.iter().zip(&columns.features) {
                for (sum, Sides([preferred, other])) in sums.iter_mut().zip(column) {
                    let value = preferred.load(simd) * sides[0] + other.load(simd) * sides[1];
                    sum.store(sum.load(simd) + value * slope);
                }
            }
        });
        sums
    }

    fn utilities(&self, columns: &Columns, sides: [f32; 2]) -> Vec<Block> {
        let (mut sums, mut outputs) = (self.linear_part(columns, sides), columns.zeros());
        for unit in &self.units {
            unit.run(level(), columns, sides, &mut outputs);
            add_scaled(level(), &mut sums, &outputs, 1.0);
        }
        sums
    }

    /// Appends the member as a surface reads it, over features that are scaled to 0..=1.
    pub fn write(&self, lapse: f32, columns: &Columns, moments: &[Moments], body: &mut Vec<f64>) {
        let utilities = [[1.0, 0.0], [0.0, 1.0]].map(|sides| self.utilities(columns, sides));
        let surveyed = || {
            utilities
                .iter()
                .flat_map(|side| side.iter().flat_map(|block| block.0).take(columns.pairs))
                .map(f64::from)
        };
        let games = 2.0 * columns.pairs as f64;
        let mean = surveyed().sum::<f64>() / games;
        let spread = sqrt(surveyed().map(|u| (u - mean) * (u - mean)).sum::<f64>() / games);

        let rescaled = |weight: f32, feature: usize| f64::from(weight) * moments[feature].stretch;
        let offset =
            |weight: f32, feature: usize| rescaled(weight, feature) * moments[feature].mean;
        let slopes = || self.slopes.iter().enumerate();
        let typical = mean + slopes().map(|(at, &slope)| offset(slope, at)).sum::<f64>();
        let gain = 1.0 / spread.max(1e-3);

        let mut numbers = vec![f64::from(lapse), typical, gain, self.units.len() as f64];
        numbers.extend(slopes().map(|(at, &slope)| rescaled(slope, at)));
        for unit in &self.units {
            let (wiring, count) = unit.wiring();
            numbers.extend([f64::from(unit.form as u8), f64::from(unit.height()), count as f64]);
            for &Wiring { setting, weight, partner, partner_weight, bias } in &wiring[..count] {
                numbers.extend([
                    setting as f64,
                    rescaled(weight, setting),
                    partner as f64,
                    rescaled(partner_weight, partner),
                    f64::from(bias) - offset(weight, setting) - offset(partner_weight, partner),
                ]);
            }
        }
        body.extend(
            numbers.into_iter().map(|number| check::clamped(number, -MAX_WEIGHT, MAX_WEIGHT)),
        );
    }
}
