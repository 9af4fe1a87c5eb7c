//! Where a learner's histories and a population's cohorts are kept: on the heap, or inline.

mod bounded;
#[cfg(feature = "alloc")]
mod heap;
mod inline;

use core::fmt::Debug;

pub(crate) use self::bounded::{Bounded, Entries, Value};
#[cfg(feature = "alloc")]
pub(crate) use self::heap::{Heap, Recent};
pub(crate) use self::inline::Inline;

/// Without a heap there is no `Coach`, and this only completes the bounds of a `LearnerModel`.
#[cfg(not(feature = "alloc"))]
pub(crate) type Heap = Inline<1, 1>;

pub trait Storage: Clone + Debug {
    /// That of the population, which must not depend on any one learner's room.
    type Shared: Storage;
    type Items<V: Value>: Entries<Value = V>;
    type Domains<V: Value>: Entries<Value = V>;
    type Cohorts<V: Value>: Entries<Value = V>;
}

/// How many items and domains a learner remembers. Neither is zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub items: usize,
    pub domains: usize,
}
