//! The settings that the model fits to a game's own players while they play.

use playfit_core::internal::math::{at_least, at_most, clamp, sqrt};

use super::{Layer, Layered};
use crate::model::effect::{Effect, MAX_MEAN, MIN_VARIANCE, Sum, Surprise};
use crate::model::tuning::*;
use crate::model::units::Logits;

/// One unknown about learners in general. Saves list them in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    // Gains, in logits per unit of their weight.
    /// Where a cohort's newcomers are, or how far they are from their declared ratings.
    Start,
    /// How much higher the quick start.
    Fluency,
    /// The gain from one answer.
    Growth,
    /// The gain over a break.
    Rest,
    /// The gain from practice in a domain.
    Practice,
    /// The help from having met an item, having solved it, and having just seen it.
    Met,
    Solved,
    Fresh,
    /// How much further apart the items are than their own answers say. See `scale.rs`.
    Stretch,
    // Scales: a standard deviation, as a multiple of its layer's prior.
    /// How far a cohort's newcomers are from each other.
    Spread,
    Drift,
    Absence,
    Form,
    InDomain,
    DomainDrift,
    /// Both a learner's lead on an item and its drift.
    OnItem,
}

pub(crate) const SETTINGS: usize = 16;
const STRETCH: usize = Setting::Stretch as usize;
const COUNTS_AS_DOUBT: PerSetting = with([1.0; SETTINGS], &[Setting::Stretch], 0.0);
const REPETITION: [Setting; 3] = [Setting::Met, Setting::Solved, Setting::Fresh];
const DISCOUNTS: PerSetting = with([0.0; SETTINGS], &REPETITION, REPETITION_DISCOUNT.0);
/// No answer takes more of a setting's variance than this, so that some is always left.
const MOST_TAUGHT: f32 = 0.9;

/// The lowest and the highest mean of each setting.
pub(crate) const LIMITS: [PerSetting; 2] = {
    use Setting::{Absence, DomainDrift, Drift, Form, InDomain, OnItem, Spread, Stretch};
    let scales = &[Spread, Drift, Absence, Form, InDomain, DomainDrift, OnItem];
    let lowest = with([-MAX_MEAN; SETTINGS], scales, SCALE_LIMITS.0);
    let lowest = with(with(lowest, &[Spread], SPREAD_LIMITS.0), &[Drift], LEAST_DRIFT);
    let highest = with([MAX_MEAN; SETTINGS], scales, SCALE_LIMITS.1);
    let highest = with(highest, &[Spread], SPREAD_LIMITS.1);
    [with(lowest, &[Stretch], STRETCH_LIMITS.0), with(highest, &[Stretch], STRETCH_LIMITS.1)]
};

#[cfg_attr(not(target_os = "none"), inline(always))]
const fn with(mut table: PerSetting, mut settings: &[Setting], value: f32) -> PerSetting {
    while let [setting, rest @ ..] = settings {
        (table[*setting as usize], settings) = (value, rest);
    }
    table
}

/// A number for each setting.
pub(crate) type PerSetting = [f32; SETTINGS];

/// Unlike `array::from_fn`, this always becomes vector instructions.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn each<const N: usize>(value: impl Fn(usize) -> f32) -> [f32; N] {
    let mut values = [0.0; N];
    for (at, slot) in values.iter_mut().enumerate() {
        *slot = value(at);
    }
    values
}

/// Adds to one setting's number by adding to all. Reading a vector just after writing one of its
/// lanes stalls a processor for longer than that takes.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn add(numbers: &mut PerSetting, setting: Setting, amount: f32) {
    for (at, number) in numbers.iter_mut().enumerate() {
        *number += if at == setting as usize { 1.0 } else { 0.0 } * amount;
    }
}

/// Adds up in four lanes: the same bits on every target, and vector instructions where there are any.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn total(term: impl Fn(usize) -> f32) -> f32 {
    let terms: PerSetting = each(term);
    let lane = |at: usize| (terms[at] + terms[at + 4]) + (terms[at + 8] + terms[at + 12]);
    let [a, b, c, d] = [lane(0), lane(1), lane(2), lane(3)];
    (a + c) + (b + d)
}

/// A belief about each setting.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub means: PerSetting,
    pub variances: PerSetting,
}

