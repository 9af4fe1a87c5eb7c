//! The operations of the coach: items, learners, turns and answers.

#[cfg(feature = "whole")]
mod analysis;
mod candidates;
mod declaring;
#[cfg(feature = "whole")]
mod log;
mod options;
#[cfg(feature = "whole")]
mod replay;
mod replies;
mod reports;
mod requests;
mod sharing;
mod turns;
mod visits;

pub use self::candidates::{
    AskDifficulty, AskRetries, Choose, Chosen, Difficulty, LearntFeatures, RateCandidates,
    RatedCandidates, Retries,
};
pub use self::declaring::AboutItems;
pub use self::options::{Configure, Curve, Priors, SetPacing, SetRepeats, Timing, model};
pub use self::replies::{Feedback, Placement, Turn, Worksheet};
pub use self::reports::{
    AboutItem, AskDue, AskLearners, AskMastery, AskSkill, Bank, Chances, Due, Learners, Mastery,
    NextReview, Predict, Report,
};
pub use self::requests::{
    AboutLearner, AboutTurn, AddItems, AddLearner, Answered, Ask, AskMany, Moment, Place, Regrade,
};
pub use self::sharing::{Absorb, Absorbed, Adopt, Calibrated, Exported, Import};
pub use self::visits::{BeginVisit, Unloaded};
#[cfg(feature = "whole")]
pub use self::{
    analysis::{Fitted, Growths, fit, growth},
    log::Log,
    replay::Forecasts,
};
