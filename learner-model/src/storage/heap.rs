use alloc::vec::Vec;

use hashbrown::HashTable;
use playfit_core::Key;
#[cfg(feature = "serde")]
use playfit_core::{Error, internal::check};

use super::bounded::Entry;
use super::{Bounded, Entries, Memory, Storage, Value};

/// Released saves may hold this many cohorts, so the number may only grow.
const REMEMBERED_COHORTS: usize = 50_000;

/// A map from keys to values that holds at most `CAPACITY` of them, from 1 to 65,535. When it is
/// full it forgets a value that has not been set lately. It suits what a learner remembers.
pub type Recent<V, const CAPACITY: usize = { Memory::MOST }> = Bounded<Hashed<V, CAPACITY>>;

#[derive(Clone, Debug)]
pub struct Heap;

impl Storage for Heap {
    type Shared = Self;
    type Items<V: Value> = Hashed<V, { Memory::MOST }>;
    type Domains<V: Value> = Hashed<V, { Memory::MOST }>;
    type Cohorts<V: Value> = Hashed<V, REMEMBERED_COHORTS>;
}

#[derive(Clone, Debug)]
pub struct Hashed<V, const CAPACITY: usize> {
    entries: Vec<Entry<V>>,
    positions: HashTable<u16>,
}

impl<V, const CAPACITY: usize> Hashed<V, CAPACITY> {
    fn register(&mut self, position: usize) {
        let hash = |&position: &u16| self.entries[usize::from(position)].0.table_hash();
        let position = position as u16;
        self.positions.insert_unique(hash(&position), position, hash);
    }

    fn unregister(&mut self, position: usize) {
        let hash = self.entries[position].0.table_hash();
        if let Ok(found) = self.positions.find_entry(hash, |&at| usize::from(at) == position) {
            found.remove();
        }
    }
}

impl<V: Value, const CAPACITY: usize> Entries for Hashed<V, CAPACITY> {
    type Value = V;
    const CAPACITY: usize = {
        assert!(CAPACITY > 0 && CAPACITY <= Memory::MOST, "a map holds from 1 to 65,535 values");
        CAPACITY
    };
    const EMPTY: Self = Self { entries: Vec::new(), positions: HashTable::new() };

    #[inline]
    fn all(&self) -> &[Entry<V>] {
        &self.entries
    }

    #[inline]
    fn all_mut(&mut self) -> &mut [Entry<V>] {
        &mut self.entries
    }

    #[inline]
    fn position(&self, key: Key) -> Option<usize> {
        let holds_key = |&position: &u16| self.entries[usize::from(position)].0.stands_for(key);
        self.positions.find(key.table_hash(), holds_key).map(|&position| usize::from(position))
    }

    fn push(&mut self, entry: Entry<V>) {
        self.entries.push(entry);
        self.register(self.entries.len() - 1);
    }

    fn replace(&mut self, position: usize, entry: Entry<V>) -> V {
        self.unregister(position);
        let old = core::mem::replace(&mut self.entries[position], entry);
        self.register(position);
        old.2
    }

    #[cold]
    fn swap_remove(&mut self, position: usize) -> V {
        self.unregister(position);
        self.unregister(self.entries.len() - 1);
        let old = self.entries.swap_remove(position);
        if position < self.entries.len() {
            self.register(position);
        }
        old.2
    }

    fn clear(&mut self) {
        self.entries.clear();
        self.positions.clear();
    }
}

#[cfg(feature = "serde")]
impl<V: Value, const CAPACITY: usize> Recent<V, CAPACITY> {
    /// A map as it was saved: the position of the next entry to forget, and each entry's key, whether
    /// it was set lately, and its value.
    ///
    /// # Errors
    /// If there are too many entries, a key stands twice, or the position is out of range.
    pub fn restored(hand: u16, entries: Vec<(Key, bool, V)>) -> Result<Self, Error> {
        let mut recent = Self::new();
        check::count("the number of names remembered", entries.len(), 0, CAPACITY)?;
        check::count("the next name to forget", hand.into(), 0, CAPACITY - 1)?;
        recent.reopen(hand);
        for (key, touched, value) in entries {
            let times = 1 + usize::from(recent.get(key).is_some());
            check::count("the number of times that one name is remembered", times, 1, 1)?;
            recent.put_back(key, touched, value);
        }
        Ok(recent)
    }
}

#[cfg(feature = "serde")]
impl<V: Value + serde::Serialize, const CAPACITY: usize> serde::Serialize for Recent<V, CAPACITY> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.parts().serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, V, const CAPACITY: usize> serde::Deserialize<'de> for Recent<V, CAPACITY>
where
    V: Value + serde::Deserialize<'de>,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (hand, entries) = serde::Deserialize::deserialize(deserializer)?;
        Self::restored(hand, entries).map_err(serde::de::Error::custom)
    }
}

/// Format 1 of a map, whose keys are only the first hash of each name.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
pub(crate) struct Format1Map<V>(u16, Vec<(u32, bool, V)>);

#[cfg(feature = "serde")]
impl<V> Format1Map<V> {
    /// The map of today, with each value converted by `open`.
    pub fn open<W: Value>(self, open: impl Fn(V) -> W) -> Result<Recent<W>, Error> {
        let entry = |(hash, touched, value)| (Key([hash, 0, 0]), touched, open(value));
        Recent::restored(self.0, self.1.into_iter().map(entry).collect())
    }
}
