use playfit_core::Probability;

use crate::steering::{DEFAULT_GAIN, steered};
use crate::{Progress, TurnContext};

/// Decides how likely the learner should be to get the next item right.
///
/// A policy holds only settings. What differs between learners is in their [`Progress`] and in the
/// [`TurnContext`]. Only the target is required. A pacing curve also gives a target for each turn:
///
/// ```
/// use playfit_policy::{Estimate, Policy, Probability, Progress, Timestamp, TurnContext};
///
/// /// Four easy turns and then a boss.
/// struct Bosses;
///
/// impl Policy for Bosses {
///     fn target(&self) -> Probability {
///         Probability::saturating(0.8)
///     }
///
///     fn target_for(&self, turn: &TurnContext) -> Probability {
///         if turn.number() % 5 == 4 { Probability::saturating(0.4) } else { self.target() }
///     }
/// }
///
/// let progress = Progress::default();
/// let fifth = TurnContext::new(4, Timestamp::ZERO, &progress, &Estimate::default);
/// assert_eq!(Bosses.target_for(&fifth).get(), 0.4);
/// ```
pub trait Policy {
    /// The success rate wanted in the long run.
    fn target(&self) -> Probability;

    /// The success rate wanted of turns like this one. By default it is the usual target.
    ///
    /// A coach keeps it within 0.01 to 0.99, moves the [`aim`](Self::aim) by as much in log-odds, and
    /// judges the answer against it. So a boss that is lost as often as planned does not make other
    /// turns easier. A request's own target replaces this one, and so does a placement test's.
    #[inline]
    fn target_for(&self, _: &TurnContext<'_>) -> Probability {
        self.target()
    }

    /// The mean number of tries that this turn's level should take, from 1.02 to 20, if the target is
    /// on that. A coach then works out the target on first tries, from how its players do when they retry.
    #[inline]
    fn tries_for(&self, _: &TurnContext<'_>) -> Option<f64> {
        None
    }

    /// The chance of success wanted of the next item, at the usual target. By default it corrects for
    /// recent luck as [`Steering`](crate::Steering) does.
    fn aim(&self, progress: &Progress) -> Probability {
        steered(self.target(), DEFAULT_GAIN, progress)
    }

    /// The share of turns that may go to items of unknown difficulty, to calibrate them. With the
    /// default of 0 a coach makes no experiments at all, such as testing the order of the levels.
    /// [`Steering`](crate::Steering) allows 0.1.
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

    fn target_for(&self, turn: &TurnContext<'_>) -> Probability {
        (**self).target_for(turn)
    }

    fn tries_for(&self, turn: &TurnContext<'_>) -> Option<f64> {
        (**self).tries_for(turn)
    }

    fn aim(&self, progress: &Progress) -> Probability {
        (**self).aim(progress)
    }

    fn exploration(&self) -> Probability {
        (**self).exploration()
    }
}
