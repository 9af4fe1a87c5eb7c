//! What a coach asks of a model.

#[cfg(feature = "alloc")]
use alloc::borrow::Cow;
use core::fmt::Debug;
use core::time::Duration;

use playfit_core::internal::math::{logistic, sqrt};
use playfit_core::{Estimate, Probability, Timestamp};

use super::effect::{Effect, Sum};
use super::tuning::SPREAD_FROM_BANK;
use super::units::{LogOdds, Logits, Points};
use crate::items::Key;
use crate::learner::Answer;
use crate::storage::{Heap, Memory};

/// What a `Coach` rates learners and items with: the default
/// [`Layered`](crate::Layered) model, or any [`RatingSystem`](playfit_core::RatingSystem).
///
/// The trait is sealed. To plug in a model of your own, implement `RatingSystem`. Its hidden
/// supertrait is not public API; to save a generic learner, ask for `Learner<M>: Serialize`.
///
/// Under a rating system an answer is a match between learner and item. Items never count as idle,
/// each domain has its own learner rating, which starts from the overall one, and the mean of those
/// in an item's domains gives its chance. Response times, cohorts and forgetting play no part. If the
/// system keeps no deviation, the coach reports the standard error that the number of answers implies.
pub trait LearnerModel: Model {}

impl<M: Model> LearnerModel for M {}

/// This is not public API. `S` is the storage of what grows with play.
#[doc(hidden)]
pub trait Model<S = Heap> {
    /// What play has taught about learners in general.
    type Population: Clone + Debug;
    /// What play has taught about one item.
    type Item: Clone + Debug;
    /// What one learner's answers have taught about them.
    type Skill: Clone + Debug;
    /// A skill as it stands in an item's domains at one instant, worked out once for many items.
    type Outlook;
    /// The model's part of an answer's evidence.
    type Lesson: Clone + Debug;

    fn new_population(&self) -> Self::Population;

    fn group_priors(&self) -> GroupErrors {
        [Effect::NONE; 3]
    }

    /// `in_level` says whether the item shares its level's error.
    fn new_item(&self, start: &Start, in_level: bool) -> Self::Item;

    fn new_skill(&self, population: &Self::Population, start: &Start) -> Self::Skill;

    /// The skill itself, unless it comes from a format that needs its coach's help to open.
    #[cfg(feature = "alloc")]
    fn opened<'a>(&self, _: &Self::Population, skill: &'a Self::Skill) -> Cow<'a, Self::Skill> {
        Cow::Borrowed(skill)
    }

    /// Takes over what another coach knows of learners.
    fn adopt(&self, population: &mut Self::Population, other: &Self::Population) {
        population.clone_from(other);
    }

    /// The rating that an item came with, if the model keeps it.
    fn declared(&self, _: &Self::Item) -> Option<Points> {
        None
    }

    /// The part of an item's difficulty that only its own answers move.
    fn own_difficulty(&self, item: &Self::Item) -> Points;

    /// The item, made this much harder.
    fn shifted(
        &self,
        _: &Self::Population,
        item: &ItemView<'_, Self::Item>,
        _by: Points,
    ) -> Self::Item {
        item.state.clone()
    }

    /// What the answers to `old` make of `fresh`: the same item, declared otherwise.
    fn redeclared(
        &self,
        population: &Self::Population,
        old: &ItemView<'_, Self::Item>,
        fresh: &ItemView<'_, Self::Item>,
    ) -> Self::Item;

    /// The time limit of items that have none of their own.
    fn time_limit(&self) -> Option<Duration> {
        None
    }

    fn is_suspect(&self, _: &Self::Item) -> bool {
        false
    }

    fn difficulty(
        &self,
        population: &Self::Population,
        item: &ItemView<'_, Self::Item>,
    ) -> Estimate;

    /// Where the items of a group that has these errors lie.
    fn placement(&self, _: &Self::Outlook, _: GroupErrors) -> Placement {
        Placement { offset: Points(0.0), factor: 1.0 }
    }

    /// The learner's lasting skill, overall or in one domain.
    fn rating(&self, skill: &Self::Skill, domain: Option<Key>, now: Timestamp) -> Estimate;

    fn answers_in(&self, skill: &Self::Skill, domain: Key) -> u32;

    /// The items that the model remembers the learner having met, so that a coach need not.
    fn met_items(&self, _: &Self::Skill) -> impl ExactSizeIterator<Item = Key> {
        core::iter::empty()
    }

    /// How many other answers have followed the learner's latest to one of those items, unless that
    /// came before the item had this many `resets`.
    fn answers_since(&self, _: &Self::Skill, _item: Key, _resets: u16) -> Option<u32> {
        None
    }

    /// The domains in which the learner has answers.
    fn tried_domains(&self, skill: &Self::Skill) -> impl Iterator<Item = Key>;

    /// How far under their rating in a domain the days since they practised it have put them.
    fn forgotten(&self, _: &Self::Population, _: &Self::Skill, _: Key, _: Timestamp) -> Points {
        Points(0.0)
    }

    fn start_outlook(
        &self,
        population: &Self::Population,
        skill: &Self::Skill,
        domains: &[Key],
        now: Timestamp,
    ) -> Self::Outlook;

    /// A large outlook is filled in where it lies, since a chip has no stack for a second copy.
    fn finish_outlook(
        &self,
        _: &mut Self::Outlook,
        _: &Self::Population,
        _: &Self::Skill,
        _: &[Key],
        _: Timestamp,
    ) {
    }

    /// Turns a finished outlook to other domains, which is quicker than making a new one.
    fn refocus(
        &self,
        outlook: &mut Self::Outlook,
        skill: &Self::Skill,
        domains: &[Key],
        now: Timestamp,
    );

    /// The learner's side of the log-odds on an unseen item, which tells a search where to look.
    fn strength(&self, outlook: &Self::Outlook) -> Sum;

    /// How much easier their latest items were for having been met before.
    fn familiarity(&self, _: &Self::Skill) -> Points {
        Points(0.0)
    }

    /// How much easier than the aim a learner's item should be in their turn with this `id`, as an
    /// experiment that the model learns from.
    fn nudge(&self, _: &Self::Population, _id: u32) -> Points {
        Points(0.0)
    }

    /// The log-odds of success without guessing.
    fn log_odds(
        &self,
        skill: &Self::Skill,
        outlook: &Self::Outlook,
        item: &ItemView<'_, Self::Item>,
    ) -> LogOdds;

    /// The same, for the item whose answer is observed next. The outlook may keep the work.
    #[inline]
    fn before_answer(
        &self,
        skill: &Self::Skill,
        outlook: &mut Self::Outlook,
        item: &ItemView<'_, Self::Item>,
    ) -> LogOdds {
        self.log_odds(skill, outlook, item)
    }

    /// Changes the learner alone, and says what the rest can learn.
    fn observe(
        &self,
        skill: &mut Self::Skill,
        outlook: &mut Self::Outlook,
        item: &ItemView<'_, Self::Item>,
        response: &Response<'_>,
    ) -> Self::Lesson;

    /// Changes the population, and says what becomes of the item.
    fn absorb(
        &self,
        population: &mut Self::Population,
        item: &ItemView<'_, Self::Item>,
        lesson: &Self::Lesson,
    ) -> Absorbed<Self::Item>;

    /// Admits that the learner may be far from their rating.
    fn reopen(&self, skill: &mut Self::Skill, now: Timestamp);
}

