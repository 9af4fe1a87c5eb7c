//! The parameters that the model fits to a game's own players while they play.

use playfit_core::Logits;
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::math::{at_least, at_most, clamp, sqrt};

use super::limits::{self, assert_within};
use super::sums::{each, pairwise};
use super::{Layer, Layered};
use crate::effect::{Effect, Innovation, MIN_VARIANCE, Sum};
use crate::tuning::*;

/// What is believed of a parameter before any answer.
#[derive(Clone, Copy)]
enum Prior {
    /// A gain with mean 0, whose deviation is this multiple of a layer's prior.
    Gain(Layer, f32),
    /// A mean and a deviation.
    Fixed(f32, f32),
}

/// A scale multiplies the standard deviation of a layer, so it starts at 1.
const SCALE: Prior = Prior::Fixed(1.0, SCALE_DEVIATION);
/// The scales that loading accepts.
const SAVED_SCALE: (f32, f32) = (0.1, 10.0);

/// Declares each parameter with its prior, the range in which play keeps its mean, the frozen range
/// that loading accepts, and the largest weight with which one answer teaches it. About one real
/// answer in a thousand has a larger weight, and forged evidence could have any.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident: $prior:expr, $range:expr, $saved:expr, $weight:expr;)*) => {
        /// One unknown about learners in general.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Parameter {
            $($(#[$doc])* $name,)*
        }

        pub(crate) const PARAMETERS: usize = [$(Parameter::$name),*].len();
        const PRIORS: [Prior; PARAMETERS] = [$($prior),*];
        const LOWEST: PerParameter = [$($range.0),*];
        const HIGHEST: PerParameter = [$($range.1),*];
        pub(super) const SAVED_MEANS: [(f32, f32); PARAMETERS] = [$($saved),*];
        const MOST_WEIGHTS: PerParameter = [$($weight),*];
        const _: () = { $(assert_within($range, $saved);)* };
    };
}

/// The number of parameters in format 2. An older save gives any later one its prior.
pub(super) const RELEASED_PARAMETERS: usize = 16;

// Saves list the parameters in this order, so a new one goes last. A gain is in logits for each unit of its weight.
parameters! {
    /// Where a cohort's newcomers are, or how far they are from their declared ratings.
    Start: Prior::Gain(Layer::Class, 1.0), limits::MEAN, limits::MEAN, 1.0;
    /// How much higher a learner starts for being quick.
    Fluency: Prior::Fixed(FLUENCY_GAIN.0, 1.0), limits::MEAN, limits::MEAN, 1.2;
    /// The gain from one answer.
    Growth: Prior::Gain(Layer::LearnerDrift, GROWTH_PER_DRIFT), limits::MEAN, limits::MEAN, 300.0;
    /// The gain over a break.
    Rest: Prior::Gain(Layer::Absence, REST_PER_ABSENCE), limits::MEAN, limits::MEAN, 2.5;
    /// The gain from practice in a domain.
    Practice: Prior::Gain(Layer::Practice, 1.0), limits::MEAN, limits::MEAN, 12.0;
    /// The gain from having met an item.
    Met: Prior::Gain(Layer::Repetition, 1.0), limits::MEAN, limits::MEAN, 3.0;
    /// The gain from having solved it.
    Solved: Prior::Gain(Layer::Repetition, 1.0), limits::MEAN, limits::MEAN, 3.0;
    /// The gain from having just seen it.
    Fresh: Prior::Gain(Layer::Repetition, 1.0), limits::MEAN, limits::MEAN, 1.0;
    /// How much further apart the items are than their own answers say. See `scale.rs`.
    Stretch: Prior::Fixed(0.0, STRETCH_DEVIATION), STRETCH_LIMITS, (-0.6, 2.0), 1.0;
    /// The scale of [`Layer::Learner`]: how far a cohort's newcomers are from each other.
    Spread: SCALE, SPREAD_LIMITS, (0.6, 2.5), 2.0;
    /// The scale of [`Layer::LearnerDrift`].
    Drift: SCALE, (LEAST_DRIFT, SCALE_LIMITS.1), (0.3, 10.0), 0.8;
    /// The scale of [`Layer::Absence`].
    Absence: SCALE, SCALE_LIMITS, SAVED_SCALE, 0.8;
    /// The scale of [`Layer::Form`].
    Form: SCALE, SCALE_LIMITS, SAVED_SCALE, 1.0;
    /// The scale of [`Layer::LearnerInDomain`].
    InDomain: SCALE, SCALE_LIMITS, SAVED_SCALE, 1.2;
    /// The scale of [`Layer::DomainDrift`].
    DomainDrift: SCALE, SCALE_LIMITS, SAVED_SCALE, 1.5;
    /// The scale of both [`Layer::LearnerOnItem`] and [`Layer::RepeatDrift`].
    OnItem: SCALE, SCALE_LIMITS, SAVED_SCALE, 1.5;
}

