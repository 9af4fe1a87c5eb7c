//! One sample of the model's parameters.

use alloc::vec::Vec;

use fearless_simd::dispatch;
use playfit_neuroevo::internal::Draws;

use super::appeal::Appeals;
use super::data::Data;
use super::prior;
use super::taste::Tastes;
use super::unit::Unit;
use crate::columns::Columns;
use crate::lanes::{Block, Sides, add_scaled, level};
use crate::survey::designs::Designs;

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
    /// It is empty except in a study.
    pub tastes: Tastes,
}

impl Member {
    /// A draw from the prior, but with no hidden units yet.
    pub fn random(data: &Data, draws: &mut Draws) -> Self {
        let (settings, slope_scale_z) = (data.columns.settings, draws.normal());
        let slopes = (0..settings).map(|_| prior::SLOPES.at(slope_scale_z) * draws.normal());
        Self {
            slopes: slopes.collect(),
            slope_scale_z,
            units: Vec::new(),
            lapse_z: draws.normal(),
            order_z: 0.0,
            appeals: Appeals::default().carried(&Designs::default(), &data.designs.known, draws),
            tastes: match &data.testers {
                Some(testers) => Tastes::random(settings, testers.count, draws),
                None => Tastes::default(),
            },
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
}
