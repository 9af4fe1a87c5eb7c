//! The default coach for a chip: the same model, over inline storage and a bank in flash.

mod coach;
mod frame;
mod learner;
mod pack;
#[cfg(feature = "alloc")]
mod packing;
mod saving;
mod select;
mod varint;

pub use self::coach::PocketCoach;
pub use self::learner::{PocketLearner, PocketTurn};
