//! What declared levels stand for, and where a bank's middle is. One mistyped number moves neither.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use playfit_core::internal::check::{MAX_RATING, clamped};
use playfit_core::internal::math::sqrt;

const MIDDLE: f64 = 1500.0;
/// Levels are spread over at most the width of the thesis's bank, and at most this far apart.
const WIDEST_SPAN: f64 = 2800.0;
const WIDEST_STEP: f64 = 250.0;
const POINTS_PER_BAND: f64 = 100.0;
/// At most one item in this many, at either end, can be an outlier.
const ITEMS_PER_OUTLIER: usize = 20;
/// No smaller gap makes an outlier: in declared levels, and in hundreds of rating points.
const LEAST_LEVEL_GAP: i64 = 8;
const LEAST_RATING_GAP: i64 = 28;

/// The band of a rating. Ratings that round to the same hundred are in one band, and a coach treats
/// each band as a level, whether the items were declared with levels or with ratings.
#[inline]
pub fn band_of(rating: f64) -> i32 {
    ((rating + MAX_RATING) / POINTS_PER_BAND + 0.5) as i32
}

/// The rating in the middle of a [band](band_of).
#[inline]
pub fn rating_of_band(band: i32) -> f64 {
    f64::from(band) * POINTS_PER_BAND - MAX_RATING
}

/// The lowest and the highest of these values, each with its number of items, leaving out any few items
/// that lie further from the rest than the rest are wide. The values are in rising order.
fn usual_range(counts: &[(i32, usize)], least_gap: i64) -> Option<(i32, i32)> {
    let items: usize = counts.iter().map(|&(_, count)| count).sum();
    let spare = if items < 4 { 0 } else { (items / ITEMS_PER_OUTLIER).max(1) };
    let beyond_spare = |passed: &mut usize, count: usize| {
        *passed += count;
        *passed > spare
    };
    let (mut below, mut above) = (0, 0);
    let mut low = counts.iter().position(|&(_, count)| beyond_spare(&mut below, count))?;
    let mut high = counts.iter().rposition(|&(_, count)| beyond_spare(&mut above, count))?;
    let value = |at: usize| i64::from(counts[at].0);
    loop {
        let reach = (value(high) - value(low)).max(least_gap);
        if low > 0 && value(low) - value(low - 1) <= reach {
            low -= 1;
        } else if high + 1 < counts.len() && value(high + 1) - value(high) <= reach {
            high += 1;
        } else {
            return Some((counts[low].0, counts[high].0));
        }
    }
}

/// The lowest and the highest level, which fix the rating that each level stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelRange {
    pub(crate) lowest: i32,
    pub(crate) highest: i32,
}

impl LevelRange {
    /// The range between two levels, which may be given in either order.
    pub fn between(one: i32, other: i32) -> Self {
        Self { lowest: one.min(other), highest: one.max(other) }
    }

    /// The range of these levels, and those that are too far out to be part of it, in rising order.
    pub(crate) fn of(levels: impl Iterator<Item = i32>) -> Option<(Self, Vec<i32>)> {
        let mut counts: BTreeMap<i32, usize> = BTreeMap::new();
        levels.for_each(|level| *counts.entry(level).or_default() += 1);
        let counts: Vec<(i32, usize)> = counts.into_iter().collect();
        let (lowest, highest) = usual_range(&counts, LEAST_LEVEL_GAP)?;
        let levels = counts.iter().map(|&(level, _)| level);
        let outliers = levels.filter(|level| !(lowest..=highest).contains(level)).collect();
        Some((Self { lowest, highest }, outliers))
    }

    /// The rating that a level stands for.
    pub fn rating(self, level: i32) -> f64 {
        let (lowest, highest) = (f64::from(self.lowest), f64::from(self.highest));
        let step = (WIDEST_SPAN / (highest - lowest)).min(WIDEST_STEP);
        let rating = MIDDLE + step * (f64::from(level) - 0.5 * (lowest + highest));
        clamped(rating, -MAX_RATING, MAX_RATING)
    }

    /// Whether this range is a guide to what the level stands for.
    pub(crate) fn reaches(self, level: i32) -> bool {
        (self.rating(level) - MIDDLE).abs() <= WIDEST_SPAN
    }
}

/// The declared ratings of a bank.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    /// The count, sum and sum of squares of the ratings in each band.
    moments: BTreeMap<i32, [f64; 3]>,
    /// Their mean and standard deviation, without outliers.
    pub middle: f64,
    pub spread: f64,
}

impl Default for Census {
    fn default() -> Self {
        Self { moments: BTreeMap::new(), middle: MIDDLE, spread: 0.0 }
    }
}

impl Census {
    pub fn add(&mut self, ratings: impl Iterator<Item = f64>) {
        for rating in ratings {
            let [count, sum, squares] = self.moments.entry(band_of(rating)).or_default();
            (*count, *sum, *squares) = (*count + 1.0, *sum + rating, *squares + rating * rating);
        }
        let counts: Vec<_> = self.moments.iter().map(|(&at, it)| (at, it[0] as usize)).collect();
        let Some((lowest, highest)) = usual_range(&counts, LEAST_RATING_GAP) else { return };
        let usual = self.moments.range(lowest..=highest);
        let [count, sum, squares] =
            [0, 1, 2].map(|at| usual.clone().map(|(_, moments)| moments[at]).sum::<f64>());
        self.middle = clamped(sum / count, -MAX_RATING, MAX_RATING);
        self.spread = sqrt((squares / count - self.middle * self.middle).max(0.0));
    }
}
