//! What the default model believes before the survey. Lengths are in standard deviations of a
//! feature, and utilities in log-odds. A spread is the standard deviation of a logarithm.

use playfit_core::internal::math::{exp, logistic};

use crate::lanes::MIN_LAPSE;

/// The log-odds against each further hidden unit.
pub const UNIT_PRICE: f32 = 0.14;
/// The chance that a unit is a hill, and not a product.
pub const HILL: f32 = 0.72;
/// The chance that a hill points up: fun more often has a sweet spot than a sore one.
pub const UPRIGHT: f32 = 0.95;
/// The chance that a hill is a ridge along one setting.
pub const RIDGE: f32 = 0.12;

/// The median heights.
pub const HILL_HEIGHT: f32 = 20.0;
pub const CLIFF_HEIGHT: f32 = 6.0;
pub const PRODUCT_HEIGHT: f32 = 0.25;
pub const HEIGHT_SPREAD: f32 = 1.0;

/// One over the median distance at which a hill falls to half its height.
pub const NARROWNESS: f32 = 1.2;
pub const HILL_NARROWNESS_SPREAD: f32 = 0.4;
pub const AXIS_NARROWNESS_SPREAD: f32 = 0.3;
/// How far a hill's centre lies from the average game.
pub const CENTRE_DEVIATION: f32 = 1.2;

/// How many sharp units a study expects, and the chance that one is a cliff and not a narrow hill.
pub const SHARP_UNITS: f32 = 0.8;
pub const CLIFF: f32 = 0.5;
/// In place of a hill's `NARROWNESS`, `SHIFTED_BY_SETTING` and `SHIFT_DEVIATION`.
pub const CLIFF_NARROWNESS: f32 = 7.0;
pub const SLANTED_CLIFF: f32 = 0.7;
pub const SLANT_DEVIATION: f32 = 1.0;
/// A sharp unit's gene of narrowness has this mean instead of 0, which makes it five times as narrow.
pub const SHARP_NARROWNESS: f32 = 4.0;
/// The gene of narrowness above which a study's unit is sharp.
pub const LEAST_SHARP_NARROWNESS: f32 = 2.5;

/// The chance that a trait shifts a hill along an axis, and otherwise that another setting does.
pub const SHIFTED_BY_TRAIT: f32 = 0.5;
pub const SHIFTED_BY_SETTING: f32 = 0.1;
pub const SHIFT_DEVIATION: f32 = 0.4;

/// The median of the slopes' common deviation.
const SLOPE: f32 = 0.4;
pub const SLOPE_SPREAD: f32 = 1.2;

/// The slopes' common deviation, from its standard normal gene.
pub fn slope_deviation(steepness: f32) -> f32 {
    SLOPE * exp(SLOPE_SPREAD * steepness)
}

const MAX_LAPSE: f32 = 0.35;
const LAPSE_SPREAD: f32 = 1.3;
const LAPSE_OFFSET: f32 = 0.4;

/// How often a player names the worse game however large the gap, from its standard normal gene.
pub fn lapse(carelessness: f32) -> f32 {
    MIN_LAPSE + MAX_LAPSE * logistic(LAPSE_SPREAD * carelessness - LAPSE_OFFSET)
}

/// The log-odds that a game gains by going first, from its standard normal gene. It is usually
/// small, but testers who tire or warm up can make it large.
pub fn order_effect(gene: f32) -> f32 {
    0.2 * gene * (1.0 + 0.5 * gene * gene)
}

const APPEAL: f32 = 0.4;
pub const APPEAL_SPREAD: f32 = 1.0;

/// The deviation of designs' own appeal, from its standard normal gene.
pub fn appeal_deviation(gene: f32) -> f32 {
    APPEAL * exp(APPEAL_SPREAD * gene)
}

/// A newcomer joins a camp in proportion to its size plus this. The first camp is the usual one.
pub const CAMP_PULL: [f32; crate::limits::CAMPS] = [1.0, 0.15, 0.15, 0.15];
/// How far another camp's ideal lies from the first's, along each setting.
pub const CAMP_DEVIATION: f32 = 1.5;
const QUIRK: f32 = 0.15;
pub const QUIRK_SPREAD: f32 = 1.0;

/// How far testers' ideals lie from their camp's, from its standard normal gene.
pub fn quirk_deviation(gene: f32) -> f32 {
    QUIRK * exp(QUIRK_SPREAD * gene)
}
