//! The sizes and ranges that loading accepts. Released saves rely on them, so one may be widened and
//! never narrowed.
//!
//! They are apart from the [tuned constants](crate::tuning), which may change freely within them. A
//! loaded value beyond a tuned bound is brought within it by the next answer that changes it.

use crate::tuning;

pub const REMEMBERED_IN_SITTING: usize = 4096;
pub const MOST_OPEN_TURNS: usize = 256;
pub const MOST_CANDIDATES: usize = playfit_core::internal::check::saturating_usize(100_000);
pub const REMEMBERED_CANDIDATE_DOMAINS: usize = 4096;
pub const REMEMBERED_TESTS: usize = 32;
pub const REMEMBERED_ROTAS: usize = 32;
pub const REMEMBERED_EVIDENCE: usize = 50_000;
/// The most domains of one item, in a bank or in a pack.
pub const MAX_DOMAINS: usize = 16;

pub const RATING: (f64, f64) = (-100_000.0, 100_000.0);
pub const ORDER_EVIDENCE: (f32, f32) = (-100.0, 100.0);
pub const INTERVAL_DAYS: (f32, f32) = (0.0, 36_500.0);
/// In points.
pub const NUDGE: (f64, f64) = (-35.0, 35.0);

// This fails to compile if play could reach a value that loading would refuse.
const _: () = {
    assert!(
        tuning::ORDER_EVIDENCE.0 >= ORDER_EVIDENCE.0
            && tuning::ORDER_EVIDENCE.1 <= ORDER_EVIDENCE.1
    );
    assert!(tuning::LONGEST_INTERVAL_DAYS <= INTERVAL_DAYS.1);
    #[cfg(feature = "alloc")]
    assert!(playfit_bank::Item::MAX_DOMAINS <= MAX_DOMAINS);
};
