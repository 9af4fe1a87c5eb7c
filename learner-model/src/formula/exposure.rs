//! How a learner's skill depends on the formula.
//!
//! A learner is rated against the items that they played. If the formula later finds those items harder
//! than it thought, the learner was stronger too. Without that link a slope and a skill would be confused,
//! because a coach gives strong learners the high values of a feature.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::Logits;
use playfit_core::internal::check::clamped;
use playfit_core::internal::math::{at_least, dot};

use super::histogram::{Cell, Histogram};
use super::matrix::LIMIT;
use super::{Blend, Formula, Label, matched};
use crate::effect::{Innovation, MAX_MEAN};

/// Play keeps each weight of an exposure within a few of zero, and forged evidence is held to this.
const MAX_WEIGHT: f32 = 5.0;

/// The values that a learner has played, each weighted by the derivative of their skill by the height of
/// the curve there. It names values and not knots, so it means the same under any coach and after a refit.
#[derive(Clone, Debug)]
pub(crate) struct Exposure {
    pub(super) played: Vec<(Label, Histogram)>,
    /// The weighted sum of those heights that their skill already allows for.
    pub(super) anchor: f32,
    /// The mean of the items' other difficulty, which the formula does not give, with the same weights.
    pub(super) other: f32,
}

/// An exposure, restated on a formula's knots.
pub(crate) struct Reading<'a> {
    pub formula: &'a Formula,
    weights: Vec<f32>,
    /// The weighted sum of the heights as they are now.
    anchor: f32,
    other: f32,
    /// How much stronger the learner is than their skill says, by what the formula has learnt since.
    pub shift: f32,
}

/// How much harder an item is than those that the learner was rated against, as weights on the knots.
pub(crate) struct Contrast {
    pub(super) weights: Vec<f32>,
    /// The covariance of each height with the contrast.
    pub(super) gains: Vec<f32>,
    pub variance: f32,
    /// The item's other difficulty, and how much more that is than the learner's items had.
    pub(super) other: f32,
    pub(super) other_step: f32,
}

impl Contrast {
    /// The innovation that an answer would have had if the heights were known. The divisor is over 0.15 in theory.
    pub(super) fn given_heights(&self, innovation: Innovation) -> Innovation {
        innovation.times(1.0 / at_least(1.0 - self.variance * innovation.information, 0.15))
    }
}

impl<'a> Reading<'a> {
    pub fn new(formula: &'a Formula, exposure: Option<&Exposure>) -> Self {
        let mut weights: Vec<f32> = vec![0.0; formula.heights.len()];
        let played = exposure
            .iter()
            .flat_map(|it| &it.played)
            .map(|((is_rated, name), values)| ((*is_rated, &**name), values));
        for (curve, values) in matched(&formula.curves, played) {
            for (at, cell) in values.0.iter().enumerate() {
                if curve.knots.0.get(at).is_some_and(|knot| knot.value == cell.value) {
                    weights[curve.first + at] += cell.weight as f32;
                } else {
                    curve
                        .blend(cell.value)
                        .into_iter()
                        .for_each(|(at, share)| weights[at] += (share * cell.weight) as f32);
                }
            }
        }
        weights.iter_mut().for_each(|weight| *weight = clamped(*weight, -MAX_WEIGHT, MAX_WEIGHT));
        let anchor = clamped(dot(&weights, &formula.heights), -MAX_MEAN, MAX_MEAN);
        let (allowed_for, other) =
            exposure.map_or((0.0, formula.usual_other), |it| (it.anchor, it.other));
        Self { formula, weights, anchor, other, shift: anchor - allowed_for }
    }

    /// The contrast with an item whose difficulty is `reliance` times these features, plus `other`.
    pub fn contrast(&self, item: &Blend, reliance: f32, Logits(other): Logits) -> Contrast {
        let mut weights: Vec<f32> = self.weights.iter().map(|weight| -weight).collect();
        item.knots.iter().for_each(|&(at, share)| weights[at] += reliance * share);
        let gains = self.formula.covariance.times(&weights);
        let (variance, other) =
            (clamped(dot(&weights, &gains), 0.0, LIMIT), clamped(other, -MAX_MEAN, MAX_MEAN));
        Contrast { variance, weights, gains, other, other_step: other - self.other }
    }

    /// Notes in the exposure that was read that its learner's skill now has the shift in it.
    pub fn settle(&self, exposure: &mut Exposure) {
        exposure.anchor = self.anchor;
    }

    /// The exposure after an answer, from which a skill with this `variance` has learnt.
    pub fn after(&self, contrast: &Contrast, variance: f32, innovation: Innovation) -> Exposure {
        let gain = (variance * contrast.given_heights(innovation).information).min(1.0);
        // The sum rounds a tiny weight to zero, before it can turn subnormal.
        let step = |(weight, by): (&f32, &f32)| (weight + gain * by + 1e-3) - 1e-3;
        let weights: Vec<f32> = self.weights.iter().zip(&contrast.weights).map(step).collect();
        let played = self.formula.curves.iter().map(|curve| {
            let cells = curve.knots.0.iter().zip(&weights[curve.first..]);
            let cells = cells.map(|(knot, &weight)| Cell { weight: weight.into(), ..*knot });
            (curve.label.clone(), Histogram(cells.collect()))
        });
        // The skill left a part of the surprise to the heights. It follows the heights when they learn,
        // so it must first take that part itself.
        let owed = gain * contrast.variance * innovation.gradient;
        let anchor = clamped(dot(&weights, &self.formula.heights) - owed, -MAX_MEAN, MAX_MEAN);
        Exposure {
            played: played.collect(),
            anchor,
            other: clamped(self.other + gain * contrast.other_step, -MAX_MEAN, MAX_MEAN),
        }
    }
}
