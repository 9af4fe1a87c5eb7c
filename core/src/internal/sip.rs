//! SipHash-1-3, for keys, checksums and the ids of evidence.
//!
//! The `siphasher` crate unrolls its rounds, which takes 1.8 kB of a microcontroller's flash. There a
//! loop gives the same bits.

use siphasher::{sip, sip128};

/// The 64-bit hash under a key of zero.
#[inline]
pub fn hash(bytes: &[u8]) -> u64 {
    if cfg!(target_os = "none") {
        looped([0, 0], bytes, false) as u64
    } else {
        sip::SipHasher13::new().hash(bytes)
    }
}

/// The 128-bit hash under `key`.
#[inline]
pub fn hash_128(key: [u64; 2], bytes: &[u8]) -> u128 {
    if cfg!(target_os = "none") {
        looped(key, bytes, true)
    } else {
        sip128::SipHasher13::new_with_keys(key[0], key[1]).hash(bytes).as_u128()
    }
}

/// The steps of the reference implementation by Aumasson and Bernstein. Unless `is_wide`, only the low 64
/// bits of the result are the hash.
#[inline(never)]
fn looped([k0, k1]: [u64; 2], bytes: &[u8], is_wide: bool) -> u128 {
    let v = &mut [
        k0 ^ 0x736f_6d65_7073_6575,
        k1 ^ 0x646f_7261_6e64_6f6d ^ if is_wide { 0xee } else { 0 },
        k0 ^ 0x6c79_6765_6e65_7261,
        k1 ^ 0x7465_6462_7974_6573,
    ];
    // The last word holds the bytes that are left over, and the length in its top byte.
    for start in (0..bytes.len() / 8 + 1).map(|word| 8 * word) {
        let mut word = [0, 0, 0, 0, 0, 0, 0, bytes.len() as u8];
        word.iter_mut().zip(&bytes[start..]).for_each(|(slot, &byte)| *slot = byte);
        v[3] ^= u64::from_le_bytes(word);
        rounds(v, 1);
        v[0] ^= u64::from_le_bytes(word);
    }
    v[2] ^= if is_wide { 0xee } else { 0xff };
    let low = rounds(v, 3);
    v[1] ^= 0xdd;
    u128::from(rounds(v, 3)) << 64 | u128::from(low)
}

/// Applies SipRound `count` times, and returns the exclusive or of the state.
#[inline(never)]
fn rounds([v0, v1, v2, v3]: &mut [u64; 4], count: u32) -> u64 {
    for _ in 0..count {
        (*v0, *v2) = (v0.wrapping_add(*v1), v2.wrapping_add(*v3));
        (*v1, *v3) = (v1.rotate_left(13) ^ *v0, v3.rotate_left(16) ^ *v2);
        (*v0, *v2) = (v0.rotate_left(32).wrapping_add(*v3), v2.wrapping_add(*v1));
        (*v1, *v3) = (v1.rotate_left(17) ^ *v2, v3.rotate_left(21) ^ *v0);
        *v2 = v2.rotate_left(32);
    }
    *v0 ^ *v1 ^ *v2 ^ *v3
}

#[cfg(test)]
mod tests {
    use rand_core::Rng;

    use super::{hash, hash_128, looped};
    use crate::SeededRng;

    #[test]
    fn the_loop_has_the_same_bits_as_siphasher_gives() {
        let (mut rng, mut bytes) = (SeededRng::new(1), [0; 300]);
        for length in 0..=bytes.len() {
            let (key, bytes) = ([rng.next_u64(), rng.next_u64()], &mut bytes[..length]);
            rng.fill_bytes(bytes);
            assert_eq!(looped([0, 0], bytes, false) as u64, hash(bytes));
            assert_eq!(looped(key, bytes, true), hash_128(key, bytes));
        }
    }
}
