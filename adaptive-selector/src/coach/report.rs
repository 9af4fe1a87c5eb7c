//! Reading what a coach knows.

use alloc::borrow::Cow;

use playfit_core::{Estimate, Probability, Timestamp};

use super::Coach;
use crate::choice::Policy;
use crate::choice::index::Topic;
use crate::error::Error;
use crate::items::Item;
use crate::learner::Learner;
use crate::model::LearnerModel;
use crate::model::interface::{ItemView, chance_at};
use crate::model::units::Logits;

/// An item, and what play has taught about it.
#[derive(Clone, Debug)]
pub struct ItemReport<'a> {
    item: &'a Item,
    difficulty: Estimate,
    answers: u32,
    retired: bool,
}

impl<'a> ItemReport<'a> {
    /// The item as declared.
    pub fn item(&self) -> &'a Item {
        self.item
    }

    /// Its rating and deviation, as now estimated.
    pub fn difficulty(&self) -> Estimate {
        self.difficulty
    }

    /// The number of answers that its rating has learnt from.
    pub fn answers(&self) -> u32 {
        self.answers
    }

    /// Whether it is [retired](Coach::retire).
    pub fn is_retired(&self) -> bool {
        self.retired
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// The learner's rating and deviation at `now`. Only their own answers move the rating; the
    /// deviation also grows with absence.
    ///
    /// This is lasting skill. A [`chance`](Self::chance) also reflects passing form, the domain,
    /// and how often the learner has met the item.
    pub fn skill(&self, learner: &Learner<M>, now: Timestamp) -> Estimate {
        self.model.rating(&self.opened(learner), None, now)
    }

    /// The learner's rating and deviation in one domain.
    ///
    /// # Errors
    /// If no item belongs to `domain`.
    pub fn skill_in(
        &self,
        learner: &Learner<M>,
        domain: &str,
        now: Timestamp,
    ) -> Result<Estimate, Error> {
        let topic = &self.index.topics[self.index.topic_named(domain)?];
        Ok(self.model.rating(&self.opened(learner), topic.domain, now))
    }

    /// The learner's chance of getting an item right, guessing included.
    ///
    /// # Errors
    /// If no item has this id.
    pub fn chance(
        &self,
        learner: &Learner<M>,
        id: &str,
        now: Timestamp,
    ) -> Result<Probability, Error> {
        let number = self.bank.position(id)?;
        let log_odds = self.log_odds(&self.opened(learner), number, now);
        Ok(chance_at(log_odds, self.index.group_of(number).guess_floor))
    }

    /// What is known of one item.
    ///
    /// # Errors
    /// If no item has this id.
    pub fn item(&self, id: &str) -> Result<ItemReport<'_>, Error> {
        Ok(self.report(self.bank.position(id)?))
    }

    /// What is known of every item, in the bank's order.
    pub fn items(&self) -> impl ExactSizeIterator<Item = ItemReport<'_>> {
        (0..self.bank.len()).map(|number| self.report(number))
    }

    /// The names of the domains, in order of first appearance.
    pub fn domains(&self) -> impl Iterator<Item = &str> {
        self.index.topics.iter().filter_map(|topic| topic.name.as_deref())
    }

    fn report(&self, number: usize) -> ItemReport<'_> {
        ItemReport {
            item: &self.bank.items()[number],
            difficulty: self.difficulty(number),
            answers: self.calibration.items[number].answers,
            retired: self.index.is_retired(number),
        }
    }

    pub(crate) fn difficulty(&self, number: usize) -> Estimate {
        self.calibration.difficulty(&self.model, number)
    }

    #[inline]
    pub(super) fn opened<'a>(&self, learner: &'a Learner<M>) -> Cow<'a, M::Skill> {
        self.model.opened(&self.calibration.population, &learner.skill)
    }

    #[inline]
    pub(super) fn view(&self, number: usize) -> ItemView<'_, M> {
        let guess_floor = self.index.group_of(number).guess_floor;
        self.calibration.view(number, self.index.topic_of(number).domain, guess_floor)
    }

    #[inline]
    pub(crate) fn outlook(&self, skill: &M::Skill, topic: &Topic, now: Timestamp) -> M::Outlook {
        self.model.outlook(&self.calibration.population, skill, topic.domain, now)
    }

    pub(crate) fn log_odds(&self, skill: &M::Skill, number: usize, now: Timestamp) -> Logits {
        let outlook = self.outlook(skill, self.index.topic_of(number), now);
        self.model.log_odds(skill, &outlook, &self.view(number))
    }
}
