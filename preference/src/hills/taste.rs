//! Personal taste: every tester has the same network, displaced along the settings.
//!
//! A tester's displacement is their camp's plus a quirk of their own. Given the network, testers are
//! independent, so one pass over the pairs tries a step for each of them.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::math::{exp, ln, sqrt};
use playfit_neuroevo::internal::Draws;

use super::gene::{categorical, mutated_spread, nudge};
use super::habitat::{Habitat, TesterRows};
use super::member::{LEAD, Member};
use super::prior;
use super::prior::CAMP_PULL;
use crate::columns::Columns;
use crate::lanes::{Block, LANES, Sides, lanes, log_chances};
use crate::limits::CAMPS;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tastes {
    /// For each camp, a gene for each setting. Those of the first are zero.
    pub camps: Vec<f32>,
    pub camp_of: Vec<u8>,
    /// The gene of the quirks' prior deviation.
    pub spread: f32,
    /// For each tester and setting, in standard deviations of the setting.
    pub quirks: Vec<f32>,
}

impl Tastes {
    pub fn random(settings: usize, testers: usize, draws: &mut Draws) -> Self {
        let mut camps = vec![0.0; CAMPS * settings];
        camps[settings..].fill_with(|| draws.normal());
        let mut tastes =
            Self { camps, camp_of: Vec::new(), spread: draws.normal(), quirks: Vec::new() };
        tastes.grow(testers, draws);
        tastes
    }

    /// Draws newcomers' tastes from those of the testers before them.
    pub fn grow(&mut self, testers: usize, draws: &mut Draws) {
        let (mut pulls, deviation) = (self.pulls(), prior::quirk_deviation(self.spread));
        while self.camp_of.len() < testers {
            let camp = categorical(pulls.into_iter(), draws);
            pulls[camp] += 1.0;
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

    fn pulls(&self) -> [f32; CAMPS] {
        let mut pulls = CAMP_PULL;
        self.camp_of.iter().for_each(|&camp| pulls[usize::from(camp)] += 1.0);
        pulls
    }
}

/// One turn of mutations for a member's tastes, with its network held.
pub(super) struct Sweep<'a> {
    judge: Judge<'a>,
    tastes: Tastes,
    /// Each tester's log-likelihood, times the pressure.
    scores: Vec<f32>,
    draws: &'a mut Draws,
}

struct Judge<'a> {
    habitat: &'a Habitat,
    testers: &'a TesterRows,
    member: &'a Member,
    pressure: f32,
    offsets: Vec<Block>,
    columns: &'a mut Columns,
}

impl Judge<'_> {
    fn scores(&mut self, tastes: &Tastes) -> Vec<f32> {
        let Habitat { columns, weights, level, .. } = self.habitat;
        tastes.displace(self.testers, columns, self.columns);
        let leads = self.member.utilities(self.columns, LEAD);
        let lapse = prior::lapse(self.member.carelessness);
        let terms = log_chances(*level, &leads, 1.0, &self.offsets, lapse, weights);
        let mut scores = vec![0.0; self.testers.count];
        for (term, &tester) in lanes(&terms).zip(&self.testers.of_row) {
            scores[tester] += self.pressure * term;
        }
        scores
    }
}

impl<'a> Sweep<'a> {
    /// Returns the new tastes, and leaves the pairs in `columns` as those displace them.
    pub fn run(
        habitat: &'a Habitat,
        member: &'a Member,
        pressure: f64,
        columns: &'a mut Columns,
        draws: &'a mut Draws,
    ) -> Option<Tastes> {
        let (testers, tastes) = (habitat.testers.as_ref()?, member.tastes.clone()?);
        let (offsets, pressure) = (habitat.offsets(member.order, &member.appeals), pressure as f32);
        let mut judge = Judge { habitat, testers, member, pressure, offsets, columns };
        let mut sweep = Self { scores: judge.scores(&tastes), judge, tastes, draws };
        sweep.change_camps();
        sweep.move_camps();
        sweep.move_quirks();
        sweep.change_camps();
        sweep.stretch_quirks();
        sweep.tastes.displace(testers, &habitat.columns, sweep.judge.columns);
        Some(sweep.tastes)
    }

