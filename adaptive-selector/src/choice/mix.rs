//! Domains with weights, arranged so that a turn takes no longer however many there are.

use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::Key;

/// 2^32 over the golden ratio. Its multiples fill the range of a `u32` as evenly as any can.
const GOLDEN_STEP: u32 = 0x9e37_79b9;

#[derive(Clone, Debug, PartialEq)]
struct Part {
    key: Key,
    name: String,
    weight: f64,
    /// The sum of this weight and those before it.
    end: f64,
}

/// In order of the domains' keys. It is never empty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mix(Vec<Part>);

impl Mix {
    pub fn new(weights: Vec<(String, f64)>) -> Self {
        let part =
            |(name, weight): (String, f64)| Part { key: Key::of(&name), name, weight, end: 0.0 };
        let (mut parts, mut end): (Vec<Part>, f64) = (weights.into_iter().map(part).collect(), 0.0);
        parts.sort_by_key(|part| part.key);
        for part in &mut parts {
            end += part.weight;
            part.end = end;
        }
        Self(parts)
    }

    pub fn weights(&self) -> impl ExactSizeIterator<Item = (&str, f64)> {
        self.0.iter().map(|part| (part.name.as_str(), part.weight))
    }

    pub fn key(&self, at: usize) -> Key {
        self.0[at].key
    }

    pub fn contains(&self, domain: Key) -> bool {
        self.0.binary_search_by_key(&domain, |part| part.key).is_ok()
    }

    /// The position of the domain that is owed the turn with this id. Over any run of turns, each
    /// domain gets its share to within a few.
    pub fn position_for(&self, turn: u32) -> usize {
        let share = f64::from(turn.wrapping_mul(GOLDEN_STEP)) / 4_294_967_296.0;
        let mark = share * self.0.last().map_or(0.0, |part| part.end);
        self.0.partition_point(|part| part.end <= mark).min(self.0.len() - 1)
    }
}
