//! The formula that gives an item's difficulty from its features. `docs/model.md` has its equations.
//!
//! It is an additive model. Each feature has a piecewise linear curve, whose knots lie at quantiles of the
//! values that were played, so units and skew do not matter. The heights of all the knots, in logits,
//! are one Gaussian with a full covariance, since features are correlated.
//!
//! A coach gives harder levels to a learner who has been lucky. If ratings follow luck too closely, those
//! levels are failed, which looks like steeper curves. So the Gaussian has one more unknown, the overshoot:
//! the share of a learner's lead over the levels that they played which is not real. It takes no part in
//! predictions. With it, the curves' common scale is learnt mainly from levels that missed the aim.
//!
//! For an item with a declared rating the formula is only a correction, so such items have curves of their own.

mod exposure;
mod histogram;
mod matrix;
mod refit;
mod report;
#[cfg(feature = "serde")]
mod saved;

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::check::clamped;
use playfit_core::internal::math::dot;
use playfit_core::internal::name::Name;
use playfit_core::{Features, Logits};

pub(crate) use self::exposure::{Contrast, Exposure, Reading};
use self::histogram::Histogram;
use self::matrix::{LIMIT, Matrix};
pub use self::report::FeatureReport;
use crate::effect::Innovation;
use crate::tuning::USUAL_ANSWERS;

/// The position of the overshoot among the unknowns, and that of the first knot.
const OVERSHOOT: usize = 0;
const FIRST_KNOT: usize = 1;
/// A learner's lead, and the log-odds that it comes from, count as at most this many logits.
const MAX_LEAD: f32 = 5.0;
/// The largest height of a knot, in logits.
const MAX_HEIGHT: f32 = 100.0;
/// Forgetting takes no cell's weight under this.
const LEAST_WEIGHT: f64 = 1e-3;

/// Room for each name that a game can use at once, on rated items and on others.
const MOST_CURVES: usize = 2 * Features::MAX_NAMES;

/// Whether a curve is for rated items, and the name of its feature.
type Label<N = Name> = (bool, N);

/// What the formula is told of an item.
#[derive(Clone, Copy)]
pub(crate) struct Description<'a> {
    pub features: &'a Features,
    pub is_rated: bool,
}

impl<'a> Description<'a> {
    #[inline]
    fn values(self) -> impl ExactSizeIterator<Item = (Label<&'a str>, f64)> {
        self.features.iter().map(move |(name, value)| ((self.is_rated, name), value))
    }
}

#[derive(Clone, Debug)]
struct Curve {
    label: Label,
    /// The values that were played.
    seen: Histogram,
    knots: Histogram,
    /// The position of its first knot among those of all the curves.
    first: usize,
    /// The variance of its heights over the values that were played, as of the latest refit.
    explained: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Formula {
    /// In the order of their labels.
    curves: Vec<Curve>,
    heights: Vec<f32>,
    covariance: Matrix<f32>,
    /// The answers' likelihood in information form, with no prior in it. A refit carries it over to new
    /// knots, and combines it with their prior.
    precision: Matrix<f64>,
    information: Vec<f64>,
    /// The heights as of the latest refit. A coach sorts items by these, so that its order holds in between.
    settled_heights: Vec<f32>,
    /// The number of refits, modulo 2^32.
    pub revision: u32,
    /// The number of answers, less those that were forgotten, and the number at which to refit.
    answers: f64,
    refit_at: f64,
    /// Running means of the predicted log-odds, and of the difficulty that the formula does not give.
    usual_log_odds: f32,
    usual_other: f32,
}

/// An item's features as a weighted sum of knots.
pub(crate) struct Blend {
    knots: Vec<(usize, f32)>,
    /// The variance between items that these features account for.
    pub explained: f32,
}

impl Curve {
    #[inline]
    fn label(&self) -> Label<&str> {
        (self.label.0, &self.label.1)
    }

