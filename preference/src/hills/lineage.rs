//! One member's line of descent: mutate, and let the child replace its parent by Metropolis's rule.

use alloc::vec::Vec;
use core::mem::swap;

use playfit_core::internal::math::{exp, ln, sqrt};
use playfit_neuroevo::internal::Draws;

use super::appeal::Appeals;
use super::gene::{mutated_spread, nudge, shift_odds};
use super::habitat::Habitat;
use super::member::{LEAD, Member};
use super::prior;
use super::sharp::Surprises;
use super::unit::Unit;
use crate::columns::Columns;
use crate::lanes::{Block, add_scaled};
use crate::limits::MAX_UNITS;

/// The order effect and the appeals have a turn after so many mutations of the network.
const OFFSET_PERIOD: usize = 25;
/// In a study, a sharp unit may be born or die after so many.
const SHARP_PERIOD: usize = 8;
/// The chance that the appeals make up for a mutation of the network.
const COMPENSATED: f32 = 0.7;

pub(super) struct Lineage<'a> {
    habitat: &'a Habitat,
    /// The pairs, as the member's testers see them.
    columns: &'a Columns,
    /// The power to which the likelihood is raised.
    pressure: f64,
    draws: &'a mut Draws,
    member: &'a mut Member,
    lapse: f32,
    fitness: f64,
    /// By how much the preferred game's utility leads, and each unit's share of that.
    leads: Vec<Block>,
    shares: Vec<Vec<Block>>,
    /// What the order of play and the designs' appeal add to each lead.
    offsets: Vec<Block>,
    trial_leads: Vec<Block>,
    trial_share: Vec<Block>,
}

impl<'a> Lineage<'a> {
    pub fn new(
        habitat: &'a Habitat,
        columns: &'a Columns,
        member: &'a mut Member,
        pressure: f64,
        draws: &'a mut Draws,
    ) -> Self {
        let mut leads = member.linear_part(columns, LEAD);
        let share = |unit: &Unit| {
            let mut share = columns.zeros();
            unit.run(habitat.level, columns, LEAD, &mut share);
            add_scaled(habitat.level, &mut leads, &share, 1.0);
            share
        };
        let shares = member.units.iter().map(share).collect();
        let lapse = prior::lapse(member.carelessness);
        let offsets = habitat.offsets(member.order, &member.appeals);
        Self {
            habitat,
            columns,
            pressure,
            draws,
            member,
            lapse,
            fitness: habitat.log_likelihood(&leads, 1.0, &offsets, lapse),
            leads,
            shares,
            offsets,
            trial_leads: columns.zeros(),
            trial_share: columns.zeros(),
        }
    }

    /// Tries so many mutations. Returns the last member's log-likelihood.
    pub fn run(mut self, mutations: usize) -> f64 {
        for mutation in 0..mutations {
            if mutation % OFFSET_PERIOD == 0 {
                self.mutate_order();
                self.mutate_appeals();
            }
            if mutation % SHARP_PERIOD == 0 && self.habitat.has_sharp_units() {
                if self.draws.happens(0.5) {
                    self.add_sharp_unit()
                } else {
                    self.remove_sharp_unit()
                }
            }
            let step = self.habitat.step(self.draws);
            match self.draws.index(20) {
                0 => self.mutate_lapse(step),
                1 => self.rescale(step),
                2 => self.rescale_slopes(step),
                3..=5 => self.mutate_slopes(),
                6..=7 => self.add_unit(),
                _ if self.member.units.is_empty() => {}
                8..=9 => self.remove_unit(),
                10 => self.redraw_unit(),
                _ => self.mutate_unit(step),
            }
        }
        self.fitness
    }

    /// Whether a child of this fitness survives. `odds` is its log prior less its parent's.
    fn survives(&mut self, fitness: f64, odds: f32) -> bool {
        let survives = self.draws.accepts((self.pressure * (fitness - self.fitness)) as f32 + odds);
        if survives {
            self.fitness = fitness;
        }
        survives
    }

    fn fitness_at(&self, gain: f32, lapse: f32) -> f64 {
        self.habitat.log_likelihood(&self.leads, gain, &self.offsets, lapse)
    }

    fn trial_survives(&mut self, odds: f32) -> bool {
        let habitat = self.habitat;
        // Many choices fix each design's whole worth, so the network can then move only if the
        // appeals move against it.
        let survives = if !habitat.designs.is_empty() && self.draws.happens(COMPENSATED) {
            let [before, after] = [&self.leads, &self.trial_leads].map(|all| habitat.probes(all));
            let (appeals, change) = self.member.appeals.compensating(before, after);
            self.appeals_survive(appeals, true, odds + change)
        } else {
            let fitness = habitat.log_likelihood(&self.trial_leads, 1.0, &self.offsets, self.lapse);
            self.survives(fitness, odds)
        };
        if survives {
            swap(&mut self.leads, &mut self.trial_leads);
        }
        survives
    }

