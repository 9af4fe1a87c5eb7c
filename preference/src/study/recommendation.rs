//! A study's best settings, and its stopping rule.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::coverage::Coverage;
use super::group::Group;
use super::upsets;
use crate::error::Error;
use crate::summary::sort;

/// A range leaves out this share of the members' own peaks at each end: an 80% credible interval.
const TAIL: f64 = 0.1;
/// The model is sure under this regret, or if the ideal game would beat the recommended one with
/// less than this chance. Telling 57% from a coin would take some 200 more pairs.
const SETTLED_REGRET: f64 = 0.1;
const SETTLED_CHANCE: f64 = 0.57;
/// Testers who choose one game over another with this chance are not indifferent.
const CLEAR_CHANCE: f64 = 0.7;
/// With fewer pairs than this, a few lucky answers can make the model sure too soon.
const FEWEST_PAIRS_PER_SETTING: usize = 25;
/// One upset may be a lapse, but so many more upsets than losses at one place keep a study going.
const TELLING_UPSETS: usize = 2;

/// The best settings that a [`Study`](crate::Study) has found, and how sure it is of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Recommendation {
    settings: Vec<f64>,
    ranges: Vec<RangeInclusive<f64>>,
    regret: f64,
    resolution: f64,
    /// Whether the model has little more to learn, if it has missed no peak.
    is_sure: bool,
    is_settled: bool,
}

/// One member's regret. Both utilities are measured from that of the average game.
pub(super) fn missed_share(utility: f64, attainable: f64) -> f64 {
    (1.0 - utility / attainable.max(1e-9)).clamp(0.0, 1.0)
}

impl Recommendation {
    pub(super) fn new(group: &Group<'_>) -> Result<Self, Error> {
        let settings = group.peak(&group.consensus(0..group.members()))?;
        let (mut peaks, mut regret, mut chance) = (Vec::new(), 0.0, 0.0);
        let part = 1.0 / group.members() as f64;
        for member in 0..group.members() {
            let surface = group.consensus(member..member + 1);
            let peak = group.peak(&surface)?;
            let utility = |game| -> Result<f64, Error> {
                Ok(group.predictions(&surface, game)?.iter().map(|taste| taste.utility).sum())
            };
            regret += part * missed_share(utility(&settings)?, utility(&peak)?);
            chance += part * group.chance(&surface, &peak, &settings)?;
            peaks.push(peak);
        }
        let range = |(at, &best): (usize, &f64)| {
            let mut values: Vec<f64> = peaks.iter().map(|peak| peak[at]).collect();
            sort(&mut values);
            let left_out = (TAIL * values.len() as f64) as usize;
            best.min(values[left_out])..=best.max(values[values.len() - 1 - left_out])
        };
        let ranges = settings.iter().enumerate().map(range).collect();
        let has_heard_enough =
            group.roster.study.survey.len() >= FEWEST_PAIRS_PER_SETTING * settings.len();
        let is_sure = has_heard_enough && (regret < SETTLED_REGRET || chance < SETTLED_CHANCE);
        let coverage = Coverage::new(group.roster);
        let is_upset = upsets::strongest(group.roster)?.is_some_and(|it| it.lead >= TELLING_UPSETS);
        let is_settled = is_sure && coverage.is_complete() && !is_upset;
        let (regret, resolution) = (regret.min(1.0), coverage.resolution());
        Ok(Self { settings, ranges, regret, resolution, is_sure, is_settled })
    }

    /// Whether the model is sure only because the group hardly cares. A small lead of the ideal
    /// game does not prove that, so these settings must also fail to clearly beat the corner
    /// furthest from them.
    pub(super) fn is_indifferent(&self, group: &Group<'_>) -> Result<bool, Error> {
        if !self.is_sure || self.regret < SETTLED_REGRET {
            return Ok(false);
        }
        let far_end = |(range, &best): (&RangeInclusive<f64>, &f64)| {
            if best - range.start() > range.end() - best { *range.start() } else { *range.end() }
        };
        let ranges = group.roster.study.setting_ranges().iter();
        let corner: Vec<f64> = ranges.zip(&self.settings).map(far_end).collect();
        let lead = group.chance(&group.consensus(0..group.members()), &self.settings, &corner)?;
        Ok(lead < CLEAR_CHANCE)
    }

    /// A value for each setting.
    pub fn settings(&self) -> &[f64] {
        &self.settings
    }

    /// For each setting, a range that holds the ideal value about four times in five. It stays wide
    /// for a setting that does not matter.
    pub fn ranges(&self) -> &[RangeInclusive<f64>] {
        &self.ranges
    }

    /// The share of the attainable fun that these settings are expected to miss: 0 for the ideal
    /// game, and 1 for one that is no better than a random one.
    pub fn regret(&self) -> f64 {
        self.regret
    }

    /// The width of the narrowest peak that the study would have met, as a share of each range. At 19
    /// places in 20, a box this wide holds a game that was tried and failed to win. It is 1 at first.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// Whether more pairs will add little, unless a peak is narrower than the
    /// [`resolution`](Self::resolution). The study has then searched all its ranges, has 25 pairs for
    /// each setting, and knows no game that keeps winning against its forecast. And either
    /// the [`regret`](Self::regret) is under 0.1, or testers care so little that the ideal game would
    /// beat this one under 57 times in 100.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }
}
