//! What a learner takes from their own answer.

use core::f32::consts::PI;

use playfit_core::internal::check::{MAX_RATING, clamped};
use playfit_core::internal::codec::HeapOnly;
use playfit_core::internal::math::{USUAL_INFORMATION, at_least};
use playfit_core::{Key, Logits, Points, Score};

use super::history::{DomainHistory, ItemHistory};
use super::item::LayeredItem;
use super::parameters::{PARAMETERS, Parameter, PerParameter, add};
use super::population::LayeredLesson;
use super::recall::{Stamp, Trace};
use super::skill::{Prepared, Skill};
use super::terms::{Own, Term, Terms, Verdict, beyond_batch};
use super::timing::Rule;
use super::tracked::{MAX_SLOPE, Tracked};
use super::{Layer, Layered, limits};
use crate::effect::{Effect, Innovation, MAX_MEAN, Sum};
use crate::interface::{ItemView, Response};
use crate::storage::Storage;
use crate::tuning::*;

impl<S: Storage> Skill<S> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn observe(
        &mut self,
        model: &Layered,
        prepared: &mut Prepared,
        item: &ItemView<'_, LayeredItem>,
        response: &Response<'_>,
    ) -> LayeredLesson {
        let (sum, outcome) = (prepared.predicted, model.timing.outcome(response));
        let verdict = outcome.against(sum, item.guess_floor.get() as f32);
        let history = self.history_of(item).map(|it| prepared.faded(it));
        if let Some(history) = &history {
            prepared.own[Own::OnItem as usize] = history.lead.expanded(ItemHistory::PARAMETERS);
        }
        let (recall, lever) = (prepared.recall(history.as_ref()), prepared.scale.lever(item));
        let unmet = ItemHistory {
            trace: Trace::new(prepared.now, false),
            resets: item.resets,
            ..ItemHistory::NONE
        };
        let history = history.unwrap_or(unmet);
        let terms = Terms { history: &history, clock: self.clock, recall: &recall, lever };
        let share = Share::of(terms, prepared, sum, &verdict);
        let by_parameters = prepared.parameters.sum(&share.weights);
        let mut lesson = LayeredLesson {
            outcome,
            learner: Effect::new(share.learner.mean - by_parameters.mean, share.learner.variance),
            weights: share.weights,
            recall,
            nudge: Logits(clamped(response.nudge.logits().0, limits::NUDGE.0, limits::NUDGE.1)),
            cohort: self.cohort,
            start: Logits(prepared.parameters.mean(Parameter::Start)),
            is_first: self.answers.0 == 0,
            exposure: HeapOnly(None),
        };
        // The item's term has the weight `-lever`. It is cancelled here, because the population that absorbs
        // the lesson adds its own.
        let stretch = &mut lesson.weights[Parameter::Stretch as usize];
        *stretch = clamped(*stretch + lever.0, -MAX_SLOPE, MAX_SLOPE);

        if self.answers.0 == 0 {
            // Before their first answer a learner's rating follows their cohort's start.
            self.rating = believed(&prepared.own[Own::Lasting as usize], self.across_domains);
        }
        let variance = prepared.own[Own::Lasting as usize].effect.variance();
        let innovation = beyond_batch(verdict.innovation, item, BATCH_AGAINST_LEARNER * variance);
        prepared.learn(terms, &share, by_parameters.variance, innovation);
        self.parameters.clone_from(&prepared.parameters);
        let [lasting, form, in_domain, on_item] = &mut prepared.own;
        self.note_fluency(model, lasting, response);
        let growth = if item.domains.is_empty() { 1.0 } else { GROWTH_BESIDE_PRACTICE };
        self.grow_and_drift(model, lasting, form, growth, &verdict);
        if !item.domains.is_empty() {
            let leads = [&prepared.domains.lead, &in_domain.only(DomainHistory::PARAMETERS)];
            let change = self.practise(model, item.domains, leads, response);
            self.across_domains = bounded((self.across_domains + change).0);
        }
        if !item.is_template {
            self.note_item(model, (item.key, &history), on_item, response);
        }
        let change = FAMILIARITY_STEP * (share.from_history - self.familiarity.0);
        self.familiarity = bounded(self.familiarity.0 + change);

        self.publish_rating(verdict.innovation.gradient);
        (self.clock, self.answers) = (self.clock.wrapping_add(1), self.answers.plus(true));
        self.note_attendance(response.now);
        lesson
    }

    #[inline]
    fn note_item(
        &mut self,
        model: &Layered,
        (item, before): (Key, &ItemHistory),
        lead: &mut Tracked,
        response: &Response<'_>,
    ) {
        let score = response.answer.score();
        lead.widen(Parameter::OnItem, model.variance(Layer::RepeatDrift), &self.parameters);
        let history = ItemHistory {
            lead: lead.only(ItemHistory::PARAMETERS),
            answers: before.answers.plus(true),
            successes: before.successes.plus(score > Score::DRAW),
            last_met: self.clock,
            resets: before.resets,
            trace: before.trace.after(score, Stamp::of(response.now)),
        };
        self.items.set_within(response.memory.items, item, history, drop);
    }

    /// Updates the learner's fluency. Fluency predicts where a learner starts, so it moves their skill
    /// only as far as that still depends on the start.
    #[inline]
    fn note_fluency(&mut self, model: &Layered, lasting: &mut Tracked, response: &Response<'_>) {
        let counts = model.timing.0 == Rule::Fluency && response.answer.score() > Score::DRAW;
        let Some(quickness) = response.quickness.filter(|_| counts) else { return };
        let before = self.fluency.mean();
        let information = 1.0 / (self.fluency.variance() + QUICKNESS_NOISE);
        let gradient = (quickness - before) * information;
        self.fluency.learn(1.0, Innovation { gradient, information });
        let reliance = lasting.mean_slopes[Parameter::Start as usize];
        lasting.gain(
            Parameter::Fluency,
            reliance * (self.fluency.mean() - before),
            &self.parameters,
        );
    }

    /// What one more answer does to skill and form, whatever its result. `growth` weighs the gain.
    #[inline]
    fn grow_and_drift(
        &mut self,
        model: &Layered,
        lasting: &mut Tracked,
        form: &mut Tracked,
        growth: f32,
        verdict: &Verdict,
    ) {
        // Nothing is gained from an item that is hopeless or trivial.
        let challenge = verdict.expected * (1.0 - verdict.expected) / USUAL_INFORMATION as f32;
        lasting.gain(Parameter::Growth, growth * challenge, &self.parameters);
        lasting.widen(Parameter::Drift, model.variance(Layer::LearnerDrift), &self.parameters);
        form.fade(FORM_KEPT, Parameter::Form, model.variance(Layer::Form), &self.parameters);
        (self.lasting, self.form) = (lasting.tidied(), form.tidied());
    }

    /// Gains and corrected parameters move the belief too. The rating follows them only in the
    /// direction of the result, so that a success never lowers it and a miss never raises it.
    #[inline]
    fn publish_rating(&mut self, gradient: f32) {
        let believed = believed(&self.lasting, self.across_domains);
        let follows = if gradient > 0.0 { believed > self.rating } else { believed < self.rating };
        if follows {
            self.rating = believed;
        }
    }
}