    fn appeals_survive(&mut self, appeals: Appeals, with_trial: bool, odds: f32) -> bool {
        let offsets = self.habitat.offsets(self.member.order, &appeals);
        let leads = if with_trial { &self.trial_leads } else { &self.leads };
        let fitness = self.habitat.log_likelihood(leads, 1.0, &offsets, self.lapse);
        let survives = self.survives(fitness, odds);
        if survives {
            (self.member.appeals, self.offsets) = (appeals, offsets);
        }
        survives
    }

    fn mutate_appeals(&mut self) {
        let Habitat { designs, level, .. } = self.habitat;
        if designs.is_empty() {
            return;
        }
        let mut totals = self.leads.clone();
        add_scaled(*level, &mut totals, &self.offsets, 1.0);
        let appeals = &mut self.member.appeals;
        appeals.mutate_each(designs, &mut totals, self.lapse, self.pressure, self.draws);
        appeals.mutate_deviation(self.draws);
        self.offsets = self.habitat.offsets(self.member.order, appeals);
        self.fitness = self.fitness_at(1.0, self.lapse);

        let stretched = self.member.appeals.stretched(self.habitat.step(self.draws), self.draws);
        self.appeals_survive(stretched, false, 0.0);
    }

    fn mutate_order(&mut self) {
        let Some(orders) = &self.habitat.orders else { return };
        let mut order = self.member.order;
        nudge(&mut order, sqrt(self.habitat.step(self.draws)), self.draws);
        let change = prior::order_effect(order) - prior::order_effect(self.member.order);
        let mut offsets = self.offsets.clone();
        add_scaled(self.habitat.level, &mut offsets, orders, change);
        if self.survives(self.habitat.log_likelihood(&self.leads, 1.0, &offsets, self.lapse), 0.0) {
            (self.member.order, self.offsets) = (order, offsets);
        }
    }

    fn mutate_lapse(&mut self, step: f32) {
        let mut carelessness = self.member.carelessness;
        nudge(&mut carelessness, sqrt(step), self.draws);
        let lapse = prior::lapse(carelessness);
        if self.survives(self.fitness_at(1.0, lapse), 0.0) {
            (self.member.carelessness, self.lapse) = (carelessness, lapse);
        }
    }

    /// Makes every preference sharper or vaguer.
    fn rescale(&mut self, step: f32) {
        let change = step * self.draws.normal();
        let (resize, steepen) = (change / prior::HEIGHT_SPREAD, change / prior::SLOPE_SPREAD);
        let sizes = self.member.units.iter().map(|unit| shift_odds(unit.size, resize));
        let odds = sizes.sum::<f32>() + shift_odds(self.member.steepness, steepen);
        let factor = exp(change);
        if self.survives(self.fitness_at(factor, self.lapse), odds) {
            self.member.steepness += steepen;
            self.member.slopes.iter_mut().for_each(|slope| *slope *= factor);
            self.member.units.iter_mut().for_each(|unit| unit.size += resize);
            for blocks in self.shares.iter_mut().chain([&mut self.leads]) {
                blocks.iter_mut().for_each(|block| block.0 = block.0.map(|lead| lead * factor));
            }
        }
    }

    /// Changes the slopes' prior deviation: first alone, then taking the slopes with it.
    fn rescale_slopes(&mut self, step: f32) {
        let Member { steepness, slopes, .. } = self.member;
        *steepness = mutated_spread(*steepness, prior::slope_deviation, slopes, self.draws);

        let mut steepness = self.member.steepness;
        nudge(&mut steepness, step, self.draws);
        let growth = exp(prior::SLOPE_SPREAD * (steepness - self.member.steepness)) - 1.0;
        self.trial_leads.copy_from_slice(&self.leads);
        add_scaled(self.habitat.level, &mut self.trial_leads, &self.leads, growth);
        for share in &self.shares {
            add_scaled(self.habitat.level, &mut self.trial_leads, share, -growth);
        }
        if self.trial_survives(0.0) {
            self.member.steepness = steepness;
            self.member.slopes.iter_mut().for_each(|slope| *slope += growth * *slope);
        }
    }

