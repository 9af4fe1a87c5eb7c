//! What all players share, and the evidence that is the only way to change it.

mod evidence;
mod state;

pub use self::evidence::Evidence;
pub(crate) use self::evidence::Lessons;
pub use self::state::Calibration;
pub(crate) use self::state::{EffectId, ItemRecord};
