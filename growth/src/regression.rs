//! Weighted least squares for a line through each learner's readings, with a free ease for each item.
//!
//! The eases are eliminated, and conjugate gradients solve for the lines. A step is two passes over
//! the readings, and no matrix is built.

use alloc::vec;
use alloc::vec::Vec;

use crate::rasch::{Declared, Line, Measure, Reading};

/// Most logs take about ten steps. What is unsolved after this many counts as error.
const MOST_STEPS: usize = 100;
/// The solver stops when one more step for each learner alone would gain about this much χ² in all.
const TOLERANCE: f64 = 1e-3;
/// A typical reading's information about growth: its weight, 1/6, times the variance of positions,
/// 1/12.
const USUAL_TREND_INFORMATION: f64 = 1.0 / 72.0;

pub(crate) struct Regression {
    /// Each learner's positions have a weighted mean of zero, so their level and growth separate.
    pub readings: Vec<Vec<Reading>>,
    /// The Fisher information about each learner's level and growth, if the eases were known.
    pub information: Vec<Line>,
    /// The precision of each item's measure, or zero.
    precisions: Vec<f64>,
    /// Each item's precision plus the weights of its readings.
    item_weights: Vec<f64>,
}

/// One learner's result.
pub(crate) struct Solved {
    pub line: Line,
    /// The growth that their readings would show if every ease were zero.
    pub raw_growth: f64,
}

impl Regression {
    pub fn new(mut readings: Vec<Vec<Reading>>, items: &[Declared]) -> Self {
        let precisions: Vec<f64> =
            items.iter().map(|item| item.measure.map_or(0.0, Measure::precision)).collect();
        let (mut item_weights, mut information) = (precisions.clone(), Vec::new());
        for record in &mut readings {
            let Line { level: weight, growth: moment } = moments(record, |_| 1.0);
            for reading in record.iter_mut() {
                reading.position -= (moment / weight) as f32;
                item_weights[reading.item as usize] += f64::from(reading.weight);
            }
            let spread = moments(record, |reading| f64::from(reading.position)).growth;
            information.push(Line { level: weight, growth: spread });
        }
        Self { readings, information, precisions, item_weights }
    }

    /// Each item's weighted mean of `value` over its readings, and of `measured` over its measure.
    /// `value` is called once for each reading, with its learner's number.
    pub fn item_means(
        &self,
        mut value: impl FnMut(usize, &Reading) -> f64,
        measured: &[f64],
    ) -> Vec<f64> {
        let mut sums = vec![0.0; self.precisions.len()];
        for ((sum, precision), measured) in sums.iter_mut().zip(&self.precisions).zip(measured) {
            *sum = precision * measured;
        }
        for (learner, record) in self.readings.iter().enumerate() {
            for reading in record {
                sums[reading.item as usize] += f64::from(reading.weight) * value(learner, reading);
            }
        }
        for (sum, &weight) in sums.iter_mut().zip(&self.item_weights) {
            *sum = if weight > 0.0 { *sum / weight } else { 0.0 };
        }
        sums
    }

    /// The mean share that a learner's readings have in their own items' eases.
    pub fn leverage(&self, learner: usize) -> f64 {
        let share = |it: &Reading| f64::from(it.weight) / self.item_weights[it.item as usize];
        moments(&self.readings[learner], share).level / self.information[learner].level
    }

    /// The lines that best fit `value`, given each item's `measured` ease. If several fit equally
    /// well, these are the nearest to zero.
    pub fn solve(
        &self,
        mut value: impl FnMut(usize, &Reading) -> f64,
        measured: &[f64],
    ) -> Vec<Solved> {
        let mut raw = vec![Line::default(); self.readings.len()];
        let noted = |learner: usize, reading: &Reading| {
            let value = value(learner, reading);
            raw[learner] = plus(raw[learner], value, weighted(reading));
            value
        };
        let means = self.item_means(noted, measured);
        let residuals = self.readings.iter().zip(&raw).map(|(record, &raw)| {
            plus(raw, -1.0, moments(record, |reading| means[reading.item as usize]))
        });
        let lines = self.conjugate_gradients(residuals.collect());
        (lines.into_iter().zip(raw).zip(&self.information))
            .map(|((line, raw), known)| Solved { line, raw_growth: raw.growth / known.growth })
            .collect()
    }

    fn conjugate_gradients(&self, mut residuals: Vec<Line>) -> Vec<Line> {
        let mut lines = vec![Line::default(); residuals.len()];
        let mut direction = self.preconditioned(&residuals);
        let mut unsolved = dot(&residuals, &direction);
        for _ in 0..MOST_STEPS {
            if unsolved <= TOLERANCE {
                break;
            }
            let response = self.normal_matrix_times(&direction);
            let length = unsolved / dot(&direction, &response);
            add(&mut lines, length, &direction);
            add(&mut residuals, -length, &response);
            let mut next = self.preconditioned(&residuals);
            let left = dot(&residuals, &next);
            add(&mut next, left / unsolved, &direction);
            (direction, unsolved) = (next, left);
        }
        lines
    }

    fn normal_matrix_times(&self, lines: &[Line]) -> Vec<Line> {
        let skill = |learner: usize, reading: &Reading| lines[learner].at(reading.position.into());
        let means = self.item_means(skill, &[]);
        let unexplained = |(learner, record): (usize, &Vec<Reading>)| {
            moments(record, |reading| skill(learner, reading) - means[reading.item as usize])
        };
        self.readings.iter().enumerate().map(unexplained).collect()
    }

    /// A diagonal preconditioner, which also decides among equal fits. Growth is scaled by the count of
    /// readings and not by their weights, so that two halves of a class with opposite orders count
    /// alike.
    fn preconditioned(&self, residuals: &[Line]) -> Vec<Line> {
        (residuals.iter().zip(&self.information).zip(&self.readings))
            .map(|((residual, information), record)| Line {
                level: residual.level / information.level,
                growth: residual.growth / (USUAL_TREND_INFORMATION * record.len() as f64),
            })
            .collect()
    }
}

/// The weighted sums of `value`, and of `value × position`.
pub(crate) fn moments(readings: &[Reading], value: impl Fn(&Reading) -> f64) -> Line {
    readings.iter().fold(Line::default(), |sum, it| plus(sum, value(it), weighted(it)))
}

fn weighted(reading: &Reading) -> Line {
    let weight = f64::from(reading.weight);
    Line { level: weight, growth: weight * f64::from(reading.position) }
}

fn plus(line: Line, factor: f64, other: Line) -> Line {
    Line { level: line.level + factor * other.level, growth: line.growth + factor * other.growth }
}

fn add(lines: &mut [Line], factor: f64, others: &[Line]) {
    lines.iter_mut().zip(others).for_each(|(line, &other)| *line = plus(*line, factor, other));
}

fn dot(first: &[Line], second: &[Line]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a.level * b.level + a.growth * b.growth).sum()
}
