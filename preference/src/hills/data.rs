//! The data of one fit: a survey, laid out once so that every chain can score it quickly. A *row*
//! is one win, so a tie has two rows.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use fearless_simd::Level;
use playfit_core::internal::math::{exp, ln, sqrt};
use playfit_neuroevo::internal::Draws;

use super::appeal::{Appeals, DesignRows};
use super::prior;
use super::unit::Unit;
use crate::columns::{Columns, Moments};
use crate::lanes;
use crate::lanes::{Block, LANES, add_scaled, blocks, narrowed};
use crate::linear::LinearFit;
use crate::survey::{Pair, Survey};

pub(super) struct Data {
    /// The standardised features of each row, followed by a probe row for each of `designs`.
    pub columns: Columns,
    pub moments: Vec<Moments>,
    /// Each row's weight in the likelihood. `is_weighted` is false if they are all 1.
    pub weights: Vec<Block>,
    is_weighted: bool,
    /// 1 where the preferred game went first and -1 where it went second, if order is fitted.
    pub orders: Option<Vec<Block>>,
    pub designs: DesignRows,
    /// It is present in a study, which fits each tester's taste.
    pub testers: Option<TesterRows>,
    /// The linear baseline, whose posterior covariance gives the `directions`.
    pub linear: LinearFit,
    pub directions: Vec<Direction>,
    pub level: Level,
    /// The logarithm of the smallest step, `1 / sqrt(rows + 4)`: about the posterior's width.
    finest_step: f32,
}

/// Which tester gave each row. Testers are numbered in the order of their first answers.
pub(super) struct TesterRows {
    pub count: usize,
    pub of_row: Vec<usize>,
}

/// A joint change of the slopes, for correlated settings, and what it adds to each row's lead.
pub(super) struct Direction {
    pub slopes: Vec<f32>,
    pub leads: Vec<Block>,
}

impl Data {
    /// `columns` holds the survey's wins, scaled to 0..=1.
    pub fn new(survey: &Survey, mut columns: Columns, moments: Vec<Moments>) -> Self {
        let wins = survey.wins();
        let designs = DesignRows::new(&wins);
        columns.standardise(&moments);
        columns.add_probes(&designs.known.0, &moments);

        let weights: Vec<f64> = wins.iter().map(|pair| pair.weight().into()).collect();
        let linear = LinearFit::new(columns.settings, &weights, |at, pair| columns.lead(at, pair));
        let order = |pair: &Pair<'_>| pair.preferred_first().map_or(0.0, sign);
        let has_order =
            wins.iter().any(|pair| order(pair) != 0.0) && survey.sorted_side().is_none();
        Self {
            weights: blocks(wins.iter().map(Pair::weight)),
            is_weighted: weights.iter().any(|&weight| weight != 1.0),
            orders: has_order.then(|| blocks(wins.iter().map(order))),
            designs,
            testers: None,
            directions: (0..columns.settings)
                .map(|at| Direction::new(linear.direction(at), &columns))
                .collect(),
            linear,
            level: lanes::level(),
            finest_step: ln(1.0 / sqrt(columns.pairs as f32 + 4.0)),
            columns,
            moments,
        }
    }

    pub fn with_testers(self, survey: &Survey) -> Self {
        let mut numbers = BTreeMap::new();
        let number = |pair: Pair<'_>| {
            let next = numbers.len();
            *numbers.entry(pair.player()).or_insert(next)
        };
        let of_row = survey.wins().into_iter().map(number).collect();
        Self { testers: Some(TesterRows { count: numbers.len(), of_row }), ..self }
    }

    /// Only a study, which has testers, has sharp units.
    pub fn is_sharp(&self, unit: &Unit) -> bool {
        self.testers.is_some() && unit.is_sharp()
    }

    /// Draws a step size, log-uniformly between the posterior's width and the prior's, which is 1.
    pub fn step(&self, draws: &mut Draws) -> f32 {
        exp(self.finest_step * draws.unit())
    }

    /// What the order of play and the designs' appeal add to each pair's lead.
    pub fn offsets(&self, order_z: f32, appeals: &Appeals) -> Vec<Block> {
        let mut offsets = self.columns.zeros();
        appeals.write_leads(&self.designs, &mut offsets);
        if let Some(orders) = &self.orders {
            add_scaled(self.level, &mut offsets, orders, prior::order_effect(order_z));
        }
        offsets
    }

    /// The weighted log-likelihood of all rows, with each lead multiplied by `gain`.
    pub fn log_likelihood(&self, leads: &[Block], gain: f32, offsets: &[Block], lapse: f32) -> f64 {
        let leads = &leads[..self.columns.blocks()];
        if !self.is_weighted {
            return lanes::log_likelihood(self.level, leads, gain, offsets.iter(), lapse);
        }
        lanes::total(&lanes::log_chances(self.level, leads, gain, offsets, lapse, &self.weights))
    }
}

pub(super) fn sign(is_positive: bool) -> f32 {
    if is_positive { 1.0 } else { -1.0 }
}

impl Direction {
    fn new(slopes: Vec<f64>, columns: &Columns) -> Self {
        let lead = |row: usize| {
            let terms = slopes.iter().enumerate().map(|(at, slope)| slope * columns.lead(at, row));
            terms.sum::<f64>() as f32
        };
        let leads = blocks((0..LANES * columns.features[0].len()).map(lead));
        Self { slopes: narrowed(&slopes), leads }
    }
}
