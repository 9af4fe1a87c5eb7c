use playfit_core::{Probability, Score};

use super::Policy;
use crate::choice::Shortfall;
use crate::model::tuning::{BALANCE_KEPT, HALF_LUCK_AFTER, MAX_BALANCE, MAX_SURPLUS, SURPLUS_KEPT};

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
    /// The successes that items far from the aim have added, or cost if it is negative.
    pub(crate) balance: f32,
    /// Answers in all sittings, as far as it matters.
    pub(crate) experience: u8,
}

impl Progress {
    /// Counts an answer to an item on which the learner had this `chance`.
    pub fn record(&mut self, score: Score, chance: Probability, policy: &(impl Policy + ?Sized)) {
        let excused = HALF_LUCK_AFTER / (HALF_LUCK_AFTER + f64::from(self.experience));
        let luck = excused * (score.get() - chance.get());
        // Results on an item far from the aim are the bank's doing. Steering cannot mend that, and
        // would wind up if it tried. They go to the balance, which the rule of choice pays back, so
        // the surplus counts on such an item having gone as aimed.
        let (aim, before) = (policy.aim(self), f64::from(self.balance));
        let (result, balance) = match Shortfall::between(chance, aim) {
            Some(_) => (aim.get(), before + score.get() - luck - aim.get()),
            None => (score.get() - luck, BALANCE_KEPT * before),
        };
        // The sum rounds a tiny balance to zero, before it can turn subnormal.
        self.balance = (balance.clamp(-MAX_BALANCE, MAX_BALANCE) as f32 + 8.0) - 8.0;
        let surplus = SURPLUS_KEPT * self.surplus + result - policy.target().get();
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
        *self = Self { answers: 0, total_score: 0.0, last_score: None, ..*self };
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
    /// count for less, and an item far from the aim counts as having gone as aimed.
    pub fn surplus(&self) -> f64 {
        self.surplus
    }
}

#[cfg(feature = "serde")]
mod wire {
    use playfit_core::internal::check;
    use playfit_core::internal::saved::{Absent, Versioned, save_v3};
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{Progress, Score};
    use crate::error::Error;
    use crate::limits::{BALANCE, SURPLUS};

    #[derive(Serialize, Deserialize)]
    struct V1 {
        answers: u32,
        total_score: f64,
        last_score: Option<Score>,
        surplus: f64,
        experience: u8,
    }

    #[derive(Serialize, Deserialize)]
    struct V3 {
        results: V1,
        balance: f32,
    }

    impl V3 {
        fn open(self) -> Result<Progress, Error> {
            let V1 { answers, total_score, last_score, surplus, experience } = self.results;
            Ok(Progress {
                answers,
                total_score: check::within("total score", total_score, 0.0, answers)?,
                last_score,
                experience,
                surplus: check::within("surplus", surplus, SURPLUS.0, SURPLUS.1)?,
                balance: check::within("balance", self.balance, BALANCE.0, BALANCE.1)?,
            })
        }
    }

    impl Serialize for Progress {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self { answers, total_score, last_score, surplus, experience, balance } = *self;
            let results = V1 { answers, total_score, last_score, surplus, experience };
            save_v3(&V3 { results, balance }, serializer)
        }
    }

    impl<'de> Deserialize<'de> for Progress {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let wire = match Versioned::<V1, Absent, V3>::deserialize(deserializer)? {
                Versioned::V1(results) => V3 { results, balance: 0.0 },
                Versioned::V3(wire) => wire,
            };
            wire.open().map_err(de::Error::custom)
        }
    }
}
