use core::fmt;

use playfit_core::internal::links::Contacts;
use playfit_core::{Estimate, Timestamp};

use super::draws::Unknown;
use super::{FILTERS, draws};
use crate::rating::GlickoRating;

/// One player of a [`Ladder`](super::Ladder), which is yours to store.
///
/// To bring a player over from another system, convert an [`Estimate`] or a [`GlickoRating`]. Such players
/// are taken to share one scale, so they count as linked. A deviation grows only from a time of last play.
///
/// ```
/// use playfit_glicko::{Estimate, LadderRating};
///
/// assert_eq!(LadderRating::new().to_string(), "1500 ± 350");
/// assert_eq!(LadderRating::from(Estimate::new(1850.0, 60.0)?).rating(), 1850.0);
/// # Ok::<(), playfit_glicko::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LadderRating {
    /// The rating and its variance under each filter.
    pub(super) ratings: [f64; FILTERS],
    pub(super) variances: [f64; FILTERS],
    /// The rating that they were last given from outside the filters.
    pub(super) start: f64,
    /// The filters' blend after the last match, with its time. So only their own matches move a rating.
    pub(super) shown: GlickoRating,
    /// What they add to the log-odds of a draw.
    pub(super) draws: Unknown,
    pub(super) games: u32,
    pub(super) contacts: Contacts,
}

impl LadderRating {
    /// A newcomer, at 1500 ± 350.
    pub fn new() -> Self {
        Self { contacts: Contacts::default(), ..Estimate::default().into() }
    }

    /// The best guess of the player's skill.
    pub fn rating(&self) -> f64 {
        self.shown.rating()
    }

    /// The matches that they have played on the ladder.
    pub fn games(&self) -> u32 {
        self.games
    }

    /// The time of the latest match, if there was one.
    pub fn last_played(&self) -> Option<Timestamp> {
        self.shown.last_played()
    }
}

impl Default for LadderRating {
    fn default() -> Self {
        Self::new()
    }
}

impl From<GlickoRating> for LadderRating {
    fn from(shown: GlickoRating) -> Self {
        Self {
            ratings: [shown.rating(); FILTERS],
            variances: [shown.deviation() * shown.deviation(); FILTERS],
            start: shown.rating(),
            shown,
            draws: draws::NEWCOMER,
            games: 0,
            contacts: Contacts::default().with_given_rating(),
        }
    }
}

impl From<Estimate> for LadderRating {
    fn from(estimate: Estimate) -> Self {
        GlickoRating::from(estimate).into()
    }
}

/// The rating and its deviation just after the last match.
impl From<LadderRating> for GlickoRating {
    fn from(player: LadderRating) -> Self {
        player.shown
    }
}

/// Prints the rating and its deviation just after the last match.
impl fmt::Display for LadderRating {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.shown, formatter)
    }
}
