//! The answers that a study had before its settings were last declared.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::is_within;
use crate::error::Error;
use crate::limits::EARLIER_GAME_SLACK;
use crate::survey::Survey;
use crate::survey::names::Names;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct History {
    /// The answers to each earlier declaration, under its own settings, so that none is ever lost.
    pub surveys: Vec<Survey>,
    /// How many of those apply now. They are the first pairs of the study's survey.
    pub applied: usize,
}

impl History {
    /// How many pairs do not apply to the present settings.
    pub fn set_aside(&self) -> usize {
        self.surveys.iter().map(Survey::len).sum::<usize>() - self.applied
    }

    /// Returns the history with the new pairs of `present` added, and a survey of all its pairs
    /// that apply to these settings.
    pub fn carry(
        &self,
        present: &Survey,
        names: Names,
        ranges: &[RangeInclusive<f64>],
    ) -> Result<(Self, Survey), Error> {
        let mut surveys = self.surveys.clone();
        surveys.extend(Some(present.picked(|at| at >= self.applied)).filter(|new| !new.is_empty()));
        let mut carried = Survey::empty(names);
        for survey in &surveys {
            add_what_applies(survey, ranges, &mut carried)?;
        }
        Ok((Self { surveys, applied: carried.len() }, carried))
    }
}

/// A setting that `old` lacks is put at the middle of its range in both games. The effect of one
/// that only `old` has counts as noise, unless it was the sole difference between the games.
fn add_what_applies(
    old: &Survey,
    ranges: &[RangeInclusive<f64>],
    new: &mut Survey,
) -> Result<(), Error> {
    let position = |name| old.setting_names().iter().position(|known| known == name);
    let positions: Vec<Option<usize>> = new.setting_names().iter().map(position).collect();
    if positions.iter().all(Option::is_none) {
        return Ok(());
    }
    let restated = |game: &[f64]| -> Vec<f64> {
        let value = |(position, range): (&Option<usize>, &RangeInclusive<f64>)| {
            position.map_or(range.start().midpoint(*range.end()), |at| game[at])
        };
        positions.iter().zip(ranges).map(value).collect()
    };
    let is_near =
        |game: &[f64]| game.iter().zip(ranges).all(|(&x, it)| is_within(x, it, EARLIER_GAME_SLACK));
    for pair in old.pairs() {
        let [preferred, other] = [pair.preferred(), pair.other()].map(restated);
        let has_lost_its_point = preferred == other && pair.preferred() != pair.other();
        if is_near(&preferred) && is_near(&other) && !has_lost_its_point {
            new.add(&[pair.with_games(&preferred, &other)])?;
        }
    }
    Ok(())
}
