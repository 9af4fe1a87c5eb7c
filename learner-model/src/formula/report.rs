use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use playfit_core::internal::check::clamped;
use playfit_core::internal::math::sqrt;
use playfit_core::{Estimate, Features, Logits};

use super::{Blend, Curve, Formula, OVERSHOOT};
use crate::tuning::{FORMULA_SCALE_ERROR, OVERSHOOT_PRIOR, REPORTED_OVERSHOOT_PRIOR};

/// A curve is called uneven if a knot is this many deviations, and this many points, from its straight line.
const UNEVEN: (f64, f64) = (3.0, 30.0);

/// What play has taught about one feature, with the other features held equal. Points are those of ratings:
/// a level that is 100 points harder takes a chance of 70% down to about 57%.
///
/// It prints as a sentence, such as `carries: each 1 more adds 90 points (70 to 110), between 0 and 3`.
/// Intervals are 95% ones. Features that always go together share their effect, and each has a wide interval.
#[derive(Clone, Copy, Debug)]
pub struct FeatureReport<'a> {
    formula: &'a Formula,
    curve: &'a Curve,
}

impl Formula {
    pub fn reports(&self) -> Vec<FeatureReport<'_>> {
        self.curves.iter().map(|curve| FeatureReport { formula: self, curve }).collect()
    }

    /// The mean and the variance of a blend, had the overshoot's prior been the wide one. Predictions are
    /// better under the narrow prior, but it leaves the curves too steep. This is a rank-one update.
    fn with_free_overshoot(&self, blend: &Blend) -> (f32, f32) {
        let [narrow, wide] = [OVERSHOOT_PRIOR, REPORTED_OVERSHOOT_PRIOR].map(|it| (it * it) as f32);
        let (dropped, covariances) = (1.0 / narrow - 1.0 / wide, self.covariance.row(OVERSHOOT));
        let factor = dropped / (1.0 - dropped * covariances[OVERSHOOT]).max(narrow / wide);
        let covariance = blend.sum(covariances);
        let mean = self.mean(blend) + factor * covariance * self.heights[OVERSHOOT];
        (mean, self.variance(blend) + factor * covariance * covariance)
    }
}

