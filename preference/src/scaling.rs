//! Features as shares of their ranges. A *point* is the settings and then the traits, each scaled
//! so that its range becomes 0..=1. Models are fitted and searched on points.

use core::ops::RangeInclusive;

use playfit_core::internal::check;
use playfit_core::internal::math::clamp;
use playfit_core::{InvalidValue, Real};

use crate::error::{Error, check_length};
use crate::limits::{MAX_FEATURES, MAX_VALUE};

/// A feature with a narrower range counts as constant, so that dividing by a width cannot overflow.
const MIN_WIDTH: f64 = 1e-12;
/// A setting is extrapolated up to this many widths outside its range, which keeps utilities finite.
pub(crate) const MAX_EXTRAPOLATION: f64 = 10.0;

/// The width of a feature's range, unless the feature is constant.
pub(crate) fn width<F: Real>(range: &RangeInclusive<F>) -> Option<F> {
    Some(*range.end() - *range.start()).filter(|&width| width >= F::of(MIN_WIDTH))
}

/// Maps the range to 0..=1, and every value of a constant feature to 0.
pub(crate) fn scaled<F: Real>(value: F, range: &RangeInclusive<F>) -> F {
    width(range).map_or(F::zero(), |width| (value - *range.start()) / width)
}

/// The inverse of [`scaled`]. Rounding never takes a share from 0 to 1 outside the range.
pub(crate) fn unscaled<F: Real>(share: F, [least, greatest]: [F; 2]) -> F {
    let value = least + share * (greatest - least);
    if share <= F::one() { value.min(greatest) } else { value }
}

pub(crate) fn check_counts(settings: usize, traits: usize) -> Result<(), InvalidValue> {
    check::count("the number of settings", settings, 1, MAX_FEATURES)?;
    check::count("the number of traits", traits, 0, MAX_FEATURES - settings).map(drop)
}

pub(crate) fn check_range<F: Real>([start, end]: [F; 2]) -> Result<(), InvalidValue> {
    check::within("a range's start", start, -MAX_VALUE, MAX_VALUE)?;
    check::within("a range's end", end, start.as_f64(), MAX_VALUE).map(drop)
}

/// Accepts values that all lie within `bound` of zero.
pub(crate) fn check_magnitudes<'a, F: Real>(
    name: &'static str,
    values: impl IntoIterator<Item = &'a F>,
    bound: f64,
) -> Result<(), InvalidValue> {
    values.into_iter().try_for_each(|&value| check::within(name, value, -bound, bound).map(drop))
}

/// The least and greatest value of each of a model's features.
#[derive(Clone, Copy)]
pub(crate) struct Scaling<'a, F> {
    pub settings: &'a [[F; 2]],
    pub traits: &'a [[F; 2]],
}

impl<F: Real> Scaling<'_, F> {
    /// The length of a point.
    pub fn features(&self) -> usize {
        self.settings.len() + self.traits.len()
    }

    /// Checks the number of features, and each one's range.
    pub fn check(&self) -> Result<(), InvalidValue> {
        check_counts(self.settings.len(), self.traits.len())?;
        self.settings.iter().chain(self.traits).copied().try_for_each(check_range)
    }

    /// Checks that the values can make a point.
    pub fn check_values(&self, settings: &[F], traits: &[F]) -> Result<(), Error> {
        check_length("settings", settings.len(), self.settings.len())?;
        check_length("traits", traits.len(), self.traits.len())?;
        check_magnitudes("a setting", settings, MAX_VALUE)?;
        Ok(check_magnitudes("a trait", traits, MAX_VALUE)?)
    }

    /// Writes the point of checked values. A trait outside its range counts as the nearest end.
    pub fn write_point(&self, settings: &[F], traits: &[F], point: &mut [F]) {
        let write = |shares: &mut [F], values: &[F], limits: &[[F; 2]], margin: F| {
            for ((share, &value), &[least, greatest]) in shares.iter_mut().zip(values).zip(limits) {
                *share = clamp(scaled(value, &(least..=greatest)), -margin, F::one() + margin);
            }
        };
        write(point, settings, self.settings, F::of(MAX_EXTRAPOLATION));
        write(&mut point[settings.len()..], traits, self.traits, F::zero());
    }
}
