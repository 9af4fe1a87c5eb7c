//! One player: their own state, their turns and their answers.

#[cfg(feature = "alloc")]
mod card;
mod feedback;
#[cfg(all(feature = "alloc", feature = "serde"))]
mod old_formats;
#[cfg(feature = "alloc")]
mod open;
mod profile;
#[cfg(feature = "alloc")]
mod shown;
#[cfg(feature = "alloc")]
mod state;
#[cfg(feature = "alloc")]
mod turn;
pub(crate) mod update;
#[cfg(feature = "alloc")]
mod usage;

pub use self::feedback::{Feedback, Observation};
pub(crate) use self::profile::{Profile, has_paused};

with_alloc! {
    pub(crate) use self::card::Card;
    pub(crate) use self::open::{OpenTurn, OpenTurns};
    pub(crate) use self::shown::ShownScore;
    pub(crate) use self::state::LatestAnswer;
    pub use self::state::Learner;
    pub use self::turn::Turn;
    pub(crate) use self::usage::Usage;
}