impl<'a> FeatureReport<'a> {
    /// The feature's name.
    pub fn name(&self) -> &'a str {
        &self.curve.label.1
    }

    /// Whether it is about items that have a declared rating or level. The points are then only what the
    /// declared difficulty leaves out. A feature has one report for such items, and one for the others.
    pub fn is_correction(&self) -> bool {
        self.curve.label.0
    }

    /// The values that the curve rests on. It leaves out a few percent of the lowest and the highest that were played.
    pub fn range(&self) -> RangeInclusive<f64> {
        let knots = &self.curve.knots.0;
        knots[0].value..=knots[knots.len() - 1].value
    }

    /// A power of ten that suits the range. It is at least 1 for a feature that is a count.
    pub fn step(&self) -> f64 {
        self.step_and_decimals().0
    }

    /// The points that one step more adds, on average over the range. A negative number means easier.
    pub fn points_per_step(&self) -> Estimate {
        self.estimate(self.slope(self.step()))
    }

    /// The points that this value adds: against the typical value if all items have the feature, and
    /// otherwise against an item that lacks it.
    pub fn points_at(&self, value: f64) -> Estimate {
        self.estimate(self.curve.blend(clamped(value, -Features::MAX_VALUE, Features::MAX_VALUE)))
    }

    fn estimate(&self, knots: impl IntoIterator<Item = (usize, f64)>) -> Estimate {
        let knots = knots.into_iter().map(|(at, share)| (at, share as f32)).collect();
        let blend = Blend { knots, explained: 0.0 };
        let (mean, variance) = self.formula.with_free_overshoot(&blend);
        let scale_error = FORMULA_SCALE_ERROR * mean;
        let variance = variance + scale_error * scale_error;
        let [points, deviation] = [mean, sqrt(variance)].map(|it| Logits(it).points().0);
        Estimate::saturating(points, deviation)
    }

    fn step_and_decimals(&self) -> (f64, usize) {
        let third = (self.range().end() - self.range().start()) / 3.0;
        let are_counts =
            self.curve.knots.0.iter().all(|knot| knot.value as i64 as f64 == knot.value);
        let powers = || core::iter::successors(Some(1.0), |power| Some(10.0 * power)).take(19);
        if third >= 1.0 || are_counts || third == 0.0 {
            let step = powers().take_while(|&power| power <= third).last().unwrap_or(1.0);
            return (step, usize::from(!are_counts));
        }
        let mut steps = powers().map(|power| 1.0 / power).zip(1..);
        steps.find(|&(step, _)| step <= third).unwrap_or((1e-18, 19))
    }

    /// The weights on the knots that give the rise of their least-squares line over `run`.
    fn slope(&self, run: f64) -> impl Iterator<Item = (usize, f64)> {
        let (knots, range) = (&self.curve.knots, self.range());
        let (distances, variance) = knots.centred();
        let scale =
            if variance > 0.0 { run / (range.end() - range.start()) / variance } else { 0.0 };
        let weights = knots
            .0
            .iter()
            .zip(distances)
            .map(move |(knot, it)| scale * it * knot.weight / knots.total());
        (self.curve.first..).zip(weights)
    }

    /// The weights on the knots that give `factor` times their mean.
    fn mean(&self, factor: f64) -> impl Iterator<Item = (usize, f64)> {
        let knots = &self.curve.knots;
        (self.curve.first..)
            .zip(knots.0.iter().map(move |knot| factor * knot.weight / knots.total()))
    }

    fn is_uneven(&self) -> bool {
        let width = self.range().end() - self.range().start();
        (self.curve.first..).zip(self.curve.knots.centred().0).any(|(at, distance)| {
            let off = self
                .estimate(self.slope(-distance * width).chain(self.mean(-1.0)).chain([(at, 1.0)]));
            off.rating().abs() > (UNEVEN.0 * off.deviation()).max(UNEVEN.1)
        })
    }
}

fn is_clear(points: Estimate) -> bool {
    !points.interval().contains(&0.0)
}

/// Prints `adds 90 points (70 to 110)`, or that the effect is not clear.
struct Adds(Estimate);

impl fmt::Display for Adds {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (points, (low, high)) = (self.0.rating(), self.0.interval().into_inner());
        let digits = usize::from(self.0.deviation() < 2.0);
        match is_clear(self.0) {
            false => write!(to, "has no clear effect ({low:+.digits$} to {high:+.digits$} points)"),
            true if points > 0.0 => {
                write!(to, "adds {points:.digits$} points ({low:.digits$} to {high:.digits$})")
            }
            true => write!(
                to,
                "takes off {:.digits$} points ({:.digits$} to {:.digits$})",
                -points, -high, -low
            ),
        }
    }
}

impl fmt::Display for FeatureReport<'_> {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((low, high), (step, digits)) = (self.range().into_inner(), self.step_and_decimals());
        let presence = self.estimate(self.mean(1.0));
        let is_optional = self.curve.seen.total() < 0.99 * self.formula.answers;
        let beyond = if self.is_correction() { ", beyond the declared rating" } else { "" };
        write!(to, "{}{beyond}: ", self.name())?;
        if low == high && is_optional {
            return write!(to, "having it {}", Adds(presence));
        } else if low == high {
            return write!(to, "it has always been {low}, so nothing can be said");
        }
        write!(
            to,
            "each {step} more {}, between {low:.digits$} and {high:.digits$}",
            Adds(self.points_per_step())
        )?;
        if self.is_uneven() {
            for (at, knot) in self.curve.knots.0.iter().enumerate() {
                let points = self.points_at(knot.value).rating();
                let lead = if at == 0 { "; but unevenly:" } else { "," };
                write!(to, "{lead} {points:+.0} at {:.digits$}", knot.value)?;
            }
        }
        if is_optional && is_clear(presence) {
            write!(to, "; having it at all {}", Adds(presence))?;
        }
        Ok(())
    }
}
