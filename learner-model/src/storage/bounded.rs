//! The bounded map behind everything that a learner remembers per item or domain, and a coach
//! per cohort.

use core::fmt::Debug;

use playfit_core::Key;
use playfit_core::internal::codec::{Flat, Reader, Sink};

pub trait Value: Clone + Debug {}

impl<V: Clone + Debug> Value for V {}

/// A key, whether its value was set again since the clock's hand last passed, and the value.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Entry<V>(pub(super) Key, pub(super) bool, pub(super) V);

/// A list that can find an entry by its key.
pub trait Entries: Clone + Debug {
    type Value;
    const CAPACITY: usize;
    const EMPTY: Self;
    /// Whether it may be given a limit below its capacity.
    const CAN_SHRINK: bool = true;

    fn all(&self) -> &[Entry<Self::Value>];
    /// The caller must not change any key.
    fn all_mut(&mut self) -> &mut [Entry<Self::Value>];
    fn position(&self, key: Key) -> Option<usize>;
    /// There must be room.
    fn push(&mut self, entry: Entry<Self::Value>);
    fn replace(&mut self, position: usize, entry: Entry<Self::Value>) -> Self::Value;
    fn swap_remove(&mut self, position: usize) -> Self::Value;
    fn clear(&mut self);
}

/// A map of bounded size. When it is full it forgets the oldest value that has not been set again, by
/// the clock algorithm, in constant amortised time.
#[derive(Clone, Debug)]
pub struct Bounded<E> {
    entries: E,
    hand: u16,
}

impl<V, E: Entries<Value = V>> Bounded<E> {
    /// An empty map.
    pub const fn new() -> Self {
        Self { entries: E::EMPTY, hand: 0 }
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.entries.all().len()
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Forgets every value.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.hand = 0;
    }

    /// The value under a key.
    #[inline]
    pub fn get(&self, key: Key) -> Option<&V> {
        self.entries.position(key).map(|position| &self.entries.all()[position].2)
    }

    /// The keys.
    pub fn keys<'a>(&'a self) -> impl ExactSizeIterator<Item = Key>
    where
        V: 'a,
    {
        self.iter().map(|(key, _)| key)
    }

    /// The keys with their values.
    pub fn iter<'a>(&'a self) -> impl ExactSizeIterator<Item = (Key, &'a V)>
    where
        V: 'a,
    {
        self.entries.all().iter().map(|entry| (entry.0, &entry.2))
    }

    /// The same, for changing the values.
    pub fn iter_mut<'a>(&'a mut self) -> impl Iterator<Item = (Key, &'a mut V)>
    where
        V: 'a,
    {
        self.entries.all_mut().iter_mut().map(|entry| (entry.0, &mut entry.2))
    }

    /// Stores a value, in place of any other under its key.
    #[inline]
    pub fn set(&mut self, key: Key, value: V) {
        self.set_within(E::CAPACITY, key, value, drop);
    }

    /// Like [`set`](Self::set), but keeps at most `limit` values, and hands those that it drops to `forget`.
    #[inline]
    pub fn set_within(&mut self, limit: usize, key: Key, value: V, mut forget: impl FnMut(V)) {
        let limit = limit.clamp(1, E::CAPACITY);
        while E::CAN_SHRINK && self.len() > limit {
            let position = self.stalest();
            forget(self.entries.swap_remove(position));
        }
        if let Some(position) = self.entries.position(key) {
            self.entries.all_mut()[position] = Entry(key, true, value);
        } else if self.len() < limit {
            self.entries.push(Entry(key, false, value));
        } else {
            let position = self.stalest();
            forget(self.entries.replace(position, Entry(key, false, value)));
        }
    }

    fn stalest(&mut self) -> usize {
        let entries = self.entries.all_mut();
        loop {
            let position = usize::from(self.hand) % entries.len();
            self.hand = ((position + 1) % entries.len()) as u16;
            if !core::mem::take(&mut entries[position].1) {
                return position;
            }
        }
    }
}

impl<V, E: Entries<Value = V>> Default for Bounded<E> {
    fn default() -> Self {
        Self::new()
    }
}

/// A map is saved as its hand and its entries.
impl<V, E: Entries<Value = V>> Bounded<E> {
    pub(super) fn parts(&self) -> (u16, &[Entry<V>]) {
        (self.hand, self.entries.all())
    }

    /// Empties the map, for its entries to be [put back](Self::put_back).
    pub(super) fn reopen(&mut self, hand: u16) {
        self.entries.clear();
        self.hand = hand;
    }

    pub(super) fn put_back(&mut self, key: Key, touched: bool, value: V) {
        let before = self.len();
        self.set(key, value);
        if let Some(added) = self.entries.all_mut().get_mut(before) {
            added.1 = touched;
        }
    }
}

/// A map with less room than the saved one forgets what does not fit.
impl<E: Entries<Value: Flat>> Flat for Bounded<E> {
    fn put(&self, to: &mut Sink<'_>) {
        let (hand, entries) = self.parts();
        [hand, entries.len() as u16].put(to);
        for Entry(key, touched, value) in entries {
            key.put(to);
            touched.put(to);
            value.put(to);
        }
    }

    fn read(from: &mut Reader<'_>) -> Self {
        let mut map = Self::new();
        map.take(from);
        map
    }

    fn take(&mut self, from: &mut Reader<'_>) {
        let [hand, count] = Flat::read(from);
        self.reopen(hand);
        for _ in 0..count {
            self.put_back(Key::read(from), bool::read(from), Flat::read(from));
        }
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::Key;
    use crate::storage::Recent;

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
