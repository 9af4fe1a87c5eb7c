//! A study's testers, and surfaces that predict the choices of a group of them.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Study;
use crate::error::Error;
use crate::hills::Exporter;
use crate::summary::top;
use crate::surface::Surface;
use crate::surface::ensemble::Prediction;
use crate::tuner::Tuner;

/// A consensus holds each member with the tastes of at most so many testers. With the default
/// population that makes 576 members, which a surface can hold.
const TASTES_PER_MEMBER: usize = 6;
/// The search for a peak begins at the best of at most so many games that won, spread evenly over
/// the study. The cap keeps the search's time from growing with the pairs.
const WINNERS: usize = 48;

/// A study's testers, numbered in the order of their first answers.
pub(super) struct Roster<'a> {
    pub study: &'a Study,
    /// Each one's id and traits.
    pub testers: Vec<(u32, &'a [f64])>,
    pub exporter: Exporter<'a>,
    /// Starting points for the search, since random ones alone would miss a narrow peak.
    winners: Vec<&'a [f64]>,
}

/// Some of the testers, by their numbers in the roster.
pub(super) struct Group<'a> {
    pub roster: &'a Roster<'a>,
    pub testers: Vec<usize>,
    /// The mean of their traits.
    pub traits: Vec<f64>,
}

impl<'a> Roster<'a> {
    pub fn new(study: &'a Study) -> Self {
        let mut seen = BTreeSet::new();
        let firsts = study.survey.pairs().filter(|pair| seen.insert(pair.player()));
        let testers = firsts.map(|pair| (pair.player(), pair.traits())).collect();
        let spaced = study.survey.pairs().step_by(study.survey.len().div_ceil(WINNERS).max(1));
        let winners = spaced.map(|pair| pair.preferred()).collect();
        let exporter = study.posterior.exporter(&study.survey, &study.ranges);
        Self { study, testers, winners, exporter }
    }

    pub fn everyone(&self) -> Group<'_> {
        self.group((0..self.testers.len()).collect())
    }

    /// The tester alone or, for a newcomer, everyone, since a newcomer may be like any of them.
    pub fn group_of(&self, id: u32) -> Group<'_> {
        let known = self.testers.iter().position(|tester| tester.0 == id);
        known.map_or_else(|| self.everyone(), |tester| self.group(vec![tester]))
    }

    pub fn group(&self, testers: Vec<usize>) -> Group<'_> {
        let ranges = &self.study.ranges[self.study.setting_ranges().len()..];
        let mean = |(at, range): (usize, &core::ops::RangeInclusive<f64>)| {
            let sum: f64 = testers.iter().map(|&tester| self.testers[tester].1[at]).sum();
            (sum / testers.len().max(1) as f64).clamp(*range.start(), *range.end())
        };
        Group { roster: self, traits: ranges.iter().enumerate().map(mean).collect(), testers }
    }
}

impl Group<'_> {
    pub fn members(&self) -> usize {
        self.roster.exporter.len()
    }

    /// The numbers of a surface in which each member has the taste of one tester of the group.
    pub fn sample(&self) -> Vec<f64> {
        self.roster.exporter.surface(0..self.members(), &self.testers, 1)
    }

    /// The numbers of a surface that averages each of these members over the group's tastes.
    pub fn consensus(&self, members: Range<usize>) -> Vec<f64> {
        let copies = self.testers.len().clamp(1, TASTES_PER_MEMBER);
        self.roster.exporter.surface(members, &self.testers, copies)
    }

    /// The settings with the most fun on a surface.
    pub fn peak(&self, surface: &[f64]) -> Result<Vec<f64>, Error> {
        let (surface, Roster { study, winners, .. }) = (Surface::trusted(surface), self.roster);
        let funs = winners.iter().map(|game| surface.fun(game, &self.traits));
        let mut settings = match winners.get(top(funs.collect::<Result<Vec<f64>, _>>()?)) {
            Some(game) => game.to_vec(),
            None => study.game_at(&vec![0.5; study.setting_ranges().len()]),
        };
        Tuner::default().best(surface, &mut settings, &self.traits)?;
        Ok(settings)
    }

    pub fn predictions(&self, surface: &[f64], game: &[f64]) -> Result<Vec<Prediction>, Error> {
        Surface::trusted(surface).predictions(game, &self.traits)
    }

    pub fn chance(&self, surface: &[f64], a: &[f64], b: &[f64]) -> Result<f64, Error> {
        Ok(Surface::trusted(surface).chance(a, b, &self.traits)?.get())
    }
}
