//! Undoing the latest answer.

use alloc::boxed::Box;
use core::time::Duration;

use playfit_core::Error;
use playfit_learner_model::{Answer, LearnerModel};
use playfit_policy::Policy;

use super::Coach;
use super::record::Answered;
use crate::calibration::{Evidence, Salt};
use crate::learner::{Feedback, LatestAnswer, Learner, Observation};

const NOTHING_TO_UNDO: Error = Error::OutOfOrder {
    expected: "only the latest answer can be undone, if `set_take_backs(true)` came before it",
};

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Lets each learner's latest answer be [taken back](Self::take_back) or
    /// [regraded](Self::regrade). It is off by default.
    ///
    /// A learner then keeps a copy of their state before that answer, which doubles their size. The
    /// coach learns from each answer only when the learner gives the next, so
    /// [`observe`](Self::observe) hands over the evidence of the answer before. Turning this off
    /// forgoes the evidence that learners still hold.
    ///
    /// ```
    /// use playfit_adaptive_selector::{Bank, Coach, SeededRng, Timestamp};
    ///
    /// let mut coach = Coach::new(Bank::from_levels([("1 + 1", 1), ("7 x 8", 13)])?);
    /// coach.set_take_backs(true);
    /// let (mut learner, now, mut rng) = (coach.new_learner(), Timestamp::ZERO, SeededRng::new(1));
    ///
    /// let turn = coach.next(&mut learner, now, &mut rng)?;
    /// let misclick = coach.record(&mut learner, turn, false, now)?;
    /// let meant = coach.regrade(&mut learner, true)?;
    /// assert!(meant.skill().rating() > misclick.skill().rating());
    /// assert_eq!(learner.answers(), 1);
    /// # Ok::<(), playfit_adaptive_selector::Error>(())
    /// ```
    pub fn set_take_backs(&mut self, are_allowed: bool) {
        self.options.allows_take_backs = are_allowed;
    }

    /// Undoes the learner's latest answer, and opens its turn again if it had one. If that came from
    /// [`next`](Self::next), it replaces any newer pending turn.
    ///
    /// # Errors
    /// [`Error::OutOfOrder`] if [take-backs](Self::set_take_backs) were off when it was given, or it
    /// was taken back already.
    pub fn take_back(&self, learner: &mut Learner<M>) -> Result<(), Error> {
        let latest = learner.latest.take().ok_or(NOTHING_TO_UNDO)?;
        learner.profile = latest.before;
        if latest.has_sitting_ended {
            learner.profile.begin_sitting();
        }
        if let Some(shown) = &mut learner.shown {
            shown.rating = self.model.rating(&learner.profile.skill, None, latest.at).rating();
        }
        latest.turn.into_iter().for_each(|turn| learner.open.add(turn));
        Ok(())
    }

    /// Replaces the learner's latest answer, as if this one had been given then. Unless it has
    /// a response time, it keeps the first one's, to the millisecond. Open turns stay.
    ///
    /// # Errors
    /// As for [`take_back`](Self::take_back), and if its item has left the bank.
    pub fn regrade(
        &self,
        learner: &mut Learner<M>,
        answer: impl Into<Answer>,
    ) -> Result<Feedback, Error> {
        let LatestAnswer { item, turn, .. } = learner.latest.as_deref().ok_or(NOTHING_TO_UNDO)?;
        let number = match turn {
            Some(open) if open.candidate.is_some() => open.turn.index(),
            _ => self.bank.position(item)?,
        };
        let LatestAnswer { before, turn, at, took_millis, has_sitting_ended, salt, .. } =
            *learner.latest.take().ok_or(NOTHING_TO_UNDO)?;
        learner.profile = before;
        let (answer, took) =
            (answer.into(), took_millis.map(|took| Duration::from_millis(took.into())));
        let answer = answer.response_time().or(took).into_iter().fold(answer, Answer::after);
        let answered = Answered { number, turn, answer, at };
        let feedback = self.observe_and_hold(learner, answered, salt);
        if has_sitting_ended {
            learner.profile.begin_sitting();
        }
        learner.latest.iter_mut().for_each(|latest| latest.has_sitting_ended = has_sitting_ended);
        Ok(feedback)
    }

    /// The evidence that the learner held.
    pub(super) fn release(&self, learner: &mut Learner<M>) -> Option<Evidence<M>> {
        learner.latest.take()?.evidence
    }

    /// Leaves this answer's evidence with the learner.
    pub(super) fn observe_and_hold(
        &self,
        learner: &mut Learner<M>,
        answered: Answered,
        salt: Salt,
    ) -> Feedback {
        let before = learner.profile.clone();
        let Observation { feedback, evidence } = self.observation(learner, &answered, salt);
        learner.latest = Some(Box::new(LatestAnswer {
            before,
            item: self.declared(answered.subject()).shared_id().clone(),
            turn: answered.turn,
            at: answered.at,
            took_millis: answered
                .answer
                .response_time()
                .map(|took| took.as_millis().try_into().unwrap_or(u32::MAX)),
            has_sitting_ended: false,
            salt,
            evidence,
        }));
        feedback
    }
}
