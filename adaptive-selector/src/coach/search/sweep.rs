//! Finding the cheapest items on a shelf, without looking at all of it.
//!
//! A sweep works out which difficulty should give the aim. It visits a few groups of each level,
//! beginning with the likeliest, and rules most of them out by their two ends. In the others it walks
//! outwards from that difficulty, and asks the model about the items that could beat the best so far.
//! So its time grows with the number of levels, and not with that of items, domains or sets of domains.

use playfit_bank::{Item, band_of};
use playfit_core::Points;
use playfit_core::internal::sample;
use playfit_core::rand_core::Rng;
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::{Outlook, Placement};
use playfit_policy::Policy;

use super::Search;
use crate::choice::aiming::Gauge;
use crate::index::{Entry, Group, Shelf, bucket_of, points};
use crate::tuning::*;

/// Which items a sweep is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sought {
    /// Those that would be near enough to end the search. Most turns need no more than this.
    Ideal,
    /// Any item, assuming that each is as familiar as the learner's latest ones were.
    Any,
    /// Those that the learner has not met. This sweep visits more groups.
    Unseen,
}

/// The state of one sweep.
struct Pass {
    sought: Sought,
    /// The gauge for the shelf's own domain. A group may have further domains, and gets its own when it
    /// is walked.
    gauge: Gauge,
    /// How much harder than its gauge says the ideal item is.
    shift: Points,
    /// The last guessing floor met, and the difficulty of the ideal item with it.
    floor: f64,
    ideal: Points,
}

const HARDER: usize = 0;
const EASIER: usize = 1;

