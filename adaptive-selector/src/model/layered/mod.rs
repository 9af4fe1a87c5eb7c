//! The default learner model.
//!
//! Its small functions are forced inline, so that their loops become vector instructions. On a chip,
//! that would only cost flash and stack.

pub(crate) mod attendance;
mod domains;
pub(crate) mod history;
pub(crate) mod item;
mod layer;
pub(crate) mod mirror;
mod observe;
pub(crate) mod population;
pub(crate) mod recall;
pub(crate) mod scale;
pub(crate) mod settings;
pub(crate) mod skill;
pub(crate) mod terms;
pub(crate) mod timing;
pub(crate) mod tracked;

use playfit_core::internal::check;
use playfit_core::{Estimate, Timestamp};

use self::item::ItemState;
pub use self::layer::Layer;
use self::population::{Lesson, Population};
use self::recall::Stamp;
use self::skill::{Outlook, Skill};
pub use self::timing::Timing;
use super::effect::{Effect, Sum};
use super::interface::{Absorbed, GroupErrors, ItemView, Model, Placement, Response, Start};
use super::tuning::{BATCH_PER_LEVEL, LEARNER_JUMP, NEWCOMER_DEVIATION, PRIORS};
use super::units::{LogOdds, Logits, Points};
use crate::error::Error;
use crate::items::Key;
use crate::storage::Storage;

pub(crate) const MAX_PRIOR: f64 = 2000.0;

/// The default learner model: Glicko's idea, with more than two unknowns.
///
/// The log-odds of success are a weighted sum of Gaussian effects, one for each [`Layer`]. With
/// means `μ`, variances `σ²` and weights `x`, an answer updates every effect in the sum:
///
/// ```text
/// m = Σ x μ     v = Σ x² σ²     g = 1 / √(1 + π v / 8)     p = logistic(g m)
/// μ += σ² x g (score - p)       σ² -= (σ² x g)² p (1 - p)
/// ```
///
/// `g` is the probit approximation, with π / 8 where Glicko's has 3 / π².
///
/// So what one child's answers teach about an item, its level and its domain helps the next child.
/// The same step fits the model's settings: where each cohort starts, and how much learners differ,
/// drift, gain and forget. A learner's own effects are absolute, and only their own answers move them.
///
/// An answer takes constant time. A learner remembers a
/// [limited number](crate::Coach::set_memory) of items and domains.
///
/// This value holds only the priors. What play teaches lives in the
/// [`Calibration`](crate::Calibration) and the learners. The defaults need no tuning, but can be
/// [fitted](Self::fit) to your log.
///
/// ```
/// use playfit_adaptive_selector::{Bank, Coach, Layer, Layered, Steering};
///
/// // Players range from toddlers to adults.
/// let model = Layered::default().with_prior(Layer::Learner, 400.0)?;
/// let coach = Coach::from_parts(Bank::from_ids(["a", "b"])?, model, Steering::default());
/// assert_eq!(coach.model().prior(Layer::Learner), 400.0);
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Layered {
    pub(crate) priors: [f64; Layer::COUNT],
    pub(crate) timing: Timing,
}

impl Layered {
    /// Sets a layer's prior standard deviation, in rating points. Zero turns the layer off.
    ///
    /// # Errors
    /// If `deviation` is not from 0 to 2,000.
    pub fn with_prior(mut self, layer: Layer, deviation: f64) -> Result<Self, Error> {
        self.priors[layer as usize] = check::within("prior deviation", deviation, 0.0, MAX_PRIOR)?;
        Ok(self)
    }

    /// Sets how response times enter the ratings.
    #[must_use]
    pub fn with_timing(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    /// A layer's prior standard deviation, in rating points.
    pub fn prior(&self, layer: Layer) -> f64 {
        self.priors[layer as usize]
    }

    /// This model with each prior multiplied by its factor.
    pub(crate) fn scaled(&self, factors: [f64; Layer::COUNT]) -> Self {
        let priors = core::array::from_fn(|at| (self.priors[at] * factors[at]).min(MAX_PRIOR));
        Self { priors, ..self.clone() }
    }

    #[inline]
    pub(crate) fn prior_effect(&self, layer: Layer) -> Effect {
        Effect::new(0.0, self.variance(layer))
    }

    /// A layer's prior variance, in logits squared.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn variance(&self, layer: Layer) -> f32 {
        Points(self.prior(layer)).variance()
    }
}

impl Default for Layered {
    fn default() -> Self {
        Self { priors: PRIORS.map(|prior| prior.0), timing: Timing::default() }
    }
}

impl<S: Storage> Model<S> for Layered {
    type Population = Population<S::Shared>;
    type Item = ItemState;
    type Skill = Skill<S>;
    type Outlook = Outlook;
    type Lesson = Lesson;

    fn new_population(&self) -> Self::Population {
        Population::new(self)
    }

    fn group_priors(&self) -> GroupErrors {
        let batch =
            Effect::new(0.0, BATCH_PER_LEVEL * BATCH_PER_LEVEL * self.variance(Layer::Level));
        [self.prior_effect(Layer::Level), self.prior_effect(Layer::Domain), batch]
    }

    fn new_item(&self, start: &Start<'_>, in_level: bool) -> ItemState {
        ItemState::new(self, start, in_level)
    }

    fn new_skill(&self, population: &Self::Population, start: &Start<'_>) -> Self::Skill {
        Skill::new(self, population, start)
    }

