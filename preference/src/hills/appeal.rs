//! A design's own appeal: a random effect, for whatever its settings do not explain.
//!
//! Without it, the network would take the luck of a few designs for an effect of their settings.

use alloc::vec::Vec;

use playfit_core::internal::math::sqrt;
use playfit_neuroevo::internal::Draws;

use super::data::sign;
use super::moves::log_prior_change;
use super::prior;
use crate::lanes;
use crate::lanes::{Block, LANES, blocks, lane, lanes_mut, log_chances, total};
use crate::survey::Pair;
use crate::survey::designs::Designs;

/// The designs that have an appeal, and the rows in which they occur.
pub(super) struct DesignRows {
    pub known: Designs,
    /// Their share of all showings.
    pub share: f32,
    /// Each row's preferred design and its other. A design with no appeal is one past the last.
    of_row: Vec<[u16; 2]>,
    showings: Vec<Showings>,
}

/// The rows that one design is in.
struct Showings {
    rows: Vec<usize>,
    /// 1 where it was preferred, and -1 where it was not.
    signs: Vec<Block>,
    weights: Vec<Block>,
}

impl DesignRows {
    pub fn new(wins: &[Pair<'_>]) -> Self {
        let (known, share) = Designs::with_appeals(wins);
        let numbered = wins.iter().map(|pair| known.of_pair(pair).map(|design| design as u16));
        let of_row: Vec<_> = if known.is_empty() { Vec::new() } else { numbered.collect() };
        let mut rows = alloc::vec![Vec::new(); known.len() + 1];
        for (row, &[one, other]) in of_row.iter().enumerate().filter(|(_, two)| two[0] != two[1]) {
            rows[usize::from(one)].push(row);
            rows[usize::from(other)].push(row);
        }
        let showings = (0..known.len() as u16).zip(rows).map(|(design, rows)| Showings {
            signs: blocks(rows.iter().map(|&row| sign(of_row[row][0] == design))),
            weights: blocks(rows.iter().map(|&row| wins[row].weight())),
            rows,
        });
        Self { showings: showings.collect(), known, share, of_row }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Appeals {
    /// The z-score of the appeals' prior scale.
    pub scale_z: f32,
    /// Each design's appeal, in log-odds.
    pub of_design: Vec<f32>,
}

impl Appeals {
    /// The appeals for another list of designs. A design that is new to the list gets a prior draw,
    /// and so does the scale when the first design comes.
    pub fn carried(&self, from: &Designs, to: &Designs, draws: &mut Draws) -> Self {
        let scale_z = if from.is_empty() && !to.is_empty() { draws.normal() } else { self.scale_z };
        let appeal = |design: &Vec<f64>| match from.position(design) {
            Some(at) => self.of_design[at],
            None => prior::APPEALS.at(scale_z) * draws.normal(),
        };
        Self { scale_z, of_design: to.0.iter().map(appeal).collect() }
    }

    pub fn deviation(&self) -> f32 {
        prior::APPEALS.at(self.scale_z)
    }

    /// The variance of a new design's appeal. `share` is the part of the survey's games whose appeal
    /// was fitted. In the other games, appeal has already flattened the fit as noise does.
    pub fn variance(&self, share: f32) -> f64 {
        f64::from(share * self.deviation() * self.deviation())
    }

    /// Writes, for each row, the preferred design's appeal less the other's.
    pub fn write_leads(&self, designs: &DesignRows, leads: &mut [Block]) {
        let appeal = |design: u16| self.of_design.get(usize::from(design)).unwrap_or(&0.0);
        for (block, rows) in leads.iter_mut().zip(designs.of_row.chunks(LANES)) {
            for (lead, &[preferred, other]) in block.0.iter_mut().zip(rows) {
                *lead = appeal(preferred) - appeal(other);
            }
        }
    }

    /// Proposes appeals that cancel a change in the designs' utilities from `before` to `after`.
    /// Also returns the change in their log prior.
    pub fn compensating(&self, before: &[Block], after: &[Block]) -> (Self, f32) {
        let count = self.of_design.len();
        let changes = || (0..count).map(|at| lane(after, at) - lane(before, at));
        // A change that all designs share alters no choice between them, and is not cancelled.
        let shared = changes().sum::<f32>() / count as f32;
        let (mut appeals, mut log_ratio) = (self.clone(), 0.0);
        for (appeal, change) in appeals.of_design.iter_mut().zip(changes()) {
            log_ratio += log_prior_change(*appeal, shared - change);
            *appeal += shared - change;
        }
        let deviation = self.deviation();
        (appeals, log_ratio / (deviation * deviation))
    }

    /// Takes a Metropolis step on each appeal in turn, and then on their scale. `totals` holds each
    /// row's lead plus offsets.
    pub fn update(
        &mut self,
        designs: &DesignRows,
        totals: &mut [Block],
        lapse: f32,
        tempering: f64,
        draws: &mut Draws,
    ) {
        let (level, precision) = (lanes::level(), 1.0 / (self.deviation() * self.deviation()));
        for (appeal, showings) in self.of_design.iter_mut().zip(&designs.showings) {
            let Showings { rows, signs, weights } = showings;
            let mut leads = weights.clone();
            lanes_mut(&mut leads).zip(rows).for_each(|(lead, &row)| *lead = lane(totals, row));
            // A choice carries Fisher information p(1 - p), typically 0.15. The step is then about
            // two posterior deviations, near the best for a random walk in one dimension.
            let information = 0.15 * (tempering * total(weights)) as f32;
            let step = 2.0 * draws.normal() / sqrt(precision + information);
            let log_lik = |step| total(&log_chances(level, signs, step, &leads, lapse, weights));
            let gain = (tempering * (log_lik(step) - log_lik(0.0))) as f32;
            if draws.accepts(gain + precision * log_prior_change(*appeal, step)) {
                *appeal += step;
                for (at, &row) in rows.iter().enumerate() {
                    totals[row / LANES].0[row % LANES] += step * lane(signs, at);
                }
            }
        }
        self.scale_z = prior::APPEALS.updated(self.scale_z, &self.of_design, draws);
    }

    /// Proposes another prior scale, with the appeals in proportion.
    pub fn stretched(&self, step: f32, draws: &mut Draws) -> Self {
        let (scale_z, factor) = prior::APPEALS.stretched(self.scale_z, step, draws);
        Self { scale_z, of_design: self.of_design.iter().map(|appeal| factor * appeal).collect() }
    }
}
