//! Reading what a coach knows.

use alloc::borrow::Cow;

use playfit_bank::Item;
use playfit_core::{Error, Estimate, Key, Probability, Timestamp};
use playfit_learner_model::refinements::Refinements;
use playfit_learner_model::{ItemView, LearnerModel};
use playfit_policy::Policy;

use super::Coach;
use crate::learner::{Learner, Profile, ShownScore};

/// An item, and what play has taught about it.
#[derive(Clone, Debug)]
pub struct ItemReport<'a> {
    item: &'a Item,
    difficulty: Estimate,
    answers: u32,
    retired: bool,
    suspect: bool,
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

    /// Whether its answers look as if its key were wrong: those who should know it fail, and no
    /// less often than the others. Have someone read it, and [reset](Coach::reset_item) it once
    /// it is mended. Only the default model tells.
    pub fn is_suspect(&self) -> bool {
        self.suspect
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// The learner's rating and deviation at `now`. Only their own answers move the rating; the
    /// deviation also grows with absence.
    ///
    /// This is lasting skill. A [`chance`](Self::chance) also reflects passing form, the domain,
    /// and how often and how long ago the learner has met the item.
    pub fn skill(&self, learner: &Learner<M>, now: Timestamp) -> Estimate {
        self.model.rating(&self.opened(learner), None, now)
    }

    /// The learner's rating and deviation in one domain.
    ///
    /// # Errors
    /// If no item belongs to `domain`, nor any candidate that was played.
    pub fn skill_in(
        &self,
        learner: &Learner<M>,
        domain: &str,
        now: Timestamp,
    ) -> Result<Estimate, Error> {
        Ok(self.model.rating(&self.opened(learner), Some(self.key_of_domain(domain)?), now))
    }

    /// A score to show the learner, which never falls within a sitting.
    ///
    /// It is the highest that their rating less three deviations has been, and at least 0. So it
    /// rises at first as they become known, and then as they grow. It falls only at the start of a
    /// sitting, and only if it is above the rating itself.
    pub fn shown_score(&self, learner: &Learner<M>, now: Timestamp) -> u32 {
        let shown = self.shown(learner);
        let is_new_sitting = self.is_new_sitting(learner, now);
        (if is_new_sitting { shown.in_next_sitting() } else { shown }).points as u32
    }

    #[inline]
    pub(super) fn shown(&self, learner: &Learner<M>) -> ShownScore {
        // A time before their answers, so that the score does not sink while they wait.
        learner.shown.unwrap_or_else(|| ShownScore::of(self.skill(learner, Timestamp::ZERO)))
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
        Ok(self.predict(&self.opened(learner), self.bank.position(id)?, now))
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

    /// The names of the bank's domains in order of first appearance, and then those of candidates that were played.
    pub fn domains(&self) -> impl Iterator<Item = &str> {
        self.keyed_domains().map(|(_, name)| name)
    }

    /// How many points easier a second try is than a first that had this chance. It is the net gain: players
    /// learn a level, but one that they have failed was also harder than predicted.
    pub fn retry_gain(&self, first_try: Probability) -> Estimate {
        self.calibration.retries.gain(first_try)
    }

    /// The mean number of [tries](playfit_learner_model::Answer::after_failures) until a level is won, if
    /// the first has this chance.
    pub fn expected_tries(&self, first_try: Probability) -> f64 {
        self.calibration.retries.expected_tries(first_try)
    }

    pub(crate) fn keyed_domains(&self) -> impl Iterator<Item = (Key, &str)> {
        let banked = self.index.domains.iter().filter_map(|it| it.key.zip(it.name.as_deref()));
        let others =
            self.calibration.candidate_domains.iter().map(|(key, (name, _))| (key, &**name));
        banked.chain(others.filter(|&(key, _)| self.index.domain_with(key).is_none()))
    }

    pub(crate) fn key_of_domain(&self, name: &str) -> Result<Key, Error> {
        let key = Key::of(name);
        if self.calibration.candidate_domains.get(key).is_none() {
            self.index.domain_named(name)?;
        }
        Ok(key)
    }

    pub(crate) fn report(&self, number: usize) -> ItemReport<'_> {
        ItemReport {
            item: &self.bank.items()[number],
            difficulty: self.difficulty(number),
            answers: self.calibration.items[number].answers,
            retired: self.index.is_retired(number),
            suspect: self.model.refinements().is_suspect(&self.calibration.items[number].state),
        }
    }

    pub(crate) fn difficulty(&self, number: usize) -> Estimate {
        self.model.difficulty(&self.calibration.population, &self.view(number))
    }

    pub(crate) fn answers_in(&self, learner: &Learner<M>, domain: Key) -> u32 {
        let Profile { skill, usage, .. } = &learner.profile;
        let counted = || usage.domains.get(domain).copied();
        self.model.refinements().answers_in(skill, domain).or_else(counted).unwrap_or(0)
    }

    /// The learner's skill, completed if it comes from a save that needs this coach's help to open.
    #[inline]
    pub(crate) fn opened<'a>(&self, learner: &'a Learner<M>) -> Cow<'a, M::Skill> {
        let (population, skill) = (&self.calibration.population, &learner.profile.skill);
        let completed = self.model.refinements().completed(population, skill, learner.answers());
        completed.map_or(Cow::Borrowed(skill), Cow::Owned)
    }

    #[inline]
    pub(crate) fn view(&self, number: usize) -> ItemView<'_, M::Item> {
        self.calibration.view(number, &self.index, number)
    }

    pub(crate) fn predict(&self, skill: &M::Skill, number: usize, now: Timestamp) -> Probability {
        self.model.predict(&self.calibration.population, skill, &self.view(number), now)
    }
}