const STRETCH: usize = Parameter::Stretch as usize;
const COUNTS_IN_SUMS: PerParameter = with([1.0; PARAMETERS], &[Parameter::Stretch], 0.0);
const REPETITION: [Parameter; 3] = [Parameter::Met, Parameter::Solved, Parameter::Fresh];
const DISCOUNTS: PerParameter = with([0.0; PARAMETERS], &REPETITION, REPETITION_DISCOUNT.0);
/// No answer takes more of a parameter's variance than this, so that some is always left.
const MOST_TAUGHT: f32 = 0.9;

/// The table with `value` in the places of these parameters.
const fn with(mut table: PerParameter, mut parameters: &[Parameter], value: f32) -> PerParameter {
    while let [parameter, rest @ ..] = parameters {
        (table[*parameter as usize], parameters) = (value, rest);
    }
    table
}

/// A number for each parameter.
pub(crate) type PerParameter = [f32; PARAMETERS];

/// Adds to one parameter's number by adding to all. Reading a vector just after writing one of its
/// lanes stalls a processor for longer than that takes.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn add(numbers: &mut PerParameter, parameter: Parameter, amount: f32) {
    for (at, number) in numbers.iter_mut().enumerate() {
        *number += if at == parameter as usize { 1.0 } else { 0.0 } * amount;
    }
}

/// The sum of one term for each parameter.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn total(term: impl Fn(usize) -> f32) -> f32 {
    let [a, b, c, d] = pairwise::<PARAMETERS, 4>(each(term));
    (a + c) + (b + d)
}

/// A belief about each parameter.
#[derive(Clone, Debug)]
pub(crate) struct Parameters {
    pub means: PerParameter,
    pub variances: PerParameter,
}

saved_fields! {
    #[codecs(pocket, serde)]
    impl[] Parameters as tuple {
        #[grown(3, RELEASED_PARAMETERS, Self::prior(&Layered::default()).means)]
        means in &SAVED_MEANS,
        #[grown(3, RELEASED_PARAMETERS, Self::prior(&Layered::default()).variances)]
        variances in limits::VARIANCE,
    }
}

/// A change of the parameters, for a learner's effects to follow.
pub(super) struct Revision {
    pub changes: PerParameter,
    /// For each parameter, 1 if the effects' slopes by it still hold, and 0 if they are to be dropped.
    pub still_applies: PerParameter,
}

impl Parameters {
    pub fn prior(model: &Layered) -> Self {
        let priors = PRIORS.map(|prior| match prior {
            Prior::Gain(layer, factor) => Effect::new(0.0, factor * factor * model.variance(layer)),
            Prior::Fixed(mean, deviation) => Effect::new(mean, deviation * deviation),
        });
        let mut parameters =
            Self { means: priors.map(Effect::mean), variances: priors.map(Effect::variance) };
        // A spread also scales the deviations that callers give, so a prior of zero would not stop it.
        if model.prior(Layer::Learner) == 0.0 {
            parameters.set(Parameter::Spread, Effect::new(1.0, 0.0));
        }
        parameters
    }

    #[inline]
    pub fn mean(&self, parameter: Parameter) -> f32 {
        self.means[parameter as usize]
    }

    #[inline]
    pub fn get(&self, parameter: Parameter) -> Effect {
        Effect::in_range(self.means[parameter as usize], self.variances[parameter as usize])
    }

    /// A parameter as it counts in a prediction. Learners and items are stretched alike, so the
    /// variance of the stretch is left out.
    #[inline]
    pub(super) fn in_sum(&self, parameter: Parameter) -> Effect {
        Effect::in_range(self.means[parameter as usize], self.variance_in_sum(parameter as usize))
    }

    #[inline]
    fn variance_in_sum(&self, at: usize) -> f32 {
        COUNTS_IN_SUMS[at] * self.variances[at]
    }

    #[inline]
    pub fn set(&mut self, parameter: Parameter, belief: Effect) {
        self.means[parameter as usize] = belief.mean();
        self.variances[parameter as usize] = belief.variance();
    }

    /// The belief about the weighted sum of the parameters.
    #[inline]
    pub(super) fn sum(&self, weights: &PerParameter) -> Sum {
        Sum {
            mean: total(|at| weights[at] * self.means[at]),
            variance: total(|at| weights[at] * weights[at] * self.variance_in_sum(at)),
        }
    }

