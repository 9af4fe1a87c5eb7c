//! A flood of setbacks, as when a player has put the controller down.
//!
//! Such a player is hit whatever the settings are, so the filter would learn that the settings do nothing,
//! and that skills drift fast. During a slump it therefore learns nothing, and only the player's skill moves.
//! The slump ends when they are back at their old skill. If they settle at a lower one, the filter resumes there.

use playfit_core::internal::check::clamped;

use super::matrix::MAX_ENTRY;
use super::tuning::{FLOOD, SLUMP_DEPTH, SLUMP_LEAST_SLOPE, SLUMP_PATIENCE, SLUMP_SPEED};
use crate::stretch::Stretch;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slump {
    /// The log-likelihood ratio of a cumulative-sum test for a flood.
    pub suspicion: f64,
    /// During a slump, how far the skill has been lowered, in log-odds.
    pub depth: Option<f64>,
    /// The time until the slump ends, in units of the wanted time between setbacks.
    pub wait: f64,
}

/// What the filter expected of a stretch.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    /// The setbacks in a second that were predicted, and those that were wanted.
    pub rate: f64,
    pub wanted_rate: f64,
    /// The variance of the predicted rate's log.
    pub variance: f64,
    pub total_slope: f64,
    /// Whether anyone in the party has only just begun to play.
    pub is_newcomer: bool,
}

impl Slump {
    /// Follows a stretch. If it is part of a slump, this returns the change of the player's skill.
    pub fn record(&mut self, stretch: Stretch<f64>, expected: Expectation) -> Option<f64> {
        self.wait = (self.wait - expected.wanted_rate * stretch.seconds).max(0.0);
        let before = self.depth.unwrap_or(0.0);
        let depth = self.depth.or_else(|| self.begins(stretch, expected).then_some(SLUMP_DEPTH))?;
        let is_flooded = expected.rate > FLOOD.0 * expected.wanted_rate && stretch.setbacks > 0;
        if self.depth.is_none() || is_flooded {
            self.wait = SLUMP_PATIENCE;
        }
        // The skill rises no faster when more setbacks are expected, or every short lull would end a slump.
        let calm = (expected.wanted_rate / expected.rate).min(1.0);
        let variance = SLUMP_SPEED * expected.total_slope * calm;
        let (gradient, _) = stretch.evidence(expected.rate, variance);
        let depth = clamped(depth - variance * gradient, -MAX_ENTRY, MAX_ENTRY);
        // A newcomer's skill may have fallen far before the slump began, so it must also be playable again.
        let has_recovered = depth <= 0.0 && expected.rate < 2.0 * expected.wanted_rate;
        self.depth = (!has_recovered && self.wait > 0.0).then_some(depth);
        Some(before - depth)
    }

    /// Tests for a flood. One that meets a filter with hardly any slope more likely shows that the filter
    /// is wrong. It begins no slump, so that the filter learns from it.
    fn begins(&mut self, stretch: Stretch<f64>, expected: Expectation) -> bool {
        // A newcomer's prediction soon rises to meet a flood, so the wanted rate is the better yardstick.
        let usual = if expected.is_newcomer {
            expected.rate.min(expected.wanted_rate)
        } else {
            expected.rate
        };
        let likelihood = |times| stretch.log_likelihood(times * usual, expected.variance);
        self.suspicion = (self.suspicion + likelihood(FLOOD.0) - likelihood(1.0)).max(0.0);
        if self.suspicion < FLOOD.1 {
            return false;
        }
        self.suspicion = 0.0;
        expected.total_slope > SLUMP_LEAST_SLOPE
    }
}
