//! A Metropolis-Hastings chain on one member, whose target is `prior × likelihood ^ tempering`.
//!
//! A `log_ratio` is the logarithm of the acceptance ratio without its likelihood term: the ratio of
//! the priors, times that of the proposal densities if they differ.

use alloc::vec::Vec;
use core::mem::swap;

use playfit_core::internal::math::{exp, ln, sqrt};
use playfit_neuroevo::internal::Draws;

use super::appeal::Appeals;
use super::data::Data;
use super::member::{LEAD, Member};
use super::moves::{log_prior_change, pcn_step};
use super::prior;
use super::sharp::BirthProposal;
use super::unit::Unit;
use crate::columns::Columns;
use crate::lanes::{Block, add_scaled};
use crate::limits::MAX_UNITS;

/// The order effect and the appeals are updated once in so many moves, since the appeals take
/// several passes over the data.
const OFFSET_PERIOD: usize = 25;
/// In a study, a sharp unit's birth or death is proposed once in so many moves.
const SHARP_PERIOD: usize = 8;
/// The chance that a move of the network comes with the opposite move of the appeals. The plain
/// move is kept too, since it suits designs with few choices.
const COMPENSATION_CHANCE: f32 = 0.7;

pub(super) struct Chain<'a> {
    data: &'a Data,
    /// The rows, displaced by the tastes of the member's testers if it has any.
    columns: &'a Columns,
    /// The tempering exponent: the power to which the likelihood is raised.
    tempering: f64,
    draws: &'a mut Draws,
    member: &'a mut Member,
    lapse: f32,
    /// The log-likelihood of the member as it stands.
    log_lik: f64,
    /// For each row, the preferred game's utility less the other's; and each unit's share of that.
    leads: Vec<Block>,
    shares: Vec<Vec<Block>>,
    /// What the order of play and the designs' appeal add to each lead.
    offsets: Vec<Block>,
    /// The leads under the proposal that is being tried, and the share of any unit that it adds.
    trial_leads: Vec<Block>,
    trial_share: Vec<Block>,
}

impl<'a> Chain<'a> {
    pub fn new(
        data: &'a Data,
        columns: &'a Columns,
        member: &'a mut Member,
        tempering: f64,
        draws: &'a mut Draws,
    ) -> Self {
        let mut leads = member.linear_part(columns, LEAD);
        let share = |unit: &Unit| {
            let mut share = columns.zeros();
            unit.run(data.level, columns, LEAD, &mut share);
            add_scaled(data.level, &mut leads, &share, 1.0);
            share
        };
        let shares = member.units.iter().map(share).collect();
        let lapse = prior::lapse(member.lapse_z);
        let offsets = data.offsets(member.order_z, &member.appeals);
        Self {
            data,
            columns,
            tempering,
            draws,
            member,
            lapse,
            log_lik: data.log_likelihood(&leads, 1.0, &offsets, lapse),
            leads,
            shares,
            offsets,
            trial_leads: columns.zeros(),
            trial_share: columns.zeros(),
        }
    }

    /// Proposes so many moves, and returns the member's log-likelihood after them.
    pub fn run(mut self, moves: usize) -> f64 {
        for attempt in 0..moves {
            if attempt % OFFSET_PERIOD == 0 {
                self.update_order();
                self.update_appeals();
            }
            if attempt % SHARP_PERIOD == 0 && self.data.testers.is_some() {
                let is_birth = self.draws.happens(0.5);
                if is_birth { self.add_sharp_unit() } else { self.remove_sharp_unit() }
            }
            let step = self.data.step(self.draws);
            // Births and deaths are equally frequent, so their frequencies cancel in the ratio.
            match self.draws.index(20) {
                0 => self.update_lapse(step),
                1 => self.rescale(step),
                2 => self.rescale_slopes(step),
                3..=5 => self.update_slopes(),
                6..=7 => self.add_unit(),
                _ if self.member.units.is_empty() => {}
                8..=9 => self.remove_unit(),
                10 => self.redraw_unit(),
                _ => self.update_unit(step),
            }
        }
        self.log_lik
    }

    /// Decides on a proposal with this log-likelihood, and keeps that if it is accepted.
    fn accepts(&mut self, log_lik: f64, log_ratio: f32) -> bool {
        let accepted =
            self.draws.accepts((self.tempering * (log_lik - self.log_lik)) as f32 + log_ratio);
        if accepted {
            self.log_lik = log_lik;
        }
        accepted
    }

    /// Decides on the proposal whose leads are in `trial_leads`, and keeps those if it is accepted.
    fn accepts_trial(&mut self, log_ratio: f32) -> bool {
        let data = self.data;
        // Many choices pin down the sum of a design's utility and its appeal. The network can then
        // move only if the appeals move the other way.
        let accepted = if !data.designs.known.is_empty() && self.draws.happens(COMPENSATION_CHANCE)
        {
            // The probes follow the rows, and hold each design's utility.
            let [before, after] =
                [&self.leads, &self.trial_leads].map(|all| &all[data.columns.blocks()..]);
            let (appeals, change) = self.member.appeals.compensating(before, after);
            self.accepts_appeals(appeals, true, log_ratio + change)
        } else {
            let log_lik = data.log_likelihood(&self.trial_leads, 1.0, &self.offsets, self.lapse);
            self.accepts(log_lik, log_ratio)
        };
        if accepted {
            swap(&mut self.leads, &mut self.trial_leads);
        }
        accepted
    }

