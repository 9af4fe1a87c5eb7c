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
        Self { score, attempt, response_time: None }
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

    /// The credit earned.
    pub const fn score(&self) -> Score {
        self.score
    }

    /// The time taken, if it was measured.
    pub const fn response_time(&self) -> Option<Duration> {
        self.response_time
    }

    /// Whether the learner chose not to answer.
    #[inline]
    pub fn is_skipped(&self) -> bool {
        self.attempt == Attempt::Skipped
    }

    /// Whether time ran out.
    #[inline]
    pub fn is_timed_out(&self) -> bool {
        self.attempt == Attempt::TimedOut
    }

    /// What it counts as under a time limit: an answer that took longer has timed out.
    #[inline]
    #[must_use]
    pub fn within(self, limit: Duration) -> Self {
        match self.response_time {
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
