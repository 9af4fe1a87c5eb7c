use arrayvec::ArrayVec;
use playfit_core::Key;

use super::bounded::Entry;
use super::{Entries, Storage, Value};

#[derive(Clone, Debug)]
pub struct Inline<const ITEMS: usize, const DOMAINS: usize>;

impl<const ITEMS: usize, const DOMAINS: usize> Storage for Inline<ITEMS, DOMAINS> {
    type Shared = Inline<1, 1>;
    type Items<V: Value> = ArrayVec<Entry<V>, ITEMS>;
    type Domains<V: Value> = ArrayVec<Entry<V>, DOMAINS>;
    /// There are two cohorts: learners with a declared rating, and those without.
    type Cohorts<V: Value> = ArrayVec<Entry<V>, 2>;
}

impl<V: Value, const CAPACITY: usize> Entries for ArrayVec<Entry<V>, CAPACITY> {
    type Value = V;
    const CAPACITY: usize = CAPACITY;
    const EMPTY: Self = Self::new_const();
    const CAN_SHRINK: bool = false;

    fn all(&self) -> &[Entry<V>] {
        self
    }

    fn all_mut(&mut self) -> &mut [Entry<V>] {
        self
    }

    fn position(&self, key: Key) -> Option<usize> {
        self.iter().position(|entry| entry.0 == key)
    }

    fn push(&mut self, entry: Entry<V>) {
        Self::push(self, entry);
    }

    fn replace(&mut self, position: usize, entry: Entry<V>) -> V {
        core::mem::replace(&mut self[position], entry).2
    }

    fn swap_remove(&mut self, position: usize) -> V {
        Self::swap_remove(self, position).2
    }

    fn clear(&mut self) {
        Self::clear(self);
    }
}