    fn mutate_slopes(&mut self) {
        let directions = &self.habitat.directions;
        let direction = &directions[self.draws.index(directions.len())];
        let length = self.draws.normal() * exp(3.0 * self.draws.unit() - 0.5);
        let deviation = prior::slope_deviation(self.member.steepness);
        let changes = self.member.slopes.iter().zip(&direction.slopes);
        let odds = changes.map(|(slope, by)| shift_odds(*slope, length * by)).sum::<f32>();
        self.trial_leads.copy_from_slice(&self.leads);
        add_scaled(self.habitat.level, &mut self.trial_leads, &direction.leads, length);
        if self.trial_survives(odds / (deviation * deviation)) {
            let changes = self.member.slopes.iter_mut().zip(&direction.slopes);
            changes.for_each(|(slope, by)| *slope += length * by);
        }
    }

    fn add_unit(&mut self) {
        let unit = Unit::random(self.columns, self.draws);
        if !self.habitat.is_sharp(&unit) {
            self.try_adding(unit, -prior::UNIT_PRICE);
        }
    }

    fn remove_unit(&mut self) {
        if let Some(at) = self.pick(false) {
            self.try_removing(at, prior::UNIT_PRICE);
        }
    }

    fn add_sharp_unit(&mut self) {
        let surprises = Surprises::new(self.columns, &self.leads);
        let unit = surprises.draw_unit(self.draws);
        let count = self.positions(true).count() + 1;
        self.try_adding(unit, ln(prior::SHARP_UNITS / count as f32) - surprises.bias(&unit));
    }

    fn remove_sharp_unit(&mut self) {
        let Some(at) = self.pick(true) else { return };
        self.trial_leads.copy_from_slice(&self.leads);
        add_scaled(self.habitat.level, &mut self.trial_leads, &self.shares[at], -1.0);
        let bias = Surprises::new(self.columns, &self.trial_leads).bias(&self.member.units[at]);
        let count = self.positions(true).count();
        self.try_removing(at, bias - ln(prior::SHARP_UNITS / count as f32));
    }

    fn redraw_unit(&mut self) {
        if let Some(at) = self.pick(false) {
            let unit = Unit::random(self.columns, self.draws);
            self.try_replacing(at, unit);
        }
    }

    fn mutate_unit(&mut self, step: f32) {
        let at = self.draws.index(self.shares.len());
        let mut unit = self.member.units[at];
        // A sharp unit needs finer steps, and its gene of narrowness is normal about another mean.
        let is_sharp = self.habitat.is_sharp(&unit);
        let (step, mean) =
            if is_sharp { (step * step, prior::SHARP_NARROWNESS) } else { (step, 0.0) };
        unit.narrowness -= mean;
        unit = unit.mutated(step, self.columns, self.draws);
        unit.narrowness += mean;
        self.try_replacing(at, unit);
    }

    /// Where the sharp units are among the units, or where the others are.
    fn positions(&self, is_sharp: bool) -> impl Iterator<Item = usize> {
        let units = &self.member.units;
        (0..units.len()).filter(move |&at| self.habitat.is_sharp(&units[at]) == is_sharp)
    }

    fn pick(&mut self, is_sharp: bool) -> Option<usize> {
        let count = Some(self.positions(is_sharp).count()).filter(|&count| count > 0)?;
        let nth = self.draws.index(count);
        self.positions(is_sharp).nth(nth)
    }

    fn try_adding(&mut self, unit: Unit, odds: f32) {
        if self.shares.len() < MAX_UNITS && self.swap_survives(None, Some(&unit), odds) {
            self.member.units.push(unit);
            self.shares.push(self.trial_share.clone());
        }
    }

    fn try_removing(&mut self, at: usize, odds: f32) {
        if self.swap_survives(Some(at), None, odds) {
            self.member.units.swap_remove(at);
            self.shares.swap_remove(at);
        }
    }

    /// Sharp units have a prior of their own, so no unit may become one or cease to be one.
    fn try_replacing(&mut self, at: usize, unit: Unit) {
        let is_alike =
            self.habitat.is_sharp(&unit) == self.habitat.is_sharp(&self.member.units[at]);
        if is_alike && self.swap_survives(Some(at), Some(&unit), 0.0) {
            self.member.units[at] = unit;
            swap(&mut self.shares[at], &mut self.trial_share);
        }
    }

    /// Tries the network without one unit and with another, whose share it leaves in `trial_share`.
    fn swap_survives(&mut self, without: Option<usize>, with: Option<&Unit>, odds: f32) -> bool {
        let (level, columns) = (self.habitat.level, self.columns);
        self.trial_leads.copy_from_slice(&self.leads);
        if let Some(at) = without {
            add_scaled(level, &mut self.trial_leads, &self.shares[at], -1.0);
        }
        if let Some(unit) = with {
            unit.run(level, columns, LEAD, &mut self.trial_share);
            add_scaled(level, &mut self.trial_leads, &self.trial_share, 1.0);
        }
        self.trial_survives(odds)
    }
}
