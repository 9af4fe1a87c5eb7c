//! Some of a study's testers, and the surfaces that speak for them.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::Study;
use crate::preference::hills::Readings;
use crate::surface::ensemble::Opinion;
use crate::{Error, Surface, Tuner};

/// Each member speaks for a group through at most so many of its testers.
const VOICES: usize = 6;

/// A study's testers, numbered in the order of their first answers.
pub(super) struct Roll<'a> {
    pub study: &'a Study,
    /// Each one's id and traits.
    pub testers: Vec<(u32, &'a [f64])>,
    pub readings: Readings<'a>,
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
        Self { study, testers, readings: study.panel.readings(&study.survey, &study.ranges) }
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
        let ranges = self.roll.study.setting_ranges().iter();
        let mut settings: Vec<f64> = ranges.map(|it| it.start().midpoint(*it.end())).collect();
        Tuner::default().best(Surface::trusted(surface), &mut settings, &self.traits)?;
        Ok(settings)
    }

    pub fn opinions(&self, surface: &[f64], game: &[f64]) -> Result<Vec<Opinion>, Error> {
        Surface::trusted(surface).opinions(game, &self.traits)
    }

    pub fn chance(&self, surface: &[f64], a: &[f64], b: &[f64]) -> Result<f64, Error> {
        Ok(Surface::trusted(surface).chance(a, b, &self.traits)?.get())
    }
}
