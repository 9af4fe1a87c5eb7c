//! A model of retries, by which a coach turns a target on tries per level into one on first tries.
//!
//! If the first try had the log-odds `x`, then retry number `k`, where it is needed, has
//! `x + a + b ln k + c x`. That is a discrete-time hazard model, fitted by an extended Kalman filter.
//! The gain is net: players learn a level, but one that they have failed was also harder than predicted.

use playfit_core::internal::check::{TARGETS, clamped};
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::math::{dot, ln, logistic, logit, sqrt};
use playfit_core::{Estimate, Logits, Probability};

use crate::answer::Answer;
use crate::tuning::{MOST_RETRIES_LEARNT, RETRY_DRIFT, RETRY_HORIZON, RETRY_PRIORS};

/// The range of each saved number. Released saves rely on it, so it may only grow.
const LIMIT: (f64, f64) = (-10.0, 10.0);

/// A number for each of `a`, `b` and `c`.
type Terms = [f64; 3];

/// What all players' retries have taught.
#[derive(Clone, Debug)]
pub struct Retries {
    means: Terms,
    covariance: [Terms; 3],
}

/// What the later tries at one level say.
#[derive(Clone, Copy, Debug)]
pub struct RetryLesson {
    first_log_odds: f32,
    retries: u8,
    is_won: bool,
}

saved_fields! {
    #[codecs(serde)]
    impl[] Retries as struct { means in LIMIT, covariance in LIMIT }

    #[codecs(serde)]
    impl[] RetryLesson as tuple { first_log_odds in (-10.0, 10.0), retries, is_won }
}

fn log_odds_of(chance: Probability) -> f64 {
    logit(chance.get().clamp(TARGETS.0, TARGETS.1))
}

impl RetryLesson {
    /// The lesson of an answer whose first try had this chance; `None` if there was no retry.
    #[inline]
    pub fn of(answer: &Answer, first: Probability) -> Option<Self> {
        let (retries, is_won) = answer.retries();
        (retries > 0).then(|| Self { first_log_odds: log_odds_of(first) as f32, retries, is_won })
    }
}

impl Default for Retries {
    fn default() -> Self {
        let mut covariance = [[0.0; 3]; 3];
        (0..3).for_each(|at| covariance[at][at] = RETRY_PRIORS[at] * RETRY_PRIORS[at]);
        Self { means: [0.0; 3], covariance }
    }
}

impl Retries {
    /// Learns from one level, a try at a time.
    pub fn absorb(&mut self, lesson: &RetryLesson) {
        let first = f64::from(lesson.first_log_odds);
        for retry in 1..=lesson.retries.min(MOST_RETRIES_LEARNT) {
            let terms = [1.0, ln(f64::from(retry)), first];
            let chance = logistic(first + dot(&terms, &self.means));
            let result = f64::from(u8::from(lesson.is_won && retry == lesson.retries));
            let gains = self.covariance.map(|row| dot(&row, &terms));
            let information = chance * (1.0 - chance);
            let shrinkage = 1.0 / (1.0 + information * dot(&gains, &terms).max(0.0));
            for (at, row) in self.covariance.iter_mut().enumerate() {
                let step = gains[at] * shrinkage;
                self.means[at] =
                    clamped(self.means[at] + step * (result - chance), LIMIT.0, LIMIT.1);
                row[at] += RETRY_DRIFT * (RETRY_PRIORS[at] * RETRY_PRIORS[at] - row[at]);
                for (cell, gain) in row.iter_mut().zip(gains) {
                    *cell = clamped(*cell - step * gain * information, LIMIT.0, LIMIT.1);
                }
            }
        }
    }

    /// How many points easier the second try is than a first try that had this chance.
    pub fn gain(&self, first: Probability) -> Estimate {
        let terms = [1.0, 0.0, log_odds_of(first)];
        let variance = dot(&self.covariance.map(|row| dot(&row, &terms)), &terms);
        let [gain, deviation] =
            [dot(&terms, &self.means), sqrt(variance)].map(|it| Logits(it).points().0);
        Estimate::saturating(gain, deviation)
    }

    /// The mean number of tries until a level is won, if the first try has this chance.
    pub fn expected_tries(&self, first: Probability) -> f64 {
        let (log_odds, mut unwon, mut tries) = (log_odds_of(first), first.complement().get(), 1.0);
        for retry in 1..RETRY_HORIZON {
            tries += unwon;
            let terms = [1.0, ln(f64::from(retry)), log_odds];
            unwon *= logistic(-log_odds - dot(&terms, &self.means));
            if unwon < 1e-4 {
                break;
            }
        }
        tries
    }

    /// The chance on the first try at which a level takes so many tries on average, found by bisection.
    pub fn first_chance_for(&self, tries: f64) -> Probability {
        let (mut low, mut high) = TARGETS;
        for _ in 0..10 {
            let middle = 0.5 * (low + high);
            let is_too_hard = self.expected_tries(Probability::saturating(middle)) > tries;
            (low, high) = if is_too_hard { (middle, high) } else { (low, middle) };
        }
        Probability::saturating(0.5 * (low + high))
    }
}
