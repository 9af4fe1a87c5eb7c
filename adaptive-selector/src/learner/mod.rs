//! One player: their own state, their turns and their answers.

mod answer;
#[cfg(feature = "alloc")]
mod open;
#[cfg(feature = "alloc")]
mod profile;
#[cfg(feature = "alloc")]
mod recent;
#[cfg(feature = "alloc")]
mod shown;
#[cfg(feature = "alloc")]
mod state;
#[cfg(feature = "alloc")]
mod turn;

pub use self::answer::Answer;

with_alloc! {
    pub(crate) use self::open::{OpenTurn, OpenTurns};
    pub(crate) use self::profile::Profile;
    pub(crate) use self::recent::{Memory, Recent};
    pub(crate) use self::shown::ShownScore;
    pub(crate) use self::state::LatestAnswer;
    pub use self::state::Learner;
    pub use self::turn::{Reason, Turn};
}
