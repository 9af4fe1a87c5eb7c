//! The layer of features: where the [formula](crate::formula) meets items, learners and lessons.
//!
//! The formula gives the prior mean of an item's difficulty, and the item's own answers gradually replace
//! it. Its weight is the item's reliance, which is the share of its prior variance that is left.

use alloc::boxed::Box;

use playfit_core::{Estimate, Logits, Points, Probability};

use super::population::Population;
use super::skill::{Prepared, Skill};
use super::terms::Own;
use super::{Layer, Layered, LayeredItem, LayeredLesson};
use crate::effect::{Effect, Sum};
use crate::formula::{Blend, Contrast, Description, Formula, Reading};
use crate::interface::{Absorbed, ItemView, Response, chance_at};
use crate::storage::Storage;
use crate::tuning::{LEAST_UNEXPLAINED, USUAL_ITEM_SPREAD};

type View<'a> = ItemView<'a, LayeredItem>;

impl LayeredItem {
    /// A difficulty that was declared as well measured counts as if it had been learnt from answers.
    #[inline]
    fn reliance(&self) -> f32 {
        (self.error.variance() / self.prior_variance.max(LEAST_UNEXPLAINED.variance())).min(1.0)
    }
}

#[inline]
fn description<'a>(item: &View<'a>) -> Description<'a> {
    Description { features: item.features, is_rated: item.state.was_rated }
}

/// An item as the other layers see it: its declared rating has the formula's share in it.
struct Described {
    state: LayeredItem,
    blend: Blend,
    /// The item's declared rating and its own error.
    other: Logits,
}

impl Described {
    fn new(formula: &Formula, item: &View<'_>) -> Self {
        let (mut state, blend) = (item.state.clone(), formula.blend(description(item)));
        state.declared = state.declared + Logits(state.reliance() * formula.mean(&blend)).points();
        // Until its first answer, an item's prior leaves out what its features explain.
        if state.error == Effect::new(0.0, state.prior_variance) {
            let least = LEAST_UNEXPLAINED.variance().min(state.prior_variance);
            // A prior that a wide bank has widened says nothing of these items, so it shrinks in proportion.
            let widened = (state.prior_variance / USUAL_ITEM_SPREAD.variance()).max(1.0);
            state.prior_variance = (state.prior_variance - widened * blend.explained).max(least);
            state.error = Effect::new(0.0, state.prior_variance);
        }
        Self { state, blend, other: item.state.declared.logits() + Logits(item.state.error.mean()) }
    }

    fn view<'a>(&'a self, item: &View<'a>) -> View<'a> {
        ItemView { state: &self.state, ..*item }
    }

    fn contrast(&self, reading: &Reading<'_>) -> Contrast {
        reading.contrast(&self.blend, self.state.reliance(), self.other)
    }
}

impl<S: Storage> Population<S> {
    /// The formula, if it bears on this item.
    #[inline]
    pub(super) fn formula_for(&self, item: &View<'_>) -> Option<&Formula> {
        self.formula.as_deref().filter(|_| !item.features.is_empty())
    }

    pub(super) fn described_difficulty(
        &self,
        model: &Layered,
        formula: &Formula,
        item: &View<'_>,
    ) -> Estimate {
        let mut described = Described::new(formula, item);
        let (reliance, error) = (described.state.reliance(), described.state.error);
        let variance = error.variance() + reliance * reliance * formula.variance(&described.blend);
        described.state.error = Effect::new(error.mean(), variance);
        self.scale(model).difficulty(&described.view(item))
    }

    /// Whether the formula learns from this lesson.
    #[inline]
    pub(super) fn involves_features(
        model: &Layered,
        item: &View<'_>,
        lesson: &LayeredLesson,
    ) -> bool {
        (!item.features.is_empty() || lesson.exposure.0.is_some())
            && model.prior(Layer::Features) > 0.0
    }

