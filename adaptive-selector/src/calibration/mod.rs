//! What all players share, and the evidence that is the only way to change it.

mod adaptation;
mod evidence;
#[cfg(feature = "alloc")]
mod latest_batch;
pub(crate) mod order;
#[cfg(feature = "alloc")]
mod state;

pub use self::adaptation::Adaptation;
pub use self::evidence::Evidence;
pub(crate) use self::evidence::{Lessons, Salt};

with_alloc! {
    pub(crate) use self::latest_batch::LatestBatch;
    pub use self::state::Calibration;
    pub(crate) use self::state::ItemRecord;
}