    /// Decides on other appeals, together with `trial_leads` if `with_trial` is set.
    fn accepts_appeals(&mut self, appeals: Appeals, with_trial: bool, log_ratio: f32) -> bool {
        let offsets = self.data.offsets(self.member.order_z, &appeals);
        let leads = if with_trial { &self.trial_leads } else { &self.leads };
        let log_lik = self.data.log_likelihood(leads, 1.0, &offsets, self.lapse);
        let accepted = self.accepts(log_lik, log_ratio);
        if accepted {
            (self.member.appeals, self.offsets) = (appeals, offsets);
        }
        accepted
    }

    fn update_appeals(&mut self) {
        let Data { designs, level, .. } = self.data;
        if designs.known.is_empty() {
            return;
        }
        let mut totals = self.leads.clone();
        add_scaled(*level, &mut totals, &self.offsets, 1.0);
        let appeals = &mut self.member.appeals;
        appeals.update(designs, &mut totals, self.lapse, self.tempering, self.draws);
        self.offsets = self.data.offsets(self.member.order_z, appeals);
        self.log_lik = self.data.log_likelihood(&self.leads, 1.0, &self.offsets, self.lapse);

        let stretched = self.member.appeals.stretched(self.data.step(self.draws), self.draws);
        self.accepts_appeals(stretched, false, 0.0);
    }

    fn update_order(&mut self) {
        let Some(orders) = &self.data.orders else { return };
        let order = pcn_step(self.member.order_z, sqrt(self.data.step(self.draws)), self.draws);
        let change = prior::order_effect(order) - prior::order_effect(self.member.order_z);
        let mut offsets = self.offsets.clone();
        add_scaled(self.data.level, &mut offsets, orders, change);
        if self.accepts(self.data.log_likelihood(&self.leads, 1.0, &offsets, self.lapse), 0.0) {
            (self.member.order_z, self.offsets) = (order, offsets);
        }
    }

    fn update_lapse(&mut self, step: f32) {
        let lapse_z = pcn_step(self.member.lapse_z, sqrt(step), self.draws);
        let lapse = prior::lapse(lapse_z);
        if self.accepts(self.data.log_likelihood(&self.leads, 1.0, &self.offsets, lapse), 0.0) {
            (self.member.lapse_z, self.lapse) = (lapse_z, lapse);
        }
    }

    /// Proposes to multiply every utility by one factor.
    fn rescale(&mut self, step: f32) {
        let change = step * self.draws.normal();
        let height_shift = change / prior::HEIGHT_SPREAD;
        let slope_shift = change / prior::SLOPES.spread;
        let heights =
            self.member.units.iter().map(|unit| log_prior_change(unit.height_z, height_shift));
        let log_ratio =
            heights.sum::<f32>() + log_prior_change(self.member.slope_scale_z, slope_shift);
        let factor = exp(change);
        let log_lik = self.data.log_likelihood(&self.leads, factor, &self.offsets, self.lapse);
        if self.accepts(log_lik, log_ratio) {
            self.member.slope_scale_z += slope_shift;
            self.member.slopes.iter_mut().for_each(|slope| *slope *= factor);
            self.member.units.iter_mut().for_each(|unit| unit.height_z += height_shift);
            for blocks in self.shares.iter_mut().chain([&mut self.leads]) {
                blocks.iter_mut().for_each(|block| block.0 = block.0.map(|lead| lead * factor));
            }
        }
    }

    /// Updates the slopes' prior scale: first with the slopes fixed, and then scaling them too.
    fn rescale_slopes(&mut self, step: f32) {
        let Member { slope_scale_z, slopes, .. } = self.member;
        *slope_scale_z = prior::SLOPES.updated(*slope_scale_z, slopes, self.draws);

        let (slope_scale_z, factor) = prior::SLOPES.stretched(*slope_scale_z, step, self.draws);
        // The slopes' part of a lead is what the units' shares leave of it.
        let growth = factor - 1.0;
        self.trial_leads.copy_from_slice(&self.leads);
        add_scaled(self.data.level, &mut self.trial_leads, &self.leads, growth);
        for share in &self.shares {
            add_scaled(self.data.level, &mut self.trial_leads, share, -growth);
        }
        if self.accepts_trial(0.0) {
            self.member.slope_scale_z = slope_scale_z;
            self.member.slopes.iter_mut().for_each(|slope| *slope += growth * *slope);
        }
    }

