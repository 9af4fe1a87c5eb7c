//! The names of items, domains, cohorts and settings.

/// The length of the longest name.
pub const MAX_NAME_BYTES: usize = 4096;

/// Shared text, so that a turn can carry its item's id without allocating.
pub type Name = Shared<str>;

/// A value with several owners.
#[cfg(target_has_atomic = "ptr")]
pub type Shared<T> = alloc::sync::Arc<T>;
/// The same, on a chip that has no atomic operations.
#[cfg(not(target_has_atomic = "ptr"))]
pub type Shared<T> = alloc::rc::Rc<T>;