impl<M, P, O, F, R> Search<'_, M, P, O, F, R>
where
    M: LearnerModel,
    P: Policy,
    O: Outlook<M::Item>,
    F: FnMut(&Item) -> bool,
    R: Rng + ?Sized,
{
    /// Improves the shortlist with the items of a shelf. A sweep for `Any` finds one if there is one.
    #[inline(never)]
    pub(super) fn sweep(&mut self, Shelf(levels): &Shelf, sought: Sought) {
        let (familiarity, wider) = match sought {
            Sought::Ideal | Sought::Any => (self.outlook.familiarity(), 1),
            Sought::Unseen => (Points(0.0), WIDER),
        };
        let is_hopeful = sought == Sought::Ideal;
        self.look_within(if is_hopeful { HOPED_FOR } else { Points(f64::INFINITY) });
        let shift = familiarity - self.lean;
        let pass = &mut Pass { sought, gauge: self.gauge, shift, floor: f64::NAN, ideal: shift };
        // A random group is visited first. Otherwise items that are far from their declared level would
        // never be found.
        let Some((_, groups)) = levels.get(sample::index(self.rng, levels.len())) else { return };
        let lucky = groups[self.any_of(groups.len())];
        self.visit(lucky, [TIE; 2], pass);

        let (ideal, width) = (band_of(pass.ideal.0), GROUPS_PER_SWEEP / levels.len() as u32);
        let width = wider * width.max(GROUPS_PER_LEVEL);
        let (lower, higher) = levels.split_at(levels.partition_point(|(level, _)| *level < ideal));
        for step in 0..lower.len().max(higher.len()) {
            let mut is_near = false;
            for (level, groups) in
                [higher.get(step), lower.iter().rev().nth(step)].into_iter().flatten()
            {
                if self.is_unbeatable() {
                    return;
                }
                is_near |= (level - ideal).abs() < NEAR_LEVELS;
                match groups[..] {
                    [only] => _ = self.visit(only, self.reach, pass),
                    _ => self.visit_some(groups, width, pass),
                }
            }
            if !is_near && (is_hopeful || self.shortlist.has_suitable()) {
                return;
            }
        }
    }

    /// Visits `width` groups from a random start. One with nothing that may be served does not count.
    #[inline(never)]
    fn visit_some(&mut self, groups: &[u32], mut width: u32, pass: &mut Pass) {
        let (before, after) = groups.split_at(self.any_of(groups.len()));
        for &group in after.iter().chain(before) {
            width -= u32::from(self.visit(group, self.reach, pass));
            if width == 0 || self.is_unbeatable() {
                return;
            }
        }
    }

    /// Walks a group if it comes within `reach` of the ideal. It returns false if the group turns out
    /// to have nothing that may be served.
    #[inline(always)]
    fn visit(&mut self, number: u32, reach: [Points; 2], pass: &mut Pass) -> bool {
        let coach = self.coach;
        let group = &coach.index.groups[number as usize];
        if pass.floor != group.guess_floor {
            pass.floor = group.guess_floor;
            pass.ideal = pass.gauge.ideal(self.wanted(pass.floor)) + pass.shift;
        }
        let (Some(easiest), Some(hardest)) = (group.entries.first(), group.entries.last()) else {
            return false;
        };
        let errors = group.errors.map(|id| coach.calibration.effect(id));
        let placement = self.outlook.placement(errors);
        let too_hard_by =
            |entry: &Entry| placement.offset + points(entry.bucket) * placement.factor - pass.ideal;
        let is_in_reach =
            too_hard_by(easiest) < reach[HARDER] && too_hard_by(hardest) * -1.0 < reach[EASIER];
        !is_in_reach || self.walk(group, placement, pass)
    }

    /// Goes outwards from the ideal, a bucket at a time, and says whether the group may have an item.
    #[inline(never)]
    fn walk(
        &mut self,
        group: &Group,
        Placement { offset, factor }: Placement,
        pass: &Pass,
    ) -> bool {
        self.focus_on(&self.coach.index.topics[group.topic as usize].keys);
        let ideal = self.gauge.ideal(self.wanted(group.guess_floor)) + pass.shift;
        let centre = bucket_of((ideal - offset) * (1.0 / factor));
        let entries = &group.entries[..];
        let (mut easier, mut harder) =
            entries.split_at(entries.partition_point(|entry| entry.bucket < centre));
        let (mut asked, mut has_any) = ([0; 2], false);
        loop {
            let below = easier.last().map_or(i32::MAX, |entry| centre - entry.bucket);
            let above = harder.first().map_or(i32::MAX, |entry| entry.bucket - centre);
            let (side, buckets) = if below < above { (EASIER, below) } else { (HARDER, above) };
            if buckets == i32::MAX {
                return has_any;
            }
            let distance = points(buckets) * factor;
            if distance >= self.reach[side] || asked[side] == ASKED_PER_SIDE {
                *(if side == EASIER { &mut easier } else { &mut harder }) = &[];
                has_any = true;
                continue;
            }
            let bucket;
            if side == EASIER {
                (easier, bucket) = easier.split_at(easier.len() - last_run(easier));
            } else {
                (bucket, harder) = harder.split_at(first_run(harder));
            }
            let found = match *bucket {
                [only] => self.look_at(only, group, pass.sought),
                _ => self.freshest(bucket, group, pass.sought),
            };
            let Some((item, penalty)) = found else { continue };
            has_any = true;
            if distance + penalty < self.reach[side] || distance < self.disproof {
                let offer = self.offer(item, group, penalty);
                self.add(offer);
                asked[side] += 1;
                if self.is_unbeatable() {
                    return true;
                }
            }
        }
    }

    /// The item and its penalty, if it is sought and may be served.
    #[inline(always)]
    fn look_at(&mut self, entry: Entry, group: &Group, sought: Sought) -> Option<(usize, Points)> {
        let item = entry.item as usize;
        let penalty = self.penalty(item, group)?;
        let is_sought = sought != Sought::Unseen || penalty == Points(0.0);
        (is_sought && self.passes_filter(item)).then_some((item, penalty))
    }

    /// Of a few items of one bucket that may be served, the one that was met longest ago, and its penalty.
    #[inline(always)]
    fn freshest(
        &mut self,
        bucket: &[Entry],
        group: &Group,
        sought: Sought,
    ) -> Option<(usize, Points)> {
        let (before, after) = bucket.split_at(self.any_of(bucket.len()));
        let (mut best, mut looks) = (None, 0);
        for &entry in after.iter().chain(before) {
            let Some((item, penalty)) = self.look_at(entry, group, sought) else { continue };
            best = best.filter(|&(_, least)| least <= penalty).or(Some((item, penalty)));
            looks += 1;
            if penalty <= self.usual_penalty || looks == self.looks_per_bucket {
                break;
            }
        }
        best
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