    /// Each tester tries another camp. An empty camp is drawn anew first.
    fn change_camps(&mut self) {
        let (mut pulls, settings) = (self.tastes.pulls(), self.tastes.settings());
        for (camp, genes) in self.tastes.camps.chunks_mut(settings).enumerate().skip(1) {
            if pulls[camp] < 1.0 {
                genes.fill_with(|| self.draws.normal());
            }
        }
        let mut trial = self.tastes.clone();
        for camp in &mut trial.camp_of {
            *camp = (*camp + 1 + self.draws.index(CAMPS - 1) as u8) % CAMPS as u8;
        }
        for (tester, score) in self.judge.scores(&trial).into_iter().enumerate() {
            let [old, new] = [&self.tastes, &trial].map(|all| usize::from(all.camp_of[tester]));
            let odds = ln(pulls[new] / (pulls[old] - 1.0));
            if self.draws.accepts(score - self.scores[tester] + odds) {
                (self.tastes.camp_of[tester], self.scores[tester]) = (new as u8, score);
                pulls[old] -= 1.0;
                pulls[new] += 1.0;
            }
        }
    }

    fn move_camps(&mut self) {
        let (mut trial, settings) = (self.tastes.clone(), self.tastes.settings());
        for genes in trial.camps.chunks_mut(settings).skip(1) {
            let step = self.judge.habitat.step(self.draws) / sqrt(settings as f32);
            genes.iter_mut().for_each(|gene| nudge(gene, step, self.draws));
        }
        let scores = self.judge.scores(&trial);
        for camp in 1..CAMPS {
            let inside = || (0..scores.len()).filter(|&at| usize::from(trial.camp_of[at]) == camp);
            if self.draws.accepts(inside().map(|at| scores[at] - self.scores[at]).sum()) {
                let genes = camp * settings..(camp + 1) * settings;
                self.tastes.camps[genes.clone()].copy_from_slice(&trial.camps[genes]);
                inside().for_each(|at| self.scores[at] = scores[at]);
            }
        }
    }

    fn move_quirks(&mut self) {
        let (mut trial, settings) = (self.tastes.clone(), self.tastes.settings());
        let (deviation, step) = (prior::quirk_deviation(trial.spread), sqrt(self.draws.unit()));
        for quirk in &mut trial.quirks {
            let mut gene = *quirk / deviation;
            nudge(&mut gene, step, self.draws);
            *quirk = gene * deviation;
        }
        for (tester, score) in self.judge.scores(&trial).into_iter().enumerate() {
            if self.draws.accepts(score - self.scores[tester]) {
                let own = tester * settings..(tester + 1) * settings;
                self.tastes.quirks[own.clone()].copy_from_slice(&trial.quirks[own]);
                self.scores[tester] = score;
            }
        }
    }

    /// Changes the quirks' prior deviation: first alone, then taking the quirks with it.
    fn stretch_quirks(&mut self) {
        let Tastes { spread, quirks, .. } = &mut self.tastes;
        *spread = mutated_spread(*spread, prior::quirk_deviation, quirks, self.draws);

        let mut trial = self.tastes.clone();
        nudge(&mut trial.spread, sqrt(self.judge.habitat.step(self.draws)), self.draws);
        let factor = exp(prior::QUIRK_SPREAD * (trial.spread - self.tastes.spread));
        trial.quirks.iter_mut().for_each(|quirk| *quirk *= factor);
        let scores = self.judge.scores(&trial);
        if self.draws.accepts(scores.iter().zip(&self.scores).map(|(new, old)| new - old).sum()) {
            (self.tastes, self.scores) = (trial, scores);
        }
    }
}
