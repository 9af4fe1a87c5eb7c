use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use playfit_bank::LevelRange;
#[cfg(feature = "serde")]
use playfit_core::InvalidValue;
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::name::Name;
use playfit_core::{Key, Points, Probability};
use playfit_learner_model::refinements::{Effect, Forecast, GroupErrors, Refinements};
use playfit_learner_model::response_time::Pace;
use playfit_learner_model::retries::Retries;
use playfit_learner_model::swing::SwingSlope;
use playfit_learner_model::{ItemView, Layered, LearnerModel, Recent};

use super::order::OrderTest;
use super::{LatestBatch, Lessons};
use crate::index::{EffectId, Index};
use crate::limits::REMEMBERED_CANDIDATE_DOMAINS;

/// All that a coach has learnt from play: items, levels, domains, cohorts and fitted settings.
///
/// It holds nothing about any one learner, and refers to everything by name. Read it with
/// [`Coach::calibration`](crate::Coach::calibration), save it, and let other coaches
/// [`adopt`](crate::Coach::adopt) it.
#[derive(Clone, Debug)]
pub struct Calibration<M: LearnerModel = Layered> {
    pub(crate) population: M::Population,
    pub(crate) pace: Pace,
    pub(crate) retries: Retries,
    pub(crate) swing: SwingSlope,
    pub(crate) order: OrderTest,
    pub(crate) latest_batch: LatestBatch,
    /// What the levels of its bank stand for.
    pub(crate) level_range: Option<LevelRange>,
    /// What several items share: the errors of levels, domains and batches, and the slowness of groups.
    pub(crate) effects: Vec<(Key, Effect)>,
    /// The domains of the candidates that were played, each with the error that they share.
    pub(crate) candidate_domains: Recent<(Name, Effect), REMEMBERED_CANDIDATE_DOMAINS>,
    /// In a coach, these are in the order of its bank.
    pub(crate) items: Vec<ItemRecord<M::Item>>,
}

#[derive(Clone, Debug)]
pub(crate) struct ItemRecord<I> {
    pub key: Key,
    pub state: I,
    /// The errors that it shares with its level, its domains and its batch.
    pub errors: [EffectId; 3],
    pub slowness: Effect,
    pub answers: u32,
    /// How often it has been reset. Evidence and histories from before the latest reset no longer
    /// apply.
    pub resets: u16,
}

saved_fields! {
    #[codecs(tagged)]
    #[parts(M::Population, M::Item)]
    #[validate(Self::check_groups)]
    impl[M: LearnerModel] Calibration<M> as struct {
        #[before(3, Untagged<M::Population, 2>, |old| old.0)]
        population,
        #[before(3, Untagged<Pace, 2>, |old| old.0)]
        pace,
        effects,
        #[before(3, Vec<Body<ItemRecord<M::Item>, 2>>, |old| old.into_iter().map(|it| it.0).collect::<Vec<_>>())]
        items,
        #[since(3, LatestBatch { has_seen_play: items.iter().any(|item| item.answers > 0), ..LatestBatch::default() })]
        latest_batch,
        #[since(3, None)]
        level_range,
        #[since(3, OrderTest::default())]
        order,
        #[since(3, Retries::default())]
        retries,
        #[since(3, SwingSlope::default())]
        swing,
        #[since(3, Recent::new())]
        candidate_domains,
    }

    #[codecs(serde)]
    #[parts(I)]
    impl[I] ItemRecord<I> as struct {
        key,
        #[before(3, Untagged<I, 2>, |old| old.0)]
        state,
        #[before(3, [EffectId; 2], |[level, domain]| [level, domain, EffectId::NONE])]
        errors,
        slowness,
        answers,
        resets,
    }
}

impl<M: LearnerModel> Calibration<M> {
    pub(crate) fn new(model: &M) -> Self {
        Self {
            population: model.refinements().new_population(),
            pace: Pace::default(),
            retries: Retries::default(),
            swing: SwingSlope::default(),
            order: OrderTest::default(),
            candidate_domains: Recent::new(),
            latest_batch: LatestBatch::default(),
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

    /// The item at `number`, which is the one at `indexed` in `index`.
    #[inline]
    pub(crate) fn view<'a>(
        &'a self,
        number: usize,
        index: &'a Index,
        indexed: usize,
    ) -> ItemView<'a, M::Item> {
        let record = &self.items[number];
        record.view(record.errors.map(|id| self.effect(id)), index, indexed)
    }

