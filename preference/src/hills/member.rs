use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::dispatch;
use playfit_core::internal::check;
use playfit_core::internal::math::sqrt;
use playfit_neuroevo::internal::Draws;

use super::appeal::Appeals;
use super::habitat::Habitat;
use super::prior;
use super::taste::Tastes;
use super::unit::{Unit, Wiring};
use crate::columns::{Columns, Moments};
use crate::lanes::{Block, Sides, add_scaled, lanes, level};
use crate::limits::MAX_WEIGHT;
use crate::summary::mean_and_variance;

/// Weights on a pair's two games that give the preferred one's lead.
pub(super) const LEAD: [f32; 2] = [1.0, -1.0];

/// One network, with a slope for each setting and some hidden units, and all else that it takes to
/// explain a survey.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Member {
    pub slopes: Vec<f32>,
    /// The logarithm of the slopes' prior deviation, standardised.
    pub steepness: f32,
    pub units: Vec<Unit>,
    /// The lapse rate's gene, which is standard normal under the prior.
    pub carelessness: f32,
    /// The order effect's gene.
    pub order: f32,
    pub appeals: Appeals,
    pub tastes: Option<Tastes>,
}

/// A member's utility over some games, against which its fun is measured.
#[derive(Clone, Copy)]
pub(super) struct Yardstick {
    mean: f64,
    spread: f64,
}

/// How a member is written into a surface.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    pub lapse: f32,
    pub yardstick: Yardstick,
    /// Multiplies every utility.
    pub scale: f64,
    /// How far the reader's ideal lies from the network's, along each setting. It may be empty.
    pub displacement: &'a [f32],
}

impl Member {
    /// A draw from the prior, but with no hidden units yet.
    pub fn random(habitat: &Habitat, draws: &mut Draws) -> Self {
        let (settings, steepness) = (habitat.columns.settings, draws.normal());
        let slopes = (0..settings).map(|_| prior::slope_deviation(steepness) * draws.normal());
        Self {
            slopes: slopes.collect(),
            steepness,
            units: Vec::new(),
            carelessness: draws.normal(),
            order: 0.0,
            appeals: Appeals::random(habitat.designs.len(), draws),
            tastes: habitat.testers.as_ref().map(|all| Tastes::random(settings, all.count, draws)),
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

    pub fn utilities(&self, columns: &Columns, sides: [f32; 2]) -> Vec<Block> {
        let (mut sums, mut outputs) = (self.linear_part(columns, sides), columns.zeros());
        let level = level();
        for unit in &self.units {
            unit.run(level, columns, sides, &mut outputs);
            add_scaled(level, &mut sums, &outputs, 1.0);
        }
        sums
    }

    pub fn yardstick(&self, columns: &Columns) -> Yardstick {
        let utilities = [[1.0, 0.0], [0.0, 1.0]].map(|sides| self.utilities(columns, sides));
        let surveyed =
            || utilities.iter().flat_map(|side| lanes(side).take(columns.pairs)).map(f64::from);
        let (mean, variance) = mean_and_variance(surveyed);
        Yardstick { mean, spread: sqrt(variance) }
    }

    /// Appends the member as a surface reads it, over features that are scaled to 0..=1.
    pub fn write(&self, reading: Reading<'_>, moments: &[Moments], body: &mut Vec<f64>) {
        let Reading { lapse, yardstick, scale, displacement } = reading;
        let rescaled = |weight: f32, feature: usize| f64::from(weight) * moments[feature].stretch;
        let centring =
            |weight: f32, feature: usize| rescaled(weight, feature) * moments[feature].mean;
        let offset = |weight: f32, feature: usize| {
            centring(weight, feature)
                + f64::from(weight * displacement.get(feature).unwrap_or(&0.0))
        };
        let slopes = || self.slopes.iter().enumerate();
        let typical =
            yardstick.mean + slopes().map(|(at, &slope)| centring(slope, at)).sum::<f64>();
        let gain = 1.0 / yardstick.spread.max(1e-3);

        let units = self.units.len() as f64;
        let mut numbers = vec![f64::from(lapse), scale * typical, gain / scale, units];
        numbers.extend(slopes().map(|(at, &slope)| scale * rescaled(slope, at)));
        for unit in &self.units {
            let (wiring, count) = unit.wiring();
            numbers.extend([
                f64::from(unit.form as u8),
                scale * f64::from(unit.height()),
                count as f64,
            ]);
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
