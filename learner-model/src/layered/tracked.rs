//! A learner's own effects, with their derivatives by the parameters.
//!
//! If a parameter had been a little higher, each effect would have come out a little different. The
//! derivatives, called slopes here, are carried through every update, as in recursive maximum
//! likelihood. They say how far an answer's log-odds depend on each parameter, which lets the parameter
//! learn from the answer. They also let an effect follow when a parameter is corrected, with no replay
//! of old answers. They shrink as the learner's own answers come to outweigh the priors.

use playfit_core::internal::check::clamped;
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::math::{at_least, clamp};

use super::limits;
use super::parameters::{
    PARAMETERS, Parameter, Parameters, PerParameter, RELEASED_PARAMETERS, Revision, add, total,
};
use super::sums::each;
use crate::effect::{Effect, Innovation};
use crate::tuning::NEWCOMER_DEVIATION;

/// Far beyond any slope that play gives.
pub(crate) const MAX_SLOPE: f32 = limits::SLOPE.1;

/// An effect, with the derivatives of its mean and variance by `N` parameters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tracked<const N: usize = PARAMETERS> {
    pub effect: Effect,
    pub mean_slopes: [f32; N],
    pub variance_slopes: [f32; N],
}

saved_fields! {
    #[codecs(pocket, serde)]
    #[parts([f32; N])]
    impl[const N: usize] Tracked<N> as tuple {
        effect,
        #[grown(3, RELEASED_PARAMETERS, [0.0; N])]
        mean_slopes in limits::SLOPE,
        #[grown(3, RELEASED_PARAMETERS, [0.0; N])]
        variance_slopes in limits::SLOPE,
    }
}

/// Keeps a slope finite, and rounds a tiny one to zero: subnormal numbers are very slow.
#[inline]
fn tidy(slope: f32) -> f32 {
    (clamped(slope, -MAX_SLOPE, MAX_SLOPE) + 1e-5) - 1e-5
}

impl<const N: usize> Tracked<N> {
    /// An effect that depends on no parameter.
    #[inline]
    pub const fn new(effect: Effect) -> Self {
        Self { effect, mean_slopes: [0.0; N], variance_slopes: [0.0; N] }
    }

    /// [`Tracked::unknown`], where the scale is the first of the parameters whose slopes are kept.
    #[inline]
    pub(super) fn unknown_by_first(
        kept: [Parameter; N],
        variance: f32,
        parameters: &Parameters,
    ) -> Self {
        let factor = parameters.mean(kept[0]);
        let mut unknown = Self::new(Effect::new(0.0, factor * factor * variance));
        unknown.variance_slopes[0] = tidy(2.0 * factor * variance);
        unknown
    }

    /// The inverse of [`only`](Tracked::only).
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn expanded(&self, parameters: [Parameter; N]) -> Tracked {
        let mut whole = Tracked::new(self.effect);
        for (at, parameter) in parameters.into_iter().enumerate() {
            whole.mean_slopes[parameter as usize] = self.mean_slopes[at];
            whole.variance_slopes[parameter as usize] = self.variance_slopes[at];
        }
        whole
    }
}

impl Tracked {
    /// An effect with mean zero, whose variance is `variance` times the square of a scale.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn unknown(scale: Parameter, variance: f32, parameters: &Parameters) -> Self {
        let factor = parameters.mean(scale);
        let mut unknown = Self::new(Effect::new(0.0, factor * factor * variance));
        add(&mut unknown.variance_slopes, scale, 2.0 * factor * variance);
        unknown
    }

    /// Keeps only the slopes by these parameters, to save room in effects of which a learner has
    /// hundreds.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn only<const N: usize>(&self, parameters: [Parameter; N]) -> Tracked<N> {
        Tracked {
            effect: self.effect,
            mean_slopes: parameters.map(|parameter| tidy(self.mean_slopes[parameter as usize])),
            variance_slopes: parameters
                .map(|parameter| tidy(self.variance_slopes[parameter as usize])),
        }
    }

    /// The effect with each slope made [`tidy`].
    #[inline]
    pub fn tidied(&self) -> Self {
        Self {
            effect: self.effect,
            mean_slopes: each(|at| tidy(self.mean_slopes[at])),
            variance_slopes: each(|at| tidy(self.variance_slopes[at])),
        }
    }

    /// Adds `weight` times a gain to the mean.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn gain(&mut self, gain: Parameter, weight: f32, parameters: &Parameters) {
        let mean = self.effect.mean() + weight * parameters.mean(gain);
        self.effect = Effect::new(mean, self.effect.variance());
        add(&mut self.mean_slopes, gain, weight);
    }

    /// Adds `variance` times the square of a scale to the variance, up to a newcomer's.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn widen(&mut self, scale: Parameter, variance: f32, parameters: &Parameters) {
        let (factor, before) = (parameters.mean(scale), self.effect.variance());
        self.effect =
            self.effect.widened(factor * factor * variance, NEWCOMER_DEVIATION.variance());
        let added = self.effect.variance() - before;
        add(&mut self.variance_slopes, scale, 2.0 * added / factor);
    }

    /// [`Effect::faded`], towards `variance` times the square of a scale.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn fade(
        &mut self,
        kept: f32,
        scale: Parameter,
        variance: f32,
        parameters: &Parameters,
    ) {
        let factor = parameters.mean(scale);
        self.effect = self.effect.faded(kept, factor * factor * variance);
        for at in 0..PARAMETERS {
            self.mean_slopes[at] *= kept;
            self.variance_slopes[at] *= kept * kept;
        }
        let returned = 1.0 - kept * kept;
        add(&mut self.variance_slopes, scale, returned * 2.0 * factor * variance);
    }

    /// [`Effect::learn`], and its derivative by each parameter. `weights` are the slopes of the
    /// answer's log-odds, and `damping_slopes` those of the logarithm of its damping.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn learn(
        &mut self,
        weight: f32,
        innovation: Innovation,
        weights: &PerParameter,
        damping_slopes: &PerParameter,
    ) {
        let variance = self.effect.variance();
        let gradient = weight * innovation.gradient;
        let information = weight * innovation.information;
        let taught = weight * information * variance;
        for at in 0..PARAMETERS {
            let (variance_slope, damping_slope) = (self.variance_slopes[at], damping_slopes[at]);
            self.mean_slopes[at] += variance_slope * gradient
                + variance * (gradient * damping_slope - information * weights[at]);
            self.variance_slopes[at] -= 2.0 * taught * (variance_slope + variance * damping_slope);
        }
        self.effect.learn(weight, innovation);
    }

    /// Moves the effect, to first order, to what it would have been under the revised parameters.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn follow(&mut self, Revision { changes, still_applies }: &Revision) {
        let shift = total(|at| self.mean_slopes[at] * changes[at]);
        // The deviation is nearly linear in the scales, and the variance is not, so the step is taken
        // in the deviation.
        let growth = 0.5 * total(|at| self.variance_slopes[at] * changes[at]);
        let stretch = clamp(1.0 + growth / at_least(self.effect.variance(), 1e-6), 0.25, 4.0);
        self.effect =
            Effect::new(self.effect.mean() + shift, stretch * stretch * self.effect.variance());
        for (at, still_applies) in still_applies.iter().enumerate() {
            self.mean_slopes[at] *= still_applies;
            self.variance_slopes[at] *= still_applies * stretch;
        }
    }
}