    /// [`Effect::learn`] for each parameter, except that the stretch learns from the `nudge` alone.
    /// Players change over the years, so each variance also grows a little.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn learn(
        &mut self,
        weights: &PerParameter,
        nudge: Logits,
        by: Innovation,
    ) -> Revision {
        let (gradient, information) = (by.gradient, by.information);
        let before = self.means;
        let mut weights: PerParameter =
            each(|at| clamp(weights[at], -MOST_WEIGHTS[at], MOST_WEIGHTS[at]));
        weights[STRETCH] = nudge.0;
        let discounts = if nudge.0 == 0.0 { &[0.0; PARAMETERS] } else { &DISCOUNTS };
        for (at, weight) in weights.into_iter().enumerate() {
            let gain = weight * self.variances[at];
            let taught = at_most(gain * weight * information, MOST_TAUGHT);
            // This is a smooth form of the sign of the mean, so that the discount stops at zero and
            // does not oscillate about it.
            let held_back = taught * clamp(10.0 * before[at], -discounts[at], discounts[at]);
            let [lowest, highest] = [LOWEST[at], HIGHEST[at]];
            self.means[at] = clamp(before[at] + gain * gradient - held_back, lowest, highest);
            let kept = 1.0 - taught + at_most(taught, 1.0 / PARAMETER_MEMORY);
            self.variances[at] = at_least(self.variances[at] * kept, MIN_VARIANCE);
        }
        for at in REPETITION.map(|gain| gain as usize) {
            let least = -MOST_REPETITION_HARM * sqrt(self.variances[at]);
            self.means[at] = at_least(self.means[at], least);
        }
        Revision {
            changes: each(|at| self.means[at] - before[at]),
            still_applies: [1.0; PARAMETERS],
        }
    }

    /// Whether `other` differs by enough to be worth catching up with.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn lags(&self, other: &Self) -> bool {
        let change = |at: usize| other.means[at] - self.means[at];
        let excess = |at| change(at) * change(at) - NEGLIGIBLE_CHANGE * self.variances[at];
        total(|at| at_least(excess(at), 0.0)) > 0.0
    }

    /// Brings a learner's copy up to date with a population's, except where that is much less certain.
    ///
    /// A small change corrects an earlier estimate, so the learner's effects follow it. A change that
    /// the old belief ruled out means that the players have changed, as in a new school year. Then only
    /// a newcomer's effects follow, since only they are one of the new players.
    #[inline]
    pub(super) fn catch_up(&mut self, coach: &Self, is_newcomer: bool) -> Revision {
        let Self { means, variances } = *self;
        let is_trusted = |at: usize| coach.variances[at] <= LESS_SURE * variances[at];
        self.means = each(|at| if is_trusted(at) { coach.means[at] } else { means[at] });
        self.variances =
            each(|at| if is_trusted(at) { coach.variances[at] } else { variances[at] });
        let changes: PerParameter = each(|at| self.means[at] - means[at]);
        let limit = if is_newcomer { f32::MAX } else { RULED_OUT };
        let corrects = |at: usize| changes[at] * changes[at] <= limit * variances[at];
        let still_applies = each(|at| if corrects(at) { 1.0 } else { 0.0 });
        let mut revision =
            Revision { changes: each(|at| still_applies[at] * changes[at]), still_applies };
        // The stretch describes the population's items, so the learner takes it even when it is less
        // certain.
        if self.means[STRETCH] != coach.means[STRETCH] {
            self.set(Parameter::Stretch, coach.get(Parameter::Stretch));
            revision.still_applies[STRETCH] = 0.0;
        }
        revision
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn believing(parameter: Parameter, mean: f32, deviation: f32) -> Parameters {
        let mut parameters = Parameters::prior(&Layered::default());
        parameters.set(parameter, Effect::new(mean, deviation * deviation));
        parameters
    }

    /// After this many answers that bear on one parameter alone, and that all say it is `truth`.
    fn taught(parameter: Parameter, truth: f32, nudge: Logits, answers: u32) -> Effect {
        let (mut parameters, weights) =
            (Parameters::prior(&Layered::default()), with([0.0; PARAMETERS], &[parameter], 0.5));
        for _ in 0..answers {
            let gradient = 0.2 * 0.5 * (truth - parameters.mean(parameter));
            parameters.learn(&weights, nudge, Innovation { gradient, information: 0.2 });
        }
        parameters.get(parameter)
    }

    #[test]
    fn a_coach_that_knows_less_than_the_learner_has_no_say() {
        let mut learner = believing(Parameter::Met, 0.5, 0.01);
        learner.catch_up(&believing(Parameter::Met, 0.0, 0.3), false);
        assert_eq!(learner.mean(Parameter::Met), 0.5);
    }

    #[test]
    fn a_change_that_was_ruled_out_revises_only_a_newcomers_past() {
        let revised = |to: f32, is_newcomer| {
            let coach = believing(Parameter::Start, to, 0.125);
            believing(Parameter::Start, 0.0, 0.125).catch_up(&coach, is_newcomer).changes
                [Parameter::Start as usize]
        };
        assert_eq!(
            [revised(0.25, false), revised(4.0, false), revised(4.0, true)],
            [0.25, 0.0, 4.0]
        );
    }

    #[test]
    fn a_small_gain_from_repeats_is_believed_only_outside_adaptive_play() {
        let [in_a_log, in_play] =
            [0.0, 0.2].map(|nudge| taught(Parameter::Met, 0.05, Logits(nudge), 20_000).mean());
        assert!((in_a_log - 0.05).abs() < 0.005 && in_play < 0.03, "{in_a_log}, {in_play}");
    }

    #[test]
    fn steady_players_leave_some_drift_and_some_doubt() {
        let drift = taught(Parameter::Drift, 0.0, Logits(0.0), 2_000_000);
        // With no limit to its memory the variance would be 1 / (2,000,000 × 0.2 × 0.5²).
        assert!(drift.mean() > 0.25 && drift.variance() > 3e-5, "{drift:?}");
    }
}
