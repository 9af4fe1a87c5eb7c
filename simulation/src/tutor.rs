//! The calls that [`Coach`] and [`PocketCoach`] have in common, so that one simulation runs either.

use playfit_adaptive_selector::{
    Coach, Feedback, Learner, LearnerModel, PocketCoach, PocketLearner, PocketTurn, Policy, Turn,
    TurnContext,
};
use playfit_core::{Error, Estimate, Probability, Score, SeededRng, Timestamp};

/// A turn, its item's position in the bank, and the predicted chance.
type Asked<T> = Result<(T, usize, Probability), Error>;

pub(crate) trait Tutor {
    type Learner;
    type Turn;

    fn enrol(&self, guess: Option<Estimate>) -> Self::Learner;
    fn begin_sitting(&self, learner: &mut Self::Learner);
    /// The target of the learner's next turn, if it may differ from the usual one.
    fn target_for(&self, _: &Self::Learner, _: Timestamp) -> Option<Probability> {
        None
    }
    fn ask(
        &self,
        learner: &mut Self::Learner,
        now: Timestamp,
        rng: &mut SeededRng,
    ) -> Asked<Self::Turn>;
    fn mark(
        &mut self,
        learner: &mut Self::Learner,
        turn: Self::Turn,
        score: Score,
        now: Timestamp,
    ) -> Result<Feedback, Error>;
}

impl<M: LearnerModel, P: Policy> Tutor for Coach<M, P> {
    type Learner = Learner<M>;
    type Turn = Turn;

    fn enrol(&self, guess: Option<Estimate>) -> Learner<M> {
        guess.map_or_else(|| self.new_learner(), |guess| self.new_learner_from(guess))
    }

    fn begin_sitting(&self, learner: &mut Learner<M>) {
        learner.begin_sitting();
    }

    fn target_for(&self, learner: &Learner<M>, now: Timestamp) -> Option<Probability> {
        let skill = || self.skill(learner, now);
        Some(self.policy().target_for(&TurnContext::new(
            learner.answers(),
            now,
            learner.progress(),
            &skill,
        )))
    }

    fn ask(&self, learner: &mut Learner<M>, now: Timestamp, rng: &mut SeededRng) -> Asked<Turn> {
        self.next(learner, now, rng).map(|turn| (turn.clone(), turn.index(), turn.chance()))
    }

    fn mark(
        &mut self,
        learner: &mut Learner<M>,
        turn: Turn,
        score: Score,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        self.record(learner, turn, score, now)
    }
}

impl<'a, const SHARED: usize, const ITEMS: usize> Tutor for PocketCoach<'a, SHARED, ITEMS> {
    type Learner = PocketLearner;
    type Turn = PocketTurn<'a>;

    fn enrol(&self, guess: Option<Estimate>) -> PocketLearner {
        guess.map_or_else(|| self.new_learner(), |guess| self.new_learner_from(guess))
    }

    fn begin_sitting(&self, learner: &mut PocketLearner) {
        learner.begin_sitting();
    }

    fn ask(
        &self,
        learner: &mut PocketLearner,
        now: Timestamp,
        rng: &mut SeededRng,
    ) -> Asked<Self::Turn> {
        self.next(learner, now, rng).map(|turn| (turn, turn.index(), turn.chance()))
    }

    fn mark(
        &mut self,
        learner: &mut PocketLearner,
        turn: Self::Turn,
        score: Score,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        // The generator only gives the evidence its id, and the simulation discards the evidence.
        Ok(self.record(learner, turn, score, now, &mut SeededRng::new(0))?.feedback)
    }
}
