//! What a learner takes from their own answer.

use core::f32::consts::PI;

use playfit_core::Score;
use playfit_core::internal::check::{MAX_RATING, clamped};
use playfit_core::internal::math::at_least;

use super::history::{DomainHistory, ItemHistory};
use super::item::ItemState;
use super::population::Lesson;
use super::recall::{Stamp, Trace};
use super::settings::{PerSetting, SETTINGS, Setting, add};
use super::skill::{Outlook, Skill};
use super::terms::{Own, Term, Terms, Verdict, beyond_batch};
use super::timing::Rule;
use super::tracked::{MAX_SLOPE, Tracked};
use super::{Layer, Layered};
use crate::items::Key;
use crate::model::effect::{Effect, MAX_MEAN, Sum, Surprise};
use crate::model::interface::{ItemView, Response};
use crate::model::tuning::*;
use crate::model::units::{Logits, Points};
use crate::storage::Storage;

impl<S: Storage> Skill<S> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn observe(
        &mut self,
        model: &Layered,
        outlook: &mut Outlook,
        item: &ItemView<'_, ItemState>,
        response: &Response<'_>,
    ) -> Lesson {
        let (sum, outcome) = (outlook.predicted, model.timing.outcome(response));
        let verdict = outcome.against(sum, item.guess_floor as f32);
        let history = self.history_of(item).map(|it| outlook.faded(it));
        if let Some(history) = &history {
            outlook.own[Own::OnItem as usize] = history.lead.expanded(ItemHistory::SETTINGS);
        }
        let (recall, lever) = (outlook.recall(history.as_ref()), outlook.scale.lever(item));
        let unmet = ItemHistory {
            trace: Trace::new(outlook.now, false),
            resets: item.resets,
            ..ItemHistory::NONE
        };
        let history = history.unwrap_or(unmet);
        let terms = Terms { history: &history, clock: self.clock, recall: &recall, lever };
        let share = Share::of(terms, outlook, sum, &verdict);
        let by_settings = outlook.settings.sum(&share.weights);
        let mut lesson = Lesson {
            outcome,
            learner: Effect::new(share.learner.mean - by_settings.mean, share.learner.variance),
            weights: share.weights,
            recall,
            nudge: response.nudge.logits(),
            cohort: self.cohort,
            start: Logits(outlook.settings.mean(Setting::Start)),
            is_first: self.answers.0 == 0,
        };
        // The coach that absorbs this knows better where the item lies on its scale.
        let stretch = &mut lesson.weights[Setting::Stretch as usize];
        *stretch = clamped(*stretch + lever.0, -MAX_SLOPE, MAX_SLOPE);

        if self.answers.0 == 0 {
            // Until now they have followed their cohort.
            self.rating = believed(&outlook.own[Own::Lasting as usize], self.across_domains);
        }
        let doubt = outlook.own[Own::Lasting as usize].effect.variance();
        let surprise = beyond_batch(verdict.surprise, item, BATCH_AGAINST_LEARNER * doubt);
        outlook.learn(terms, &share, by_settings.variance, surprise);
        self.settings.clone_from(&outlook.settings);
        let [lasting, form, in_domain, on_item] = &mut outlook.own;
        self.note_fluency(model, lasting, response);
        self.note_practice(model, lasting, form, &verdict);
        if !item.domains.is_empty() {
            let leads = [&outlook.domains.lead, &in_domain.only(DomainHistory::SETTINGS)];
            let change = self.practise(model, item.domains, leads, response);
            self.across_domains = bounded((self.across_domains + change).0);
        }
        if !item.is_template {
            self.note_item(model, (item.key, &history), on_item, response);
        }
        let change = FAMILIARITY_STEP * (share.from_history - self.familiarity.0);
        self.familiarity = bounded(self.familiarity.0 + change);

        self.publish_rating(verdict.surprise.gradient);
        (self.clock, self.answers) = (self.clock.wrapping_add(1), self.answers.plus(true));
        self.attendance.record(response.now);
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
        lead.widen(Setting::OnItem, model.variance(Layer::RepeatDrift), &self.settings);
        let history = ItemHistory {
            lead: lead.only(ItemHistory::SETTINGS),
            answers: before.answers.plus(true),
            successes: before.successes.plus(score > Score::DRAW),
            last_met: self.clock,
            resets: before.resets,
            trace: before.trace.after(score, Stamp::of(response.now)),
        };
        self.items.set_within(response.memory.items, item, history, drop);
    }

    /// Quickness moves a learner's start, so it counts as far as they still depend on that.
    #[inline]
    fn note_fluency(&mut self, model: &Layered, lasting: &mut Tracked, response: &Response<'_>) {
        let counts = model.timing.0 == Rule::Fluency && response.answer.score() > Score::DRAW;
        let Some(quickness) = response.quickness.filter(|_| counts) else { return };
        let before = self.fluency.mean();
        let information = 1.0 / (self.fluency.variance() + QUICKNESS_NOISE);
        let gradient = (quickness - before) * information;
        self.fluency.learn(1.0, Surprise { gradient, information });
        let reliance = lasting.mean_slopes[Setting::Start as usize];
        lasting.gain(Setting::Fluency, reliance * (self.fluency.mean() - before), &self.settings);
    }

    /// What one more answer does to skill and form, whatever its result.
    #[inline]
    fn note_practice(
        &mut self,
        model: &Layered,
        lasting: &mut Tracked,
        form: &mut Tracked,
        verdict: &Verdict,
    ) {
        // Nothing is gained from an item that is hopeless or trivial.
        let challenge = verdict.expected * (1.0 - verdict.expected) / USUAL_INFORMATION as f32;
        lasting.gain(Setting::Growth, challenge, &self.settings);
        lasting.widen(Setting::Drift, model.variance(Layer::LearnerDrift), &self.settings);
        form.fade(FORM_KEPT, Setting::Form, model.variance(Layer::Form), &self.settings);
        (self.lasting, self.form) = (lasting.tidied(), form.tidied());
    }

    /// Gains and corrected settings move the belief too. The rating follows them only in the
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

