//! Noticing that a learner or an item has changed by more than drift can follow.

use super::codec::saved_fields;
use super::math::clamp;

/// The test looks for odds of success that have been multiplied or divided by this. From a chance of
/// 70%, that is a rise to 93% or a fall to 28%.
const JUMP_ODDS: f32 = 6.0;
/// The likelihood ratio that raises the alarm, about e^7. Each false alarm adds variance that the
/// model does not expect, and a threshold of e^3.7 gave enough of them to stretch the rating scale.
const JUMP_ALARM: f32 = 1100.0;
/// The ratio grows no further than this. It is just above the alarm, so that one answer to the
/// contrary ends an alarm.
const JUMP_CEILING: f32 = 2000.0;
/// The ratios that loading accepts. Released saves rely on this range, so it may only grow.
const SAVED_RATIOS: (f32, f32) = (1.0, 2000.0);
const _: () = assert!(JUMP_CEILING <= SAVED_RATIOS.1);

/// A two-sided cumulative-sum (CUSUM) test of whether the odds of success have jumped. It multiplies
/// likelihood ratios, where the usual form adds their logarithms.
#[derive(Clone, Copy, Debug)]
pub struct JumpTest {
    /// The likelihood ratio for a rise in the odds, against no change.
    rise: f32,
    /// The same for a fall.
    fall: f32,
}

saved_fields! {
    #[codecs(pocket, serde)]
    impl[] JumpTest as tuple { rise in SAVED_RATIOS, fall in SAVED_RATIOS }
}

impl JumpTest {
    /// A test that has seen no evidence of a jump.
    pub const QUIET: Self = Self { rise: 1.0, fall: 1.0 };

    /// Adds the evidence of one result, which was predicted with this `chance`.
    #[inline]
    pub fn record(&mut self, score: f32, chance: f32) {
        for (ratio, odds) in [(&mut self.rise, JUMP_ODDS), (&mut self.fall, 1.0 / JUMP_ODDS)] {
            let step = (1.0 - score + score * odds) / (1.0 - chance + chance * odds);
            *ratio = clamp(*ratio * step, 1.0, JUMP_CEILING);
        }
    }

    /// True from when a jump is clear until results fit the predictions again.
    #[inline]
    pub fn is_alarmed(self) -> bool {
        self.rise > JUMP_ALARM || self.fall > JUMP_ALARM
    }
}
