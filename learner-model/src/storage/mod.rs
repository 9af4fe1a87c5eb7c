//! Where a learner's histories and a population's cohorts are kept: on the heap, or inline.

mod bounded;
#[cfg(feature = "alloc")]
mod heap;
mod inline;

use core::fmt::Debug;

pub(crate) use self::bounded::{Bounded, Entries, Value};
#[cfg(all(feature = "alloc", feature = "serde"))]
pub(crate) use self::heap::Format1Map;
#[cfg(feature = "alloc")]
pub(crate) use self::heap::Heap;
#[cfg(feature = "alloc")]
pub use self::heap::Recent;
pub(crate) use self::inline::Inline;

/// Without a heap, `Layered` remembers one item and one domain. `InlineLayered` has room for more.
#[cfg(not(feature = "alloc"))]
pub(crate) type Heap = Inline<1, 1>;

pub trait Storage: Clone + Debug {
    /// The population's storage, which must not depend on any one learner's room.
    type Shared: Storage;
    type Items<V: Value>: Entries<Value = V>;
    type Domains<V: Value>: Entries<Value = V>;
    type Cohorts<V: Value>: Entries<Value = V>;
}

/// How many items and domains a learner remembers. The default is 2,048 and 256.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    /// The number of items.
    pub items: usize,
    /// The number of domains.
    pub domains: usize,
}

impl Memory {
    /// The most that either number can be. A map finds its entries by 16-bit positions.
    pub const MOST: usize = 65_535;
}

impl Default for Memory {
    /// The flash-card log that the model was tuned on has 1,200 items.
    fn default() -> Self {
        Self { items: 2048, domains: 256 }
    }
}
