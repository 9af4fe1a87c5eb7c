//! The optional part of a model.

use core::time::Duration;

use playfit_core::{Error, Key, Logits, Points, Probability, Timestamp};

use super::outlook::Asking;
use super::{GroupErrors, ItemView, LearnerModel, Outlook, Response};
use crate::effect::Effect;

/// What a model may know beyond the methods of [`LearnerModel`]. Each method but the first has a default.
///
/// To override some, wrap a reference to your model in a struct, implement this trait for that, and
/// return it from [`LearnerModel::refinements`].
pub trait Refinements<M: LearnerModel> {
    /// The model.
    fn model(&self) -> &M;

    // The population

    /// The population before any answer, if it depends on the model's settings.
    fn new_population(&self) -> M::Population {
        M::Population::default()
    }

    /// Replaces a population by another coach's.
    fn adopt(&self, population: &mut M::Population, other: &M::Population) {
        population.clone_from(other);
    }

    /// How much easier than the aim the item of a learner's turn with this `id` should be, by at most
    /// 35 points either way. It is an experiment that the model can learn from.
    fn nudge(&self, _: &M::Population, _id: u32) -> Points {
        Points(0.0)
    }

    // Items

    /// The priors of the errors that items share with their level, their domains and their batch.
    fn group_priors(&self) -> GroupErrors {
        [Effect::NONE; 3]
    }

    /// [`LearnerModel::absorb`], for a model that also learns those errors.
    fn absorb_in_groups(
        &self,
        population: &mut M::Population,
        item: &ItemView<'_, M::Item>,
        lesson: &M::Lesson,
    ) -> Absorbed<M::Item> {
        let state = self.model().absorb(population, item, lesson);
        Absorbed { state, group_errors: item.group_errors, forecast: None }
    }

    /// The part of an item's difficulty that only its own answers move. A coach sorts items by it.
    fn own_difficulty(&self, population: &M::Population, item: &ItemView<'_, M::Item>) -> Points {
        Points(self.model().difficulty(population, item).rating())
    }

    /// A number that changes whenever the population has moved the own difficulties of items that
    /// were not answered. A coach then sorts its bank again, so it should change seldom.
    fn revision(&self, _: &M::Population) -> u32 {
        0
    }

