//! The birth proposal for sharp units: narrow hills and cliffs, which only a study has.
//!
//! A sharp unit from the prior would almost never land where it is needed. So some are centred on a
//! game that won against the network's forecast, and the Hastings ratio corrects for that.

use alloc::vec::Vec;

use playfit_core::internal::math::{exp, ln};
use playfit_neuroevo::internal::Draws;

use super::moves::categorical;
use super::prior;
use super::unit::Unit;
use crate::columns::Columns;
use crate::lanes::{Block, lanes};
use crate::surface::ensemble::Form;

/// The chance that a birth is centred on such a game. The rest come from the prior, which bounds
/// the Hastings ratio and lets a unit die anywhere.
const GUIDED_CHANCE: f32 = 0.5;
/// The standard deviation of the centre's z-score about that game: about a sharp unit's half-width.
const SCATTER: f32 = 0.1;
/// A winner that trails by more than these log-odds gets no more weight, as it may be a lapse.
const GREATEST_SURPRISE: f32 = 3.0;

/// The rows whose winner a network expects to lose.
pub(super) struct BirthProposal<'a> {
    columns: &'a Columns,
    /// Each such row, and its weight: the square of the log-odds by which its winner trails.
    rows: Vec<(usize, f32)>,
    total: f32,
}

impl<'a> BirthProposal<'a> {
    pub fn new(columns: &'a Columns, leads: &[Block]) -> Self {
        let trailing = lanes(leads).take(columns.pairs).enumerate().filter(|(_, lead)| *lead < 0.0);
        let weighed = |(row, lead): (usize, f32)| {
            let surprise = (-lead).min(GREATEST_SURPRISE);
            (row, surprise * surprise)
        };
        let rows: Vec<_> = trailing.map(weighed).collect();
        Self { columns, total: rows.iter().map(|(_, weight)| weight).sum(), rows }
    }

    pub fn draw_unit(&self, draws: &mut Draws) -> Unit {
        let form = if draws.happens(prior::CLIFF_CHANCE) { Form::Cliff } else { Form::Hill };
        let mut unit = loop {
            let mut unit = Unit::random_of(form, self.columns, draws);
            unit.narrowness += prior::SHARP_NARROWNESS;
            // Narrow pits are left out: one under the favourite would explain a narrow peak's wins.
            if unit.is_sharp() && (form == Form::Cliff || unit.sign > 0.0) {
                break unit;
            }
        };
        if self.total > 0.0 && draws.happens(GUIDED_CHANCE) {
            let (row, _) = self.rows[categorical(self.rows.iter().map(|row| row.1), draws)];
            for at in 0..unit.axis_count {
                unit.axes[at].centre = self.centre(&unit, at, row) + SCATTER * draws.normal();
            }
        }
        unit
    }

    /// The logarithm of this unit's density under `draw_unit`, over its density under the prior.
    pub fn log_density_ratio(&self, unit: &Unit) -> f32 {
        if self.total <= 0.0 {
            return 0.0;
        }
        let ratio = |&(row, weight): &(usize, f32)| {
            let along = |at: usize| {
                let z = unit.axes[at].centre;
                let miss = (z - self.centre(unit, at, row)) / SCATTER;
                0.5 * (z * z - miss * miss) - ln(SCATTER)
            };
            weight * exp((0..unit.axis_count).map(along).sum::<f32>().clamp(-40.0, 40.0))
        };
        ln(1.0 - GUIDED_CHANCE
            + GUIDED_CHANCE * self.rows.iter().map(ratio).sum::<f32>() / self.total)
    }

    /// The z-score that centres an axis on a row's winner.
    fn centre(&self, unit: &Unit, axis: usize, row: usize) -> f32 {
        let value = |at| self.columns.values(at, row)[0] as f32;
        let axis = &unit.axes[axis];
        let shift = axis.partner.map_or(0.0, |at| unit.shift(axis) * value(at));
        (value(axis.setting) - shift) / prior::CENTRE_DEVIATION
    }
}
