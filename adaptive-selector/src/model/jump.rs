//! Noticing that a learner or an item has changed by more than drift can follow.

use playfit_core::internal::math::clamp;

use super::tuning::{JUMP_ALARM, JUMP_CEILING, JUMP_ODDS};

/// A two-sided cumulative-sum test of whether the odds of success have jumped. It multiplies
/// likelihood ratios, where the usual form adds their logarithms.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JumpTest {
    /// For a rise, and for a fall.
    pub ratios: [f32; 2],
}

impl JumpTest {
    pub const QUIET: Self = Self { ratios: [1.0; 2] };

    #[inline]
    pub fn record(&mut self, score: f32, chance: f32) {
        for (ratio, odds) in self.ratios.iter_mut().zip([JUMP_ODDS, 1.0 / JUMP_ODDS]) {
            let step = (1.0 - score + score * odds) / (1.0 - chance + chance * odds);
            *ratio = clamp(*ratio * step, 1.0, JUMP_CEILING);
        }
    }

    /// True from when a jump is clear until results fit the predictions again.
    #[inline]
    pub fn is_alarmed(self) -> bool {
        self.ratios.iter().any(|&ratio| ratio > JUMP_ALARM)
    }
}
