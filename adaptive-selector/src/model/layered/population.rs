//! What all learners' answers teach: the settings, each cohort's start, and the items.

use super::history::ItemHistory;
use super::item::ItemState;
use super::recall::{Curve, PerRecall};
use super::scale::{Pivot, Scale};
use super::settings::{PerSetting, Setting, Settings, add};
use super::terms::{Difficulty, Outcome, Term, Terms, beyond_batch, difficulties};
use super::{Layer, Layered};
use crate::items::Key;
use crate::model::effect::{Effect, Sum, Surprise};
use crate::model::interface::{Absorbed, Forecast, ItemView, Start};
use crate::model::tuning::*;
use crate::model::units::Logits;
use crate::storage::{Bounded, Heap, Storage};

#[derive(Clone, Debug)]
pub struct Population<S: Storage = Heap> {
    /// Its start and spread stay at their priors: each cohort has its own.
    pub(crate) settings: Settings,
    pub(crate) cohorts: Bounded<S::Cohorts<Cohort>>,
    pub(crate) pivot: Pivot,
    pub(crate) curve: Curve,
    /// What learners from format 1 are relative to. It never changes.
    #[cfg(all(feature = "alloc", feature = "serde"))]
    pub(crate) format_1: Option<crate::saved::migration::Class>,
}

/// The settings that differ between cohorts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cohort {
    pub start: Effect,
    pub spread: Effect,
}

/// What one answer says, in a form that any coach can weigh against what it knows by then.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub(crate) outcome: Outcome,
    /// The learner's side of the log-odds is this, plus each setting times its weight.
    pub(crate) learner: Effect,
    pub(crate) weights: PerSetting,
    /// The weights of the forgetting curve.
    pub(crate) recall: PerRecall,
    /// How much easier than the aim the item was chosen.
    pub(crate) nudge: Logits,
    pub(crate) cohort: Key,
    /// The cohort's start as the learner knew it, for a coach that has not met the cohort.
    pub(crate) start: Logits,
    /// Whether it was the learner's first answer.
    pub(crate) is_first: bool,
}

impl Cohort {
    /// Learners with a declared rating are a cohort apart, since their start is relative to it.
    pub fn key(name: Option<&str>, declared: bool) -> Key {
        let Key([first, second, third]) = Key::of(name.unwrap_or_default());
        Key([first, second, third ^ u32::from(declared)])
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn within(settings: &Settings) -> Self {
        Self { start: settings.get(Setting::Start), spread: settings.get(Setting::Spread) }
    }

    /// The next newcomers need not be like the last, so a cohort is never settled.
    fn doubted(self, prior: Self) -> Self {
        let drift = START_DRIFT * self.spread.mean().into();
        Self {
            start: self.start.widened(drift.variance(), prior.start.variance()),
            spread: self.spread.widened(SPREAD_DRIFT * SPREAD_DRIFT, prior.spread.variance()),
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub fn put_in(self, mut settings: Settings) -> Settings {
        settings.set(Setting::Start, self.start);
        settings.set(Setting::Spread, self.spread);
        settings
    }
}

impl<S: Storage> Population<S> {
    pub(crate) fn new(model: &Layered) -> Self {
        Self {
            settings: Settings::prior(model),
            cohorts: Bounded::new(),
            pivot: Pivot::default(),
            curve: Curve::prior(),
            #[cfg(all(feature = "alloc", feature = "serde"))]
            format_1: None,
        }
    }

    #[inline]
    pub(crate) fn settings_for(&self, cohort: Key, unknown: impl FnOnce() -> Cohort) -> Settings {
        self.cohorts.get(cohort).copied().unwrap_or_else(unknown).put_in(self.settings.clone())
    }

    /// A new cohort is expected where learners without one start, or else at `guess`.
    pub(super) fn settings_for_newcomer(&self, start: &Start<'_>, guess: Logits) -> Settings {
        let general = self.cohorts.get(Cohort::key(None, start.declared));
        let guess = general.map_or(guess, |general| Logits(general.start.mean()));
        self.settings_for(Cohort::key(start.cohort, start.declared), || self.new_cohort(guess))
    }

    #[inline]
    pub(super) fn scale(&self, model: &Layered) -> Scale {
        Scale::new(
            self.pivot,
            self.settings.mean(Setting::Stretch),
            model.prior_effect(Layer::Level),
        )
    }

    fn new_cohort(&self, start: Logits) -> Cohort {
        let prior = Cohort::within(&self.settings);
        Cohort { start: Effect::new(start.0, prior.start.variance()), ..prior }
    }

    #[inline]
    pub(crate) fn absorb(
        &mut self,
        model: &Layered,
        item: &ItemView<'_, ItemState>,
        lesson: &Lesson,
    ) -> Absorbed<ItemState> {
        let prior = Cohort::within(&self.settings);
        let mut settings = self.settings_for(lesson.cohort, || {
            let (Logits(at), Logits(reach)) =
                (item.state.declared.logits(), FURTHEST_START.logits());
            self.new_cohort(Logits(lesson.start.0.clamp(at.min(0.0) - reach, at.max(0.0) + reach)))
        });
        if lesson.is_first {
            settings = Cohort::within(&settings).doubted(prior).put_in(settings);
        }
        let scale = self.scale(model);
        self.pivot.record(&scale, item);

        // The lesson has the learner's terms and gains. Those of the item are as known here.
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
        let sum = sum.plus(1.0, lesson.learner) + settings.sum(&weights);
        let verdict = lesson.outcome.against(sum, item.guess_floor as f32);

        terms.for_each(
            #[inline(always)]
            |term, weight| {
                if let Term::Difficulty(part) = term {
                    let settling =
                        if matches!(part, Difficulty::Batch) { BATCH_SETTLING } else { 1.0 };
                    let information = settling * verdict.surprise.information;
                    effects[part as usize]
                        .learn(weight, Surprise { information, ..verdict.surprise });
                }
            },
        );
        self.curve.learn(&lesson.recall, lesson.nudge, |unproven| {
            lesson.outcome.against(sum + unproven, item.guess_floor as f32).surprise
        });
        let surprise = beyond_batch(verdict.surprise, item, BATCH_AGAINST_SETTINGS.variance());
        settings.learn(&weights, lesson.nudge, surprise);
        self.cohorts.set(lesson.cohort, Cohort::within(&settings));
        self.settings = prior.put_in(settings);

        let [error, group_errors @ ..] = effects;
        let mut state = ItemState { error, ..*item.state };
        let own = item.state.error;
        let others = Sum { mean: sum.mean + own.mean(), variance: sum.variance - own.variance() };
        state.mirror.record(others, &verdict);
        state.stay_open(verdict.result, verdict.expected);
        let forecast =
            Forecast { log_odds: Logits(verdict.damping * sum.mean), result: verdict.result };
        Absorbed { state, group_errors, forecast: Some(forecast) }
    }
}