    /// What the model has learnt about each feature of the items.
    #[cfg(feature = "alloc")]
    fn feature_reports<'p>(
        &self,
        _: &'p M::Population,
    ) -> alloc::vec::Vec<crate::FeatureReport<'p>> {
        alloc::vec::Vec::new()
    }

    /// The rating that an item was declared with, if the model keeps it.
    fn declared(&self, _: &M::Item) -> Option<Points> {
        None
    }

    /// The item, made this much harder. A coach calls it when it adopts an item whose groups differ.
    fn shifted(&self, _: &M::Population, item: &ItemView<'_, M::Item>, _by: Points) -> M::Item {
        item.state.clone()
    }

    /// The state of an item that has had so many `answers` as `old`, and is now declared as `fresh`. By
    /// default the declaration counts only if there were none.
    fn redeclared(
        &self,
        _: &M::Population,
        old: &ItemView<'_, M::Item>,
        fresh: &ItemView<'_, M::Item>,
        answers: u32,
    ) -> M::Item {
        if answers > 0 { old.state.clone() } else { fresh.state.clone() }
    }

    /// Whether the answers to an item suggest that its key is wrong.
    fn is_suspect(&self, _: &M::Item) -> bool {
        false
    }

    /// The time limit of items that have none of their own.
    fn time_limit(&self) -> Option<Duration> {
        None
    }

    // Learners

    /// The learner at `now`, for a search among many items.
    fn outlook<'a>(
        &'a self,
        population: &'a M::Population,
        skill: &'a M::Skill,
        now: Timestamp,
    ) -> impl Outlook<M::Item>
    where
        M: 'a,
    {
        Asking { model: self.model(), population, skill, now, rating: Points(0.0) }
    }

    /// [`LearnerModel::predict`] and then [`LearnerModel::observe`], for a model that can share work
    /// between them. `judge` gets the chance, and returns the response unless it is not to be learnt from.
    fn predict_and_observe<'r>(
        &self,
        population: &M::Population,
        skill: &mut M::Skill,
        item: &ItemView<'_, M::Item>,
        now: Timestamp,
        judge: impl FnOnce(Probability) -> Option<Response<'r>>,
    ) -> Option<M::Lesson> {
        let response = judge(self.model().predict(population, skill, item, now))?;
        Some(self.model().observe(population, skill, item, &response))
    }

    /// Makes a learner's rating less certain, because their results no longer fit it.
    fn doubt(&self, _: &mut M::Skill, _now: Timestamp) {}

    /// The learner's number of answers in a domain. With `None`, the coach counts them itself.
    fn answers_in(&self, _: &M::Skill, _domain: Key) -> Option<u32> {
        None
    }

    /// The domains for which [`answers_in`](Self::answers_in) is over zero.
    fn tried_domains(&self, _: &M::Skill) -> impl Iterator<Item = Key> {
        core::iter::empty()
    }

    /// How far under their rating in a domain the learner is now, for lack of practice.
    fn forgotten(&self, _: &M::Population, _: &M::Skill, _domain: Key, _now: Timestamp) -> Points {
        Points(0.0)
    }

    /// The items that the model remembers the learner having met, so that the coach need not.
    fn met_items(&self, _: &M::Skill) -> impl ExactSizeIterator<Item = Key> {
        core::iter::empty()
    }

    /// How many other answers have followed the learner's latest to one of those items. It is `None`
    /// if that answer came before the item had this many `resets`.
    fn answers_since(&self, _: &M::Skill, _item: Key, _resets: u16) -> Option<u32> {
        None
    }

    // Older saves

    /// The skill of a learner with this many `answers`, if it was saved in a form that only their
    /// coach's population can complete.
    #[doc(hidden)]
    fn completed(&self, _: &M::Population, _: &M::Skill, _answers: u32) -> Option<M::Skill> {
        None
    }

    /// Completes a population and its items from format 1, in a bank with these domains and this
    /// mean rating. Only playfit's own models have that format.
    ///
    /// # Errors
    /// If the saved lists do not match the bank.
    #[doc(hidden)]
    fn open_format_1(
        &self,
        _: &mut M::Population,
        _: &mut [Format1Item<M::Item>],
        _domains: &[Key],
        _middle: Points,
    ) -> Result<(), Error> {
        Ok(())
    }
}

/// The defaults.
pub(super) struct Unrefined<'a, M>(pub &'a M);

impl<M: LearnerModel> Refinements<M> for Unrefined<'_, M> {
    fn model(&self) -> &M {
        self.0
    }
}

/// What an answer has taught about its item.
#[derive(Debug)]
pub struct Absorbed<I> {
    /// The item's new state.
    pub state: I,
    /// The new errors of its groups.
    pub group_errors: GroupErrors,
    /// With this, the coach can test whether the levels were declared in the right order.
    pub forecast: Option<Forecast>,
}

/// What was expected of an answer, and what came.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The log-odds that the learner knew the answer.
    pub log_odds: Logits,
    /// The result, from 0 to 1.
    pub result: f32,
}

/// An item of a coach that was saved in format 1.
#[derive(Debug)]
#[doc(hidden)]
pub struct Format1Item<I> {
    /// The state as it was saved, which the model completes.
    pub state: I,
    /// The state that the item would have before any answer.
    pub fresh: I,
    /// Its number of answers.
    pub answers: u32,
    /// The positions of its level and its domain, each in the order of their first items.
    pub groups: [Option<usize>; 2],
    /// The errors of those two, which the model fills in.
    pub errors: [Effect; 2],
}
