//! What a simulated class needs of a coach.

use playfit_adaptive_selector::{
    Bank, Coach, Feedback, Learner, LearnerModel, PocketCoach, PocketLearner, PocketTurn, Policy,
    Turn,
};
use playfit_core::{Error, Estimate, Probability, Score, SeededRng, Timestamp};

/// A turn, its item's position in the bank, and the predicted chance.
type Asked<T> = Result<(T, usize, Probability), Error>;

pub(crate) trait Tutor {
    type Pupil;
    type Turn;

    fn bank(&self) -> &Bank;
    fn target(&self) -> Probability;
    fn enrol(&self, guess: Option<Estimate>) -> Self::Pupil;
    fn begin_sitting(&self, pupil: &mut Self::Pupil);
    fn ask(
        &self,
        pupil: &mut Self::Pupil,
        now: Timestamp,
        rng: &mut SeededRng,
    ) -> Asked<Self::Turn>;
    fn mark(
        &mut self,
        pupil: &mut Self::Pupil,
        turn: Self::Turn,
        score: Score,
        now: Timestamp,
    ) -> Result<Feedback, Error>;
}

impl<M: LearnerModel, P: Policy> Tutor for Coach<M, P> {
    type Pupil = Learner<M>;
    type Turn = Turn;

    fn bank(&self) -> &Bank {
        Coach::bank(self)
    }

    fn target(&self) -> Probability {
        self.policy().target()
    }

    fn enrol(&self, guess: Option<Estimate>) -> Learner<M> {
        guess.map_or_else(|| self.new_learner(), |guess| self.new_learner_from(guess))
    }

    fn begin_sitting(&self, pupil: &mut Learner<M>) {
        pupil.begin_sitting();
    }

    fn ask(&self, pupil: &mut Learner<M>, now: Timestamp, rng: &mut SeededRng) -> Asked<Turn> {
        self.next(pupil, now, rng).map(|turn| (turn.clone(), turn.index(), turn.chance()))
    }

    fn mark(
        &mut self,
        pupil: &mut Learner<M>,
        turn: Turn,
        score: Score,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        self.record(pupil, turn, score, now)
    }
}

/// A pocket coach, and the coach that packed its bank.
impl<'a, const SHARED: usize, const ITEMS: usize> Tutor
    for (&Coach, PocketCoach<'a, SHARED, ITEMS>)
{
    type Pupil = PocketLearner;
    type Turn = PocketTurn<'a>;

    fn bank(&self) -> &Bank {
        self.0.bank()
    }

    fn target(&self) -> Probability {
        self.0.policy().target()
    }

    fn enrol(&self, guess: Option<Estimate>) -> PocketLearner {
        guess.map_or_else(|| self.1.new_learner(), |guess| self.1.new_learner_from(guess))
    }

    fn begin_sitting(&self, pupil: &mut PocketLearner) {
        pupil.begin_sitting();
    }

    fn ask(
        &self,
        pupil: &mut PocketLearner,
        now: Timestamp,
        rng: &mut SeededRng,
    ) -> Asked<Self::Turn> {
        self.1.next(pupil, now, rng).map(|turn| (turn, turn.index(), turn.chance()))
    }

    fn mark(
        &mut self,
        pupil: &mut PocketLearner,
        turn: Self::Turn,
        score: Score,
        now: Timestamp,
    ) -> Result<Feedback, Error> {
        // The generator only names the evidence, which nobody takes home.
        Ok(self.1.record(pupil, turn, score, now, &mut SeededRng::new(0))?.feedback)
    }
}
