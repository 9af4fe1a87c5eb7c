//! What a model is told about a newcomer, an item and an answer.

use core::time::Duration;

use playfit_core::internal::check::{MAX_DEVIATION, MAX_RATING, MIN_DEVIATION, clamped};
use playfit_core::internal::math::sqrt;
use playfit_core::{Estimate, Key, Points, Probability, Timestamp};

use crate::answer::Answer;
use crate::effect::Effect;
use crate::storage::Memory;

/// What is known of a learner or an item before any answer. Numbers are clamped to their usual ranges.
#[derive(Clone, Copy, Debug)]
pub struct Start<'a> {
    pub(crate) rating: Points,
    pub(crate) is_declared: bool,
    pub(crate) deviation: Option<Points>,
    /// The standard deviation of the bank's ratings, or zero if the rating was declared.
    bank_spread: Points,
    pub(crate) cohort: Option<&'a str>,
    pub(crate) is_in_level: bool,
}

impl<'a> Start<'a> {
    /// The game has declared this rating.
    #[inline]
    pub fn declared(rating: f64) -> Self {
        Self { is_declared: true, ..Self::unknown(rating, 0.0) }
    }

    /// Nothing was declared. `middle` and `spread` are the mean and the standard deviation of the
    /// ratings in the bank.
    pub fn unknown(middle: f64, spread: f64) -> Self {
        Self {
            rating: Points(clamped(middle, -MAX_RATING, MAX_RATING)),
            is_declared: false,
            deviation: None,
            bank_spread: Points(clamped(spread, 0.0, MAX_RATING)),
            cohort: None,
            is_in_level: false,
        }
    }

    /// Says how far off the rating may be.
    #[inline]
    #[must_use]
    pub fn with_deviation(self, deviation: Option<f64>) -> Self {
        let in_range = |deviation| Points(clamped(deviation, MIN_DEVIATION, MAX_DEVIATION));
        Self { deviation: deviation.map(in_range), ..self }
    }

    /// Names a learner's cohort, such as their school.
    #[must_use]
    pub fn with_cohort(self, cohort: Option<&'a str>) -> Self {
        Self { cohort, ..self }
    }

    /// Says whether an item shares the [error of its level](ItemView::group_errors).
    #[must_use]
    pub fn with_level_error(self, is_in_level: bool) -> Self {
        Self { is_in_level, ..self }
    }

    /// The declared rating, or else the middle of the bank.
    pub fn rating(&self) -> f64 {
        self.rating.0
    }

    /// Whether the game declared the rating.
    pub fn is_declared(&self) -> bool {
        self.is_declared
    }

    /// The declared deviation.
    pub fn deviation(&self) -> Option<f64> {
        self.deviation.map(|deviation| deviation.0)
    }

    /// The learner's cohort.
    pub fn cohort(&self) -> Option<&'a str> {
        self.cohort
    }

    /// The declared deviation, or else `usual` combined with a share of the bank's spread.
    pub(crate) fn deviation_or(&self, Points(usual): Points, share_of_spread: f64) -> Points {
        let Points(extra) = self.bank_spread * share_of_spread;
        self.deviation.unwrap_or_else(|| Points(sqrt(usual * usual + extra * extra)))
    }
}

impl From<Estimate> for Start<'_> {
    /// A declared rating with its deviation.
    #[inline]
    fn from(guess: Estimate) -> Self {
        Self { deviation: Some(Points(guess.deviation())), ..Self::declared(guess.rating()) }
    }
}

/// The errors that an item shares with the others of its level, of its domains and of its batch.
pub type GroupErrors = [Effect; 3];

/// All that is known of one item. `I` is the model's own state for it.
#[derive(Debug)]
#[non_exhaustive]
pub struct ItemView<'a, I> {
    /// The key of its id.
    pub key: Key,
    /// What the model has learnt about it.
    pub state: &'a I,
    /// The keys of its domains, of which it may have none.
    pub domains: &'a [Key],
    /// The chance that a blind guess is right. It is zero unless the item has choices.
    pub guess_floor: Probability,
    /// Whether it stands for many generated questions, so that a learner cannot remember it.
    pub is_template: bool,
    /// How often it has been reset. What a learner remembers from before a reset no longer applies.
    pub resets: u16,
    /// Zero, unless the model [asks for them](crate::refinements::Refinements::group_priors).
    pub group_errors: GroupErrors,
    /// The numbers that describe it. A coach has checked them.
    #[cfg(feature = "alloc")]
    pub features: &'a playfit_core::Features,
    /// Whether lessons must leave the difficulties of all items as they are. A coach then drops the
    /// item's new state, and a model should keep any part of the population that bears on difficulty.
    pub is_frozen: bool,
}

impl<'a, I> ItemView<'a, I> {
    /// An item with no domains and no choices. Set the other fields as needed.
    #[inline]
    pub fn new(key: Key, state: &'a I) -> Self {
        Self {
            key,
            state,
            domains: &[],
            guess_floor: Probability::saturating(0.0),
            is_template: false,
            resets: 0,
            group_errors: [Effect::NONE; 3],
            #[cfg(feature = "alloc")]
            features: playfit_core::Features::NONE,
            is_frozen: false,
        }
    }
}

/// An answer, and its circumstances.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Response<'a> {
    /// The result and the response time.
    pub answer: Answer,
    /// When it was given.
    pub now: Timestamp,
    /// The share of the bank that is in each of the item's domains.
    pub domain_shares: &'a [f32],
    /// The item's own time limit.
    pub time_limit: Option<Duration>,
    /// How many items and domains the learner should remember.
    pub memory: Memory,
    /// ln(a typical learner's time / this time), if the time can be trusted.
    pub quickness: Option<f32>,
    /// The [nudge](crate::refinements::Refinements::nudge) with which the item was chosen.
    pub nudge: Points,
}

impl Response<'_> {
    /// An answer about which nothing else is known. Set the other fields as needed.
    #[inline]
    pub fn new(answer: Answer, now: Timestamp) -> Self {
        Self {
            answer,
            now,
            domain_shares: &[],
            time_limit: None,
            memory: Memory::default(),
            quickness: None,
            nudge: Points(0.0),
        }
    }
}