/// A change of settings, as it bears on a learner's past answers.
pub(super) struct Revision {
    pub changes: PerSetting,
    /// Zero for a setting that the past no longer depends on, and one for the others.
    pub still_bears: PerSetting,
}

impl Settings {
    pub fn prior(model: &Layered) -> Self {
        let gain = |layer, factor: f32| Effect::new(0.0, factor * factor * model.variance(layer));
        let scale_variance = SCALE_DOUBT * SCALE_DOUBT;
        let mut settings = Self { means: [1.0; SETTINGS], variances: [scale_variance; SETTINGS] };
        for (setting, prior) in [
            (Setting::Start, gain(Layer::Class, 1.0)),
            (Setting::Fluency, Effect::new(FLUENCY_GAIN.0, 1.0)),
            (Setting::Growth, gain(Layer::LearnerDrift, GROWTH_PER_DRIFT)),
            (Setting::Rest, gain(Layer::Absence, REST_PER_ABSENCE)),
            (Setting::Practice, gain(Layer::Practice, 1.0)),
            (Setting::Met, gain(Layer::Repetition, 1.0)),
            (Setting::Solved, gain(Layer::Repetition, 1.0)),
            (Setting::Fresh, gain(Layer::Repetition, 1.0)),
            (Setting::Stretch, Effect::unknown(STRETCH_DOUBT)),
        ] {
            settings.set(setting, prior);
        }
        // A spread also scales the deviations that callers give, so a prior of zero would not stop it.
        if model.prior(Layer::Learner) == 0.0 {
            settings.set(Setting::Spread, Effect::new(1.0, 0.0));
        }
        settings
    }

    #[inline]
    pub fn mean(&self, setting: Setting) -> f32 {
        self.means[setting as usize]
    }

    #[inline]
    pub fn get(&self, setting: Setting) -> Effect {
        Effect::in_range(self.means[setting as usize], self.variances[setting as usize])
    }

    /// Learners and items are stretched alike, so no sum counts the doubt about the stretch.
    #[inline]
    pub(super) fn in_sum(&self, setting: Setting) -> Effect {
        Effect::in_range(self.means[setting as usize], self.doubt(setting as usize))
    }

    #[inline]
    fn doubt(&self, at: usize) -> f32 {
        COUNTS_AS_DOUBT[at] * self.variances[at]
    }

    #[inline]
    pub fn set(&mut self, setting: Setting, belief: Effect) {
        self.means[setting as usize] = belief.mean();
        self.variances[setting as usize] = belief.variance();
    }

    /// The belief about the weighted sum of the settings.
    #[inline]
    pub(super) fn sum(&self, weights: &PerSetting) -> Sum {
        Sum {
            mean: total(|at| weights[at] * self.means[at]),
            variance: total(|at| weights[at] * weights[at] * self.doubt(at)),
        }
    }

