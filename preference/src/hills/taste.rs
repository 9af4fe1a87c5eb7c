//! Personal taste: every tester has the same network, displaced along the settings.
//!
//! A tester's displacement is their camp's plus a quirk of their own. Given the network, testers
//! are independent, so one pass over the rows scores a proposal for each of them.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::math::{ln, sqrt};
use playfit_neuroevo::internal::Draws;

use super::data::{Data, TesterRows};
use super::member::{LEAD, Member};
use super::moves::{categorical, pcn_step};
use super::prior;
use super::prior::CAMP_CONCENTRATION;
use crate::columns::Columns;
use crate::lanes::{Block, LANES, Sides, lanes, log_chances};
use crate::limits::CAMPS;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tastes {
    /// For each camp and setting, the z-score of its displacement. The first camp's are zero.
    pub camps: Vec<f32>,
    pub camp_of: Vec<u8>,
    /// The z-score of the quirks' prior scale.
    pub scale_z: f32,
    /// For each tester and setting, in standard deviations of the setting.
    pub quirks: Vec<f32>,
}

impl Tastes {
    pub fn random(settings: usize, testers: usize, draws: &mut Draws) -> Self {
        let mut camps = vec![0.0; CAMPS * settings];
        camps[settings..].fill_with(|| draws.normal());
        let mut tastes = Self { camps, scale_z: draws.normal(), ..Self::default() };
        tastes.grow(testers, draws);
        tastes
    }

    /// Adds testers until there are so many, each drawn from the prior given the testers before.
    pub fn grow(&mut self, testers: usize, draws: &mut Draws) {
        let (mut camp_weights, deviation) = (self.camp_weights(), prior::QUIRKS.at(self.scale_z));
        while self.camp_of.len() < testers {
            let camp = categorical(camp_weights.into_iter(), draws);
            camp_weights[camp] += 1.0;
            self.camp_of.push(camp as u8);
            self.quirks.extend((0..self.settings()).map(|_| deviation * draws.normal()));
        }
    }

    pub fn displacement(&self, tester: usize) -> impl Iterator<Item = f32> {
        let settings = self.settings();
        let camp = &self.camps[usize::from(self.camp_of[tester]) * settings..][..settings];
        let quirks = &self.quirks[tester * settings..];
        camp.iter().zip(quirks).map(|(camp, quirk)| prior::CAMP_DEVIATION * camp + quirk)
    }

    /// Writes the pairs of `from` as their testers see them.
    pub fn displace(&self, testers: &TesterRows, from: &Columns, to: &mut Columns) {
        let settings = self.settings();
        let mut all = Vec::with_capacity(self.quirks.len());
        (0..testers.count).for_each(|tester| all.extend(self.displacement(tester)));
        for (at, (from, to)) in
            from.features.iter().zip(&mut to.features).take(settings).enumerate()
        {
            for ((from, to), rows) in from.iter().zip(to).zip(testers.of_row.chunks(LANES)) {
                let mut by = [0.0; LANES];
                by.iter_mut().zip(rows).for_each(|(by, tester)| *by = all[tester * settings + at]);
                let moved =
                    |side: Block| Block(core::array::from_fn(|lane| side.0[lane] - by[lane]));
                *to = Sides(from.0.map(moved));
            }
        }
    }

    fn settings(&self) -> usize {
        self.camps.len() / CAMPS
    }

    /// The Dirichlet weights of the camps for one more tester: concentration plus size.
    fn camp_weights(&self) -> [f32; CAMPS] {
        let mut camp_weights = CAMP_CONCENTRATION;
        self.camp_of.iter().for_each(|&camp| camp_weights[usize::from(camp)] += 1.0);
        camp_weights
    }
}

/// One round of Metropolis updates on a member's tastes, with its network fixed.
pub(super) struct Sweep<'a> {
    data: &'a Data,
    testers: &'a TesterRows,
    member: &'a Member,
    tempering: f32,
    offsets: Vec<Block>,
    /// The rows, as the tastes that were scored last displace them.
    columns: &'a mut Columns,
    tastes: Tastes,
    /// Each tester's log-likelihood under `tastes`, times the tempering exponent.
    scores: Vec<f32>,
    draws: &'a mut Draws,
}

impl<'a> Sweep<'a> {
    /// Returns the new tastes, and leaves the rows in `columns` as those displace them.
    pub fn run(
        data: &'a Data,
        testers: &'a TesterRows,
        member: &'a Member,
        tempering: f32,
        columns: &'a mut Columns,
        draws: &'a mut Draws,
    ) -> Tastes {
        let offsets = data.offsets(member.order_z, &member.appeals);
        let (tastes, scores) = (member.tastes.clone(), Vec::new());
        let mut sweep =
            Self { data, testers, member, tempering, offsets, columns, tastes, scores, draws };
        sweep.scores = sweep.score(&member.tastes);
        sweep.change_camps();
        sweep.move_camps();
        sweep.move_quirks();
        sweep.change_camps();
        sweep.stretch_quirks();
        sweep.tastes.displace(testers, &data.columns, sweep.columns);
        sweep.tastes
    }

