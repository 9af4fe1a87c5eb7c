//! The layered model behind the open trait, with a learner's histories on the heap or inline.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::convert::Infallible;
use core::time::Duration;

use playfit_core::{Estimate, Key, Logits, Points, Probability, Timestamp};

use super::history::DomainHistory;
use super::population::Population;
use super::recall::Stamp;
use super::skill::{Prepared, Skill};
use super::{Layer, Layered, LayeredItem, LayeredLesson};
use crate::effect::Effect;
#[cfg(feature = "alloc")]
use crate::formula::{FeatureReport, Reading};
use crate::interface::{
    Absorbed, GroupErrors, ItemView, LearnerModel, Outlook, Placement, Refinements, Response,
    Start, chance_at,
};
use crate::storage::{Heap, Inline, Storage};
use crate::tuning::{BATCH_PER_LEVEL, LEARNER_JUMP, NEWCOMER_DEVIATION};

/// A [`Layered`] model that needs no heap. A learner remembers their latest `ITEMS` items and
/// `DOMAINS` domains, and each number must be from 1 to 65,535.
#[derive(Clone, Copy, Debug)]
pub struct InlineLayered<'a, const ITEMS: usize, const DOMAINS: usize>(pub &'a Layered);

/// One learner under an [`InlineLayered`] model.
pub type InlineSkill<const ITEMS: usize, const DOMAINS: usize> = Skill<Inline<ITEMS, DOMAINS>>;
/// The population of an [`InlineLayered`] model, whatever room its learners have.
pub type InlinePopulation = Population<Inline<1, 1>>;

/// The two forms of the model differ only in their storage, and in how they reach the priors.
macro_rules! layered_model {
    ([$($generics:tt)*] $model:ty, $storage:ty, $this:ident => $priors:expr) => {
        impl<$($generics)*> LearnerModel for $model {
            type Population = Population<<$storage as Storage>::Shared>;
            type Item = LayeredItem;
            type Skill = Skill<$storage>;
            type Lesson = LayeredLesson;

            fn new_item(&$this, start: &Start<'_>) -> LayeredItem {
                LayeredItem::new($priors, start)
            }

            #[inline]
            fn new_skill(&$this, population: &Self::Population, start: &Start<'_>) -> Self::Skill {
                Skill::new($priors, population, start)
            }

            fn difficulty(&$this, population: &Self::Population, item: &View<'_>) -> Estimate {
                #[cfg(feature = "alloc")]
                if let Some(formula) = population.formula_for(item) {
                    return population.described_difficulty($priors, formula, item);
                }
                population.scale($priors).difficulty(item)
            }

            #[inline]
            fn rating(&$this, skill: &Self::Skill, domain: Option<Key>, now: Timestamp) -> Estimate {
                skill.estimate($priors, domain, now)
            }

            fn predict(
                &$this,
                population: &Self::Population,
                skill: &Self::Skill,
                item: &View<'_>,
                now: Timestamp,
            ) -> Probability {
                let mut outlook = LayeredOutlook::new($priors, population, skill, now);
                outlook.focus(item.domains);
                chance_at(outlook.log_odds(item), item.guess_floor.get())
            }

            fn observe(
                &$this,
                population: &Self::Population,
                skill: &mut Self::Skill,
                item: &View<'_>,
                response: &Response<'_>,
            ) -> LayeredLesson {
                let judge = |_| Ok::<_, Infallible>(*response);
                let Ok(lesson) = skill.answer(($priors, population), item, response.now, judge);
                lesson
            }

            fn absorb(
                &$this,
                population: &mut Self::Population,
                item: &View<'_>,
                lesson: &LayeredLesson,
            ) -> LayeredItem {
                population.absorb($priors, item, lesson).state
            }

            #[inline]
            fn refinements(&$this) -> impl Refinements<Self> {
                LayeredRefinements { model: $this, priors: $priors }
            }
        }
    };
}

