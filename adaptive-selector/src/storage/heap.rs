use alloc::vec::Vec;

use hashbrown::HashTable;

use super::bounded::Entry;
use super::{Bounded, Entries, Storage, Value};
use crate::items::Key;
use crate::limits::{MOST_REMEMBERED, REMEMBERED_COHORTS};

/// A bounded map on the heap.
pub type Recent<V, const CAPACITY: usize> = Bounded<Hashed<V, CAPACITY>>;

#[derive(Clone, Debug)]
pub struct Heap;

impl Storage for Heap {
    type Shared = Self;
    type Items<V: Value> = Hashed<V, MOST_REMEMBERED>;
    type Domains<V: Value> = Hashed<V, MOST_REMEMBERED>;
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
    const CAPACITY: usize = CAPACITY;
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
