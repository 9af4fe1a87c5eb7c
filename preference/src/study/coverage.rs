//! How much of its ranges a study has searched.
//!
//! The ranges are cut into a grid. A cell is ruled out only by a game in it that failed to win,
//! since a winner may be better than the model thinks by any amount.

use alloc::vec;
use alloc::vec::Vec;

use playfit_neuroevo::internal::Draws;

use super::group::Roster;
use super::{Study, is_within};
use crate::limits::ROUNDING_SLACK;
use crate::scaling::{scaled, width};
use crate::summary::{sort, top};

/// The grid is the finest with at most so many cells, and so many along one setting. Each cell
/// costs a pair, so this keeps a study to about 150 pairs.
const MOST_CELLS: usize = 128;
const MOST_STEPS: usize = 16;
/// A scout lies up to this share of a cell from the cell's centre, so that no game comes up twice.
const JITTER: f64 = 0.15;
/// Once the grid is covered, a scout is the one of so many random places that is furthest from any
/// loser. A few tries favour the gaps without always choosing the corners.
const PLACES_TRIED: usize = 4;
/// If two neighbouring values of a setting were each played so often, the game must round that
/// setting, since proposals seldom repeat a value.
const REPEATS_OF_A_LEVEL: usize = 5;
/// Above this lapse rate, about one in eight, one loss is too often luck, and a cell needs two.
const HIGH_LAPSE_RATE: f64 = 0.12;
/// The resolution is the 95th percentile over so many random places, which leaves 20 above it.
const PROBES: usize = 400;
const UNRESOLVED: f64 = 0.05;

pub(super) struct Coverage {
    /// The games that failed to win.
    losers: Vec<Vec<f64>>,
    /// For each setting, the centres of the grid's cells.
    centres: Vec<Vec<f64>>,
    /// The cells with too few losers, numbered in mixed radix with a digit for each setting.
    open: Vec<usize>,
}

impl Coverage {
    pub fn new(roster: &Roster<'_>) -> Self {
        let study = roster.study;
        let settings = study.setting_ranges().len();
        let fits =
            |steps: &usize| steps.checked_pow(settings as u32).is_some_and(|it| it <= MOST_CELLS);
        let steps = (1..=MOST_STEPS).rev().find(fits).unwrap_or(1);
        let centres: Vec<_> = (0..settings).map(|at| centres(study, at, steps)).collect();

        let losers = study.survey.wins().into_iter().map(|pair| study.place_of(pair.other()));
        let losers: Vec<_> = losers.collect();
        let mut losses = vec![0_usize; centres.iter().map(Vec::len).product()];
        // A game from before the ranges were narrowed may lie in no cell.
        let is_inside =
            |place: &&Vec<f64>| place.iter().all(|&x| is_within(x, &(0.0..=1.0), ROUNDING_SLACK));
        for place in losers.iter().filter(is_inside) {
            let digit = |cell, (centres, x): (&Vec<f64>, &f64)| {
                cell * centres.len() + top(centres.iter().map(|centre| -(centre - x).abs()))
            };
            losses[centres.iter().zip(place).rev().fold(0, digit)] += 1;
        }
        let needed = if roster.exporter.lapse() > HIGH_LAPSE_RATE { 2 } else { 1 };
        let open = (0..losses.len()).filter(|&cell| losses[cell] < needed).collect();
        Self { losers, centres, open }
    }

    pub fn is_complete(&self) -> bool {
        self.open.is_empty()
    }

    /// From one to `most` places that are not ruled out, in random order and different cells.
    pub fn scouts(&self, most: usize, draws: &mut Draws) -> Vec<Vec<f64>> {
        if self.is_complete() {
            return (0..most).map(|_| self.lonely_place(draws)).collect();
        }
        let mut cells = self.open.clone();
        draws.shuffle(&mut cells);
        cells.into_iter().take(most).map(|cell| self.place_in(cell, draws)).collect()
    }

    fn lonely_place(&self, draws: &mut Draws) -> Vec<f64> {
        let mut places: Vec<_> = (0..PLACES_TRIED).map(|_| self.anywhere(draws)).collect();
        places.swap_remove(top(places.iter().map(|place| self.gap_at(place))))
    }

    fn place_in(&self, mut cell: usize, draws: &mut Draws) -> Vec<f64> {
        let along = |centres: &Vec<f64>| {
            let centre = centres[cell % centres.len()];
            cell /= centres.len();
            centre + JITTER * f64::from(2.0 * draws.unit() - 1.0) / centres.len() as f64
        };
        self.centres.iter().map(along).collect()
    }

    /// The side of the smallest cube that holds a loser, wherever it is centred, at 95% of places.
    pub fn resolution(&self) -> f64 {
        let draws = &mut Draws::new(0);
        let mut gaps: Vec<f64> = (0..PROBES).map(|_| self.gap_at(&self.anywhere(draws))).collect();
        sort(&mut gaps);
        (2.0 * gaps[((1.0 - UNRESOLVED) * PROBES as f64) as usize]).min(1.0)
    }

    fn anywhere(&self, draws: &mut Draws) -> Vec<f64> {
        // A setting that never varied in a survey has only the one place.
        let share = |centres: &Vec<f64>| if centres == &[0.0] { 0.0 } else { draws.unit().into() };
        self.centres.iter().map(share).collect()
    }

    /// The distance to the nearest loser.
    fn gap_at(&self, place: &[f64]) -> f64 {
        self.losers.iter().map(|loser| distance(loser, place)).fold(1.0, f64::min)
    }
}

/// The Chebyshev distance: the greatest difference in any one setting.
pub(super) fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

/// The centres of a setting's cells. Where the game rounds the setting, a cell between two of its levels
/// could never be ruled out, so the centre moves to the nearer level.
fn centres(study: &Study, setting: usize, steps: usize) -> Vec<f64> {
    let range = &study.ranges[setting];
    if width(range).is_none() {
        return vec![0.0];
    }
    let played = study.survey.pairs().skip(study.history.applied);
    let mut values: Vec<f64> =
        played.flat_map(|pair| pair.feature(setting)).map(|value| scaled(value, range)).collect();
    sort(&mut values);
    let runs: Vec<&[f64]> = values.chunk_by(|a, b| a == b).collect();
    let level_near = |centre: f64| {
        let next = runs.partition_point(|run| run[0] < centre).min(runs.len().checked_sub(1)?);
        let &[below, above] = runs[next.saturating_sub(1)..].first_chunk()?;
        let [low, high] = [below[0], above[0]];
        let nearer = if centre - low < high - centre { low } else { high };
        let are_levels = below.len().min(above.len()) >= REPEATS_OF_A_LEVEL;
        (are_levels && (centre - nearer).abs() < high - low).then_some(nearer)
    };
    let centres = (0..steps).map(|step| (step as f64 + 0.5) / steps as f64);
    let mut centres: Vec<f64> =
        centres.map(|centre| level_near(centre).unwrap_or(centre)).collect();
    sort(&mut centres);
    centres.dedup();
    centres
}
