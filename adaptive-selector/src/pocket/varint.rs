//! Numbers in as few bytes as they need, and runs of bytes that follow their length.

use playfit_core::internal::check::saturating_usize;
use playfit_core::internal::codec::{Flat, Reader, Sink};

/// A number with seven bits to each byte (LEB128).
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

    fn read(from: &mut Reader<'_>) -> Self {
        let mut number = 0;
        for group in 0..5 {
            let byte = u8::read(from);
            number |= u32::from(byte & 0x7f) << (7 * group);
            if byte < 0x80 {
                break;
            }
        }
        Self(number)
    }
}

pub(super) fn take_run<'a>(from: &mut Reader<'a>) -> &'a [u8] {
    let length = saturating_usize(Small::read(from).0);
    from.rest.split_off(..length.min(from.rest.len())).unwrap_or_default()
}

#[cfg(feature = "alloc")]
pub(super) fn put_run(bytes: &[u8], to: &mut Sink<'_>) {
    Small(bytes.len() as u32).put(to);
    to(bytes);
}
