//! Turns right and wrong answers into a weighted linear regression, as one step of iteratively
//! reweighted least squares (IRLS) does.
//!
//! The step starts from a fit with priors, which keep it finite for an item that everyone got right.
//! The regression itself has none, because a prior that items are alike would pass off a run of
//! harder items as a decline.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::math::{clamp, logistic};

/// The prior variances, in logits squared. They are wide, since they only have to keep the fit finite.
const LEVEL_VARIANCE: f64 = 9.0;
const GROWTH_VARIANCE: f64 = 4.0;
const EASE_VARIANCE: f64 = 2.25;
/// The fit is only a starting point, so it need not converge fully.
const SWEEPS: usize = 20;
/// Newton's method overshoots on the logistic curve's flat ends, so steps are limited to this.
const LONGEST_STEP: f64 = 1.0;
/// Log-odds are clamped to this, a chance of 98%, since anyone can slip or guess.
const SUREST: f64 = 4.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Answered {
    pub item: u32,
    pub score: f32,
}

/// What was declared of an item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declared {
    /// The chance that a blind guess is right.
    pub guess: f64,
    pub measure: Option<Measure>,
}

/// An item's measured ease, in logits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    pub ease: f64,
    pub deviation: f64,
}

impl Measure {
    pub fn precision(self) -> f64 {
        1.0 / (self.deviation * self.deviation)
    }
}

/// An answer as IRLS sees it: a working response `log_odds`, whose variance is `1 / weight`. The
/// learner's level is subtracted, so that among equal fits the regression keeps to that level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub item: u32,
    pub position: f32,
    pub weight: f32,
    pub log_odds: f32,
}

/// A learner's skill, in logits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line {
    pub level: f64,
    pub growth: f64,
}

impl Line {
    pub fn at(self, position: f64) -> f64 {
        self.level + self.growth * position
    }
}

/// The log likelihood's slope and expected curvature with respect to one parameter.
#[derive(Clone, Copy, Default)]
struct Slope {
    gradient: f64,
    information: f64,
}

impl Slope {
    /// The derivatives of one answer's log-likelihood with respect to its log-odds.
    fn of(answer: Answered, log_odds: f64, guess: f64) -> Self {
        let known = logistic(clamp(log_odds, -SUREST, SUREST));
        let chance = guess + (1.0 - guess) * known;
        let earned = known / chance;
        let gradient = earned * (f64::from(answer.score) - chance);
        Self { gradient, information: earned * earned * chance * (1.0 - chance) }
    }

    fn add(&mut self, answer: Self, factor: f64) {
        self.gradient += factor * answer.gradient;
        self.information += factor * factor * answer.information;
    }

    /// Newton's step for a parameter that is `offset` above the mean of its prior.
    fn step(self, offset: f64, variance: f64) -> f64 {
        let step = (self.gradient - offset / variance) / (self.information + 1.0 / variance);
        clamp(step, -LONGEST_STEP, LONGEST_STEP)
    }
}

/// Each answer with its position, from -½ for the first to ½ for the last.
fn positioned(record: &[Answered]) -> impl Iterator<Item = (f64, Answered)> {
    let spacing = 1.0 / (record.len() - 1) as f64;
    record.iter().enumerate().map(move |(number, &answer)| (number as f64 * spacing - 0.5, answer))
}

/// The readings of each record, which must have two answers or more.
pub(crate) fn readings(records: &[&[Answered]], items: &[Declared]) -> Vec<Vec<Reading>> {
    let measured = || items.iter().filter_map(|item| item.measure);
    let middle = measured().map(|it| it.ease).sum::<f64>() / measured().count().max(1) as f64;
    let prior = |item: &Declared| {
        item.measure.map_or((middle, EASE_VARIANCE), |it| (it.ease, 1.0 / it.precision()))
    };
    let mut eases: Vec<f64> = items.iter().map(|item| prior(item).0).collect();
    let mut lines = vec![Line { level: -middle, growth: 0.0 }; records.len()];
    let slope = |line: Line, eases: &[f64], position: f64, answer: Answered| {
        let item = answer.item as usize;
        Slope::of(answer, line.at(position) + eases[item], items[item].guess)
    };

    for _ in 0..SWEEPS {
        let mut item_slopes = vec![Slope::default(); items.len()];
        for (line, record) in lines.iter_mut().zip(records) {
            let (mut level, mut growth) = (Slope::default(), Slope::default());
            for (position, answer) in positioned(record) {
                let slope = slope(*line, &eases, position, answer);
                level.add(slope, 1.0);
                growth.add(slope, position);
            }
            line.level += level.step(line.level + middle, LEVEL_VARIANCE);
            line.growth += growth.step(line.growth, GROWTH_VARIANCE);
            for (position, answer) in positioned(record) {
                item_slopes[answer.item as usize].add(slope(*line, &eases, position, answer), 1.0);
            }
        }
        for ((ease, slope), item) in eases.iter_mut().zip(item_slopes).zip(items) {
            let (mean, variance) = prior(item);
            *ease += slope.step(*ease - mean, variance);
        }
    }

    let reading = |line: Line, position: f64, answer: Answered| {
        let Slope { gradient, information } = slope(line, &eases, position, answer);
        let log_odds =
            line.growth * position + eases[answer.item as usize] + gradient / information;
        let (position, weight) = (position as f32, information as f32);
        Reading { item: answer.item, position, weight, log_odds: log_odds as f32 }
    };
    (lines.iter().zip(records))
        .map(|(&line, record)| positioned(record).map(|(at, it)| reading(line, at, it)).collect())
        .collect()
}
