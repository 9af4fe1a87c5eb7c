//! Range checks whose errors name the value. NaN fails every one.

use crate::invalid_value::Allowed;
use crate::{Estimate, InvalidValue, Real, Timestamp};

/// Ratings lie within this distance of zero.
pub const MAX_RATING: f64 = 100_000.0;
/// The smallest deviation, whose square still has a finite reciprocal in `f32`.
pub const MIN_DEVIATION: f64 = 0.001;
/// The largest deviation.
pub const MAX_DEVIATION: f64 = 10_000.0;
/// The lowest and the highest success rate that can be held. No item gives certain success or failure.
pub const TARGETS: (f64, f64) = (0.01, 0.99);
/// When a list is too long, at most this many of its excess items are counted for the error.
pub const MOST_COUNTED: usize = saturating_usize(1_000_000);

/// Converts a limit or a saved index to `usize`. Where `usize` has 16 bits, a larger number becomes
/// `usize::MAX`, so a limit admits every length and an index stays out of range.
#[inline]
pub const fn saturating_usize(number: u32) -> usize {
    if number as u64 > usize::MAX as u64 { usize::MAX } else { number as usize }
}

/// Accepts `min <= value <= max`.
#[inline]
pub fn within<F: Real>(
    name: &'static str,
    value: F,
    min: impl Into<f64>,
    max: impl Into<f64>,
) -> Result<F, InvalidValue> {
    let (min, max) = (min.into(), max.into());
    if value >= F::of(min) && value <= F::of(max) {
        Ok(value)
    } else {
        Err(InvalidValue::refuse(name, value.as_f64(), Allowed::Range { min, max }))
    }
}

/// Accepts a count with `min <= value <= max`.
#[inline]
pub fn count(
    name: &'static str,
    value: usize,
    min: usize,
    max: usize,
) -> Result<usize, InvalidValue> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else {
        let allowed = Allowed::Range { min: min as f64, max: max as f64 };
        Err(InvalidValue::refuse(name, value as f64, allowed))
    }
}

/// Collects from `min` to `max` items. Any further ones are only counted, for the error, and an
/// endless iterator is given up on.
pub fn list<T, C: FromIterator<T>>(
    name: &'static str,
    items: impl IntoIterator<Item = T>,
    min: usize,
    max: usize,
) -> Result<C, InvalidValue> {
    let (mut items, mut length) = (items.into_iter().fuse(), 0_usize);
    let list: C = items.by_ref().take(max).inspect(|_| length += 1).collect();
    let excess = items.size_hint().0.max(items.take(MOST_COUNTED).count());
    count(name, length.saturating_add(excess), min, max).map(|_| list)
}

/// Accepts `value` if `holds`. `allowed` completes the sentence "must be ...".
#[inline]
pub fn that<F: Real>(
    name: &'static str,
    value: F,
    holds: bool,
    allowed: &'static str,
) -> Result<F, InvalidValue> {
    if holds { Ok(value) } else { Err(InvalidValue::new(name, value.as_f64(), allowed)) }
}

/// Accepts any finite value.
#[inline]
pub fn finite<F: Real>(name: &'static str, value: F) -> Result<F, InvalidValue> {
    that(name, value, value.is_finite(), "a finite number")
}

/// Accepts a rating.
#[inline]
pub fn rating<F: Real>(value: F) -> Result<F, InvalidValue> {
    within("rating", value, -MAX_RATING, MAX_RATING)
}

/// Accepts a success rate to hold.
#[inline]
pub fn target<F: Real>(value: F) -> Result<F, InvalidValue> {
    within("target", value, TARGETS.0, TARGETS.1)
}

/// Accepts a target on the mean number of tries that a level takes.
#[inline]
pub fn tries(value: f64) -> Result<f64, InvalidValue> {
    within("the number of tries per level", value, 1.02, 20.0)
}

/// Accepts a deviation.
#[inline]
pub fn deviation<F: Real>(value: F) -> Result<F, InvalidValue> {
    within("deviation", value, MIN_DEVIATION, MAX_DEVIATION)
}

/// Refuses a guess at a skill that seems to be in logits or on TrueSkill's scale: one whose rating and
/// deviation are both near zero, while the `usual` rating is over 500.
pub fn in_points(guess: Estimate, usual: f64) -> Result<Estimate, InvalidValue> {
    let is_other_unit = guess.rating().abs() <= 50.0 && guess.deviation() <= 10.0 && usual > 500.0;
    let allowed = "in rating points, and it looks like logits: \
                   use 1500 + 173.7 x logit for the rating, and 173.7 x logit for its deviation";
    that("the rating", guess.rating(), !is_other_unit, allowed).map(|_| guess)
}

/// Accepts a time that was not clamped to the end of its range, where the clock would stand still.
#[inline]
pub fn time(time: Timestamp) -> Result<Timestamp, InvalidValue> {
    let (millis, allowed) = (
        time.as_millis(),
        "short of 10^12, where times are clamped; was it given in milliseconds?",
    );
    let is_sound = millis.abs() < crate::timestamp::MAX_MILLIS;
    that("the time in seconds", millis as f64 / 1000.0, is_sound, allowed).map(|_| time)
}

/// Holds a computed value inside `min..=max`; NaN becomes `min`.
#[inline]
pub fn clamped<F: Real>(value: F, min: impl Into<f64>, max: impl Into<f64>) -> F {
    // This is separate from the conversions of the limits, so that firmware holds only one copy of it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    fn held<F: Real>(value: F, min: F, max: F) -> F {
        let value = if value >= min { value } else { min };
        if value <= max { value } else { max }
    }
    held(value, F::of(min.into()), F::of(max.into()))
}
