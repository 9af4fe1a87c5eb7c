use playfit_core::{Estimate, Probability, Signal};
use playfit_learner_model::{Layered, LearnerModel};

use crate::calibration::Evidence;

/// What a coach made of an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Feedback {
    pub(crate) skill: Estimate,
    pub(crate) chance: Probability,
    pub(crate) signal: Option<Signal>,
}

/// What [`Coach::observe`](crate::Coach::observe) made of an answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Observation<M: LearnerModel = Layered> {
    /// For the game.
    pub feedback: Feedback,
    /// For [`Coach::absorb`](crate::Coach::absorb); `None` if the answer says nothing about items or
    /// other learners, as when it was rushed.
    pub evidence: Option<Evidence<M>>,
}

impl Feedback {
    /// The learner's rating and deviation after the answer.
    pub fn skill(&self) -> Estimate {
        self.skill
    }

    /// The chance of a right answer, as predicted before the answer or its time was seen.
    pub fn chance(&self) -> Probability {
        self.chance
    }

    /// Whether the answer raised this signal.
    pub fn has(&self, signal: Signal) -> bool {
        self.signal == Some(signal)
    }

    /// The signals that the answer raised.
    pub fn signals(&self) -> impl Iterator<Item = Signal> {
        self.signal.into_iter()
    }
}
