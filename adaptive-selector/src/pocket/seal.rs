//! The frame around a pack or a save, by which a torn write is noticed.
//!
//! It is `pf`, the kind, the format, the body's length in 4 bytes and its SipHash-1-3 in 8, both
//! little-endian. The body is a run of postcard values.

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

use crate::error::Error;

pub(super) const HEADER_BYTES: usize = 16;
const FORMAT: u8 = 1;

pub(super) const DAMAGED: Error = Error::Unreadable { cause: "they are damaged or cut short" };

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Pack = b'P' as isize,
    Coach = b'C' as isize,
    Learner = b'L' as isize,
}

pub(super) fn checksum(body: &[u8]) -> u64 {
    SipHasher13::new().hash(body)
}

/// Fills in the header of a body that follows it.
pub(super) fn seal(kind: Kind, bytes: &mut [u8]) {
    let (header, body) = bytes.split_at_mut(HEADER_BYTES);
    header[..4].copy_from_slice(&[b'p', b'f', kind as u8, FORMAT]);
    header[4..8].copy_from_slice(&(body.len() as u32).to_le_bytes());
    header[8..].copy_from_slice(&checksum(body).to_le_bytes());
}

/// The body. Bytes after it are passed over, as the rest of a flash page.
pub(super) fn unseal(kind: Kind, bytes: &[u8]) -> Result<&[u8], Error> {
    let refuse = |cause| Err(Error::Unreadable { cause });
    let (header, rest) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or(DAMAGED)?;
    let [p, f, found, format, a, b, c, d, sum @ ..] = *header;
    if [p, f, found] != [b'p', b'f', kind as u8] {
        return refuse(match kind {
            Kind::Pack => "they are not a pack",
            Kind::Coach => "they are not a saved pocket coach",
            Kind::Learner => "they are not a saved pocket learner",
        });
    }
    let body = rest.get(..u32::from_le_bytes([a, b, c, d]) as usize).ok_or(DAMAGED)?;
    match (checksum(body) == u64::from_le_bytes(sum), format) {
        (true, FORMAT) => Ok(body),
        (true, later) if later > FORMAT => refuse("they were written by a newer playfit"),
        _ => Err(DAMAGED),
    }
}

/// Takes one value from the front of `bytes`.
pub(super) fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Error> {
    let (value, rest) = postcard::take_from_bytes(bytes).map_err(|_| DAMAGED)?;
    *bytes = rest;
    Ok(value)
}

/// Writes values one after another, so that no copy of the whole is ever on the stack.
pub(super) struct Writer<'a> {
    bytes: &'a mut [u8],
    used: usize,
}

impl<'a> Writer<'a> {
    /// `most` is the size of the largest save.
    pub fn new(bytes: &'a mut [u8], most: usize) -> Result<Self, Error> {
        let (name, allowed) = ("the buffer's length", "at least `SAVE_BYTES`");
        playfit_core::internal::check::that(
            name,
            bytes.len() as f32,
            bytes.len() >= most,
            allowed,
        )?;
        Ok(Self { bytes, used: HEADER_BYTES })
    }

    pub fn put(&mut self, value: &impl Serialize) -> Result<(), Error> {
        let room = &mut self.bytes[self.used..];
        self.used += postcard::to_slice(value, room).map_err(|_| DAMAGED)?.len();
        Ok(())
    }

    pub fn finish(self, kind: Kind) -> &'a [u8] {
        let bytes = &mut self.bytes[..self.used];
        seal(kind, bytes);
        bytes
    }
}
