//! What a turn is for, and the chance that follows from it.

use playfit_core::internal::math::{logistic, logit, sqrt};
use playfit_core::{Key, Points, Probability, Score};
use playfit_policy::{Policy, Progress};

use crate::tuning::GUESSING_HANDICAP;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Goal {
    /// Holding the learner at the policy's target.
    #[default]
    Policy,
    /// The same, at a target of the caller's.
    Target(Probability),
    /// Finding out the learner's skill, in the placement test with this key.
    Information(Key),
}

/// The chance that a search looks for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Aim {
    Chance(Probability),
    MostTelling,
}

impl Goal {
    #[inline]
    pub fn is_test(self) -> bool {
        matches!(self, Self::Information(_))
    }

    #[inline]
    pub fn aim(self, policy: &impl Policy, progress: &Progress) -> Aim {
        match self {
            Self::Policy => Aim::Chance(policy.aim(progress)),
            Self::Target(target) => Aim::Chance(Retargeted { policy, target }.aim(progress)),
            Self::Information(_) => Aim::MostTelling,
        }
    }

    #[inline]
    pub fn target(self, policy: &impl Policy) -> Option<Probability> {
        match self {
            Self::Policy => Some(policy.target()),
            Self::Target(target) => Some(target),
            Self::Information(_) => None,
        }
    }

    /// Counts an answer in the learner's progress, measured against this goal's own target.
    #[inline]
    pub fn record(self, policy: &impl Policy, to: &mut Progress, score: Score, at: Probability) {
        match self {
            Self::Policy => to.record(score, at, policy),
            Self::Target(target) => to.record(score, at, &Retargeted { policy, target }),
            Self::Information(_) => to.record_unsteered(score),
        }
    }
}

impl Aim {
    /// The chance wanted of an item with this guessing floor. The most telling one is Birnbaum's (1968).
    #[inline]
    pub fn chance(self, floor: f64) -> Probability {
        match self {
            Self::Chance(chance) => chance,
            Self::MostTelling => Probability::saturating(0.25 * (1.0 + sqrt(1.0 + 8.0 * floor))),
        }
    }

    /// The cost of an item with this guessing floor, which in a placement test gives less information.
    #[inline]
    pub fn handicap(self, floor: f64) -> Points {
        match self {
            Self::Chance(_) => Points(0.0),
            Self::MostTelling => GUESSING_HANDICAP * sqrt(floor),
        }
    }
}

/// A policy with another target. Its aims are shifted by the same amount in log-odds.
struct Retargeted<'a, P> {
    policy: &'a P,
    target: Probability,
}

impl<P: Policy> Policy for Retargeted<'_, P> {
    fn target(&self) -> Probability {
        self.target
    }

    fn aim(&self, progress: &Progress) -> Probability {
        let [wanted, aim, usual] = [self.target, self.policy.aim(progress), self.policy.target()]
            .map(|chance| logit(chance.get().clamp(1e-6, 1.0 - 1e-6)));
        Probability::saturating(logistic(wanted + aim - usual))
    }
}
