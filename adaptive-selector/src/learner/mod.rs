//! One player: their own state, their turns and their answers.

mod answer;
#[cfg(feature = "alloc")]
mod recent;
#[cfg(feature = "alloc")]
mod state;
#[cfg(feature = "alloc")]
mod turn;

pub use self::answer::Answer;

with_alloc! {
    pub(crate) use self::recent::Recent;
    pub use self::state::Learner;
    pub use self::turn::{Reason, Turn};
}
