//! The population of a study: it has personal tastes, and is kept from one answer to the next.

use alloc::vec::Vec;
use core::ops::{Range, RangeInclusive};

use playfit_neuroevo::internal::Draws;

use super::habitat::Habitat;
use super::member::{Member, Reading};
use super::{MEMBERS, header, offsets, population, reading};
use crate::columns::{Columns, Moments};
use crate::error::Error;
use crate::model::offsets::Offsets;
use crate::observer::Observer;
use crate::survey::Survey;
use crate::survey::designs::Designs;

/// The mutations that each member tries after an answer. In a long study one answer changes
/// little, so they fall to the least as the pairs grow.
const MUTATIONS: RangeInclusive<usize> = 25..=150;
const MUTATIONS_TIMES_PAIRS: usize = 60_000;
/// Enough to give members the prior's hidden units.
const FIRST_MUTATIONS: usize = 400;
/// Fun is measured against so many pairs of games from all over the ranges.
const YARDSTICK_PAIRS: usize = 24;

type Ranges = [RangeInclusive<f64>];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Panel {
    pub(super) members: Vec<Member>,
}

impl Panel {
    pub fn fit(
        survey: &Survey,
        ranges: &Ranges,
        seed: u64,
        observer: Observer<'_>,
    ) -> Result<Self, Error> {
        let (habitat, draws) = (&habitat(survey, ranges), &mut Draws::new(seed));
        let members = if survey.is_empty() {
            let bare = (0..MEMBERS).map(|_| Member::random(habitat, draws)).collect();
            population::advance(bare, [habitat; 2], FIRST_MUTATIONS, draws)
        } else {
            population::evolve(habitat, MEMBERS, draws, observer)?
        };
        Ok(Self { members })
    }

    /// Learns from the pairs of `survey` after the first `known`.
    pub fn learn(&mut self, survey: &Survey, known: usize, ranges: &Ranges, seed: u64) {
        let habitats = [&survey.picked(|at| at < known), survey].map(|it| habitat(it, ranges));
        let mutations =
            (MUTATIONS_TIMES_PAIRS / survey.len()).clamp(*MUTATIONS.start(), *MUTATIONS.end());
        let (members, draws) = (core::mem::take(&mut self.members), &mut Draws::new(seed));
        self.members = population::advance(members, habitats.each_ref(), mutations, draws);
    }

    pub fn offsets(&self, survey: &Survey, ranges: &Ranges) -> Offsets {
        offsets(&habitat(survey, ranges), &self.members)
    }

    pub fn readings(&self, survey: &Survey, ranges: &Ranges) -> Readings<'_> {
        let moments: Vec<_> = ranges.iter().map(Moments::even).collect();
        let mut games = Columns::scattered(ranges, survey.setting_names().len(), YARDSTICK_PAIRS);
        games.standardise(&moments);
        let (_, share) = Designs::with_appeals(&survey.wins());
        let readings = self.members.iter().map(|member| reading(member, &games, share)).collect();
        Readings { members: &self.members, readings, games, moments }
    }
}

/// The scale is that of the declared ranges, so that new pairs do not change what a gene means.
fn habitat(survey: &Survey, ranges: &Ranges) -> Habitat {
    let columns = Columns::within(ranges.into(), survey.setting_names().len(), &survey.wins());
    Habitat::new(survey, columns, ranges.iter().map(Moments::even).collect()).with_testers(survey)
}

/// A panel, ready to be written as surfaces.
pub(crate) struct Readings<'a> {
    members: &'a [Member],
    readings: Vec<Reading<'static>>,
    games: Columns,
    moments: Vec<Moments>,
}

impl Readings<'_> {
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// The members' mean chance that a tester names the worse game, however large the gap.
    pub fn lapse(&self) -> f64 {
        self.readings.iter().map(|reading| f64::from(reading.lapse)).sum::<f64>()
            / self.len() as f64
    }

    /// The numbers of a surface with `copies` of each of these members. The copies take the
    /// testers' tastes in turn.
    pub fn surface(&self, members: Range<usize>, testers: &[usize], copies: usize) -> Vec<f64> {
        let mut numbers = header(&self.games, members.len() * copies);
        let mut displacement = Vec::new();
        for turn in members.start * copies..members.end * copies {
            let (member, reading) = (&self.members[turn / copies], self.readings[turn / copies]);
            displacement.clear();
            if let (Some(tastes), false) = (&member.tastes, testers.is_empty()) {
                let tester = testers[(turn as u32 * STRIDE % testers.len() as u32) as usize];
                displacement.extend(tastes.displacement(tester));
            }
            let reading = Reading { displacement: &displacement, ..reading };
            member.write(reading, &self.moments, &mut numbers);
        }
        numbers
    }
}

/// A prime above any number of testers, so that a few turns sample early and late ones alike.
const STRIDE: u32 = 61_813;
