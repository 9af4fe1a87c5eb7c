//! The names of items, domains, cohorts and settings.

/// The length of the longest name.
pub const MAX_NAME_BYTES: usize = 4096;

/// Shared text, so that a turn can carry its item's id without allocating.
#[cfg(target_has_atomic = "ptr")]
pub type Name = alloc::sync::Arc<str>;
/// Shared text, on a chip that has no atomic operations.
#[cfg(not(target_has_atomic = "ptr"))]
pub type Name = alloc::rc::Rc<str>;
