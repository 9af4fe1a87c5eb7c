use crate::internal::sip;

/// A fixed-size stand-in for the name of an item, a domain or a cohort. Saved state refers to names
/// by their keys, so it does not depend on the order of a bank.
///
/// A key is the name's FNV-1a hash and its SipHash-1-3: 96 bits, so the chance that any two of ten
/// million names share a key is under 10^-15. Saves hold keys, so neither function can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub [u32; 3]);

impl Key {
    /// The key of a name.
    pub fn of(name: &str) -> Self {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let sip = sip::hash(name.as_bytes());
        Self([name.bytes().fold(0x811c_9dc5, mix), sip as u32, (sip >> 32) as u32])
    }

    /// Whether a value that is stored under this key belongs to `name`.
    ///
    /// Release 0.1 saved only the FNV-1a hash, so the last two words of its keys are zero. Such a key
    /// stands for any name with that hash.
    #[inline]
    #[doc(hidden)]
    pub fn stands_for(self, name: Self) -> bool {
        let ([fnv, low, high], Self(name)) = (self.0, name);
        (fnv == name[0]) & (((low == name[1]) & (high == name[2])) | ((low | high) == 0))
    }

    /// The hash for a hash table. It spreads the first word over both ends of a `u64`, since a table
    /// uses the lowest and the highest bits.
    #[inline]
    #[doc(hidden)]
    pub fn table_hash(self) -> u64 {
        let product = u64::from(self.0[0]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ (product >> 32)
    }
}

/// In JSON and other readable formats a key is 24 hexadecimal digits, so it can be the key of a map.
#[cfg(feature = "serde")]
mod wire {
    use core::fmt;

    use serde::de::value::SeqAccessDeserializer;
    use serde::de::{self, SeqAccess, Unexpected, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Key;

    impl Serialize for Key {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let [first, second, third] = self.0;
            if serializer.is_human_readable() {
                serializer.collect_str(&format_args!("{first:08x}{second:08x}{third:08x}"))
            } else {
                self.0.serialize(serializer)
            }
        }
    }

    impl<'de> Deserialize<'de> for Key {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if deserializer.is_human_readable() {
                deserializer.deserialize_any(Readable)
            } else {
                Deserialize::deserialize(deserializer).map(Self)
            }
        }
    }

    struct Readable;

    impl<'de> Visitor<'de> for Readable {
        type Value = Key;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("a key of 24 hexadecimal digits")
        }

        fn visit_str<E: de::Error>(self, digits: &str) -> Result<Key, E> {
            match u128::from_str_radix(digits, 16) {
                Ok(bits) if digits.len() == 24 => {
                    Ok(Key([64, 32, 0].map(|at| (bits >> at) as u32)))
                }
                _ => Err(E::invalid_value(Unexpected::Str(digits), &self)),
            }
        }

        /// Format 2 wrote the three words as numbers.
        fn visit_seq<A: SeqAccess<'de>>(self, words: A) -> Result<Key, A::Error> {
            Deserialize::deserialize(SeqAccessDeserializer::new(words)).map(Key)
        }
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
