//! The pocket codec, which lays values out as little-endian bytes with no names or lengths.
//!
//! serde's code for the same would take a third of a small chip's flash, and hold several copies of
//! a learner on its stack. Reading cannot fail, because the caller has verified a checksum first.
//! Forged bytes do no harm: numbers are clamped to their ranges, and missing bytes read as zero.

use super::NEWEST_FORMAT;
use crate::{Key, Probability, Score, Shortfall, Timestamp};

/// Takes the bytes that are written.
pub type Sink<'a> = dyn FnMut(&[u8]) + 'a;

/// The bytes that are left to read.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    /// The bytes.
    pub rest: &'a [u8],
    /// The format in which they were written.
    pub format: u8,
}

impl<'a> Reader<'a> {
    /// Reads bytes whose layout is the same in every format.
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest, format: NEWEST_FORMAT }
    }
}

/// A value that the pocket codec can write and read.
pub trait Flat: Sized {
    /// Writes the value.
    fn put(&self, to: &mut Sink<'_>);

    /// Reads the value that is at the front of `from`.
    fn read(from: &mut Reader<'_>) -> Self;

    /// Reads in place. A large value overrides this, so that it needs no copy on the stack.
    fn take(&mut self, from: &mut Reader<'_>) {
        *self = Self::read(from);
    }
}

/// Implements [`Flat`] from a table of fields.
#[doc(hidden)]
#[macro_export]
macro_rules! __flat_struct {
    (@read $from:ident) => { Flat::read($from) };
    (@read $from:ident $grown:literal, $length:expr, $fill:expr) => {
        $crate::internal::codec::flat::read_grown($from, ($grown, $length), || $fill)
    };

    ([$($generics:tt)*] $type:ty, [$($part:ty),*] $validate:tt $form:ident {
        $(
            $(#[since($since:literal, $absent:expr)])?
            $(#[grown($grown:literal, $length:expr, $fill:expr)])?
            $(#[before $before:tt])?
            $field:ident $(as $name:literal)? $(in $range:expr)?
        ),* $(,)?
        $(; $($derived:ident = $value:expr),* $(,)?)?
    }) => {
        const _: () = {
            use $crate::internal::codec::{Flat, Reader, Sink};

            impl<$($generics)*> Flat for $type where $($part: Flat),* {
                fn put(&self, to: &mut Sink<'_>) {
                    $(Flat::put(&self.$field, to);)*
                }

                #[allow(unused_variables, reason = "only a field with a range is used again")]
                fn read(from: &mut Reader<'_>) -> Self {
                    $(let $field = $(if from.format < $since { $absent } else)? {
                        $crate::__flat_struct!(@read from $($grown, $length, $fill)?)
                    };)*
                    let mut value = Self { $($($derived: $value,)*)? $($field),* };
                    let Self { $($field,)* .. } = &mut value;
                    $($($crate::internal::codec::Ranged::hold($field, $range);)?)*
                    value
                }

                fn take(&mut self, from: &mut Reader<'_>) {
                    let Self { $($field,)* .. } = self;
                    $(
                        $(if from.format < $since { *$field = $absent } else)?
                        $(if $field.len() > $length { *$field = $crate::__flat_struct!(@read from $grown, $length, $fill) } else)?
                        { Flat::take($field, from) }
                        $($crate::internal::codec::Ranged::hold($field, $range);)?
                    )*
                }
            }
        };
    };
}

/// Lays out each type as another, given the conversions to it and from it.
#[doc(hidden)]
#[macro_export]
macro_rules! __flat_as {
    ($($type:ty => $flat:ty: $to:expr, $from:expr;)*) => {$(
        impl $crate::internal::codec::Flat for $type {
            fn put(&self, to: &mut $crate::internal::codec::Sink<'_>) {
                let flatten: fn(&Self) -> $flat = $to;
                $crate::internal::codec::Flat::put(&flatten(self), to);
            }

            fn read(from: &mut $crate::internal::codec::Reader<'_>) -> Self {
                let restore: fn($flat) -> Self = $from;
                restore($crate::internal::codec::Flat::read(from))
            }
        }
    )*};
}
pub use __flat_as as flat_as;

macro_rules! little_endian {
    ($($type:ty),*) => {$(
        impl Flat for $type {
            #[inline(never)]
            fn put(&self, to: &mut Sink<'_>) {
                to(&self.to_le_bytes());
            }

            #[inline(never)]
            fn read(from: &mut Reader<'_>) -> Self {
                let missing = (&[0; size_of::<Self>()], &[][..]);
                let (bytes, rest) = from.rest.split_first_chunk().unwrap_or(missing);
                from.rest = rest;
                Self::from_le_bytes(*bytes)
            }
        }
    )*};
}

little_endian!(u8, u16, u32, i64, f32, f64);

flat_as! {
    bool => u8: |&it| it.into(), |byte| byte != 0;
    Probability => f64: |it| it.get(), Self::saturating;
    Score => f64: |it| it.get(), Self::saturating;
    Timestamp => i64: |it| it.as_millis(), Self::from_millis;
    Key => [u32; 3]: |it| it.0, Self;
    Shortfall => bool:
        |&it| it == Self::NothingHarder,
        |is_easy| if is_easy { Self::NothingHarder } else { Self::NothingEasier };
}

/// Writes the values, without their number.
pub fn put_each<T: Flat>(values: &[T], to: &mut Sink<'_>) {
    values.iter().for_each(|value| value.put(to));
}

/// Reads as many values as there are places.
pub fn take_each<T: Flat>(values: &mut [T], from: &mut Reader<'_>) {
    values.iter_mut().for_each(|value| value.take(from));
}

/// Reads an array that had at most `length` elements before the format `grown`. `fill` gives the others.
#[inline]
pub fn read_grown<T: Flat + Copy, const N: usize>(
    from: &mut Reader<'_>,
    (grown, length): (u8, usize),
    fill: impl FnOnce() -> [T; N],
) -> [T; N] {
    if N <= length || from.format >= grown {
        return Flat::read(from);
    }
    let mut values = fill();
    take_each(&mut values[..length], from);
    values
}

impl<T: Flat + Copy, const N: usize> Flat for [T; N] {
    fn put(&self, to: &mut Sink<'_>) {
        put_each(self, to);
    }

    /// This takes less flash than `array::from_fn`, since arrays of all lengths share one loop.
    fn read(from: &mut Reader<'_>) -> Self {
        let mut values = [T::read(from); N];
        take_each(&mut values[1..], from);
        values
    }

    fn take(&mut self, from: &mut Reader<'_>) {
        take_each(self, from);
    }
}

impl<T: Flat> Flat for Option<T> {
    fn put(&self, to: &mut Sink<'_>) {
        self.is_some().put(to);
        put_each(self.as_slice(), to);
    }

    fn read(from: &mut Reader<'_>) -> Self {
        bool::read(from).then(|| T::read(from))
    }
}
