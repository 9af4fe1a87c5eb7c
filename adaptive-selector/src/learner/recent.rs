//! The bounded map behind everything that a learner remembers per item or domain, and a coach
//! per cohort.

use alloc::vec::Vec;

use hashbrown::HashTable;
#[cfg(feature = "serde")]
use playfit_core::{InvalidValue, internal::check};

use crate::items::Key;

/// How many items and domains a learner remembers. Neither is zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub items: usize,
    pub domains: usize,
}

/// Holds at most `CAPACITY` values. When full it forgets the oldest one that has not been touched
/// again (the clock algorithm), in constant amortised time.
#[derive(Clone, Debug)]
pub struct Recent<V, const CAPACITY: usize> {
    entries: Vec<Entry<V>>,
    positions: HashTable<u16>,
    hand: u16,
}

/// The key, whether it was touched since the hand last passed, and the value.
#[derive(Clone, Debug)]
struct Entry<V>(Key, bool, V);

impl<V, const CAPACITY: usize> Recent<V, CAPACITY> {
    pub const fn new() -> Self {
        Self { entries: Vec::new(), positions: HashTable::new(), hand: 0 }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.positions.clear();
        self.hand = 0;
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&V> {
        self.position(key).map(|position| &self.entries[position].2)
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.entries.iter().map(|entry| entry.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Key, &mut V)> {
        self.entries.iter_mut().map(|entry| (entry.0, &mut entry.2))
    }

    #[inline]
    pub fn set(&mut self, key: Key, value: V) {
        self.set_within(CAPACITY, key, value, drop);
    }

    /// Holds at most `limit` values from now on, and hands over those that it forgets.
    #[inline]
    pub fn set_within(&mut self, limit: usize, key: Key, value: V, mut forget: impl FnMut(V)) {
        while self.entries.len() > limit {
            forget(self.remove_one());
        }
        if let Some(position) = self.position(key) {
            self.entries[position] = Entry(key, true, value);
        } else if self.entries.len() < limit {
            self.push(Entry(key, false, value));
        } else {
            let position = self.evict();
            let entry = &mut self.entries[usize::from(position)];
            forget(core::mem::replace(entry, Entry(key, false, value)).2);
            self.register(position);
        }
    }

    #[cold]
    fn remove_one(&mut self) -> V {
        let (position, last) = (self.evict(), self.entries.len() as u16 - 1);
        let hash = self.entries[usize::from(last)].0.table_hash();
        if let Some(moved) = self.positions.find_mut(hash, |&at| at == last) {
            *moved = position;
        }
        self.entries.swap_remove(position.into()).2
    }

    #[inline]
    fn position(&self, key: Key) -> Option<usize> {
        let holds_key = |&position: &u16| self.entries[usize::from(position)].0.stands_for(key);
        self.positions.find(key.table_hash(), holds_key).map(|&position| usize::from(position))
    }

    fn push(&mut self, entry: Entry<V>) {
        self.entries.push(entry);
        self.register((self.entries.len() - 1) as u16);
    }

    fn register(&mut self, position: u16) {
        let hash = |&position: &u16| self.entries[usize::from(position)].0.table_hash();
        self.positions.insert_unique(hash(&position), position, hash);
    }

    fn evict(&mut self) -> u16 {
        loop {
            let count = self.entries.len() as u16;
            let position = self.hand % count;
            self.hand = (position + 1) % count;
            let Entry(key, touched, _) = &mut self.entries[usize::from(position)];
            if !core::mem::take(touched) {
                if let Ok(found) = self.positions.find_entry(key.table_hash(), |&at| at == position)
                {
                    found.remove();
                }
                return position;
            }
        }
    }
}

/// A map is saved as its hand, and each entry's key, whether it was touched, and its value.
#[cfg(feature = "serde")]
impl<V, const CAPACITY: usize> Recent<V, CAPACITY> {
    pub fn parts(&self) -> (u16, impl Iterator<Item = (Key, bool, &V)>) {
        (self.hand, self.entries.iter().map(|Entry(key, touched, value)| (*key, *touched, value)))
    }

    pub fn from_parts(hand: u16, entries: Vec<(Key, bool, V)>) -> Result<Self, InvalidValue> {
        check::count("the number of names remembered", entries.len(), 0, CAPACITY)?;
        check::count("the next name to forget", hand.into(), 0, CAPACITY - 1)?;
        let mut recent = Self { hand, ..Self::new() };
        for (key, touched, value) in entries {
            let times = 1 + usize::from(recent.position(key).is_some());
            check::count("the number of times that one name is remembered", times, 1, 1)?;
            recent.push(Entry(key, touched, value));
        }
        Ok(recent)
    }
}

#[cfg(test)]
mod tests {
    use super::{Key, Recent};

    #[test]
    fn a_full_map_forgets_the_oldest_untouched_value() {
        let mut recent = Recent::<u8, 3>::new();
        for (name, value) in [("a", 1), ("b", 2), ("c", 3), ("a", 4), ("d", 5)] {
            recent.set(Key::of(name), value);
        }
        let values = ["a", "b", "c", "d"].map(|name| recent.get(Key::of(name)).copied());
        assert_eq!(values, [Some(4), None, Some(3), Some(5)]);
    }

    #[test]
    fn a_lowered_limit_hands_over_the_rest_and_still_finds_what_stays() {
        let (mut recent, mut forgotten) = (Recent::<u32, 100>::new(), 0);
        let key = |number: u32| Key::of(&alloc::format!("{number}"));
        (1..=40).for_each(|number| recent.set(key(number), number));
        recent.set_within(7, key(41), 41, |value| forgotten += value);
        let kept: u32 = (1..=41).filter_map(|number| recent.get(key(number))).sum();
        assert_eq!((recent.len(), kept + forgotten), (7, 41 * 42 / 2));
    }
}