    /// The knots that give the curve's height at this value, each with its share.
    #[inline]
    fn blend(&self, value: f64) -> [(usize, f64); 2] {
        self.knots.blend(value).map(|(at, share)| (self.first + at, share))
    }
}

/// Pairs values, which are in the order of their labels, with their curves. Unknown labels are left out.
#[inline]
fn matched<'a, 'n, T>(
    mut curves: &'a [Curve],
    named: impl Iterator<Item = (Label<&'n str>, T)>,
) -> impl Iterator<Item = (&'a Curve, T)> {
    named.filter_map(move |(label, value)| {
        let at = curves.iter().position(|curve| curve.label() == label)?;
        let curve = &curves[at];
        curves = &curves[at + 1..];
        Some((curve, value))
    })
}

impl Default for Formula {
    fn default() -> Self {
        Self {
            curves: Vec::new(),
            heights: vec![0.0; FIRST_KNOT],
            covariance: Matrix::zero(FIRST_KNOT),
            precision: Matrix::zero(FIRST_KNOT),
            information: vec![0.0; FIRST_KNOT],
            settled_heights: vec![0.0; FIRST_KNOT],
            revision: 0,
            answers: 0.0,
            refit_at: 0.0,
            usual_log_odds: 0.0,
            usual_other: 0.0,
        }
    }
}

impl Formula {
    pub fn blend(&self, item: Description<'_>) -> Blend {
        let mut blend =
            Blend { knots: Vec::with_capacity(2 * item.values().len()), explained: 0.0 };
        for (curve, value) in matched(&self.curves, item.values()) {
            blend.knots.extend(curve.blend(value).map(|(at, share)| (at, share as f32)));
            blend.explained += curve.explained;
        }
        blend
    }

    /// What the features add to an item's difficulty.
    pub fn mean(&self, blend: &Blend) -> f32 {
        blend.sum(&self.heights)
    }

    pub fn variance(&self, blend: &Blend) -> f32 {
        let terms =
            blend.knots.iter().map(|&(at, share)| share * blend.sum(self.covariance.row(at)));
        clamped(terms.sum::<f32>(), 0.0, LIMIT)
    }

    /// What the features added to an item's difficulty as of the latest refit.
    #[inline]
    pub fn settled_mean(&self, item: Description<'_>) -> f32 {
        let height = |(at, share): (usize, f64)| share as f32 * self.settled_heights[at];
        let heights = matched(&self.curves, item.values())
            .map(|(curve, value)| curve.blend(value).map(height));
        heights.map(|[one, other]| one + other).sum()
    }

    /// One step of the extended Kalman filter, for an answer that was predicted to have these log-odds,
    /// which fall with this contrast.
    pub fn learn(&mut self, contrast: Contrast, Logits(log_odds): Logits, innovation: Innovation) {
        let Innovation { gradient, information } = contrast.given_heights(innovation);
        let Contrast { mut weights, mut gains, other, other_step, .. } = contrast;
        let step_up = dot(&weights, &self.heights);
        let unusual = clamped(log_odds, -MAX_LEAD, MAX_LEAD) - self.usual_log_odds;
        let answers = (self.answers as f32).clamp(1.0, USUAL_ANSWERS);
        self.usual_log_odds += unusual / answers;
        self.usual_other += (other - self.usual_other) / answers;
        // The first answer has nothing usual to be compared with.
        let lead = if answers > 1.0 { step_up + other_step + unusual } else { 0.0 };
        let lead = clamped(lead, -MAX_LEAD, MAX_LEAD);
        weights[OVERSHOOT] = lead;
        let covariances = self.covariance.row(OVERSHOOT);
        gains.iter_mut().zip(covariances).for_each(|(gain, it)| *gain += lead * it);
        let share = 1.0 / (1.0 + information * clamped(dot(&weights, &gains), 0.0, LIMIT));
        let surprise = share * (gradient + information * lead * self.heights[OVERSHOOT]);

        let pull = f64::from(information * step_up - gradient);
        let weights: Vec<f64> = weights.into_iter().map(f64::from).collect();
        self.precision.add_outer(information.into(), &weights);
        self.covariance.add_outer(-share * information, &gains);
        for (at, height) in self.heights.iter_mut().enumerate() {
            *height = clamped(*height - gains[at] * surprise, -MAX_HEIGHT, MAX_HEIGHT);
            self.information[at] =
                clamped(self.information[at] + pull * weights[at], -LIMIT, LIMIT);
        }
    }
}

impl Blend {
    #[inline]
    fn sum(&self, by_knot: &[f32]) -> f32 {
        self.knots.iter().map(|&(at, share)| share * by_knot[at]).sum()
    }
}
