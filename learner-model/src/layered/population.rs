//! What all learners' answers teach: the parameters, each cohort's start, and the items.

use playfit_core::internal::codec::{Flat, HeapOnly, Reader, Sink, saved_fields};
use playfit_core::{Key, Logits};

use super::history::ItemHistory;
use super::item::LayeredItem;
use super::parameters::{Parameter, Parameters, PerParameter, SAVED_MEANS, add};
use super::recall::{Curve, PerRecall};
use super::scale::{Pivot, Scale};
use super::terms::{Difficulty, Scoring, Term, Terms, beyond_batch, difficulties};
use super::{Exposure, Layer, Layered};
use crate::effect::{Effect, Innovation, Sum};
use crate::interface::{Absorbed, Forecast, ItemView, Start};
use crate::storage::{Bounded, Heap, Storage};
use crate::tuning::*;

/// What the layered model knows of learners in general.
#[derive(Clone, Debug)]
pub struct Population<S: Storage = Heap> {
    /// The start and the spread here stay at their priors, because each cohort has its own.
    pub(crate) parameters: Parameters,
    pub(crate) cohorts: Bounded<S::Cohorts<Cohort>>,
    pub(crate) pivot: Pivot,
    pub(crate) curve: Curve,
    /// Set once an item with features has been played.
    #[cfg(feature = "alloc")]
    pub(super) formula: Option<alloc::boxed::Box<crate::formula::Formula>>,
    /// What learners from format 1 are relative to. It never changes.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    pub(super) format_1: Option<super::format_1::Class>,
}

/// The parameters that differ between cohorts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cohort {
    pub start: Effect,
    pub spread: Effect,
}

/// What one answer says. It is in a form that any population can combine with whatever it has learnt
/// since.
#[derive(Clone, Debug)]
pub struct LayeredLesson {
    pub(crate) outcome: Scoring,
    /// The learner's side of the log-odds is this, plus each parameter times its weight.
    pub(crate) learner: Effect,
    pub(crate) weights: PerParameter,
    /// The weights of the forgetting curve.
    pub(crate) recall: PerRecall,
    /// How much easier than the aim the item was chosen.
    pub(crate) nudge: Logits,
    pub(crate) cohort: Key,
    /// The cohort's start as the learner knew it, for a coach that has not met the cohort.
    pub(crate) start: Logits,
    /// Whether it was the learner's first answer.
    pub(crate) is_first: bool,
    /// How the learner's side depends on the formula of features.
    pub(super) exposure: HeapOnly<Exposure>,
}

saved_fields! {
    #[codecs(tagged(super::format_1::FirstPopulation))]
    impl[] Population as struct {
        #[before(3, Body<_, 2>, |old| old.0)]
        parameters as "settings",
        cohorts,
        pivot,
        curve,
        format_1,
        #[since(3, None)]
        formula,
    }

    #[codecs(pocket, serde)]
    impl[] Cohort as tuple { start, spread in SAVED_MEANS[Parameter::Spread as usize] }

    #[codecs(tagged)]
    #[validate(LayeredLesson::check_result)]
    impl[] LayeredLesson as struct {
        outcome,
        learner,
        #[grown(3, super::parameters::RELEASED_PARAMETERS, [0.0; _])]
        weights in super::limits::SLOPE,
        recall in super::limits::RECALL_WEIGHT,
        nudge in super::limits::NUDGE,
        cohort,
        start in super::limits::MEAN,
        is_first,
        #[since(3, HeapOnly(None))]
        exposure,
    }
}

#[cfg(feature = "serde")]
impl LayeredLesson {
    fn check_result(&self) -> Result<f32, playfit_core::InvalidValue> {
        use playfit_core::internal::check::within;
        match self.outcome {
            Scoring::Score(score) => within("score", score, 0.0, 1.0),
            Scoring::Stake(stake) => within("stake", stake, -1.0, 1.0),
            Scoring::Forfeit => Ok(0.0),
        }
    }
}

