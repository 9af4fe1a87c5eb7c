//! Finding the item nearest to an aim, without looking at the whole bank.
//!
//! The search works out which difficulty should give the aim. In each group it walks outwards from
//! there and asks the model about the items that it meets, until they are farther off than the best
//! so far. It starts near the likeliest level, so most others are ruled out by their two ends.

use playfit_core::Timestamp;
use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;

use super::aiming::{Gauge, wanted_log_odds};
use super::goal::Aim;
use super::group::{Entry, Group, bucket_of, points};
use super::index::Topic;
use crate::choice::{Policy, Request};
use crate::coach::Coach;
use crate::items::Item;
use crate::items::{Key, level_of};
use crate::learner::Learner;
use crate::model::LearnerModel;
use crate::model::interface::Placement;
use crate::model::tuning::*;
use crate::model::units::{LogOdds, Logits, Points};

#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub item: usize,
    pub log_odds: LogOdds,
}

pub(crate) struct Search<'a, M: LearnerModel, P, F, R: ?Sized> {
    pub coach: &'a Coach<M, P>,
    pub learner: &'a Learner<M>,
    /// The learner's, opened.
    pub skill: &'a M::Skill,
    pub request: &'a Request,
    pub now: Timestamp,
    /// Whether the items that the learner has used belong to a sitting that is over.
    pub is_new_sitting: bool,
    pub aim: Aim,
    /// How much easier than the aim the model would like the item to be.
    pub nudge: Points,
    /// An item used fewer than this many answers ago is not served.
    pub cooldown: u32,
    pub only_unseen: bool,
    pub filter: F,
    pub rng: &'a mut R,
    pub best: Option<Found>,
    /// How far that is from the aim; infinite while there is none.
    pub best_miss: Points,
}

/// One sweep over the groups of a topic.
struct Pass<'a, O> {
    outlook: &'a O,
    domains: &'a [Key],
    gauge: Gauge,
    /// The difficulty at which the log-odds would be zero, less the lean.
    even: Points,
    /// That of the group which is being walked.
    factor: f64,
    asked: u32,
    total_error: Points,
    /// The last guessing floor met, and the log-odds that give the aim above it.
    floor: f64,
    wanted: LogOdds,
}