layered_model!([] Layered, Heap, self => self);
layered_model!([const I: usize, const D: usize] InlineLayered<'_, I, D>, Inline<I, D>, self => self.0);

type View<'a> = ItemView<'a, LayeredItem>;

impl<S: Storage> Skill<S> {
    /// Predicts an answer, and learns from it if `judge` gives a response.
    #[inline]
    fn answer<'r, E>(
        &mut self,
        (priors, population): (&Layered, &Population<S::Shared>),
        item: &View<'_>,
        now: Timestamp,
        judge: impl FnOnce(Probability) -> Result<Response<'r>, E>,
    ) -> Result<LayeredLesson, E> {
        let prepared = &mut Prepared::blank();
        self.prepare(prepared, priors, population, now);
        self.focus(prepared, priors, item.domains, now);
        #[cfg(feature = "alloc")]
        if let Some(formula) = &population.formula
            && self.depends_on_formula(item)
        {
            return self.answer_described(priors, formula, prepared, item, judge);
        }
        prepared.predicted = self.predict(prepared, item);
        let response = judge(chance_at(prepared.predicted.log_odds(), item.guess_floor.get()))?;
        Ok(self.observe(priors, prepared, item, &response))
    }
}

struct LayeredRefinements<'a, M> {
    model: &'a M,
    priors: &'a Layered,
}

impl<M, S: Storage> Refinements<M> for LayeredRefinements<'_, M>
where
    M: LearnerModel<
            Population = Population<S::Shared>,
            Item = LayeredItem,
            Skill = Skill<S>,
            Lesson = LayeredLesson,
        >,
{
    fn model(&self) -> &M {
        self.model
    }

    fn new_population(&self) -> M::Population {
        Population::new(self.priors)
    }

    #[inline]
    fn nudge(&self, population: &M::Population, id: u32) -> Points {
        population.pivot.nudge(id)
    }

    #[inline]
    fn group_priors(&self) -> GroupErrors {
        let batch = BATCH_PER_LEVEL * BATCH_PER_LEVEL * self.priors.variance(Layer::Level);
        let [level, domain] = [Layer::Level, Layer::Domain].map(|it| self.priors.prior_effect(it));
        [level, domain, Effect::new(0.0, batch)]
    }

    #[inline]
    fn absorb_in_groups(
        &self,
        population: &mut M::Population,
        item: &View<'_>,
        lesson: &LayeredLesson,
    ) -> Absorbed<LayeredItem> {
        population.absorb(self.priors, item, lesson)
    }

    #[inline]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    fn own_difficulty(&self, population: &M::Population, item: &View<'_>) -> Points {
        let own = item.state.declared + Logits(item.state.error.mean()).points();
        #[cfg(feature = "alloc")]
        if let Some(formula) = population.formula_for(item) {
            return own + super::features::settled_points(formula, item);
        }
        own
    }

    #[cfg(feature = "alloc")]
    #[inline]
    fn revision(&self, population: &M::Population) -> u32 {
        population.formula.as_ref().map_or(0, |formula| formula.revision)
    }

    #[cfg(feature = "alloc")]
    fn feature_reports<'p>(&self, population: &'p M::Population) -> Vec<FeatureReport<'p>> {
        population.formula.as_ref().map_or(Vec::new(), |formula| formula.reports())
    }

    fn declared(&self, item: &LayeredItem) -> Option<Points> {
        item.was_rated.then_some(item.declared)
    }

    fn shifted(&self, population: &M::Population, item: &View<'_>, by: Points) -> LayeredItem {
        LayeredItem::shifted(&population.scale(self.priors), item, by)
    }

    fn redeclared(
        &self,
        population: &M::Population,
        old: &View<'_>,
        fresh: &View<'_>,
        _: u32,
    ) -> LayeredItem {
        LayeredItem::redeclared(&population.scale(self.priors), old, fresh)
    }

    fn is_suspect(&self, item: &LayeredItem) -> bool {
        item.mirror.is_likelier()
    }

    #[inline]
    fn time_limit(&self) -> Option<Duration> {
        self.priors.timing.limit()
    }

    #[inline]
    fn outlook<'a>(
        &'a self,
        population: &'a M::Population,
        skill: &'a M::Skill,
        now: Timestamp,
    ) -> impl Outlook<LayeredItem>
    where
        M: 'a,
    {
        LayeredOutlook::new(self.priors, population, skill, now)
    }

    #[inline]
    fn predict_and_observe<'r>(
        &self,
        population: &M::Population,
        skill: &mut M::Skill,
        item: &View<'_>,
        now: Timestamp,
        judge: impl FnOnce(Probability) -> Option<Response<'r>>,
    ) -> Option<LayeredLesson> {
        skill.answer((self.priors, population), item, now, |chance| judge(chance).ok_or(())).ok()
    }

    fn doubt(&self, skill: &mut M::Skill, _: Timestamp) {
        let lasting = &mut skill.lasting.effect;
        *lasting = lasting.widened(LEARNER_JUMP.variance(), NEWCOMER_DEVIATION.variance());
    }

    #[inline]
    fn answers_in(&self, skill: &M::Skill, domain: Key) -> Option<u32> {
        Some(skill.domains.get(domain).map_or(0, |known| known.answers))
    }

    fn tried_domains(&self, skill: &M::Skill) -> impl Iterator<Item = Key> {
        skill.domains.keys()
    }

    fn forgotten(
        &self,
        population: &M::Population,
        skill: &M::Skill,
        domain: Key,
        now: Timestamp,
    ) -> Points {
        let lost = |known: &DomainHistory| {
            population.curve.lost_to_idleness(known.idleness(), Stamp::of(now))
        };
        skill.domains.get(domain).map_or(Logits(0.0), lost).points()
    }

    #[inline]
    fn met_items(&self, skill: &M::Skill) -> impl ExactSizeIterator<Item = Key> {
        skill.items.keys()
    }

    #[inline]
    fn answers_since(&self, skill: &M::Skill, item: Key, resets: u16) -> Option<u32> {
        let history = skill.items.get(item).filter(|history| history.resets >= resets)?;
        Some(skill.clock.wrapping_sub(history.last_met).wrapping_sub(1).into())
    }

    /// A population keeps the class that its own learners from format 1 are relative to.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    fn adopt(&self, population: &mut M::Population, other: &M::Population) {
        let format_1 = population.format_1.take().or_else(|| other.format_1.clone());
        *population = Population { format_1, ..other.clone() };
    }

    #[cfg(all(feature = "alloc", feature = "serde"))]
    #[inline]
    fn completed(
        &self,
        population: &M::Population,
        skill: &M::Skill,
        answers: u32,
    ) -> Option<M::Skill> {
        let (reliance, class) = (skill.format_1.0?, population.format_1.as_ref());
        Some(super::format_1::completed(self.priors, class, skill, reliance, answers))
    }

    #[cfg(all(feature = "alloc", feature = "serde"))]
    fn open_format_1(
        &self,
        population: &mut M::Population,
        items: &mut [crate::interface::Format1Item<LayeredItem>],
        domains: &[Key],
        middle: Points,
    ) -> Result<(), playfit_core::Error> {
        super::format_1::open(self.priors, population, items, domains, middle)
    }
}

