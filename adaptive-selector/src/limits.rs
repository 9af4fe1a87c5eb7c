//! The sizes and ranges that loading accepts. Released saves rely on them, so one may be widened and
//! never narrowed.
//!
//! They are apart from the [tuned constants](crate::model::tuning), which may change freely within
//! them. A loaded value beyond a tuned bound is brought within it by the next answer that changes it.

use crate::model::effect::MAX_MEAN;
use crate::model::layered::settings::{self, PerSetting, SETTINGS};
use crate::model::tuning;
use crate::model::units::Points;

/// The most items or domains that a learner can be set to remember.
pub const MOST_REMEMBERED: usize = 65_535;
pub const REMEMBERED_IN_SITTING: usize = 4096;
pub const MOST_OPEN_TURNS: usize = 256;
pub const REMEMBERED_TESTS: usize = 32;
pub const REMEMBERED_ROTAS: usize = 32;
pub const REMEMBERED_COHORTS: usize = 50_000;
pub const REMEMBERED_EVIDENCE: usize = 50_000;

pub const SURPLUS: (f64, f64) = (-5.0, 5.0);
pub const BALANCE: (f32, f32) = (-10.0, 10.0);
pub const ORDER_EVIDENCE: (f32, f32) = (-100.0, 100.0);
pub const INTERVAL_DAYS: (f32, f32) = (0.0, 36_500.0);
pub const NUDGE: (Points, Points) = (Points(-35.0), Points(35.0));
pub const JUMP_RATIO: (f32, f32) = (1.0, 2000.0);
pub const SUSPECT_RATIO: (f32, f32) = (0.02, 1e6);
pub const SIGNAL_EVIDENCE: (f64, f64) = (0.0, 7.0);
pub const RUSHING_RESULTS: (f64, f64) = (-3.0, 3.0);
pub const TIME_NOISE: (f32, f32) = (0.0625, 1.0);
pub const IDLE_DAYS: (f32, f32) = (0.0, 3650.0);
pub const STABILITY_DAYS: (f32, f32) = (0.1, 3650.0);

/// The lowest and the highest mean of each fitted setting, in the order of `Setting`.
pub const SETTING_MEANS: [PerSetting; 2] = {
    const M: f32 = MAX_MEAN;
    [
        [-M, -M, -M, -M, -M, -M, -M, -M, -0.6, 0.6, 0.3, 0.1, 0.1, 0.1, 0.1, 0.1],
        [M, M, M, M, M, M, M, M, 2.0, 2.5, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0],
    ]
};

/// Fails to compile if play could reach a value that loading would refuse.
macro_rules! assert_within {
    ($($tuned:expr => $limit:expr,)*) => {$(
        assert!($tuned.0 >= $limit.0 && $tuned.1 <= $limit.1, "widen the limit to fit the tuning");
    )*};
}

const _: () = {
    assert_within! {
        (-tuning::MAX_SURPLUS, tuning::MAX_SURPLUS) => SURPLUS,
        (-tuning::NUDGE.0, tuning::NUDGE.0) => (NUDGE.0.0, NUDGE.1.0),
        (-tuning::MAX_BALANCE as f32, tuning::MAX_BALANCE as f32) => BALANCE,
        tuning::ORDER_EVIDENCE => ORDER_EVIDENCE,
        (tuning::INTERVAL_AFTER_MISS_DAYS, tuning::LONGEST_INTERVAL_DAYS) => INTERVAL_DAYS,
        (1.0, tuning::JUMP_CEILING) => JUMP_RATIO,
        tuning::SUSPECT_LIMITS => SUSPECT_RATIO,
        (0.0, tuning::SIGNAL_CEILING) => SIGNAL_EVIDENCE,
        (-tuning::RUSHING_RESULTS, tuning::RUSHING_RESULTS) => RUSHING_RESULTS,
        tuning::TIME_NOISE_LIMITS => TIME_NOISE,
        (0.0, tuning::MOST_IDLE_DAYS) => IDLE_DAYS,
        tuning::STABILITY_LIMITS => STABILITY_DAYS,
    }
    let ([lowest, highest], mut at) = (settings::LIMITS, 0);
    while at < SETTINGS {
        assert_within! { (lowest[at], highest[at]) => (SETTING_MEANS[0][at], SETTING_MEANS[1][at]), }
        at += 1;
    }
};