#[inline]
fn believed(lasting: &Tracked, across_domains: Logits) -> Points {
    let Points(rating) = (Logits(lasting.effect.mean()) + across_domains).points();
    Points(clamped(rating, -MAX_RATING, MAX_RATING))
}

/// Also rounds a tiny value to zero, before it can turn subnormal.
fn bounded(logits: f32) -> Logits {
    Logits((clamped(logits, -MAX_MEAN, MAX_MEAN) + 1.0) - 1.0)
}

impl Outlook {
    /// The effects learn as if the settings were known, and then follow what the learner's copy of
    /// the settings learns. `doubt` is the settings' part of the variance.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn learn(&mut self, terms: Terms<'_>, share: &Share, doubt: f32, surprise: Surprise) {
        // The share is over 0.36 in theory, and this keeps approximations from taking it to zero.
        let given_settings =
            surprise.times(1.0 / at_least(1.0 - doubt * surprise.information, 0.25));
        terms.for_each(
            #[inline(always)]
            |term, weight| {
                if let Term::Own(own) = term
                    && self.own[own as usize].effect != Effect::NONE
                {
                    let own = &mut self.own[own as usize];
                    own.learn(weight, given_settings, &share.weights, &share.damping);
                }
            },
        );
        if doubt > NEGLIGIBLE_DOUBT.variance() {
            let revision = self.settings.learn(&share.weights, Logits(0.0), surprise);
            self.own[Own::Lasting as usize].follow(&revision);
            self.own[Own::Form as usize].follow(&revision);
        }
    }
}

/// The learner's share of an answer's terms, and how it depends on the settings.
struct Share {
    /// With the settings taken as known.
    learner: Sum,
    /// The part of the mean that comes from having met the item.
    from_history: f32,
    /// Each setting's weight in the log-odds.
    weights: PerSetting,
    /// The slopes of the logarithm of the damping.
    damping: PerSetting,
}

impl Share {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn of(terms: Terms<'_>, outlook: &Outlook, sum: Sum, verdict: &Verdict) -> Self {
        let (mut learner, mut weights, mut damping) =
            (Sum::default(), [0.0; SETTINGS], [0.0; SETTINGS]);
        let mut from_history = outlook.own[Own::OnItem as usize].effect.mean();
        let per_variance = -PI / 16.0 * verdict.damping * verdict.damping;
        terms.for_each(
            #[inline(always)]
            |term, weight| match term {
                Term::Own(own) if outlook.own[own as usize].effect == Effect::NONE => {}
                Term::Own(own) => {
                    let own = &outlook.own[own as usize];
                    learner = learner.plus(weight, own.effect);
                    let factor = weight * weight * per_variance;
                    for at in 0..SETTINGS {
                        weights[at] += weight * own.mean_slopes[at];
                        damping[at] += factor * own.variance_slopes[at];
                    }
                }
                Term::Gain(gain) => {
                    learner.mean += weight * outlook.settings.mean(gain);
                    if gain != Setting::Stretch {
                        from_history += weight * outlook.settings.mean(gain);
                    }
                    add(&mut weights, gain, weight);
                }
                Term::Recall(gain) if gain.is_about_item() => {
                    from_history += weight * outlook.curve[gain as usize];
                }
                Term::Recall(_) | Term::Difficulty(_) => {}
            },
        );
        for (weight, damping) in weights.iter_mut().zip(damping) {
            *weight = clamped(*weight + sum.mean * damping, -MAX_SLOPE, MAX_SLOPE);
        }
        Self { learner, from_history, weights, damping }
    }
}
