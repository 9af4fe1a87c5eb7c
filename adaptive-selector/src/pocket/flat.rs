//! Values as bytes, read in place. serde's derived code for the same would take a third of a small
//! chip's flash, and hold several copies of a learner on its stack.
//!
//! Reading cannot fail, since the [frame](super::frame) has vouched for the bytes. Forged ones do no
//! harm: numbers are held in range, and what is missing reads as zero.

use playfit_core::internal::check::clamped;
use playfit_core::{Probability, Score, Timestamp};

pub(super) type Sink<'a> = dyn FnMut(&[u8]) + 'a;

pub(super) trait Flat {
    fn put(&self, to: &mut Sink<'_>);
    /// Becomes the value at the front of `from`.
    fn take(&mut self, from: &mut &[u8]);
}

/// What an `Option` or a list makes before it reads a value.
pub(super) trait Blank: Flat + Sized {
    fn blank() -> Self;

    fn read(from: &mut &[u8]) -> Self {
        let mut value = Self::blank();
        value.take(from);
        value
    }
}

pub(super) trait Hold<F> {
    fn hold(&mut self, range: (F, F));
}

/// Lays out a struct as these fields in this order, each held in its range if it has one.
macro_rules! flat_struct {
    ($($([$($generics:tt)*])? for $type:ty { $($($field:tt).+ $(in $range:expr)?),* $(,)? })*) => {$(
        impl<$($($generics)*)?> Flat for $type {
            fn put(&self, to: &mut Sink<'_>) {
                $(Flat::put(&self.$($field).+, to);)*
            }

            fn take(&mut self, from: &mut &[u8]) {
                $(
                    let field = &mut self.$($field).+;
                    Flat::take(field, from);
                    $(field.hold($range);)?
                )*
            }
        }
    )*};
}

/// Lays out a type as another.
macro_rules! flat_as {
    ($($type:ty => $flat:ty: $to:expr, $from:expr;)*) => {$(
        impl Flat for $type {
            fn put(&self, to: &mut Sink<'_>) {
                let flatten: fn(&Self) -> $flat = $to;
                flatten(self).put(to);
            }

            fn take(&mut self, from: &mut &[u8]) {
                *self = $crate::pocket::flat::read_as::<$flat, _>(from, $from);
            }
        }
    )*};
}

macro_rules! blanks {
    ($($type:ty = $value:expr;)*) => {$(
        impl Blank for $type {
            fn blank() -> Self { $value }
        }
    )*};
}

pub(super) fn read_as<A: Blank, B>(from: &mut &[u8], restore: impl FnOnce(A) -> B) -> B {
    restore(A::read(from))
}

pub(super) use {blanks, flat_as, flat_struct};

macro_rules! little_endian {
    ($($type:ty),*) => {$(
        impl Flat for $type {
            #[inline(never)]
            fn put(&self, to: &mut Sink<'_>) {
                to(&self.to_le_bytes());
            }

            #[inline(never)]
            fn take(&mut self, from: &mut &[u8]) {
                let (bytes, rest) = from.split_first_chunk().unwrap_or((&[0; size_of::<Self>()], &[]));
                (*self, *from) = (Self::from_le_bytes(*bytes), rest);
            }
        }

        impl Blank for $type {
            fn blank() -> Self { 0 as Self }
        }
    )*};
}

little_endian!(u8, u16, u32, i64, f32, f64);

flat_as! {
    bool => u8: |&it| it.into(), |byte| byte != 0;
    Probability => f64: |it| it.get(), Self::saturating;
    Score => f64: |it| it.get(), Self::saturating;
    Timestamp => i64: |it| it.as_millis(), Self::from_millis;
}

blanks! {
    bool = false;
    Score = Self::DRAW;
    Timestamp = Self::ZERO;
    Small = Self(0);
}

impl Hold<f32> for f32 {
    fn hold(&mut self, (min, max): (f32, f32)) {
        *self = clamped(*self, min, max);
    }
}

impl Hold<f64> for f64 {
    fn hold(&mut self, (min, max): (f64, f64)) {
        *self = clamped(*self, min, max);
    }
}

impl Hold<f64> for Probability {
    fn hold(&mut self, (min, max): (f64, f64)) {
        *self = Self::saturating(clamped(self.get(), min, max));
    }
}

impl<F: Copy, T: Hold<F>> Hold<F> for [T] {
    fn hold(&mut self, range: (F, F)) {
        self.iter_mut().for_each(|value| value.hold(range));
    }
}

impl<T: Flat> Flat for [T] {
    fn put(&self, to: &mut Sink<'_>) {
        self.iter().for_each(|value| value.put(to));
    }

    fn take(&mut self, from: &mut &[u8]) {
        self.iter_mut().for_each(|value| value.take(from));
    }
}

impl<T: Flat, const N: usize> Flat for [T; N] {
    fn put(&self, to: &mut Sink<'_>) {
        self.as_slice().put(to);
    }

    fn take(&mut self, from: &mut &[u8]) {
        Flat::take(self.as_mut_slice(), from);
    }
}

impl<T: Blank, const N: usize> Blank for [T; N] {
    fn blank() -> Self {
        core::array::from_fn(|_| T::blank())
    }
}

impl<T: Blank> Flat for Option<T> {
    fn put(&self, to: &mut Sink<'_>) {
        self.is_some().put(to);
        self.as_slice().put(to);
    }

    fn take(&mut self, from: &mut &[u8]) {
        *self = bool::read(from).then(|| T::read(from));
    }
}

/// A number in as few bytes as it needs, seven bits to each (LEB128).
#[derive(Clone, Copy)]
pub(super) struct Small(pub u32);

impl Flat for Small {
    fn put(&self, to: &mut Sink<'_>) {
        let Self(mut rest) = *self;
        while rest >= 0x80 {
            (rest as u8 | 0x80).put(to);
            rest >>= 7;
        }
        (rest as u8).put(to);
    }

    fn take(&mut self, from: &mut &[u8]) {
        self.0 = 0;
        for group in 0..5 {
            let byte = u8::read(from);
            self.0 |= u32::from(byte & 0x7f) << (7 * group);
            if byte < 0x80 {
                break;
            }
        }
    }
}

/// Bytes that follow their count.
pub(super) fn take_run<'a>(from: &mut &'a [u8]) -> &'a [u8] {
    let length = Small::read(from).0 as usize;
    from.split_off(..length.min(from.len())).unwrap_or_default()
}

#[cfg(feature = "alloc")]
pub(super) fn put_run(bytes: &[u8], to: &mut Sink<'_>) {
    Small(bytes.len() as u32).put(to);
    to(bytes);
}
