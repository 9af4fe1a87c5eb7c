use playfit_core::{Probability, Score};

use super::Policy;
use crate::choice::Shortfall;
use crate::model::tuning::{HALF_LUCK_AFTER, MAX_SURPLUS, SURPLUS_KEPT, USUAL_INFORMATION};

/// One learner's recent results, as a [`Policy`] sees them.
///
/// A coach keeps this inside each learner. Keep one yourself only to select without a heap, as
/// [`Choice`](crate::Choice) shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub(crate) answers: u32,
    pub(crate) total_score: f64,
    pub(crate) last_score: Option<Score>,
    pub(crate) surplus: f64,
    /// Answers in all sittings, as far as it matters.
    pub(crate) experience: u8,
}

impl Progress {
    /// Counts an answer to an item on which the learner had this `chance`.
    pub fn record(&mut self, score: Score, chance: Probability, policy: &(impl Policy + ?Sized)) {
        let excused = HALF_LUCK_AFTER / (HALF_LUCK_AFTER + f64::from(self.experience));
        let luck = excused * (score.get() - chance.get());
        // Results on an item far from the aim are the bank's doing. Steering cannot mend that, and
        // would wind up if it tried. Only luck counts there, and less as the result is more certain.
        let openness = chance.get() * chance.complement().get() / USUAL_INFORMATION;
        let beyond_target = match Shortfall::between(chance, policy.aim(self)) {
            Some(_) => (score.get() - luck - chance.get()) * openness.min(1.0),
            None => score.get() - luck - policy.target().get(),
        };
        let surplus = SURPLUS_KEPT * self.surplus + beyond_target;
        self.surplus = surplus.clamp(-MAX_SURPLUS, MAX_SURPLUS);
        self.experience = self.experience.saturating_add(1);
        self.count(score);
    }

    /// Counts an answer and leaves the surplus alone.
    pub(crate) fn count(&mut self, score: Score) {
        if let Some(answers) = self.answers.checked_add(1) {
            self.answers = answers;
            self.total_score += score.get();
        }
        self.last_score = Some(score);
    }

    /// Starts the counts afresh. The surplus carries over.
    pub fn begin_sitting(&mut self) {
        *self = Self { surplus: self.surplus, experience: self.experience, ..Self::default() };
    }

    /// Answers in this sitting.
    pub fn answers(&self) -> u32 {
        self.answers
    }

    /// The mean score in this sitting, once there is an answer.
    pub fn success_rate(&self) -> Option<Probability> {
        (self.answers > 0)
            .then(|| Probability::saturating(self.total_score / f64::from(self.answers)))
    }

    /// The latest score in this sitting.
    pub fn last_score(&self) -> Option<Score> {
        self.last_score
    }

    /// Recent successes beyond what the target asks for; negative if there were too few. Each
    /// answer makes it `0.995 × surplus + score - target`, within ±5. A learner's first few answers
    /// count for less, and on an item far from the aim only luck counts.
    pub fn surplus(&self) -> f64 {
        self.surplus
    }
}

#[cfg(feature = "serde")]
mod wire {
    use playfit_core::internal::check;

    use super::{Progress, Score};
    use crate::error::Error;
    use crate::limits::SURPLUS;

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        answers: u32,
        total_score: f64,
        last_score: Option<Score>,
        surplus: f64,
        experience: u8,
    }

    impl From<&Progress> for Wire {
        fn from(
            &Progress { answers, total_score, last_score, surplus, experience }: &Progress,
        ) -> Self {
            Self { answers, total_score, last_score, surplus, experience }
        }
    }

    impl TryFrom<Wire> for Progress {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            let most = f64::from(wire.answers);
            Ok(Self {
                answers: wire.answers,
                total_score: check::within("total score", wire.total_score, 0.0, most)?,
                last_score: wire.last_score,
                experience: wire.experience,
                surplus: check::within("surplus", wire.surplus, SURPLUS.0, SURPLUS.1)?,
            })
        }
    }

    playfit_core::internal::saved::saved_as!([] Progress => Wire);
}
