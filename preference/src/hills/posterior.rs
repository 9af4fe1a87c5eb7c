//! A study's sample of the posterior. It has personal tastes, and is updated after each answer.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use playfit_neuroevo::internal::Draws;

use super::data::Data;
use super::export::Exporter;
use super::member::Member;
use super::{MEMBERS, offsets, sampler};
use crate::columns::{Columns, Moments};
use crate::error::Error;
use crate::model::offsets::Offsets;
use crate::observer::Observer;
use crate::survey::Survey;
use crate::survey::designs::Designs;

/// The moves that each member proposes after an answer: the budget below over the number of pairs,
/// within this range. In a long study one answer changes little, and each move costs more.
const MOVES: RangeInclusive<usize> = 25..=150;
const MOVE_BUDGET: usize = 60_000;
/// Members start with no units. Before any answer, so many moves give them the prior's.
const FIRST_MOVES: usize = 400;
/// Utilities are standardised over so many fixed pairs of games from all over the ranges, so that
/// fun does not depend on where the study has looked. They fill three blocks.
const REFERENCE_PAIRS: usize = 24;

type Ranges = [RangeInclusive<f64>];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Posterior {
    pub(super) members: Vec<Member>,
}

impl Posterior {
    pub fn fit(
        survey: &Survey,
        ranges: &Ranges,
        seed: u64,
        observer: Observer<'_>,
    ) -> Result<Self, Error> {
        let (data, draws) = (&prepare(survey, ranges), &mut Draws::new(seed));
        let members = if survey.is_empty() {
            let bare = (0..MEMBERS).map(|_| Member::random(data, draws)).collect();
            sampler::advance(bare, [data; 2], FIRST_MOVES, draws)
        } else {
            sampler::sample_posterior(data, MEMBERS, draws, observer)?
        };
        Ok(Self { members })
    }

    /// Learns from the pairs of `survey` after the first `known`.
    pub fn learn(&mut self, survey: &Survey, known: usize, ranges: &Ranges, seed: u64) {
        let datasets = [&survey.picked(|at| at < known), survey].map(|it| prepare(it, ranges));
        let moves = (MOVE_BUDGET / survey.len()).clamp(*MOVES.start(), *MOVES.end());
        let (members, draws) = (core::mem::take(&mut self.members), &mut Draws::new(seed));
        self.members = sampler::advance(members, datasets.each_ref(), moves, draws);
    }

    pub fn offsets(&self, survey: &Survey, ranges: &Ranges) -> Offsets {
        offsets(&prepare(survey, ranges), &self.members)
    }

    pub fn exporter(&self, survey: &Survey, ranges: &Ranges) -> Exporter<'_> {
        let moments: Vec<_> = ranges.iter().map(Moments::even).collect();
        let mut games = Columns::scattered(ranges, survey.setting_names().len(), REFERENCE_PAIRS);
        games.standardise(&moments);
        let (_, share) = Designs::with_appeals(&survey.wins());
        Exporter::new(&self.members, &games, moments, share)
    }
}

/// Features are standardised by the declared ranges, so weights keep their meaning as pairs come.
fn prepare(survey: &Survey, ranges: &Ranges) -> Data {
    let columns = Columns::within(ranges.into(), survey.setting_names().len(), &survey.wins());
    Data::new(survey, columns, ranges.iter().map(Moments::even).collect()).with_testers(survey)
}