/// The overall rating that the model believes: the lasting skill plus the mean lead in the domains.
#[inline]
fn believed(lasting: &Tracked, across_domains: Logits) -> Points {
    let Points(rating) = (Logits(lasting.effect.mean()) + across_domains).points();
    Points(clamped(rating, -MAX_RATING, MAX_RATING))
}

/// Clamps a value, and rounds a tiny one to zero before it can turn subnormal.
fn bounded(logits: f32) -> Logits {
    Logits((clamped(logits, -MAX_MEAN, MAX_MEAN) + 1.0) - 1.0)
}

impl Prepared {
    /// Updates the learner in two steps. Their effects learn as if the parameters were known. Then
    /// their copy of the parameters learns, and the effects follow that change. `inherited` is the part of
    /// the prediction's variance that comes from the parameters.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn learn(&mut self, terms: Terms<'_>, share: &Share, inherited: f32, innovation: Innovation) {
        // This is the innovation given the parameters. The information is at most `g² / 4`, so the
        // divisor is over `1 - 2 / π`. The floor keeps approximations from taking it to zero.
        let given_parameters =
            innovation.times(1.0 / at_least(1.0 - inherited * innovation.information, 0.25));
        terms.for_each(
            #[inline(always)]
            |term, weight| {
                if let Term::Own(own) = term
                    && self.own[own as usize].effect != Effect::NONE
                {
                    let own = &mut self.own[own as usize];
                    own.learn(weight, given_parameters, &share.weights, &share.damping_slopes);
                }
            },
        );
        if inherited > NEGLIGIBLE_DEVIATION.variance() {
            let revision = self.parameters.learn(&share.weights, Logits(0.0), innovation);
            self.own[Own::Lasting as usize].follow(&revision);
            self.own[Own::Form as usize].follow(&revision);
        }
    }
}

/// The learner's share of an answer's terms, and how it depends on the parameters.
struct Share {
    /// With the parameters taken as known.
    learner: Sum,
    /// The part of the mean that comes from having met the item.
    from_history: f32,
    /// Each parameter's weight in the log-odds.
    weights: PerParameter,
    /// The slopes of the logarithm of the damping.
    damping_slopes: PerParameter,
}

impl Share {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn of(terms: Terms<'_>, prepared: &Prepared, sum: Sum, verdict: &Verdict) -> Self {
        let (mut learner, mut weights, mut damping) =
            (Sum::default(), [0.0; PARAMETERS], [0.0; PARAMETERS]);
        let mut from_history = prepared.own[Own::OnItem as usize].effect.mean();
        // This is the derivative of ln g by the variance.
        let per_variance = -PI / 16.0 * verdict.damping * verdict.damping;
        terms.for_each(
            #[inline(always)]
            |term, weight| match term {
                Term::Own(own) if prepared.own[own as usize].effect == Effect::NONE => {}
                Term::Own(own) => {
                    let own = &prepared.own[own as usize];
                    learner = learner.plus(weight, own.effect);
                    let factor = weight * weight * per_variance;
                    for at in 0..PARAMETERS {
                        weights[at] += weight * own.mean_slopes[at];
                        damping[at] += factor * own.variance_slopes[at];
                    }
                }
                Term::Gain(gain) => {
                    learner.mean += weight * prepared.parameters.mean(gain);
                    if gain != Parameter::Stretch {
                        from_history += weight * prepared.parameters.mean(gain);
                    }
                    add(&mut weights, gain, weight);
                }
                Term::Recall(gain) if gain.is_about_item() => {
                    from_history += weight * prepared.curve[gain as usize];
                }
                Term::Recall(_) | Term::Difficulty(_) => {}
            },
        );
        for (weight, damping) in weights.iter_mut().zip(damping) {
            *weight = clamped(*weight + sum.mean * damping, -MAX_SLOPE, MAX_SLOPE);
        }
        Self { learner, from_history, weights, damping_slopes: damping }
    }
}
