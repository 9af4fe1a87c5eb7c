//! A design is one exact list of settings: a puzzle, a level, a build.

use alloc::vec::Vec;

use super::{Pair, Survey};
use crate::summary::{order, sort};

/// A design is frequent once it is in this many choices. Fewer measure its appeal no better than to
/// about 0.7 in log-odds, which is more than a typical appeal.
const FREQUENT_SHOWINGS: f32 = 8.0;
/// Each appeal costs time in every fit, so only so many designs get one. A save must hold them.
const MOST_WITH_APPEALS: usize = 512;
const _: () = assert!(MOST_WITH_APPEALS <= crate::limits::MAX_DESIGNS);

/// Distinct designs, sorted so that they can be searched.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Designs(pub Vec<Vec<f64>>);

impl Designs {
    pub fn all(pairs: &[Pair<'_>]) -> Self {
        Self(tally(pairs).iter().map(|design| design.0.into()).collect())
    }

    /// At most so many of the designs that were shown often, and their share of all showings.
    fn frequent(wins: &[Pair<'_>], most: usize) -> (Self, f32) {
        let mut shown = tally(wins);
        let total = |shown: &[(&[f64], f32)]| shown.iter().map(|design| design.1).sum::<f32>();
        let all = total(&shown);
        shown.retain(|design| design.1 >= FREQUENT_SHOWINGS);
        shown.sort_by(|a, b| order(&b.1, &a.1));
        shown.truncate(most);
        sort(&mut shown);
        let share = total(&shown) / all.max(1.0);
        (Self(shown.iter().map(|design| design.0.into()).collect()), share)
    }

    /// The designs that get an appeal of their own, and their share of all showings.
    pub fn with_appeals(wins: &[Pair<'_>]) -> (Self, f32) {
        Self::frequent(wins, MOST_WITH_APPEALS)
    }

    /// Whether most choices are about designs that come up again and again.
    pub fn are_few(survey: &Survey) -> bool {
        Self::frequent(&survey.wins(), usize::MAX).1 > 0.5
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn position(&self, design: &[f64]) -> Option<usize> {
        self.0.binary_search_by(|known| order(known.as_slice(), design)).ok()
    }

    /// The positions of the preferred design and the other. An unknown one is one past the last.
    pub fn of_pair(&self, pair: &Pair<'_>) -> [usize; 2] {
        [pair.preferred, pair.other].map(|game| self.position(game).unwrap_or(self.len()))
    }
}

/// Each design, in order, with the weight of its choices.
fn tally<'a>(wins: &[Pair<'a>]) -> Vec<(&'a [f64], f32)> {
    let games = |pair: &Pair<'a>| [pair.preferred, pair.other].map(|game| (game, pair.weight()));
    let mut showings: Vec<_> = wins.iter().flat_map(games).collect();
    sort(&mut showings);
    let designs = showings.chunk_by(|a, b| a.0 == b.0);
    designs.map(|same| (same[0].0, same.iter().map(|showing| showing.1).sum())).collect()
}
