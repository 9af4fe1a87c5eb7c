//! The names of items, domains and cohorts.

use siphasher::sip::SipHasher13;

pub(crate) const MAX_NAME_BYTES: usize = 4096;

/// Shared text, so that a turn can carry its item's id without allocating.
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub(crate) type Name = alloc::sync::Arc<str>;
#[cfg(all(feature = "alloc", not(target_has_atomic = "ptr")))]
pub(crate) type Name = alloc::rc::Rc<str>;

/// How learners, evidence and calibrations refer to a name, whatever the order of the bank.
///
/// It is the name's FNV-1a hash and its SipHash-1-3: 96 bits, so the chance that any two of ten
/// million names share a key is under 10^-15. Saves hold keys, so neither function can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub(crate) [u32; 3]);

impl Key {
    pub fn of(name: &str) -> Self {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let sip = SipHasher13::new().hash(name.as_bytes());
        Self([name.bytes().fold(0x811c_9dc5, mix), sip as u32, (sip >> 32) as u32])
    }

    /// A key from format 1, which kept only the first hash.
    #[cfg(feature = "serde")]
    pub const fn short(fnv: u32) -> Self {
        Self([fnv, 0, 0])
    }

    /// Whether a history that is stored under this key belongs to `name`. One under a short key
    /// goes to the first name with that hash which the learner answers.
    #[inline]
    pub fn stands_for(self, name: Self) -> bool {
        let ([fnv, low, high], Self(name)) = (self.0, name);
        (fnv == name[0]) & (((low == name[1]) & (high == name[2])) | ((low | high) == 0))
    }

    /// Spreads the first hash over both ends of a word, where a hash table looks.
    #[inline]
    pub fn table_hash(self) -> u64 {
        let product = u64::from(self.0[0]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 32)
    }
}

#[cfg(test)]
mod tests {
    use super::Key;

    /// The FNV-1a values are the published ones. The SipHash-1-3 values are CPython 3.11's `hash`
    /// of the same bytes, under `PYTHONHASHSEED=0`.
    #[test]
    fn keys_match_other_implementations() {
        assert_eq!(Key::of("a"), Key([0xe40c_292c, 0xb89b_1813, 0x4074_48d2]));
        assert_eq!(Key::of("foobar"), Key([0xbf9c_f968, 0x5df0_9b34, 0x7738_ae0a]));
    }
}
