//! The ranges that loading accepts. Released saves rely on them, so one may be widened and never narrowed.
//!
//! They are apart from the [tuned constants](crate::tuning), which may change freely within them. A
//! loaded value beyond a tuned bound is brought within it by the next answer that changes it. The
//! ranges of the fitted parameters are in [their own table](super::parameters).

use playfit_core::Points;

use crate::tuning;

pub const PRIOR: (f64, f64) = (0.0, 2000.0);
pub const RATING: (f64, f64) = (-100_000.0, 100_000.0);
/// The mean of an effect, in logits.
pub const MEAN: (f32, f32) = (-2000.0, 2000.0);
/// Other numbers in logits, which format 2 allowed to be as large as a rating.
pub const LOGITS: (f32, f32) = (-100_000.0, 100_000.0);
pub const VARIANCE: (f32, f32) = (1e-12, 1e4);
pub const SLOPE: (f32, f32) = (-1e4, 1e4);
pub const SHARE: (f32, f32) = (0.0, 1.0);
pub const NUDGE: (f32, f32) = (Points(-35.0).logits().0, Points(35.0).logits().0);
pub const SUSPECT_RATIO: (f32, f32) = (0.02, 1e6);
pub const IDLE_DAYS: (f32, f32) = (0.0, 3650.0);
pub const STABILITY_DAYS: (f32, f32) = (0.1, 3650.0);
/// The weight of a gain of the forgetting curve. The longest gap gives a smaller one.
#[cfg(feature = "serde")]
pub const RECALL_WEIGHT: (f32, f32) = (-20.0, 20.0);

/// Fails to compile if play could reach a value that loading would refuse.
pub const fn assert_within(tuned: (f32, f32), limit: (f32, f32)) {
    assert!(tuned.0 >= limit.0 && tuned.1 <= limit.1, "widen the limit to fit the tuning");
}

const _: () = {
    assert_within((-tuning::NUDGE.logits().0, tuning::NUDGE.logits().0), NUDGE);
    assert_within(tuning::SUSPECT_LIMITS, SUSPECT_RATIO);
    assert_within((0.0, tuning::MOST_IDLE_DAYS), IDLE_DAYS);
    assert_within(tuning::STABILITY_LIMITS, STABILITY_DAYS);
};
