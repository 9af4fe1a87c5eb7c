//! Placing the knots afresh as more values are seen.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::check::clamped;
use playfit_core::internal::math::sqrt;

use super::histogram::Histogram;
use super::matrix::{LIMIT, Matrix};
use super::{
    Curve, Description, FIRST_KNOT, Formula, LEAST_WEIGHT, Label, MAX_HEIGHT, MOST_CURVES,
    OVERSHOOT, matched,
};
use crate::tuning::*;

/// Each knot's own share of the prior variance. It only keeps the prior invertible.
const NUGGET: f64 = 1e-3;

impl Curve {
    fn new((is_rated, name): Label<&str>, value: f64) -> Self {
        let mut seen = Histogram::default();
        seen.count(value);
        Self {
            label: (is_rated, name.into()),
            seen,
            knots: Histogram::default(),
            first: 0,
            explained: 0.0,
        }
    }

    /// The prior covariance of the heights, in units of the layer's variance, if `lacking` is the share of
    /// items without this feature. Those items have a height of zero. While there are none, the prior
    /// makes the mean height zero instead, so that no curve moves the whole scale.
    fn prior(&self, lacking: f64) -> Matrix<f64> {
        let (size, total) = (self.knots.0.len(), self.knots.total());
        let shares: Vec<f64> = self.knots.0.iter().map(|knot| knot.weight / total).collect();
        let share_below = |at: usize| shares[..at].iter().sum::<f64>();
        // These are scaled to a variance of 1. A value far out in a tail counts as three deviations.
        let ranks: Vec<f64> =
            (0..size).map(|at| sqrt(12.0) * (share_below(at) + 0.5 * shares[at] - 0.5)).collect();
        let (mut values, variance) = self.knots.centred();
        values
            .iter_mut()
            .for_each(|it| *it = (*it / sqrt(variance).max(1.0 / LIMIT)).clamp(-3.0, 3.0));

        let mut prior = Matrix::zero(size);
        prior.add_outer(RANK_TREND * RANK_TREND, &ranks);
        prior.add_outer(VALUE_TREND * VALUE_TREND, &values);
        prior.add_outer(PRESENCE * PRESENCE * (10.0 * lacking).clamp(0.0, 1.0), &vec![1.0; size]);
        for rise_at in 0..size {
            let rise = |at: usize| share_below(rise_at) - if at < rise_at { 1.0 } else { 0.0 };
            prior
                .add_outer(BENDS * BENDS / size as f64, &(0..size).map(rise).collect::<Vec<f64>>());
            prior.row_mut(rise_at)[rise_at] += NUGGET;
        }
        prior
    }
}

impl Formula {
    /// Counts the values of an item that was played, and refits if that is due or a name is new.
    /// `prior_variance` is that of the layer.
    pub fn note(&mut self, item: Description<'_>, prior_variance: f32) {
        self.answers += 1.0;
        let mut new: Vec<Curve> = Vec::new();
        let mut curves = self.curves.iter_mut().peekable();
        for (label, value) in item.values() {
            while curves.next_if(|curve| curve.label() < label).is_some() {}
            match curves.next_if(|curve| curve.label() == label) {
                Some(Curve { seen, .. }) => {
                    seen.count(value);
                    seen.shrink_to(CELLS);
                }
                None => new.push(Curve::new(label, value)),
            }
        }
        // With no room, a new name waits for the next refit. Otherwise endless new names would refit at every answer.
        let has_room = self.curves.len() + new.len() <= MOST_CURVES;
        if self.answers >= self.refit_at || (!new.is_empty() && has_room) {
            self.refit(new, prior_variance.into());
        }
    }

    fn refit(&mut self, new: Vec<Curve>, prior_variance: f64) {
        let kept = (FEATURE_MEMORY / self.answers).min(1.0);
        let mut curves = self.curves.clone();
        // The features that were played least make room.
        curves.sort_by(|one, other| other.seen.total().total_cmp(&one.seen.total()));
        curves.truncate(MOST_CURVES - new.len());
        curves.extend(new);
        curves.sort_by(|one, other| one.label.cmp(&other.label));
        let mut size = FIRST_KNOT;
        for curve in &mut curves {
            curve
                .seen
                .0
                .iter_mut()
                .for_each(|cell| cell.weight = (kept * cell.weight).max(LEAST_WEIGHT));
            (curve.first, curve.knots) = (size, curve.seen.clone());
            curve.knots.shrink_to(KNOTS);
            size += curve.knots.0.len();
        }
        self.carry_over(&curves, size, kept);
        self.answers *= kept;

        let mut covariance = self.precision.clone();
        covariance.row_mut(OVERSHOOT)[OVERSHOOT] += 1.0 / (OVERSHOOT_PRIOR * OVERSHOOT_PRIOR);
        for curve in &curves {
            let mut prior = curve.prior(1.0 - curve.seen.total() / self.answers);
            prior.invert();
            let variance =
                prior_variance * if curve.label.0 { CORRECTION * CORRECTION } else { 1.0 };
            for at in 0..prior.size {
                let row = &mut covariance.row_mut(curve.first + at)[curve.first..];
                row.iter_mut().zip(prior.row(at)).for_each(|(cell, it)| *cell += it / variance);
            }
        }
        covariance.invert();
        let heights = covariance.times(&self.information);
        self.heights =
            heights.into_iter().map(|it| clamped(it as f32, -MAX_HEIGHT, MAX_HEIGHT)).collect();
        self.covariance =
            Matrix { size, cells: covariance.cells.into_iter().map(|it| it as f32).collect() };
        for curve in &mut curves {
            let heights = || curve.knots.0.iter().zip(&self.heights[curve.first..]);
            let mean_of = |term: &dyn Fn(f32) -> f32| {
                heights().map(|(knot, &it)| knot.weight as f32 * term(it)).sum::<f32>()
                    / curve.knots.total() as f32
            };
            let mean = mean_of(&|height| height);
            curve.explained = mean_of(&|height| (height - mean) * (height - mean));
        }
        (self.curves, self.settled_heights) = (curves, self.heights.clone());
        (self.revision, self.refit_at) =
            (self.revision.wrapping_add(1), REFIT_GROWTH * self.answers);
    }

    /// Restates the likelihood for the `size` knots of new curves, and multiplies it by `kept`. What it
    /// said of an old knot, it now says of the new curve's height at that knot's value.
    fn carry_over(&mut self, curves: &[Curve], size: usize, kept: f64) {
        let mut shares: Vec<(usize, usize, f64)> = vec![(OVERSHOOT, OVERSHOOT, 1.0)];
        for (curve, old) in matched(curves, self.curves.iter().map(|old| (old.label(), old))) {
            for (from, knot) in (old.first..).zip(&old.knots.0) {
                shares.extend(curve.blend(knot.value).map(|(to, share)| (from, to, share)));
            }
        }
        let (mut precision, mut information) = (Matrix::zero(size), vec![0.0; size]);
        for &(from, to, share) in &shares {
            information[to] += kept * share * self.information[from];
            let (old, new) = (self.precision.row(from), precision.row_mut(to));
            shares
                .iter()
                .for_each(|&(from, to, other)| new[to] += kept * share * other * old[from]);
        }
        (self.precision, self.information) = (precision, information);
    }
}
