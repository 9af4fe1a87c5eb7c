//! The ranges of saved numbers.

use crate::internal::check::{self, clamped};
use crate::{InvalidValue, Probability};

/// A value whose numbers can be compared with a range of the type `R`.
pub trait Ranged<R> {
    /// Clamps the numbers to the range. NaN becomes the lowest value.
    fn hold(&mut self, range: R);

    /// Refuses a number that is outside the range.
    fn check(&self, name: &'static str, range: R) -> Result<(), InvalidValue>;
}

macro_rules! ranged_floats {
    ($($float:ty),*) => {$(
        impl Ranged<(Self, Self)> for $float {
            fn hold(&mut self, (min, max): (Self, Self)) {
                *self = clamped(*self, min, max);
            }

            fn check(&self, name: &'static str, (min, max): (Self, Self)) -> Result<(), InvalidValue> {
                check::within(name, *self, min, max).map(drop)
            }
        }
    )*};
}

ranged_floats!(f32, f64);

impl Ranged<(f64, f64)> for Probability {
    fn hold(&mut self, (min, max): (f64, f64)) {
        *self = Self::saturating(clamped(self.get(), min, max));
    }

    fn check(&self, name: &'static str, range: (f64, f64)) -> Result<(), InvalidValue> {
        self.get().check(name, range)
    }
}

impl<R, T: Ranged<R>> Ranged<R> for Option<T> {
    fn hold(&mut self, range: R) {
        if let Some(value) = self {
            value.hold(range);
        }
    }

    fn check(&self, name: &'static str, range: R) -> Result<(), InvalidValue> {
        self.as_ref().map_or(Ok(()), |value| value.check(name, range))
    }
}

/// All elements have the same range.
impl<F: Copy, T: Ranged<(F, F)>, const N: usize> Ranged<(F, F)> for [T; N] {
    fn hold(&mut self, range: (F, F)) {
        self.iter_mut().for_each(|value| value.hold(range));
    }

    fn check(&self, name: &'static str, range: (F, F)) -> Result<(), InvalidValue> {
        self.iter().try_for_each(|value| value.check(name, range))
    }
}

#[cfg(feature = "alloc")]
impl<F: Copy, T: Ranged<(F, F)>> Ranged<(F, F)> for alloc::vec::Vec<T> {
    fn hold(&mut self, range: (F, F)) {
        self.iter_mut().for_each(|value| value.hold(range));
    }

    fn check(&self, name: &'static str, range: (F, F)) -> Result<(), InvalidValue> {
        self.iter().try_for_each(|value| value.check(name, range))
    }
}

/// Each element has a range of its own.
impl<const N: usize> Ranged<&[(f32, f32); N]> for [f32; N] {
    fn hold(&mut self, ranges: &[(f32, f32); N]) {
        self.iter_mut().zip(ranges).for_each(|(value, &range)| value.hold(range));
    }

    fn check(&self, name: &'static str, ranges: &[(f32, f32); N]) -> Result<(), InvalidValue> {
        self.iter().zip(ranges).try_for_each(|(value, &range)| value.check(name, range))
    }
}