/// A chip has no named cohorts, so the pocket codec keeps only two: the learners without a declared
/// rating, and those with one.
impl<S: Storage> Flat for Population<S> {
    fn put(&self, to: &mut Sink<'_>) {
        self.parameters.put(to);
        self.pivot.put(to);
        self.curve.put(to);
        for declared in [false, true] {
            self.cohorts.get(Cohort::key(None, declared)).copied().put(to);
        }
    }

    fn read(from: &mut Reader<'_>) -> Self {
        let mut population = Self::with(Flat::read(from), Flat::read(from), Flat::read(from));
        for declared in [false, true] {
            if let Some(cohort) = Flat::read(from) {
                population.cohorts.set(Cohort::key(None, declared), cohort);
            }
        }
        population
    }
}

impl<S: Storage> Default for Population<S> {
    fn default() -> Self {
        Self::new(&Layered::default())
    }
}

impl Cohort {
    /// The key of a cohort. Learners with a declared rating form a cohort of their own, because their
    /// start is an offset from that rating.
    pub fn key(name: Option<&str>, declared: bool) -> Key {
        let Key([first, second, third]) = Key::of(name.unwrap_or_default());
        Key([first, second, third ^ u32::from(declared)])
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn within(parameters: &Parameters) -> Self {
        Self { start: parameters.get(Parameter::Start), spread: parameters.get(Parameter::Spread) }
    }

    /// The cohort after one step of its random walk, since the next newcomers need not be like the
    /// last.
    fn doubted(self, prior: Self) -> Self {
        let drift = START_DRIFT * self.spread.mean().into();
        Self {
            start: self.start.widened(drift.variance(), prior.start.variance()),
            spread: self.spread.widened(SPREAD_DRIFT * SPREAD_DRIFT, prior.spread.variance()),
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn put_in(&self, mut parameters: Parameters) -> Parameters {
        parameters.set(Parameter::Start, self.start);
        parameters.set(Parameter::Spread, self.spread);
        parameters
    }
}

impl<S: Storage> Population<S> {
    pub(crate) fn new(model: &Layered) -> Self {
        Self::with(Parameters::prior(model), Pivot::default(), Curve::prior())
    }

    #[inline]
    fn with(parameters: Parameters, pivot: Pivot, curve: Curve) -> Self {
        Self {
            parameters,
            cohorts: Bounded::new(),
            pivot,
            curve,
            #[cfg(feature = "alloc")]
            formula: None,
            #[cfg(all(feature = "alloc", feature = "serde"))]
            format_1: None,
        }
    }

    #[inline]
    pub(crate) fn parameters_for(
        &self,
        cohort: Key,
        unknown: impl FnOnce() -> Cohort,
    ) -> Parameters {
        // Copying a known cohort out first can link `memmove`, which takes 600 bytes of a chip's flash.
        match self.cohorts.get(cohort) {
            Some(known) => known.put_in(self.parameters.clone()),
            None => unknown().put_in(self.parameters.clone()),
        }
    }

    /// A new cohort is expected where learners without one start, or else at `guess`.
    pub(super) fn parameters_for_newcomer(&self, start: &Start<'_>, guess: Logits) -> Parameters {
        let general = self.cohorts.get(Cohort::key(None, start.is_declared));
        let guess = general.map_or(guess, |general| Logits(general.start.mean()));
        self.parameters_for(Cohort::key(start.cohort, start.is_declared), || self.new_cohort(guess))
    }

    #[inline]
    pub(super) fn scale(&self, model: &Layered) -> Scale {
        Scale::new(
            self.pivot,
            self.parameters.mean(Parameter::Stretch),
            model.prior_effect(Layer::Level),
        )
    }

    fn new_cohort(&self, start: Logits) -> Cohort {
        let prior = Cohort::within(&self.parameters);
        Cohort { start: Effect::new(start.0, prior.start.variance()), ..prior }
    }

    #[inline]
    pub(crate) fn absorb(
        &mut self,
        model: &Layered,
        item: &ItemView<'_, LayeredItem>,
        lesson: &LayeredLesson,
    ) -> Absorbed<LayeredItem> {
        #[cfg(feature = "alloc")]
        if Self::involves_features(model, item, lesson) {
            return self.absorb_described(model, item, lesson);
        }
        self.absorb_beside(model, item, lesson, Sum::default()).0
    }

    /// Learns from an answer whose log-odds also have `rest` in them, and returns its innovation too.
    #[inline]
    pub(super) fn absorb_beside(
        &mut self,
        model: &Layered,
        item: &ItemView<'_, LayeredItem>,
        lesson: &LayeredLesson,
        rest: Sum,
    ) -> (Absorbed<LayeredItem>, Innovation) {
        let prior = Cohort::within(&self.parameters);
        let mut parameters = self.parameters_for(lesson.cohort, || {
            let (Logits(at), Logits(reach)) =
                (item.state.declared.logits(), FURTHEST_START.logits());
            self.new_cohort(Logits(lesson.start.0.clamp(at.min(0.0) - reach, at.max(0.0) + reach)))
        });
        if lesson.is_first {
            parameters = Cohort::within(&parameters).doubted(prior).put_in(parameters);
        }
        let scale = self.scale(model);
        self.pivot.record(&scale, item);

        // The lesson already has the learner's terms. The item's terms are taken from what is known
        // here.
        let lever = scale.lever(item);
        let terms = Terms { history: &ItemHistory::NONE, clock: 0, recall: &lesson.recall, lever };
        let (mut weights, mut effects) = (lesson.weights, difficulties(item));
        let mut sum = Sum { mean: -scale.start(item).0, variance: 0.0 };
        terms.for_each(
            #[inline(always)]
            |term, weight| match term {
                Term::Own(_) => {}
                Term::Gain(gain) => add(&mut weights, gain, weight),
                Term::Recall(gain) => sum.mean += weight * self.curve.proven[gain as usize],
                Term::Difficulty(part) => sum = sum.plus(weight, effects[part as usize]),
            },
        );
        let sum = sum.plus(1.0, lesson.learner) + parameters.sum(&weights) + rest;
        let verdict = lesson.outcome.against(sum, item.guess_floor.get() as f32);

        terms.for_each(
            #[inline(always)]
            |term, weight| {
                if let Term::Difficulty(part) = term {
                    let settling =
                        if matches!(part, Difficulty::Batch) { BATCH_SETTLING } else { 1.0 };
                    let information = settling * verdict.innovation.information;
                    effects[part as usize]
                        .learn(weight, Innovation { information, ..verdict.innovation });
                }
            },
        );
        self.curve.learn(&lesson.recall, lesson.nudge, |unproven| {
            lesson.outcome.against(sum + unproven, item.guess_floor.get() as f32).innovation
        });
        let innovation =
            beyond_batch(verdict.innovation, item, BATCH_AGAINST_PARAMETERS.variance());
        parameters.learn(&weights, lesson.nudge, innovation);
        self.cohorts.set(lesson.cohort, Cohort::within(&parameters));
        self.parameters = prior.put_in(parameters);

        let [error, group_errors @ ..] = effects;
        let mut state = LayeredItem { error, ..*item.state };
        let own = item.state.error;
        let others = Sum { mean: sum.mean + own.mean(), variance: sum.variance - own.variance() };
        state.mirror.record(others, &verdict);
        state.stay_open(verdict.result, verdict.expected);
        let forecast =
            Forecast { log_odds: Logits(verdict.damping * sum.mean), result: verdict.result };
        (Absorbed { state, group_errors, forecast: Some(forecast) }, verdict.innovation)
    }
}
