//! Sharp units: narrow hills and cliffs, which only a study has.
//!
//! One that was drawn from the prior would almost never land where it is needed. So half of them are
//! born at a game whose win the network cannot explain, and the Hastings ratio makes up for that.

use alloc::vec::Vec;

use playfit_core::internal::math::{exp, ln};
use playfit_neuroevo::internal::Draws;

use super::gene::categorical;
use super::prior;
use super::unit::Unit;
use crate::columns::Columns;
use crate::lanes::{Block, lanes};
use crate::surface::ensemble::Form;

/// The chance that a sharp unit is born at a surprising game.
const GUIDED: f32 = 0.5;
/// How far from that game its centre then lies, in units of the centre's gene.
const SCATTER: f32 = 0.1;
/// A winner that trails by more than these log-odds is no more surprising, as it may be a lapse.
const GREATEST_SURPRISE: f32 = 3.0;

/// The pairs whose winner a network expects to lose.
pub(super) struct Surprises<'a> {
    columns: &'a Columns,
    /// Each one's row and weight.
    rows: Vec<(usize, f32)>,
    total: f32,
}

impl<'a> Surprises<'a> {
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
        let form = if draws.happens(prior::CLIFF) { Form::Cliff } else { Form::Hill };
        let mut unit = loop {
            let mut unit = Unit::random_of(form, self.columns, draws);
            unit.narrowness += prior::SHARP_NARROWNESS;
            // A narrow pit under the favourite would explain away the wins of a narrow peak.
            if unit.is_sharp() && (form == Form::Cliff || unit.sign > 0.0) {
                break unit;
            }
        };
        if self.total > 0.0 && draws.happens(GUIDED) {
            let (row, _) = self.rows[categorical(self.rows.iter().map(|row| row.1), draws)];
            for at in 0..unit.axis_count {
                unit.axes[at].centre = self.centre(&unit, at, row) + SCATTER * draws.normal();
            }
        }
        unit
    }

    /// The logarithm of how much likelier `draw_unit` is to give this sharp unit than the prior is.
    pub fn bias(&self, unit: &Unit) -> f32 {
        if self.total <= 0.0 {
            return 0.0;
        }
        let ratio = |&(row, weight): &(usize, f32)| {
            let along = |at: usize| {
                let gene = unit.axes[at].centre;
                let miss = (gene - self.centre(unit, at, row)) / SCATTER;
                0.5 * (gene * gene - miss * miss) - ln(SCATTER)
            };
            weight * exp((0..unit.axis_count).map(along).sum::<f32>().clamp(-40.0, 40.0))
        };
        ln(1.0 - GUIDED + GUIDED * self.rows.iter().map(ratio).sum::<f32>() / self.total)
    }

    /// The gene that centres an axis on a pair's winner.
    fn centre(&self, unit: &Unit, axis: usize, row: usize) -> f32 {
        let value = |at| self.columns.values(at, row)[0] as f32;
        let axis = &unit.axes[axis];
        let shift = axis.partner.map_or(0.0, |at| unit.shift(axis) * value(at));
        (value(axis.setting) - shift) / prior::CENTRE_DEVIATION
    }
}
