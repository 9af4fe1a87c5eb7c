//! The default model's prior. Lengths are in standard deviations of a feature, and utilities are in
//! log-odds. A scale is log-normal: its median times `exp(spread × z)`, for a z-score `z`.
//!
//! The values were tuned on simulated players, as `docs/results/preferences.md` reports. Saved studies
//! hold z-scores, so after a change here they still open, but stand for slightly different networks.

use playfit_core::internal::math::logistic;

use super::moves::Scale;
use crate::lanes::MIN_LAPSE;
use crate::limits::CAMPS;

/// Each further unit multiplies the prior by `exp(-UNIT_PRICE)`. The price is low, since a unit's
/// wide prior already counts against one that the data do not need.
pub const UNIT_PRICE: f32 = 0.14;
/// The chance that a unit is a hill, and not a product.
pub const HILL_CHANCE: f32 = 0.72;
/// The chance that a hill points up. Fun has a best value far more often than a worst one.
pub const UPRIGHT_CHANCE: f32 = 0.95;
/// The chance that a hill is a ridge along one setting. Other hills have two or three axes.
pub const RIDGE_CHANCE: f32 = 0.12;

/// The median heights. A hill is tall so that its flanks still decide choices far from its top. A
/// product is low because it grows without bound.
pub const HILL_HEIGHT: f32 = 20.0;
pub const CLIFF_HEIGHT: f32 = 6.0;
pub const PRODUCT_HEIGHT: f32 = 0.25;
pub const HEIGHT_SPREAD: f32 = 1.0;

/// One over the median distance at which a hill falls to half its height. That distance is about a
/// quarter of an evenly surveyed range, which leaves room for a second peak.
pub const NARROWNESS: f32 = 1.2;
pub const HILL_NARROWNESS_SPREAD: f32 = 0.4;
pub const AXIS_NARROWNESS_SPREAD: f32 = 0.3;
/// The standard deviation of a centre. It puts 85% of centres inside an evenly surveyed range.
pub const CENTRE_DEVIATION: f32 = 1.2;

/// The Poisson mean of a study's sharp units, at which nearly half the members have none.
pub const SHARP_UNITS: f32 = 0.8;
/// The chance that a sharp unit is a cliff, and not a narrow hill.
pub const CLIFF_CHANCE: f32 = 0.5;
/// A cliff has these in place of `NARROWNESS`, `SHIFTED_BY_SETTING` and `SHIFT_DEVIATION`. It
/// typically falls within 2% of a range, and its edge is often slanted across two settings.
pub const CLIFF_NARROWNESS: f32 = 7.0;
pub const SLANTED_CLIFF: f32 = 0.7;
pub const SLANT_DEVIATION: f32 = 1.0;
/// The mean z-score of a sharp unit's narrowness, which makes it five times as narrow.
pub const SHARP_NARROWNESS: f32 = 4.0;
/// In a study, a unit whose narrowness has a higher z-score is sharp. Under 1% of others would.
pub const LEAST_SHARP_NARROWNESS: f32 = 2.5;

/// The chance that a trait shifts a hill's centre along an axis, and otherwise that another setting
/// does; and the standard deviation of that shift, for each unit of the feature that causes it.
pub const SHIFTED_BY_TRAIT: f32 = 0.5;
pub const SHIFTED_BY_SETTING: f32 = 0.1;
pub const SHIFT_DEVIATION: f32 = 0.4;

/// The standard deviation of the slopes. Its wide spread lets the data shrink idle slopes to nothing.
pub const SLOPES: Scale = Scale { median: 0.4, spread: 1.2 };

/// How often a player names the worse game however large the gap. Its median is 0.14, and it stays
/// under about 0.35 so that lapses cannot explain away every answer.
pub fn lapse(z: f32) -> f32 {
    MIN_LAPSE + 0.35 * logistic(1.3 * z - 0.4)
}

/// The log-odds that a game gains by going first. It is usually small, but the cubic term gives it
/// heavy tails, since testers who tire or warm up can make it large.
pub fn order_effect(z: f32) -> f32 {
    0.2 * z * (1.0 + 0.5 * z * z)
}

/// The standard deviation of designs' appeal. The median turns an even choice into one of 60%.
pub const APPEALS: Scale = Scale { median: 0.4, spread: 1.0 };

/// The Dirichlet prior on the camps' shares: a newcomer joins a camp in proportion to its size plus
/// this. Small values keep testers in one camp unless their answers differ.
pub const CAMP_CONCENTRATION: [f32; CAMPS] = [1.0, 0.15, 0.15, 0.15];
/// The standard deviation of another camp's displacement along each setting: 43% of the range.
pub const CAMP_DEVIATION: f32 = 1.5;

/// The standard deviation of testers' ideals about their camp's. The median is 4% of the range.
pub const QUIRKS: Scale = Scale { median: 0.15, spread: 1.0 };