    /// [`Effect::learn`] for each setting, but the stretch learns from the `nudge` alone. Players
    /// change over the years, so each setting also regains a little doubt.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn learn(&mut self, weights: &PerSetting, nudge: Logits, by: Surprise) -> Revision {
        let (gradient, information) = (by.gradient, by.information);
        let before = self.means;
        let mut weights: PerSetting =
            each(|at| clamp(weights[at], -MOST_WEIGHTS[at], MOST_WEIGHTS[at]));
        weights[STRETCH] = nudge.0;
        let discounts = if nudge.0 == 0.0 { &[0.0; SETTINGS] } else { &DISCOUNTS };
        for (at, weight) in weights.into_iter().enumerate() {
            let gain = weight * self.variances[at];
            let taught = at_most(gain * weight * information, MOST_TAUGHT);
            // Steep, so that it ends at zero without chattering about it.
            let held_back = taught * clamp(10.0 * before[at], -discounts[at], discounts[at]);
            let [lowest, highest] = [LIMITS[0][at], LIMITS[1][at]];
            self.means[at] = clamp(before[at] + gain * gradient - held_back, lowest, highest);
            let kept = 1.0 - taught + at_most(taught, 1.0 / SETTING_MEMORY);
            self.variances[at] = at_least(self.variances[at] * kept, MIN_VARIANCE);
        }
        for at in REPETITION.map(|gain| gain as usize) {
            let least = -MOST_REPETITION_HARM * sqrt(self.variances[at]);
            self.means[at] = at_least(self.means[at], least);
        }
        Revision { changes: each(|at| self.means[at] - before[at]), still_bears: [1.0; SETTINGS] }
    }

    /// Whether `other` differs by enough to be worth catching up with.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn lags(&self, other: &Self) -> bool {
        let change = |at: usize| other.means[at] - self.means[at];
        let excess = |at| change(at) * change(at) - NEGLIGIBLE_CHANGE * self.variances[at];
        total(|at| at_least(excess(at), 0.0)) > 0.0
    }

    /// Brings a learner's copy up to date with a coach's. A coach that is much less sure has no say.
    ///
    /// A small change corrects what was assumed, so it revises the learner's past too. One that the
    /// old belief ruled out means that the players have changed, as in a new school year, and only
    /// a newcomer is one of the new ones.
    #[inline]
    pub(super) fn catch_up(&mut self, coach: &Self, is_newcomer: bool) -> Revision {
        let Self { means, variances } = *self;
        let has_say = |at: usize| coach.variances[at] <= LESS_SURE * variances[at];
        self.means = each(|at| if has_say(at) { coach.means[at] } else { means[at] });
        self.variances = each(|at| if has_say(at) { coach.variances[at] } else { variances[at] });
        let changes: PerSetting = each(|at| self.means[at] - means[at]);
        let limit = if is_newcomer { f32::MAX } else { RULED_OUT };
        let corrects = |at: usize| changes[at] * changes[at] <= limit * variances[at];
        let still_bears = each(|at| if corrects(at) { 1.0 } else { 0.0 });
        let mut revision =
            Revision { changes: each(|at| still_bears[at] * changes[at]), still_bears };
        // The stretch belongs to the coach's items, so it holds even where it has no say in the past.
        if self.means[STRETCH] != coach.means[STRETCH] {
            self.set(Setting::Stretch, coach.get(Setting::Stretch));
            revision.still_bears[STRETCH] = 0.0;
        }
        revision
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn believing(setting: Setting, mean: f32, deviation: f32) -> Settings {
        let mut settings = Settings::prior(&Layered::default());
        settings.set(setting, Effect::new(mean, deviation * deviation));
        settings
    }

    /// After this many answers that bear on one setting alone, and that all say it is `truth`.
    fn taught(setting: Setting, truth: f32, nudge: Logits, answers: u32) -> Effect {
        let (mut settings, weights) =
            (Settings::prior(&Layered::default()), with([0.0; SETTINGS], &[setting], 0.5));
        for _ in 0..answers {
            let gradient = 0.2 * 0.5 * (truth - settings.mean(setting));
            settings.learn(&weights, nudge, Surprise { gradient, information: 0.2 });
        }
        settings.get(setting)
    }

    #[test]
    fn a_coach_that_knows_less_than_the_learner_has_no_say() {
        let mut learner = believing(Setting::Met, 0.5, 0.01);
        learner.catch_up(&believing(Setting::Met, 0.0, 0.3), false);
        assert_eq!(learner.mean(Setting::Met), 0.5);
    }

    #[test]
    fn a_change_that_was_ruled_out_revises_only_a_newcomers_past() {
        let revised = |to: f32, is_newcomer| {
            let coach = believing(Setting::Start, to, 0.125);
            believing(Setting::Start, 0.0, 0.125).catch_up(&coach, is_newcomer).changes
                [Setting::Start as usize]
        };
        assert_eq!(
            [revised(0.25, false), revised(4.0, false), revised(4.0, true)],
            [0.25, 0.0, 4.0]
        );
    }

    #[test]
    fn a_small_gain_from_repeats_is_believed_only_outside_adaptive_play() {
        let [in_a_log, in_play] =
            [0.0, 0.2].map(|nudge| taught(Setting::Met, 0.05, Logits(nudge), 20_000).mean());
        assert!((in_a_log - 0.05).abs() < 0.005 && in_play < 0.03, "{in_a_log}, {in_play}");
    }

    #[test]
    fn steady_players_leave_some_drift_and_some_doubt() {
        let drift = taught(Setting::Drift, 0.0, Logits(0.0), 2_000_000);
        // With no limit to its memory the variance would be 1 / (2,000,000 × 0.2 × 0.5²).
        assert!(drift.mean() > 0.25 && drift.variance() > 3e-5, "{drift:?}");
    }
}