    /// Learns about the item at `number`. Unless `moves_items`, it learns only about learners in general
    /// and about times. It returns the forecast if the item has learnt from it.
    #[inline]
    pub(crate) fn absorb(
        &mut self,
        (model, index): (&M, &Index),
        number: usize,
        lessons: Lessons<&M::Lesson>,
        moves_items: bool,
    ) -> Option<Forecast> {
        let group = index.group_of(number);
        if let Some(lesson) = &lessons.time {
            let mut slowness = [self.effect(group.slowness), self.items[number].slowness];
            self.pace.absorb(lesson, &mut slowness);
            self.set_effect(group.slowness, slowness[0]);
            self.items[number].slowness = slowness[1];
        }
        let lesson = lessons.result?;
        let group_errors = group.errors.map(|id| self.effect(id));
        let record = &mut self.items[number];
        let mut item = record.view(group_errors, index, number);
        item.is_frozen = !moves_items;
        let learnt = model.refinements().absorb_in_groups(&mut self.population, &item, lesson);
        if !moves_items {
            return None;
        }
        (record.state, record.answers) = (learnt.state, record.answers.saturating_add(1));
        for (id, error) in group.errors.into_iter().zip(learnt.group_errors) {
            self.set_effect(id, error);
        }
        self.latest_batch.has_seen_play = true;
        learnt.forecast
    }

    /// Takes over all that `other` knows of the same names. `position` finds an item by its key.
    pub(crate) fn adopt(
        &mut self,
        (model, index): (&M, &Index),
        other: &Self,
        position: impl Fn(Key) -> Option<usize>,
    ) {
        self.adopt_shared(model, other);
        for (their_number, theirs) in other.items.iter().enumerate() {
            let Some(number) = position(theirs.key) else { continue };
            self.items[number] = ItemRecord { errors: self.items[number].errors, ..theirs.clone() };
            // The item may be declared at another level here, and must still come out as hard as it is
            // there.
            let (here, there) =
                (self.view(number, index, number), other.view(their_number, index, number));
            let missing = model.difficulty(&other.population, &there).rating()
                - model.difficulty(&self.population, &here).rating();
            self.items[number].state =
                model.refinements().shifted(&self.population, &here, Points(missing));
        }
    }

    /// Takes over all but the items' own records.
    pub(crate) fn adopt_shared(&mut self, model: &M, other: &Self) {
        model.refinements().adopt(&mut self.population, &other.population);
        (self.pace, self.retries, self.order) =
            (other.pace.clone(), other.retries.clone(), other.order);
        self.swing = other.swing;
        self.candidate_domains.clone_from(&other.candidate_domains);
        let known: BTreeMap<Key, Effect> = other.effects.iter().copied().collect();
        for (key, effect) in &mut self.effects {
            *effect = known.get(key).copied().unwrap_or(*effect);
        }
    }

    /// Gives a fresh item the answers that it had under an earlier bank.
    pub(crate) fn carry_over(
        &mut self,
        (model, index): (&M, &Index),
        number: usize,
        (old, old_number): (&Self, usize),
        is_unchanged: bool,
    ) {
        let mut record = old.items[old_number].clone();
        if !is_unchanged {
            let (old, fresh) =
                (old.view(old_number, index, number), self.view(number, index, number));
            record.state =
                model.refinements().redeclared(&self.population, &old, &fresh, record.answers);
        }
        self.items[number] = ItemRecord { errors: self.items[number].errors, ..record };
    }

    /// Refuses a saved item whose group has no saved effect.
    #[cfg(feature = "serde")]
    fn check_groups(&self) -> Result<(), InvalidValue> {
        let mut ids =
            self.items.iter().flat_map(|item| item.errors).filter(|&id| id != EffectId::NONE);
        let stray = ids.find(|id| id.0 as usize >= self.effects.len());
        stray.map_or(Ok(()), |id| {
            Err(InvalidValue::new("an item's group", id.0.into(), "a saved one"))
        })
    }
}

impl<I> ItemRecord<I> {
    #[inline]
    fn view<'a>(
        &'a self,
        group_errors: GroupErrors,
        index: &'a Index,
        indexed: usize,
    ) -> ItemView<'a, I> {
        let (mut view, group) = (ItemView::new(self.key, &self.state), index.group_of(indexed));
        (view.resets, view.group_errors) = (self.resets, group_errors);
        (view.domains, view.features) =
            (&index.topics[group.topic as usize].keys, index.features_of(indexed));
        view.guess_floor = Probability::saturating(group.guess_floor);
        view.is_template = group.has_templates;
        view
    }
}