    fn update_slopes(&mut self) {
        let directions = &self.data.directions;
        let direction = &directions[self.draws.index(directions.len())];
        // The typical length is from 0.6 to 12 deviations of the linear fit, since the tempered
        // posterior is wider than that fit's.
        let length = self.draws.normal() * exp(3.0 * self.draws.unit() - 0.5);
        let deviation = prior::SLOPES.at(self.member.slope_scale_z);
        let changes = self.member.slopes.iter().zip(&direction.slopes);
        let log_ratio =
            changes.map(|(slope, by)| log_prior_change(*slope, length * by)).sum::<f32>();
        self.trial_leads.copy_from_slice(&self.leads);
        add_scaled(self.data.level, &mut self.trial_leads, &direction.leads, length);
        if self.accepts_trial(log_ratio / (deviation * deviation)) {
            let changes = self.member.slopes.iter_mut().zip(&direction.slopes);
            changes.for_each(|(slope, by)| *slope += length * by);
        }
    }

    fn add_unit(&mut self) {
        let unit = Unit::random(self.columns, self.draws);
        if !self.data.is_sharp(&unit) {
            self.try_adding(unit, -prior::UNIT_PRICE);
        }
    }

    fn remove_unit(&mut self) {
        if let Some(at) = self.pick(false) {
            self.try_removing(at, prior::UNIT_PRICE);
        }
    }

    /// The number of sharp units is Poisson, which gives the ratio its factor `mean / count`.
    fn add_sharp_unit(&mut self) {
        let births = BirthProposal::new(self.columns, &self.leads);
        let unit = births.draw_unit(self.draws);
        let count = self.positions(true).count() + 1;
        let log_prior_ratio = ln(prior::SHARP_UNITS / count as f32);
        self.try_adding(unit, log_prior_ratio - births.log_density_ratio(&unit));
    }

    /// The reverse of a birth, whose ratio is that of the birth from the network without the unit.
    fn remove_sharp_unit(&mut self) {
        let Some(at) = self.pick(true) else { return };
        self.trial_leads.copy_from_slice(&self.leads);
        add_scaled(self.data.level, &mut self.trial_leads, &self.shares[at], -1.0);
        let births = BirthProposal::new(self.columns, &self.trial_leads);
        let log_prior_ratio = ln(prior::SHARP_UNITS / self.positions(true).count() as f32);
        self.try_removing(at, births.log_density_ratio(&self.member.units[at]) - log_prior_ratio);
    }

    fn redraw_unit(&mut self) {
        if let Some(at) = self.pick(false) {
            let unit = Unit::random(self.columns, self.draws);
            self.try_replacing(at, unit);
        }
    }

    fn update_unit(&mut self, step: f32) {
        let at = self.draws.index(self.shares.len());
        let mut unit = self.member.units[at];
        // A sharp unit needs finer steps, and its narrowness is normal about another mean.
        let is_sharp = self.data.is_sharp(&unit);
        let (step, mean) =
            if is_sharp { (step * step, prior::SHARP_NARROWNESS) } else { (step, 0.0) };
        unit.narrowness -= mean;
        unit = unit.moved(step, self.columns, self.draws);
        unit.narrowness += mean;
        self.try_replacing(at, unit);
    }

    /// The positions of the member's sharp units, or of its other units.
    fn positions(&self, is_sharp: bool) -> impl Iterator<Item = usize> {
        let units = &self.member.units;
        (0..units.len()).filter(move |&at| self.data.is_sharp(&units[at]) == is_sharp)
    }

    /// One of those at random, if there is any.
    fn pick(&mut self, is_sharp: bool) -> Option<usize> {
        let count = self.positions(is_sharp).count();
        let nth = (count > 0).then(|| self.draws.index(count))?;
        self.positions(is_sharp).nth(nth)
    }

    fn try_adding(&mut self, unit: Unit, log_ratio: f32) {
        if self.shares.len() < MAX_UNITS && self.accepts_swap(None, Some(&unit), log_ratio) {
            self.member.units.push(unit);
            self.shares.push(self.trial_share.clone());
        }
    }

    fn try_removing(&mut self, at: usize, log_ratio: f32) {
        if self.accepts_swap(Some(at), None, log_ratio) {
            self.member.units.swap_remove(at);
            self.shares.swap_remove(at);
        }
    }

    /// Sharp units have a prior of their own, so no unit may become one or cease to be one.
    fn try_replacing(&mut self, at: usize, unit: Unit) {
        let is_alike = self.data.is_sharp(&unit) == self.data.is_sharp(&self.member.units[at]);
        if is_alike && self.accepts_swap(Some(at), Some(&unit), 0.0) {
            self.member.units[at] = unit;
            swap(&mut self.shares[at], &mut self.trial_share);
        }
    }

    /// Proposes to drop a unit, add one, or both. The new unit's share is left in `trial_share`.
    fn accepts_swap(&mut self, old: Option<usize>, new: Option<&Unit>, log_ratio: f32) -> bool {
        let (level, columns) = (self.data.level, self.columns);
        self.trial_leads.copy_from_slice(&self.leads);
        if let Some(at) = old {
            add_scaled(level, &mut self.trial_leads, &self.shares[at], -1.0);
        }
        if let Some(unit) = new {
            unit.run(level, columns, LEAD, &mut self.trial_share);
            add_scaled(level, &mut self.trial_leads, &self.trial_share, 1.0);
        }
        self.accepts_trial(log_ratio)
    }
}
