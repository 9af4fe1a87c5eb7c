//! What a teacher asks about a pupil, and what the pupil is shown.

mod domains;
mod mastery;
mod placement;
mod review;

pub use self::domains::DomainReport;
pub use self::mastery::Mastery;
pub use self::placement::PlacementTest;
pub use self::review::Review;
