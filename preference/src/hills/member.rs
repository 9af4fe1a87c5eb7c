//! One sample of the model's parameters, and how it is written into a surface.

use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::dispatch;
use playfit_core::internal::check;
use playfit_core::internal::math::sqrt;
use playfit_neuroevo::internal::Draws;

use super::appeal::Appeals;
use super::data::Data;
use super::prior;
use super::taste::Tastes;
use super::unit::{Unit, Wiring};
use crate::columns::{Columns, Moments};
use crate::lanes::{Block, Sides, add_scaled, lanes, level};
use crate::limits::MAX_WEIGHT;
use crate::summary::mean_and_variance;

/// Weights on a pair's two games that give the preferred one's lead.
pub(super) const LEAD: [f32; 2] = [1.0, -1.0];

/// One network, with a slope for each setting and some hidden units, and the other parameters.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Member {
    pub slopes: Vec<f32>,
    /// The z-score of the slopes' prior scale.
    pub slope_scale_z: f32,
    pub units: Vec<Unit>,
    /// The z-scores of the lapse rate and of the order effect.
    pub lapse_z: f32,
    pub order_z: f32,
    pub appeals: Appeals,
    /// It is present in a study.
    pub tastes: Option<Tastes>,
}

/// The mean and standard deviation of a member's utility over some games. Fun is the sigmoid of the
/// utility, standardised by these.
#[derive(Clone, Copy)]
pub(super) struct UtilityScale {
    mean: f64,
    deviation: f64,
}

/// How a member is written into a surface.
#[derive(Clone, Copy)]
pub(super) struct Export<'a> {
    pub lapse: f32,
    pub utility_scale: UtilityScale,
    /// A factor on every utility.
    pub scale: f64,
    /// How far the tester's ideal lies from the network's, along each setting. It may be empty.
    pub displacement: &'a [f32],
}

impl Member {
    /// A draw from the prior, but with no hidden units yet.
    pub fn random(data: &Data, draws: &mut Draws) -> Self {
        let (settings, slope_scale_z) = (data.columns.settings, draws.normal());
        let slopes = (0..settings).map(|_| prior::slope_deviation(slope_scale_z) * draws.normal());
        Self {
            slopes: slopes.collect(),
            slope_scale_z,
            units: Vec::new(),
            lapse_z: draws.normal(),
            order_z: 0.0,
            appeals: Appeals::random(data.designs.known.len(), draws),
            tastes: data.testers.as_ref().map(|all| Tastes::random(settings, all.count, draws)),
        }
    }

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

    /// For each pair, its two games' utilities, weighted by `sides` and summed.
    pub fn utilities(&self, columns: &Columns, sides: [f32; 2]) -> Vec<Block> {
        let (mut sums, mut outputs) = (self.linear_part(columns, sides), columns.zeros());
        let level = level();
        for unit in &self.units {
            unit.run(level, columns, sides, &mut outputs);
            add_scaled(level, &mut sums, &outputs, 1.0);
        }
        sums
    }

    pub fn utility_scale(&self, columns: &Columns) -> UtilityScale {
        let utilities = [[1.0, 0.0], [0.0, 1.0]].map(|sides| self.utilities(columns, sides));
        let surveyed =
            || utilities.iter().flat_map(|side| lanes(side).take(columns.pairs)).map(f64::from);
        let (mean, variance) = mean_and_variance(surveyed);
        UtilityScale { mean, deviation: sqrt(variance) }
    }

    /// Appends the member in the layout of `surface::ensemble`. A member reads standardised
    /// features and a surface reads them scaled to 0..=1, so weights and biases are converted.
    pub fn write(&self, export: Export<'_>, moments: &[Moments], body: &mut Vec<f64>) {
        let Export { lapse, utility_scale, scale, displacement } = export;
        let rescaled = |weight: f32, feature: usize| f64::from(weight) * moments[feature].stretch;
        let centring =
            |weight: f32, feature: usize| rescaled(weight, feature) * moments[feature].mean;
        let offset = |weight: f32, feature: usize| {
            centring(weight, feature)
                + f64::from(weight * displacement.get(feature).unwrap_or(&0.0))
        };
        let slopes = || self.slopes.iter().enumerate();
        let typical =
            utility_scale.mean + slopes().map(|(at, &slope)| centring(slope, at)).sum::<f64>();
        // The floor keeps the gain finite for a member whose utility is flat.
        let gain = 1.0 / utility_scale.deviation.max(1e-3);

        let units = self.units.len() as f64;
        let mut numbers = vec![f64::from(lapse), scale * typical, gain / scale, units];
        numbers.extend(slopes().map(|(at, &slope)| scale * rescaled(slope, at)));
        for unit in &self.units {
            let (wiring, count) = unit.wiring();
            let height = scale * f64::from(unit.height());
            numbers.extend([f64::from(unit.form as u8), height, count as f64]);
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
        body.extend(numbers.into_iter().map(|it| check::clamped(it, -MAX_WEIGHT, MAX_WEIGHT)));
    }
}
