//! Noticing response times that were given in milliseconds.
//!
//! An overrun is a time far past the item's limit. If the clock shows that so much time has passed,
//! the answer is simply late. Otherwise it is doubtful: nothing is learnt from it, and the third
//! doubtful answer in a row is refused.

use core::time::Duration;

use playfit_core::internal::check;
use playfit_core::{Error, Timestamp};
use playfit_learner_model::refinements::Refinements;
use playfit_learner_model::{Answer, LearnerModel};
use playfit_policy::Policy;

use super::Coach;
use crate::learner::Learner;

/// An overrun is over this many times the limit.
const LIMITS_EXCEEDED: u32 = 10;
/// It is also longer than the quickest human answer, of 200 ms, if that is read as seconds.
const SHORTEST_OVERRUN: Duration = Duration::from_secs(200);
const MOST_DOUBTFUL_IN_A_ROW: u8 = 2;

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Counts the learner's doubtful answers. It must come before anything else changes them.
    /// `limit` is the item's own.
    #[inline]
    pub(super) fn note_response_time(
        &self,
        learner: &mut Learner<M>,
        limit: Option<Duration>,
        answer: Answer,
        now: Timestamp,
    ) -> Result<(), Error> {
        let Some((took, is_overrun)) = self.against_limit(limit, answer) else { return Ok(()) };
        let clock_agrees = || learner.last_played.is_some_and(|last| now.since(last) >= took / 2);
        if !is_overrun {
            learner.doubtful_times = 0;
        } else if learner.doubtful_times > 0 || !clock_agrees() {
            let is_rare = learner.doubtful_times < MOST_DOUBTFUL_IN_A_ROW;
            let allowed = "in seconds: it is this learner's third in a row that is over ten times \
                           the time limit, so was it given in milliseconds? \
                           If the time really ran out, record the answer as timed out";
            check::that("the response time", took.as_secs_f64(), is_rare, allowed)?;
            learner.doubtful_times += 1;
        }
        Ok(())
    }

    /// Whether the answer that was last noted is doubtful.
    #[inline]
    pub(super) fn is_doubtful(
        &self,
        learner: &Learner<M>,
        limit: Option<Duration>,
        answer: Answer,
    ) -> bool {
        learner.doubtful_times > 0 && matches!(self.against_limit(limit, answer), Some((_, true)))
    }

    /// The response time and whether it is an overrun, if a limit bears on this answer.
    #[inline]
    fn against_limit(&self, limit: Option<Duration>, answer: Answer) -> Option<(Duration, bool)> {
        let limit = limit.or_else(|| self.model.refinements().time_limit())?;
        let is_attempt = !answer.is_timed_out() && !answer.is_skipped();
        let took = answer.response_time().filter(|_| is_attempt)?;
        Some((took, took > SHORTEST_OVERRUN.max(LIMITS_EXCEEDED * limit)))
    }
}