    /// [`absorb`](Self::absorb), with the formula among those who learn.
    #[inline(never)]
    pub(super) fn absorb_described(
        &mut self,
        model: &Layered,
        item: &View<'_>,
        lesson: &LayeredLesson,
    ) -> Absorbed<LayeredItem> {
        let mut formula: Box<Formula> = self.formula.take().unwrap_or_default();
        if !item.is_frozen {
            formula.note(description(item), model.prior_effect(Layer::Features).variance());
        }
        let described = Described::new(&formula, item);
        let reading = Reading::new(&formula, lesson.exposure.0.as_deref());
        let contrast = described.contrast(&reading);
        let rest = Sum { mean: reading.shift, variance: contrast.variance };
        let (mut absorbed, innovation) =
            self.absorb_beside(model, &described.view(item), lesson, rest);
        if let Some(forecast) = absorbed.forecast.filter(|_| !item.is_frozen) {
            formula.learn(contrast, forecast.log_odds, innovation);
        }
        // The item relies less on the formula now, so the share that it has given up becomes its own.
        let given_up = described.state.reliance() - absorbed.state.reliance();
        let state = absorbed.state.harder_by(Logits(given_up * formula.mean(&described.blend)));
        absorbed.state = LayeredItem { declared: item.state.declared, ..state };
        self.formula = Some(formula);
        absorbed
    }
}

/// What an item's features add to the difficulty that a coach sorts it by.
#[inline]
pub(super) fn settled_points(formula: &Formula, item: &View<'_>) -> Points {
    Logits(item.state.reliance() * formula.settled_mean(description(item))).points()
}

impl<S: Storage> Skill<S> {
    /// Whether the formula has a part in this learner's answer to this item.
    #[inline]
    pub(super) fn depends_on_formula(&self, item: &View<'_>) -> bool {
        self.exposure.0.is_some() || !item.features.is_empty()
    }

    /// Moves a prepared learner by what the formula has learnt since their last answer.
    #[inline(never)]
    pub(super) fn read<'a>(&self, prepared: &mut Prepared, formula: &'a Formula) -> Reading<'a> {
        let reading = Reading::new(formula, self.exposure.0.as_deref());
        let lasting = &mut prepared.own[Own::Lasting as usize].effect;
        *lasting = Effect::new(lasting.mean() + reading.shift, lasting.variance());
        reading
    }

    /// [`predict`](Self::predict), for a learner who has been [read](Self::read).
    #[inline(never)]
    pub(super) fn predict_described(
        &self,
        prepared: &Prepared,
        reading: &Reading<'_>,
        item: &View<'_>,
    ) -> Sum {
        let described = Described::new(reading.formula, item);
        let variance = described.contrast(reading).variance;
        self.predict(prepared, &described.view(item)) + Sum { mean: 0.0, variance }
    }

    /// Predicts an answer with the formula, and learns from it if `judge` gives a response.
    #[inline(never)]
    pub(super) fn answer_described<'r, E>(
        &mut self,
        model: &Layered,
        formula: &Formula,
        prepared: &mut Prepared,
        item: &View<'_>,
        judge: impl FnOnce(Probability) -> Result<Response<'r>, E>,
    ) -> Result<LayeredLesson, E> {
        let (reading, described) = (self.read(prepared, formula), Described::new(formula, item));
        let (contrast, item) = (described.contrast(&reading), &described.view(item));
        let sum = self.predict(prepared, item) + Sum { mean: 0.0, variance: contrast.variance };
        prepared.predicted = sum;
        let response = judge(chance_at(sum.log_odds(), item.guess_floor.get()))?;

        let variance = prepared.own[Own::Lasting as usize].effect.variance();
        let mut lesson = self.observe(model, prepared, item, &response);
        let innovation = lesson.outcome.against(sum, item.guess_floor.get() as f32).innovation;
        let after = reading.after(&contrast, variance, innovation);
        lesson.exposure.0 = self.exposure.0.replace(Box::new(after));
        lesson.exposure.0.iter_mut().for_each(|before| reading.settle(before));
        Ok(lesson)
    }
}