struct LayeredOutlook<'a, S: Storage> {
    priors: &'a Layered,
    /// This is taken by the first focus, which prepares the learner. Doing so any earlier would put a
    /// second copy of `prepared` on a chip's stack.
    population: Option<&'a Population<S::Shared>>,
    skill: &'a Skill<S>,
    now: Timestamp,
    prepared: Prepared,
    /// Set by the first focus, in a game whose items have features.
    #[cfg(feature = "alloc")]
    reading: Option<Reading<'a>>,
}

impl<'a, S: Storage> LayeredOutlook<'a, S> {
    #[inline]
    fn new(
        priors: &'a Layered,
        population: &'a Population<S::Shared>,
        skill: &'a Skill<S>,
        now: Timestamp,
    ) -> Self {
        Self {
            priors,
            population: Some(population),
            skill,
            now,
            prepared: Prepared::blank(),
            #[cfg(feature = "alloc")]
            reading: None,
        }
    }
}

impl<S: Storage> Outlook<LayeredItem> for LayeredOutlook<'_, S> {
    #[inline]
    fn focus(&mut self, domains: &[Key]) {
        if let Some(population) = self.population.take() {
            self.skill.prepare(&mut self.prepared, self.priors, population, self.now);
            #[cfg(feature = "alloc")]
            if let Some(formula) = &population.formula {
                self.reading = Some(self.skill.read(&mut self.prepared, formula));
            }
        }
        self.skill.focus(&mut self.prepared, self.priors, domains, self.now);
    }

    #[inline]
    fn strength(&self) -> Effect {
        let strength = self.prepared.strength();
        Effect::new(strength.mean, strength.variance)
    }

    #[inline]
    fn log_odds(&self, item: &View<'_>) -> Logits<f64> {
        #[cfg(feature = "alloc")]
        if let Some(reading) = &self.reading
            && self.skill.depends_on_formula(item)
        {
            return self.skill.predict_described(&self.prepared, reading, item).log_odds();
        }
        self.skill.predict(&self.prepared, item).log_odds()
    }

    #[inline]
    fn placement(&self, group_errors: GroupErrors) -> Placement {
        self.prepared.scale.placement(group_errors)
    }

    #[inline]
    fn familiarity(&self) -> Points {
        self.skill.familiarity.points()
    }
}
