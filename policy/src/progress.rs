use playfit_core::internal::codec::saved_fields;
use playfit_core::{Probability, Score, Shortfall};

use crate::Policy;

/// The share of the surplus that is left after one more answer, so it spans about 200 answers.
const SURPLUS_KEPT: f64 = 0.995;
/// The largest surplus. The aim is at its limit by then, and more would only delay its return.
const MAX_SURPLUS: f64 = 5.0;
/// A newcomer's rating moves far on each answer, which already corrects for their luck. So luck
/// counts for nothing in their first answer, and for half after this many.
const HALF_LUCK_AFTER: f64 = 3.0;
/// The share of the balance that is left after a turn whose item was near the aim.
const BALANCE_KEPT: f64 = 0.9;

/// The ranges that loading accepts. Released saves rely on them, so they may only grow.
const SAVED_SURPLUS: (f64, f64) = (-5.0, 5.0);
const SAVED_BALANCE: (f32, f32) = (-10.0, 10.0);
const _: () =
    assert!(MAX_SURPLUS <= SAVED_SURPLUS.1 && Progress::MAX_BALANCE <= SAVED_BALANCE.1 as f64);

/// One learner's recent results, as a [`Policy`] sees them.
///
/// A coach keeps this inside each learner. Keep one yourself only to select without a heap, as
/// [`Choice`](crate::Choice) shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    answers: u32,
    total_score: f64,
    last_score: Option<Score>,
    surplus: f64,
    balance: f32,
    /// The number of answers in all sittings, up to 255.
    experience: u8,
}

impl Progress {
    /// The [balance](Self::balance) stays within this many successes of zero.
    #[doc(hidden)]
    pub const MAX_BALANCE: f64 = 3.0;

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
        self.balance = (balance.clamp(-Self::MAX_BALANCE, Self::MAX_BALANCE) as f32 + 8.0) - 8.0;
        let surplus = SURPLUS_KEPT * self.surplus + result - policy.target().get();
        self.surplus = surplus.clamp(-MAX_SURPLUS, MAX_SURPLUS);
        self.experience = self.experience.saturating_add(1);
        self.record_unsteered(score);
    }

    /// Counts an answer that should not steer later ones, such as one in a placement test.
    #[inline]
    #[doc(hidden)]
    pub fn record_unsteered(&mut self, score: Score) {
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
    #[inline]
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
    #[inline]
    pub fn surplus(&self) -> f64 {
        self.surplus
    }

    /// The successes that items far from the aim have added, or have cost if it is negative. A coach
    /// pays it back with items on the other side of the aim.
    #[inline]
    pub fn balance(&self) -> f64 {
        self.balance.into()
    }
}

saved_fields! {
    #[codecs(pocket, tagged)]
    impl[] Progress as struct {
        answers,
        total_score in (0.0, f64::from(*answers)),
        last_score,
        surplus in SAVED_SURPLUS,
        experience,
        #[since(3, 0.0)]
        balance in SAVED_BALANCE,
    }
}
