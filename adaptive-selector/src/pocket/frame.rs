//! The frame around a pack or a save, by which a torn write is noticed.
//!
//! It is `pf`, the kind, the format, the body's length in 4 bytes and its SipHash-1-3 in 8, both
//! little-endian. The body is a run of values in the pocket codec.

use playfit_core::Error;
use playfit_core::internal::codec::{NEWEST_FORMAT, Reader, Sink};
use playfit_core::internal::{check, sip};

pub(super) const HEADER_BYTES: usize = 16;
/// The format that release 0.2 wrote.
const FIRST_FORMAT: u8 = 1;

pub(super) const DAMAGED: Error = Error::Unreadable { cause: "they are damaged or cut short" };

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Pack = b'P' as isize,
    Coach = b'C' as isize,
    Learner = b'L' as isize,
}

fn checksum(body: &[u8]) -> [u8; 8] {
    sip::hash(body).to_le_bytes()
}

/// Fills in the header of a body that follows it.
pub(super) fn seal(kind: Kind, bytes: &mut [u8]) {
    let (header, body) = bytes.split_at_mut(HEADER_BYTES);
    header[..4].copy_from_slice(&[b'p', b'f', kind as u8, NEWEST_FORMAT]);
    header[4..8].copy_from_slice(&(body.len() as u32).to_le_bytes());
    header[8..].copy_from_slice(&checksum(body));
}

/// What a frame holds.
pub(super) struct Contents<'a> {
    pub body: Reader<'a>,
    /// Half of the checksum, which is enough to tell one pack from another.
    pub mark: u32,
}

/// Bytes after the body are passed over, as the rest of a flash page.
pub(super) fn unseal(kind: Kind, bytes: &[u8]) -> Result<Contents<'_>, Error> {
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
    match (checksum(body) == sum, format) {
        (true, FIRST_FORMAT | NEWEST_FORMAT) => {
            let mark = u32::from_le_bytes([sum[0], sum[1], sum[2], sum[3]]);
            Ok(Contents { body: Reader { rest: body, format }, mark })
        }
        (true, later) if later > NEWEST_FORMAT => refuse("they were written by a newer playfit"),
        _ => Err(DAMAGED),
    }
}

/// Frames a `body` that takes at most `most` bytes with its header.
pub(super) fn write<'a>(
    kind: Kind,
    buffer: &'a mut [u8],
    most: usize,
    body: &dyn Fn(&mut Sink<'_>),
) -> Result<&'a [u8], Error> {
    check::count("the room for `SAVE_BYTES` in the buffer", buffer.len().min(most), most, most)?;
    let mut used = HEADER_BYTES;
    body(&mut |bytes| {
        buffer[used..][..bytes.len()].copy_from_slice(bytes);
        used += bytes.len();
    });
    let written = &mut buffer[..used];
    seal(kind, written);
    Ok(written)
}
