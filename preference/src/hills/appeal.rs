//! A design's own appeal: what it has that its settings do not explain.
//!
//! Without it, a survey of a few designs is learnt by heart, as if it were a law of their settings.

use alloc::vec::Vec;

use playfit_core::internal::math::{exp, sqrt};
use playfit_neuroevo::internal::Draws;

use super::gene::{mutated_spread, nudge, shift_odds};
use super::habitat::sign;
use super::prior;
use crate::lanes;
use crate::lanes::{Block, LANES, blocks, lane, lanes_mut, log_chances, total};
use crate::survey::Pair;
use crate::survey::designs::Designs;

/// The designs that have an appeal, and where they come up.
pub(super) struct DesignRows {
    pub known: Designs,
    /// Their share of all showings.
    pub share: f32,
    /// Each pair's preferred design and its other. Any rare design is one past the last.
    of_row: Vec<[u16; 2]>,
    showings: Vec<Showings>,
}

/// The pairs that one design is in.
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
        let of_row: Vec<_> = if known.len() > 0 { numbered.collect() } else { Vec::new() };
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

    pub fn len(&self) -> usize {
        self.known.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Appeals {
    /// The gene of their prior deviation.
    pub spread: f32,
    /// In log-odds.
    pub of_design: Vec<f32>,
}

impl Appeals {
    pub fn random(designs: usize, draws: &mut Draws) -> Self {
        if designs == 0 {
            return Self::default();
        }
        let spread = draws.normal();
        let appeals = (0..designs).map(|_| prior::appeal_deviation(spread) * draws.normal());
        Self { spread, of_design: appeals.collect() }
    }

    pub fn deviation(&self) -> f32 {
        prior::appeal_deviation(self.spread)
    }

    /// The same for another list of designs. Those that are new to it get a draw from the prior.
    pub fn carried(&self, from: &Designs, to: &Designs, draws: &mut Draws) -> Self {
        if self.of_design.is_empty() {
            return Self::random(to.len(), draws);
        }
        let appeal = |design: &Vec<f64>| match from.position(design) {
            Some(at) => self.of_design[at],
            None => self.deviation() * draws.normal(),
        };
        Self { spread: self.spread, of_design: to.0.iter().map(appeal).collect() }
    }

    pub fn write_leads(&self, designs: &DesignRows, leads: &mut [Block]) {
        let appeal = |design: u16| self.of_design.get(usize::from(design)).unwrap_or(&0.0);
        for (block, rows) in leads.iter_mut().zip(designs.of_row.chunks(LANES)) {
            for (lead, &[preferred, other]) in block.0.iter_mut().zip(rows) {
                *lead = appeal(preferred) - appeal(other);
            }
        }
    }

    /// Appeals that undo a network's change in each design's worth, and their change in log prior.
    pub fn compensating(&self, before: &[Block], after: &[Block]) -> (Self, f32) {
        let count = self.of_design.len();
        let changes = || (0..count).map(|at| lane(after, at) - lane(before, at));
        // A change that all share moves no choice between them.
        let shared = changes().sum::<f32>() / count as f32;
        let (mut appeals, mut odds) = (self.clone(), 0.0);
        for (appeal, change) in appeals.of_design.iter_mut().zip(changes()) {
            odds += shift_odds(*appeal, shared - change);
            *appeal += shared - change;
        }
        let deviation = self.deviation();
        (appeals, odds / (deviation * deviation))
    }

    /// Tries a step on each appeal in turn. `totals` holds each pair's whole lead.
    pub fn mutate_each(
        &mut self,
        designs: &DesignRows,
        totals: &mut [Block],
        lapse: f32,
        pressure: f64,
        draws: &mut Draws,
    ) {
        let (level, precision) = (lanes::level(), 1.0 / (self.deviation() * self.deviation()));
        for (appeal, showings) in self.of_design.iter_mut().zip(&designs.showings) {
            let Showings { rows, signs, weights } = showings;
            let mut leads = weights.clone();
            lanes_mut(&mut leads).zip(rows).for_each(|(lead, &row)| *lead = lane(totals, row));
            // About two posterior deviations.
            let information = 0.15 * (pressure * total(weights)) as f32;
            let step = 2.0 * draws.normal() / sqrt(precision + information);
            let fitness = |step| total(&log_chances(level, signs, step, &leads, lapse, weights));
            let gain = (pressure * (fitness(step) - fitness(0.0))) as f32;
            if draws.accepts(gain + precision * shift_odds(*appeal, step)) {
                *appeal += step;
                for (at, &row) in rows.iter().enumerate() {
                    totals[row / LANES].0[row % LANES] += step * lane(signs, at);
                }
            }
        }
    }

    /// Changes the prior deviation alone.
    pub fn mutate_deviation(&mut self, draws: &mut Draws) {
        self.spread = mutated_spread(self.spread, prior::appeal_deviation, &self.of_design, draws);
    }

    /// Changes the prior deviation, and the appeals with it.
    pub fn stretched(&self, step: f32, draws: &mut Draws) -> Self {
        let mut spread = self.spread;
        nudge(&mut spread, step, draws);
        let factor = exp(prior::APPEAL_SPREAD * (spread - self.spread));
        Self { spread, of_design: self.of_design.iter().map(|appeal| factor * appeal).collect() }
    }
}
