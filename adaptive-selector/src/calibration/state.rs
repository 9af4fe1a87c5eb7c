use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use playfit_core::Estimate;

use super::order::OrderTest;
use super::{Intake, Lessons};
use crate::choice::group::Group;
use crate::items::{Key, LevelRange};
use crate::model::effect::Effect;
use crate::model::interface::{Forecast, ItemView};
use crate::model::units::Points;
use crate::model::{Layered, LearnerModel};
use crate::signals::pace::Pace;

/// All that a coach has learnt from play: items, levels, domains, cohorts and fitted settings.
///
/// It holds nothing about any one learner, and refers to everything by name. Read it with
/// [`Coach::calibration`](crate::Coach::calibration), save it, and let other coaches
/// [`adopt`](crate::Coach::adopt) it.
#[derive(Clone, Debug)]
pub struct Calibration<M: LearnerModel = Layered> {
    pub(crate) population: M::Population,
    pub(crate) pace: Pace,
    pub(crate) order: OrderTest,
    pub(crate) intake: Intake,
    /// What the levels of its bank stand for.
    pub(crate) level_range: Option<LevelRange>,
    /// What several items share: the errors of levels, domains and batches, and the slowness of groups.
    pub(crate) effects: Vec<(Key, Effect)>,
    /// In a coach, these are in the order of its bank.
    pub(crate) items: Vec<ItemRecord<M::Item>>,
}

/// A position in [`Calibration::effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EffectId(pub u32);

impl EffectId {
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Debug)]
pub(crate) struct ItemRecord<I> {
    pub key: Key,
    pub state: I,
    /// The errors that it shares with its level, its domains and its batch.
    pub errors: [EffectId; 3],
    pub slowness: Effect,
    pub answers: u32,
    /// Evidence and learners' histories from before the latest reset are about another item.
    pub resets: u16,
}

impl<M: LearnerModel> Calibration<M> {
    pub(crate) fn new(model: &M) -> Self {
        Self {
            population: model.new_population(),
            pace: Pace::new(),
            order: OrderTest::default(),
            intake: Intake::default(),
            level_range: None,
            effects: Vec::new(),
            items: Vec::new(),
        }
    }

    /// The key of an item's batch; `None` for the first items.
    pub(crate) fn batch_of(&self, item: usize) -> Option<Key> {
        self.effects.get(self.items[item].errors[2].0 as usize).map(|&(key, _)| key)
    }

    #[inline]
    pub(crate) fn effect(&self, id: EffectId) -> Effect {
        self.effects.get(id.0 as usize).map_or(Effect::NONE, |&(_, effect)| effect)
    }

    #[inline]
    pub(crate) fn set_effect(&mut self, id: EffectId, effect: Effect) {
        if let Some((_, old)) = self.effects.get_mut(id.0 as usize) {
            *old = effect;
        }
    }

    /// Enough of an item to rate it.
    #[inline]
    fn view(&self, item: usize) -> ItemView<'_, M::Item> {
        let ItemRecord { key, ref state, errors, resets, .. } = self.items[item];
        let group_errors = errors.map(|id| self.effect(id));
        ItemView {
            key,
            resets,
            state,
            group_errors,
            domains: &[],
            guess_floor: 0.0,
            is_template: false,
        }
    }

    /// Enough of an item to put it to a learner.
    #[inline]
    pub(crate) fn view_in<'a>(
        &'a self,
        item: usize,
        group: &Group,
        domains: &'a [Key],
    ) -> ItemView<'a, M::Item> {
        let (guess_floor, is_template) = (group.guess_floor, group.has_templates);
        ItemView { domains, guess_floor, is_template, ..self.view(item) }
    }

    /// Learns about the item at `number`, which is in `group`. Unless `moves_items`, only about
    /// learners in general and about times. Returns the forecast if the item has learnt from it.
    #[inline]
    pub(crate) fn absorb(
        &mut self,
        model: &M,
        (number, group): (usize, &Group),
        lessons: &Lessons<M::Lesson>,
        moves_items: bool,
    ) -> Option<Forecast> {
        if let Some(lesson) = &lessons.time {
            let mut slowness = [self.effect(group.slowness), self.items[number].slowness];
            self.pace.absorb(lesson, &mut slowness);
            self.set_effect(group.slowness, slowness[0]);
            self.items[number].slowness = slowness[1];
        }
        let lesson = lessons.result.as_ref()?;
        let group_errors = group.errors.map(|id| self.effect(id));
        let record = &mut self.items[number];
        let (key, guess_floor, is_template) = (record.key, group.guess_floor, group.has_templates);
        let item = ItemView {
            key,
            resets: record.resets,
            state: &record.state,
            group_errors,
            domains: &[],
            guess_floor,
            is_template,
        };
        let learnt = model.absorb(&mut self.population, &item, lesson);
        if !moves_items {
            return None;
        }
        (record.state, record.answers) = (learnt.state, record.answers.saturating_add(1));
        for (id, error) in group.errors.into_iter().zip(learnt.group_errors) {
            self.set_effect(id, error);
        }
        self.intake.has_seen_play = true;
        learnt.forecast
    }

    pub(crate) fn difficulty(&self, model: &M, item: usize) -> Estimate {
        model.difficulty(&self.population, &self.view(item))
    }

    fn rating(&self, model: &M, item: usize) -> Points {
        Points(self.difficulty(model, item).rating())
    }

    /// Takes over all that `other` knows of the same names. `position` finds an item by its key.
    pub(crate) fn adopt(
        &mut self,
        model: &M,
        other: &Self,
        position: impl Fn(Key) -> Option<usize>,
    ) {
        self.adopt_shared(model, other);
        for (their_number, theirs) in other.items.iter().enumerate() {
            let Some(number) = position(theirs.key) else { continue };
            self.items[number] = ItemRecord { errors: self.items[number].errors, ..theirs.clone() };
            // An item that is declared at another level here must still come out as hard.
            let missing = other.rating(model, their_number) - self.rating(model, number);
            let item = self.view(number);
            self.items[number].state = model.shifted(&self.population, &item, missing);
        }
    }

    /// Takes over all but the items' own records.
    pub(crate) fn adopt_shared(&mut self, model: &M, other: &Self) {
        model.adopt(&mut self.population, &other.population);
        (self.pace, self.order) = (other.pace.clone(), other.order);
        let known: BTreeMap<Key, Effect> = other.effects.iter().copied().collect();
        for (key, effect) in &mut self.effects {
            *effect = known.get(key).copied().unwrap_or(*effect);
        }
    }

    /// Gives a fresh item the answers that it had under an earlier bank.
    pub(crate) fn carry_over(
        &mut self,
        model: &M,
        number: usize,
        (old, old_number): (&Self, usize),
        is_unchanged: bool,
    ) {
        let mut record = old.items[old_number].clone();
        if !is_unchanged {
            let (old, fresh) = (old.view(old_number), self.view(number));
            record.state = model.redeclared(&self.population, &old, &fresh);
        }
        self.items[number] = ItemRecord { errors: self.items[number].errors, ..record };
    }
}
