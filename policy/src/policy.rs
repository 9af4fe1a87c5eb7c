use playfit_core::Probability;

use crate::Progress;

/// Decides how likely the learner should be to get the next item right.
///
/// A policy holds only settings. What differs between learners is in their [`Progress`].
///
/// ```
/// use playfit_policy::{Policy, Probability, Progress};
///
/// /// Opens each sitting with three easy items.
/// struct WarmUp;
///
/// impl Policy for WarmUp {
///     fn target(&self) -> Probability {
///         Probability::saturating(0.7)
///     }
///
///     fn aim(&self, progress: &Progress) -> Probability {
///         if progress.answers() < 3 { Probability::saturating(0.9) } else { self.target() }
///     }
/// }
///
/// assert_eq!(WarmUp.aim(&Progress::default()).get(), 0.9);
/// ```
pub trait Policy {
    /// The success rate wanted in the long run.
    fn target(&self) -> Probability;

    /// The chance of success wanted of the next item.
    fn aim(&self, progress: &Progress) -> Probability;

    /// The share of turns that may go to items of unknown difficulty, to calibrate them.
    fn exploration(&self) -> Probability {
        Probability::saturating(0.0)
    }
}

/// For a policy that is chosen at run time.
#[cfg(feature = "alloc")]
impl<P: Policy + ?Sized> Policy for alloc::boxed::Box<P> {
    fn target(&self) -> Probability {
        (**self).target()
    }

    fn aim(&self, progress: &Progress) -> Probability {
        (**self).aim(progress)
    }

    fn exploration(&self) -> Probability {
        (**self).exploration()
    }
}