    #[cfg(all(feature = "alloc", feature = "serde"))]
    #[inline]
    fn opened<'a>(
        &self,
        of: &Self::Population,
        skill: &'a Self::Skill,
    ) -> alloc::borrow::Cow<'a, Self::Skill> {
        crate::saved::migration::opened(self, of, skill)
    }

    #[cfg(all(feature = "alloc", feature = "serde"))]
    fn adopt(&self, population: &mut Self::Population, other: &Self::Population) {
        let format_1 = population.format_1.take().or_else(|| other.format_1.clone());
        *population = Population { format_1, ..other.clone() };
    }

    fn declared(&self, item: &ItemState) -> Option<Points> {
        item.was_rated.then_some(item.declared)
    }

    #[inline]
    fn own_difficulty(&self, item: &ItemState) -> Points {
        item.declared + Logits(item.error.mean()).points()
    }

    fn shifted(
        &self,
        of: &Self::Population,
        item: &ItemView<'_, ItemState>,
        by: Points,
    ) -> ItemState {
        ItemState::shifted(&of.scale(self), item, by)
    }

    fn redeclared(
        &self,
        of: &Self::Population,
        old: &ItemView<'_, ItemState>,
        fresh: &ItemView<'_, ItemState>,
    ) -> ItemState {
        ItemState::redeclared(&of.scale(self), old, fresh)
    }

    fn time_limit(&self) -> Option<core::time::Duration> {
        self.timing.limit()
    }

    fn is_suspect(&self, item: &ItemState) -> bool {
        item.mirror.is_likelier()
    }

    fn difficulty(&self, of: &Self::Population, item: &ItemView<'_, ItemState>) -> Estimate {
        of.scale(self).difficulty(item)
    }

    #[inline]
    fn placement(&self, outlook: &Outlook, group_errors: GroupErrors) -> Placement {
        outlook.scale.placement(group_errors)
    }

    #[inline]
    fn rating(&self, skill: &Self::Skill, domain: Option<Key>, now: Timestamp) -> Estimate {
        skill.estimate(self, domain, now)
    }

    fn answers_in(&self, skill: &Self::Skill, domain: Key) -> u32 {
        skill.domains.get(domain).map_or(0, |known| known.answers)
    }

    #[inline]
    fn met_items(&self, skill: &Self::Skill) -> impl ExactSizeIterator<Item = Key> {
        skill.items.keys()
    }

    #[inline]
    fn answers_since(&self, skill: &Self::Skill, item: Key, resets: u16) -> Option<u32> {
        let history = skill.items.get(item).filter(|history| history.resets >= resets)?;
        Some(skill.clock.wrapping_sub(history.last_met).wrapping_sub(1).into())
    }

    fn tried_domains(&self, skill: &Self::Skill) -> impl Iterator<Item = Key> {
        skill.domains.keys()
    }

    fn forgotten(
        &self,
        of: &Self::Population,
        skill: &Self::Skill,
        domain: Key,
        now: Timestamp,
    ) -> Points {
        let idle = |known: &history::DomainHistory| {
            of.curve.lost_to_idleness(known.idleness, Stamp::of(now))
        };
        skill.domains.get(domain).map_or(Logits(0.0), idle).points()
    }

    #[inline]
    fn start_outlook(
        &self,
        _: &Self::Population,
        _: &Self::Skill,
        _: &[Key],
        _: Timestamp,
    ) -> Outlook {
        Outlook::blank()
    }

    #[inline]
    fn finish_outlook(
        &self,
        outlook: &mut Outlook,
        of: &Self::Population,
        skill: &Self::Skill,
        domains: &[Key],
        now: Timestamp,
    ) {
        skill.fill_outlook(outlook, (self, of), domains, now);
    }

    #[inline]
    fn refocus(&self, outlook: &mut Outlook, skill: &Self::Skill, domains: &[Key], now: Timestamp) {
        skill.focus(outlook, self, domains, now);
    }

    #[inline]
    fn strength(&self, outlook: &Outlook) -> Sum {
        outlook.strength()
    }

    #[inline]
    fn familiarity(&self, skill: &Self::Skill) -> Points {
        skill.familiarity.points()
    }

    #[inline]
    fn nudge(&self, population: &Self::Population, id: u32) -> Points {
        population.pivot.nudge(id)
    }

    #[inline]
    fn log_odds(
        &self,
        skill: &Self::Skill,
        outlook: &Outlook,
        item: &ItemView<'_, ItemState>,
    ) -> LogOdds {
        skill.log_odds(outlook, item)
    }

    #[inline]
    fn before_answer(
        &self,
        skill: &Self::Skill,
        outlook: &mut Outlook,
        item: &ItemView<'_, ItemState>,
    ) -> LogOdds {
        outlook.predicted = skill.predict(outlook, item);
        outlook.predicted.log_odds()
    }

    fn observe(
        &self,
        skill: &mut Self::Skill,
        outlook: &mut Outlook,
        item: &ItemView<'_, ItemState>,
        response: &Response<'_>,
    ) -> Lesson {
        skill.observe(self, outlook, item, response)
    }

    fn absorb(
        &self,
        population: &mut Self::Population,
        item: &ItemView<'_, ItemState>,
        lesson: &Lesson,
    ) -> Absorbed<ItemState> {
        population.absorb(self, item, lesson)
    }

    fn reopen(&self, skill: &mut Self::Skill, _: Timestamp) {
        let lasting = &mut skill.lasting.effect;
        *lasting = lasting.widened(LEARNER_JUMP.variance(), NEWCOMER_DEVIATION.variance());
    }
}
