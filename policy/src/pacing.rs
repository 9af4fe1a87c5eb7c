use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::codec::saved_fields;
use playfit_core::{Error, Probability};

use crate::{Policy, Steering, TurnContext};

const MOST_STEPS: usize = 10_000;

/// A designer's curve, such as easy, easy, boss, relief. It repeats, and each learner has their own place on it.
///
/// It advances by one step for each answer that is recorded. A level that took several tries is one
/// answer, so retries do not advance it. It steers as the default policy does, about each step's own target.
///
/// ```
/// use playfit_policy::{Estimate, Pacing, Policy, Progress, Timestamp, TurnContext};
///
/// let pacing = Pacing::new([0.8, 0.8, 0.4, 0.9])?;
/// let progress = Progress::default();
/// let seventh = TurnContext::new(6, Timestamp::ZERO, &progress, &Estimate::default);
/// assert_eq!((pacing.step(6), pacing.target_for(&seventh).get()), (2, 0.4));
/// # Ok::<(), playfit_policy::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Pacing {
    /// For each step, the chance on the first try, or the mean number of tries.
    steps: Vec<f64>,
    is_in_tries: bool,
    /// The mean share of tries that are won. Steering is relative to it.
    usual: Probability,
}

impl Pacing {
    /// A curve with the share of first tries that should succeed at each step.
    ///
    /// # Errors
    /// If a share is not from 0.01 to 0.99, or there are not from 1 to 10,000.
    pub fn new(targets: impl IntoIterator<Item = f64>) -> Result<Self, Error> {
        Self::checked(targets, false)
    }

    /// A curve with the mean number of tries that a level should take at each step, for games where a
    /// level is tried until it is won. One number is a flat curve.
    ///
    /// # Errors
    /// If a number is not from 1.02 to 20, or there are not from 1 to 10,000.
    pub fn in_tries(tries: impl IntoIterator<Item = f64>) -> Result<Self, Error> {
        Self::checked(tries, true)
    }

    /// The position on the curve, from 0, of the next turn of a learner who has given so many answers.
    pub fn step(&self, answers: u32) -> usize {
        (answers % self.steps.len() as u32) as usize
    }

    fn checked(steps: impl IntoIterator<Item = f64>, is_in_tries: bool) -> Result<Self, Error> {
        let steps: Vec<f64> = check::list("the number of steps", steps, 1, MOST_STEPS)?;
        let mut total = 0.0;
        for &step in &steps {
            total += if is_in_tries { 1.0 / check::tries(step)? } else { check::target(step)? };
        }
        Ok(Self { usual: Probability::saturating(total / steps.len() as f64), steps, is_in_tries })
    }
}

impl Policy for Pacing {
    fn target(&self) -> Probability {
        self.usual
    }

    fn target_for(&self, turn: &TurnContext<'_>) -> Probability {
        let step = self.steps[self.step(turn.number())];
        Probability::saturating(if self.is_in_tries { 1.0 / step } else { step })
    }

    fn tries_for(&self, turn: &TurnContext<'_>) -> Option<f64> {
        self.is_in_tries.then(|| self.steps[self.step(turn.number())])
    }

    fn exploration(&self) -> Probability {
        Steering::default().exploration()
    }
}

saved_fields! {
    #[codecs(first)]
    impl[] Pacing as struct {
        steps, is_in_tries;
        usual = Pacing::checked(Vec::clone(&steps), is_in_tries)?.usual,
    }
}