impl<'a, M, P, F, R> Search<'a, M, P, F, R>
where
    M: LearnerModel,
    P: Policy,
    F: FnMut(&Item) -> bool,
    R: Rng + ?Sized,
{
    pub(super) fn is_satisfied(&self) -> bool {
        self.best_miss <= GOOD_ENOUGH
    }

    #[inline(always)]
    pub(super) fn may_serve(&mut self, item: usize, group: &Group) -> bool {
        let key = self.coach.calibration.items[item].key;
        self.request.allows_item(key)
            && (group.has_templates || self.is_due(key))
            && (self.filter)(&self.coach.bank.items()[item])
    }

    #[inline(always)]
    fn is_due(&self, item: Key) -> bool {
        let Learner { profile, open, .. } = self.learner;
        let has_rested = |since: Option<u32>| since.is_none_or(|others| others >= self.cooldown);
        (self.is_new_sitting || has_rested(profile.answers_since(item)))
            && has_rested(open.turns_since(item, self.now))
            && !(self.only_unseen && profile.usage.seen.get(item).is_some())
    }

    /// Improves on the best so far with the items of one topic, if they can.
    pub(super) fn search(&mut self, topic: &Topic) {
        let outlook = self.coach.outlook(self.skill, topic, self.now);
        let strength = self.coach.model.strength(self.skill, &outlook);
        let gauge = Gauge::new(strength, self.nudge, self.rng);
        let mut pass = Pass {
            outlook: &outlook,
            domains: &topic.keys,
            gauge,
            even: Logits(strength.mean).points() - gauge.lean,
            factor: 1.0,
            asked: 0,
            total_error: Points(0.0),
            floor: f64::NAN,
            wanted: Logits(0.0),
        };
        // The groups know nothing of one learner's history with an item. If the items asked about
        // were all much easier or harder than their places said, look again that much further on.
        for _ in 0..PASSES {
            self.sweep(&topic.groups, &mut pass);
            let error = pass.total_error * (1.0 / f64::from(pass.asked.max(1)));
            if self.is_satisfied() || error.abs() < TIE * 2.0 {
                return;
            }
            pass = Pass { even: pass.even + error, asked: 0, total_error: Points(0.0), ..pass };
        }
    }

    fn sweep(&mut self, groups: &[(i32, u32)], pass: &mut Pass<'_, M::Outlook>) {
        // One group at random comes first, or items that belie their level would never be served.
        let Some(&(_, lucky)) = groups.get(sample::index(self.rng, groups.len())) else { return };
        let visited = self.visit(lucky, TIE, pass).then_some(lucky);
        let level = level_of(self.ideal(lucky, pass).0.0);
        let (lower, higher) = groups.split_at(groups.partition_point(|group| group.0 < level));
        for step in 0..lower.len().max(higher.len()) {
            let mut near = false;
            for next in [higher.get(step), lower.iter().rev().nth(step)] {
                let Some(&(declared, number)) = next else { continue };
                near |= (declared - level).abs() <= NEAR_LEVELS;
                if Some(number) != visited {
                    self.visit(number, self.best_miss - TIE, pass);
                }
            }
            if self.best_miss <= if near { TIE } else { WORTH_GOING_FAR } {
                return;
            }
        }
    }

    /// The difficulty of a group's ideal item, and the group.
    #[inline(always)]
    fn ideal(&self, number: u32, pass: &mut Pass<'_, M::Outlook>) -> (Points, &'a Group) {
        let group = &self.coach.index.groups[number as usize];
        if pass.floor != group.guess_floor {
            pass.floor = group.guess_floor;
            pass.wanted = wanted_log_odds(self.aim, pass.floor);
        }
        (pass.even - (pass.wanted * pass.gauge.undamping).points(), group)
    }

    /// Walks a group if it comes within `reach` of the ideal, and says whether it did.
    #[inline(always)]
    fn visit(&mut self, number: u32, reach: Points, pass: &mut Pass<'_, M::Outlook>) -> bool {
        let (ideal, group) = self.ideal(number, pass);
        let (Some(first), Some(last)) = (group.entries.first(), group.entries.last()) else {
            return false;
        };
        let errors = group.errors.map(|id| self.coach.calibration.effect(id));
        let Placement { offset, factor } = self.coach.model.placement(pass.outlook, errors);
        let beyond_ideal = |entry: &Entry| offset + points(entry.bucket) * factor - ideal;
        let within_reach = beyond_ideal(first) < reach && beyond_ideal(last) * -1.0 < reach;
        if within_reach {
            pass.factor = factor;
            self.walk(group, bucket_of((ideal - offset) * (1.0 / factor)), pass);
        }
        within_reach
    }

    #[inline(never)]
    fn walk(&mut self, group: &Group, centre: i32, pass: &mut Pass<'_, M::Outlook>) {
        let entries = &group.entries[..];
        let (mut easier, mut harder) =
            entries.split_at(entries.partition_point(|entry| entry.bucket < centre));
        let allowance = pass.asked + ASKED_PER_GROUP;
        while pass.asked < allowance {
            let below = easier.last().map_or(i32::MAX, |entry| centre - entry.bucket);
            let above = harder.first().map_or(i32::MAX, |entry| entry.bucket - centre);
            let distance = below.min(above);
            if distance == i32::MAX || points(distance) * pass.factor + TIE >= self.best_miss {
                return;
            }
            let bucket;
            if below < above {
                (easier, bucket) = easier.split_at(easier.len() - last_run(easier));
            } else {
                (bucket, harder) = harder.split_at(first_run(harder));
            }
            self.ask(bucket, group, centre, pass);
        }
    }

    /// Asks the model about one item of a bucket, picked at random from those that may be served.
    fn ask(
        &mut self,
        bucket: &[Entry],
        group: &Group,
        centre: i32,
        pass: &mut Pass<'_, M::Outlook>,
    ) {
        let start = if bucket.len() > 1 { sample::index(self.rng, bucket.len()) } else { 0 };
        let mut at = start;
        while !self.may_serve(bucket[at].item as usize, group) {
            at = if at + 1 < bucket.len() { at + 1 } else { 0 };
            if at == start {
                return;
            }
        }

        let entry = bucket[at];
        let item = entry.item as usize;
        let view = self.coach.calibration.view_in(item, group, pass.domains);
        let log_odds = self.coach.model.log_odds(self.skill, pass.outlook, &view);
        let too_easy_by = pass.gauge.too_easy_by(log_odds, pass.wanted);
        let miss = too_easy_by.abs() + self.aim.handicap(group.guess_floor);
        if miss < self.best_miss {
            (self.best, self.best_miss) = (Some(Found { item, log_odds }), miss);
        }
        pass.asked += 1;
        pass.total_error =
            pass.total_error + too_easy_by - points(centre - entry.bucket) * pass.factor;
    }
}

/// How many entries share the first one's bucket. Most buckets of a small bank hold one item.
#[inline]
fn first_run(entries: &[Entry]) -> usize {
    match entries {
        [first, second, ..] if first.bucket == second.bucket => {
            entries.partition_point(|entry| entry.bucket == first.bucket)
        }
        _ => entries.len().min(1),
    }
}

/// How many entries share the last one's bucket.
#[inline]
fn last_run(entries: &[Entry]) -> usize {
    match entries {
        [.., before, last] if before.bucket == last.bucket => {
            entries.len() - entries.partition_point(|entry| entry.bucket < last.bucket)
        }
        _ => entries.len().min(1),
    }
}
