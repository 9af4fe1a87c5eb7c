//! Some of a study's testers, and the surfaces that speak for them.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Study;
use crate::error::Error;
use crate::hills::Readings;
use crate::summary::top;
use crate::surface::Surface;
use crate::surface::ensemble::Opinion;
use crate::tuner::Tuner;

/// Each member speaks for a group through at most so many of its testers.
const VOICES: usize = 6;
/// The search for a peak begins at the best of at most so many games that won.
const WINNERS: usize = 48;

/// A study's testers, numbered in the order of their first answers.
pub(super) struct Roll<'a> {
    pub study: &'a Study,
    /// Each one's id and traits.
    pub testers: Vec<(u32, &'a [f64])>,
    pub readings: Readings<'a>,
    /// A search from random places alone would miss a narrow peak.
    winners: Vec<&'a [f64]>,
}

pub(super) struct Group<'a> {
    pub roll: &'a Roll<'a>,
    pub testers: Vec<usize>,
    /// Their mean.
    pub traits: Vec<f64>,
}

impl<'a> Roll<'a> {
    pub fn new(study: &'a Study) -> Self {
        let mut seen = BTreeSet::new();
        let firsts = study.survey.pairs().filter(|pair| seen.insert(pair.player()));
        let testers = firsts.map(|pair| (pair.player(), pair.traits())).collect();
        let spaced = study.survey.pairs().step_by(study.survey.len().div_ceil(WINNERS).max(1));
        let winners = spaced.map(|pair| pair.preferred()).collect();
        Self {
            study,
            testers,
            winners,
            readings: study.panel.readings(&study.survey, &study.ranges),
        }
    }

    pub fn everyone(&self) -> Group<'_> {
        self.group((0..self.testers.len()).collect())
    }

    /// A newcomer may turn out like any of the others.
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
        Group { roll: self, traits: ranges.iter().enumerate().map(mean).collect(), testers }
    }
}

impl Group<'_> {
    pub fn members(&self) -> usize {
        self.roll.readings.len()
    }

    /// A surface in which each member has the taste of one of the group.
    pub fn sample(&self) -> Vec<f64> {
        self.roll.readings.surface(0..self.members(), &self.testers, 1)
    }

    /// A surface in which each of these members speaks for the whole group.
    pub fn consensus(&self, members: Range<usize>) -> Vec<f64> {
        self.roll.readings.surface(members, &self.testers, self.testers.len().clamp(1, VOICES))
    }

    pub fn peak(&self, surface: &[f64]) -> Result<Vec<f64>, Error> {
        let (surface, Roll { study, winners, .. }) = (Surface::trusted(surface), self.roll);
        let funs = winners.iter().map(|game| surface.fun(game, &self.traits));
        let mut settings = match winners.get(top(funs.collect::<Result<Vec<f64>, _>>()?)) {
            Some(game) => game.to_vec(),
            None => study.game_at(&vec![0.5; study.setting_ranges().len()]),
        };
        Tuner::default().best(surface, &mut settings, &self.traits)?;
        Ok(settings)
    }

    pub fn opinions(&self, surface: &[f64], game: &[f64]) -> Result<Vec<Opinion>, Error> {
        Surface::trusted(surface).opinions(game, &self.traits)
    }

    pub fn chance(&self, surface: &[f64], a: &[f64], b: &[f64]) -> Result<f64, Error> {
        Ok(Surface::trusted(surface).chance(a, b, &self.traits)?.get())
    }
}
