use playfit_core::internal::check;
use playfit_core::internal::codec::saved_fields;
use playfit_core::{Error, Probability};

use crate::{Policy, Progress};

/// How far one surplus success lowers the aim. A higher gain holds each learner's rate closer to the
/// target, and leaves single items further from it.
pub(crate) const DEFAULT_GAIN: f64 = 0.06;

/// The default policy: aims at the target, a little lower after a lucky spell and a little higher
/// after an unlucky one, so that each learner's own rate converges even if the model is off.
///
/// `aim = target - gain × surplus`, with the [surplus](Progress::surplus) of recent successes.
/// The aim stays within half of the distance from the target to 0 or 1, whichever is nearer.
///
/// ```
/// use playfit_policy::{Policy, Progress, Score, Steering};
///
/// let policy = Steering::new(0.8)?;
/// let mut progress = Progress::default();
/// for _ in 0..3 {
///     progress.record(Score::LOSS, policy.aim(&progress), &policy);
/// }
/// assert!(policy.aim(&progress).get() > 0.8);
/// # Ok::<(), playfit_policy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Steering {
    target: Probability,
    gain: f64,
    exploration: Probability,
}

impl Steering {
    /// Steers towards `target`.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn new(target: f64) -> Result<Self, Error> {
        Self::default().with_target(target)
    }

    /// Sets the success rate wanted in the long run.
    ///
    /// # Errors
    /// If `target` is not from 0.01 to 0.99.
    pub fn with_target(self, target: f64) -> Result<Self, Error> {
        Ok(Self { target: Probability::new(check::target(target)?)?, ..self })
    }

    /// Sets how far one surplus success lowers the aim. The default is 0.06.
    ///
    /// # Errors
    /// If `gain` is not from 0 to 1.
    pub fn with_gain(self, gain: f64) -> Result<Self, Error> {
        Ok(Self { gain: check::within("gain", gain, 0.0, 1.0)?, ..self })
    }

    /// Sets the share of turns that may go to items of unknown difficulty. The default is 0.1.
    ///
    /// # Errors
    /// If `share` is not from 0 to 1.
    pub fn with_exploration(self, share: f64) -> Result<Self, Error> {
        let share = check::within("exploration", share, 0.0, 1.0)?;
        Ok(Self { exploration: Probability::new(share)?, ..self })
    }
}

/// Steers towards 70%.
impl Default for Steering {
    fn default() -> Self {
        Self {
            target: Probability::saturating(0.7),
            gain: DEFAULT_GAIN,
            exploration: Probability::saturating(0.1),
        }
    }
}

impl Policy for Steering {
    #[inline]
    fn target(&self) -> Probability {
        self.target
    }

    #[inline]
    fn aim(&self, progress: &Progress) -> Probability {
        steered(self.target, self.gain, progress)
    }

    #[inline]
    fn exploration(&self) -> Probability {
        self.exploration
    }
}

#[inline]
pub(crate) fn steered(target: Probability, gain: f64, progress: &Progress) -> Probability {
    let target = target.get();
    let reach = 0.5 * target.min(1.0 - target);
    Probability::saturating(target - (gain * progress.surplus()).clamp(-reach, reach))
}

saved_fields! {
    #[codecs(pocket, first)]
    impl[] Steering as struct { target in check::TARGETS, gain in (0.0, 1.0), exploration }
}
