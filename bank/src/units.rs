//! Noticing difficulties that were declared in the wrong unit.

use core::ops::RangeInclusive;

use playfit_core::InvalidValue;
use playfit_core::internal::check;

use crate::{Item, LevelRange};

/// If a whole bank's ratings are within this many points of zero, they are logits, shares or marks
/// out of a hundred. As points, they would hardly tell the items apart.
const SMALL_BANK_RATING: f64 = 100.0;
/// The same for items that join a bank, which may well get a few very easy ones.
const SMALL_ADDED_RATING: f64 = 20.0;
/// A bank is judged as a whole while it has at most this many items before an addition.
const YOUNG_BANK: usize = 64;
/// Levels that begin and end in these ranges are almost surely ratings.
const LOWEST_RATINGS: RangeInclusive<i32> = 100..=5000;
const HIGHEST_RATINGS: RangeInclusive<i32> = 600..=5000;

/// Accepts a bank's ratings if they are in points. Its items from `first` on have just been added, and
/// `new_ratings` are those that it has not accepted before.
pub(crate) fn check_ratings(
    items: &[Item],
    first: usize,
    new_ratings: &[f64],
) -> Result<(), InvalidValue> {
    if first <= YOUNG_BANK && !new_ratings.is_empty() {
        check_size(items.iter().filter_map(Item::rating), SMALL_BANK_RATING)?;
    }
    check_size(new_ratings.iter().copied(), SMALL_ADDED_RATING)
}

/// Refuses ratings of which nine in ten are nearer to zero than `small`, unless those are all one
/// whole number.
fn check_size(ratings: impl Iterator<Item = f64> + Clone, small: f64) -> Result<(), InvalidValue> {
    let small_ones = ratings.clone().filter(|rating| rating.abs() < small);
    let Some(example) = small_ones.clone().next() else { return Ok(()) };
    let differ = small_ones.clone().any(|rating| rating != f64::from(example as i32));
    let is_other_unit = differ && 10 * small_ones.count() >= 9 * ratings.count();
    let allowed = "in rating points, and these ratings are all near zero: convert logits as \
                   1500 + 173.7 x logit, or give whole numbers in a rough order as levels";
    check::that("an item's rating", example, !is_other_unit, allowed).map(drop)
}

/// Accepts the range of a bank's first levels, unless they look like ratings. Spreading those over
/// the scale would multiply their differences.
pub(crate) fn check_levels(LevelRange { lowest, highest }: LevelRange) -> Result<(), InvalidValue> {
    let are_ratings = LOWEST_RATINGS.contains(&lowest) && HIGHEST_RATINGS.contains(&highest);
    let allowed = "a place in a rough order, and these levels look like ratings: \
                   give them as ratings, or number the levels from 1";
    check::that("the lowest level", f64::from(lowest), !are_ratings, allowed).map(drop)
}
