use core::time::Duration;

use playfit_core::{Error, Score};

/// What a learner did with an item, and optionally how long it took.
///
/// ```
/// use core::time::Duration;
/// use playfit_learner_model::Answer;
///
/// let quick = Answer::right().after(Duration::from_millis(1800));
/// assert_eq!(quick.score().get(), 1.0);
/// assert_eq!(Answer::partial(0.5)?.response_time(), None);
/// assert_eq!(Answer::from(7 * 8 == 54), Answer::wrong());
/// # Ok::<(), playfit_learner_model::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    score: Score,
    attempt: Attempt,
    /// The failed tries that came before, up to 255.
    failures: u8,
    response_time: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Attempt {
    Answered,
    Skipped,
    TimedOut,
}

impl Answer {
    const fn new(score: Score, attempt: Attempt) -> Self {
        Self { score, attempt, failures: 0, response_time: None }
    }

    /// A right answer.
    pub const fn right() -> Self {
        Self::new(Score::WIN, Attempt::Answered)
    }

    /// A wrong answer.
    pub const fn wrong() -> Self {
        Self::new(Score::LOSS, Attempt::Answered)
    }

    /// An answer that earned part of the credit.
    ///
    /// # Errors
    /// If `score` is not from 0 to 1.
    pub fn partial(score: f64) -> Result<Self, Error> {
        Ok(Score::new(score)?.into())
    }

    /// The learner chose not to answer. It counts as a miss, but of several skips in a row only
    /// the first says anything about its item.
    pub const fn skipped() -> Self {
        Self::new(Score::LOSS, Attempt::Skipped)
    }

    /// Time ran out. It counts as a miss, and never as rushing.
    pub const fn timed_out() -> Self {
        Self::new(Score::LOSS, Attempt::TimedOut)
    }

    /// Adds the time from showing the item to this answer.
    ///
    /// Milliseconds that are passed as seconds would make every answer late. So a coach
    /// learns nothing from a time that is over 200 s and over ten times the item's limit, unless its
    /// clock shows that so much time has passed, and it refuses a learner's third such time in a row.
    #[must_use]
    pub const fn after(self, response_time: Duration) -> Self {
        Self { response_time: Some(response_time), ..self }
    }

    /// Says that this was the last try at a level, after so many failed ones. Record the level once,
    /// when it is won or given up.
    ///
    /// Ratings, steering and signals go by the first try, so with any failures the answer counts as a
    /// miss, and its time is not used. The later tries teach the coach how much retrying helps.
    ///
    /// ```
    /// use playfit_learner_model::Answer;
    ///
    /// let won_on_the_third_try = Answer::right().after_failures(2);
    /// assert_eq!(won_on_the_third_try.score().get(), 0.0);
    /// ```
    #[must_use]
    pub fn after_failures(self, failures: u32) -> Self {
        Self { failures: failures.try_into().unwrap_or(u8::MAX), ..self }
    }

    /// The credit earned on the first try.
    pub const fn score(&self) -> Score {
        if self.failures == 0 { self.score } else { Score::LOSS }
    }

    /// The time taken, if it was measured and there was only one try.
    pub const fn response_time(&self) -> Option<Duration> {
        if self.failures == 0 { self.response_time } else { None }
    }

    /// Whether the learner chose not to try at all.
    #[inline]
    pub fn is_skipped(&self) -> bool {
        self.attempt == Attempt::Skipped && self.failures == 0
    }

    /// Whether time ran out on the only try.
    #[inline]
    pub fn is_timed_out(&self) -> bool {
        self.attempt == Attempt::TimedOut && self.failures == 0
    }

    /// The number of tries after the first, and whether the last was won. A skip is no try.
    pub(crate) fn retries(&self) -> (u8, bool) {
        let retries = self.failures.saturating_sub(u8::from(self.attempt == Attempt::Skipped));
        (retries, self.score > Score::DRAW)
    }

    /// What it counts as under a time limit: an answer that took longer has timed out.
    #[inline]
    #[must_use]
    pub fn within(self, limit: Duration) -> Self {
        match self.response_time() {
            Some(took) if took > limit && !self.is_skipped() => Self::timed_out().after(took),
            _ => self,
        }
    }
}

impl From<Score> for Answer {
    fn from(score: Score) -> Self {
        Self::new(score, Attempt::Answered)
    }
}

impl From<bool> for Answer {
    fn from(right: bool) -> Self {
        Score::from(right).into()
    }
}