    fn score(&mut self, tastes: &Tastes) -> Vec<f32> {
        let Data { columns, weights, level, .. } = self.data;
        tastes.displace(self.testers, columns, self.columns);
        let leads = self.member.utilities(self.columns, LEAD);
        let lapse = prior::lapse(self.member.lapse_z);
        let terms = log_chances(*level, &leads, 1.0, &self.offsets, lapse, weights);
        let mut scores = vec![0.0; self.testers.count];
        for (term, &tester) in lanes(&terms).zip(&self.testers.of_row) {
            scores[tester] += self.tempering * term;
        }
        scores
    }

    /// Proposes another camp for each tester. Empty camps are first redrawn from the prior.
    fn change_camps(&mut self) {
        let (mut camp_weights, settings) = (self.tastes.camp_weights(), self.tastes.settings());
        for (camp, z_scores) in self.tastes.camps.chunks_mut(settings).enumerate().skip(1) {
            // Each tester adds 1 to a camp's weight.
            if camp_weights[camp] < 1.0 {
                z_scores.fill_with(|| self.draws.normal());
            }
        }
        let mut trial = self.tastes.clone();
        for camp in &mut trial.camp_of {
            *camp = (*camp + 1 + self.draws.index(CAMPS - 1) as u8) % CAMPS as u8;
        }
        for (tester, score) in self.score(&trial).into_iter().enumerate() {
            let [old, new] = [&self.tastes, &trial].map(|all| usize::from(all.camp_of[tester]));
            let log_ratio = ln(camp_weights[new] / (camp_weights[old] - 1.0));
            if self.draws.accepts(score - self.scores[tester] + log_ratio) {
                (self.tastes.camp_of[tester], self.scores[tester]) = (new as u8, score);
                camp_weights[old] -= 1.0;
                camp_weights[new] += 1.0;
            }
        }
    }

    fn move_camps(&mut self) {
        let (mut trial, settings) = (self.tastes.clone(), self.tastes.settings());
        for z_scores in trial.camps.chunks_mut(settings).skip(1) {
            let step = self.data.step(self.draws) / sqrt(settings as f32);
            z_scores.iter_mut().for_each(|z| *z = pcn_step(*z, step, self.draws));
        }
        let scores = self.score(&trial);
        for camp in 1..CAMPS {
            let inside = || (0..scores.len()).filter(|&at| usize::from(trial.camp_of[at]) == camp);
            if self.draws.accepts(inside().map(|at| scores[at] - self.scores[at]).sum()) {
                let z_scores = camp * settings..(camp + 1) * settings;
                self.tastes.camps[z_scores.clone()].copy_from_slice(&trial.camps[z_scores]);
                inside().for_each(|at| self.scores[at] = scores[at]);
            }
        }
    }

    fn move_quirks(&mut self) {
        let (mut trial, settings) = (self.tastes.clone(), self.tastes.settings());
        let (deviation, step) = (prior::QUIRKS.at(trial.scale_z), sqrt(self.draws.unit()));
        for quirk in &mut trial.quirks {
            *quirk = pcn_step(*quirk / deviation, step, self.draws) * deviation;
        }
        for (tester, score) in self.score(&trial).into_iter().enumerate() {
            if self.draws.accepts(score - self.scores[tester]) {
                let own = tester * settings..(tester + 1) * settings;
                self.tastes.quirks[own.clone()].copy_from_slice(&trial.quirks[own]);
                self.scores[tester] = score;
            }
        }
    }

    /// Updates the quirks' prior scale: first with the quirks fixed, and then scaling them too.
    fn stretch_quirks(&mut self) {
        let Tastes { scale_z, quirks, .. } = &mut self.tastes;
        *scale_z = prior::QUIRKS.updated(*scale_z, quirks, self.draws);

        let step = sqrt(self.data.step(self.draws));
        let (scale_z, factor) = prior::QUIRKS.stretched(*scale_z, step, self.draws);
        let mut trial = Tastes { scale_z, ..self.tastes.clone() };
        trial.quirks.iter_mut().for_each(|quirk| *quirk *= factor);
        let scores = self.score(&trial);
        if self.draws.accepts(scores.iter().zip(&self.scores).map(|(new, old)| new - old).sum()) {
            (self.tastes, self.scores) = (trial, scores);
        }
    }
}
