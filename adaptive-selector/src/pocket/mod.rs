//! The default coach for a chip: the same model, over inline storage and a bank in flash.

mod coach;
mod flat;
mod frame;
mod layout;
mod learner;
mod pack;
#[cfg(feature = "alloc")]
mod packing;
mod saving;
mod select;

pub use self::coach::PocketCoach;
pub use self::learner::{PocketLearner, PocketTurn};
