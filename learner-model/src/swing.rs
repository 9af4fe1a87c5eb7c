//! A correction for turns whose target is far from the learner's usual one, such as a boss.
//!
//! Ratings are right about the items that a learner usually meets, but their scale may be too wide or too
//! narrow, since a steady target never tests it. A swing is how far a turn's predicted log-odds were moved
//! from the usual ones. The true log-odds move by the swing times a slope, which is learnt from all players.

use playfit_core::internal::check::clamped;
use playfit_core::internal::codec::saved_fields;
use playfit_core::{Logits, Probability, Score};

use crate::effect::{Effect, Innovation};
use crate::tuning::{SWING_DRIFT, SWING_PRIOR, SWING_SLOPES};

/// The range of swings, in logits. Released saves rely on it, so it may only grow.
pub const SWINGS: (f32, f32) = (-10.0, 10.0);

/// The belief about the slope.
#[derive(Clone, Copy, Debug)]
pub struct SwingSlope {
    slope: Effect,
}

/// What one answer says about the slope: the gradient of its log-likelihood at a slope of zero, and the information.
#[derive(Clone, Copy, Debug)]
pub struct SwingLesson {
    gradient: f32,
    information: f32,
}

saved_fields! {
    #[codecs(serde)]
    impl[] SwingSlope as struct { slope in (0.1, 10.0) }

    #[codecs(serde)]
    impl[] SwingLesson as tuple { gradient in (-300.0, 300.0), information in (0.0, 30.0) }
}

impl Default for SwingSlope {
    fn default() -> Self {
        Self { slope: Effect::new(1.0, SWING_PRIOR * SWING_PRIOR) }
    }
}

impl SwingSlope {
    /// The swing that moves the true log-odds by this much.
    pub fn swing_for(&self, Logits(wanted): Logits) -> Logits {
        Logits(clamped(wanted / self.slope.mean(), SWINGS.0, SWINGS.1))
    }

    /// What to add to the predicted log-odds of a turn with this swing.
    #[inline]
    pub fn correction(&self, Logits(swing): Logits) -> Logits<f64> {
        Logits(f64::from((self.slope.mean() - 1.0) * swing))
    }

    /// The lesson of an answer with this corrected chance; `None` if its turn had no swing.
    #[inline]
    pub fn lesson(
        &self,
        Logits(swing): Logits,
        chance: Probability,
        score: Score,
    ) -> Option<SwingLesson> {
        (swing != 0.0).then(|| {
            let information = swing * swing * (chance.get() * chance.complement().get()) as f32;
            let gradient =
                swing * (score.get() - chance.get()) as f32 + information * self.slope.mean();
            SwingLesson { gradient, information }
        })
    }

    /// One step of a Kalman filter. The slope drifts, since play also corrects the scale itself.
    pub fn absorb(&mut self, &SwingLesson { gradient, information }: &SwingLesson) {
        let mut slope = self.slope.widened(SWING_DRIFT * information, SWING_PRIOR * SWING_PRIOR);
        let innovation =
            Innovation { gradient: gradient - information * slope.mean(), information };
        slope.learn(1.0, innovation.times(1.0 / (1.0 + information * slope.variance())));
        self.slope =
            Effect::new(slope.mean().clamp(SWING_SLOPES.0, SWING_SLOPES.1), slope.variance());
    }
}
