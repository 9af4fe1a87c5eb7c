//! What a teacher asks about a pupil, and what the pupil is shown.

mod domains;
mod growth;
mod mastery;
mod placement;
mod review;

pub use self::domains::DomainReport;
pub use self::growth::{Growth, GrowthLog};
pub use self::mastery::Mastery;
pub use self::placement::PlacementTest;
pub use self::review::Review;