/// What is known of a learner or item before any answer.
#[derive(Debug)]
pub struct Start<'a> {
    pub(crate) rating: Points,
    /// Whether the caller gave that rating, or it is only the middle of the bank.
    pub(crate) declared: bool,
    pub(crate) deviation: Option<Points>,
    /// The doubt to add to the model's own where no deviation is given.
    pub(crate) extra_deviation: Points,
    pub(crate) cohort: Option<&'a str>,
}

impl<'a> Start<'a> {
    /// `middle` and `spread` are the mean and standard deviation of the bank's declared ratings.
    pub(crate) fn of_learner(
        guess: Option<Estimate>,
        cohort: Option<&'a str>,
        middle: f64,
        spread: f64,
    ) -> Self {
        Self {
            rating: Points(guess.map_or(middle, |guess| guess.rating())),
            declared: guess.is_some(),
            deviation: guess.map(|guess| Points(guess.deviation())),
            extra_deviation: Points(spread) * SPREAD_FROM_BANK,
            cohort,
        }
    }

    pub(super) fn deviation_or(&self, usual: Points) -> Points {
        let (Points(usual), Points(extra)) = (usual, self.extra_deviation);
        self.deviation.unwrap_or_else(|| Points(sqrt(usual * usual + extra * extra)))
    }
}

/// The errors that an item shares with its level, its domains and its batch.
pub type GroupErrors = [Effect; 3];

/// What an answer has taught about its item.
#[derive(Debug)]
pub struct Absorbed<I> {
    pub(crate) state: I,
    pub(crate) group_errors: GroupErrors,
    /// `None` if the model has no errors of levels, which this would test.
    pub(crate) forecast: Option<Forecast>,
}

/// What was expected of an answer, and what came.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// Of success without guessing.
    pub(crate) log_odds: Logits,
    /// From 0 to 1.
    pub(crate) result: f32,
}

/// All that is known of one item.
#[derive(Debug)]
pub struct ItemView<'a, I> {
    pub(crate) key: Key,
    pub(crate) resets: u16,
    pub(crate) state: &'a I,
    pub(crate) group_errors: GroupErrors,
    pub(crate) domains: &'a [Key],
    /// The chance that a blind guess is right.
    pub(crate) guess_floor: f64,
    pub(crate) is_template: bool,
}

/// An item's whole difficulty is `offset` plus `factor` times its own.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub(crate) offset: Points,
    pub(crate) factor: f64,
}

/// The chance of a right answer, whether known or guessed.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
pub(crate) fn chance_at(log_odds: LogOdds, guess_floor: f64) -> Probability {
    Probability::saturating(guess_floor + (1.0 - guess_floor) * logistic(log_odds.0))
}

/// An answer, and its circumstances.
#[derive(Debug)]
pub struct Response<'a> {
    pub(crate) answer: &'a Answer,
    pub(crate) now: Timestamp,
    /// The share of the bank that is in each of the item's domains.
    pub(crate) domain_shares: &'a [f32],
    pub(crate) time_limit: Option<Duration>,
    pub(crate) memory: Memory,
    /// ln(a typical learner's time / this time), if the time is worth reading.
    pub(crate) quickness: Option<f32>,
    /// The [nudge](Model::nudge) with which the item was chosen.
    pub(crate) nudge: Points,
}
