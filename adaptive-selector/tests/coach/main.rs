//! The coach, as a game uses it. Every player here is simulated.

mod any_calls;
mod banks;
mod cases;
mod domains;
mod evaluation;
mod forgetting;
mod healing;
mod learning;
mod living_bank;
mod memory;
mod open_turns;
mod pocket;
mod policies;
#[cfg(feature = "serde")]
mod saving;
mod sharing;
mod signals;
mod take_backs;
mod teaching;

use std::time::Duration;

use playfit_adaptive_selector::simulation::SimulatedLearner;
use playfit_adaptive_selector::{
    Answer, Bank, Coach, Estimate, Feedback, Item, Learner, SeededRng, Timestamp, Turn,
};

const DAY: Duration = Duration::from_secs(86_400);

/// `count` items, evenly from rating 100 to 2900.
fn ladder(count: usize) -> Vec<Item> {
    let rating = |n| 100.0 + 2800.0 * n as f64 / (count - 1) as f64;
    (0..count).map(|n| Item::new(format!("item {n}")).with_rating(rating(n))).collect()
}

/// One learner at one coach, ten seconds a turn.
#[derive(Clone)]
struct Game {
    coach: Coach,
    learner: Learner,
    rng: SeededRng,
    now: Timestamp,
}

impl Game {
    fn new(items: impl IntoIterator<Item = Item>) -> Self {
        let coach = Coach::new(Bank::new(items).unwrap());
        let learner = coach.new_learner_from(Estimate::default());
        Self { coach, learner, rng: SeededRng::new(1), now: Timestamp::from_days(20_000) }
    }

    fn next(&mut self) -> Turn {
        self.coach.next(&mut self.learner, self.now, &mut self.rng).unwrap()
    }

    fn record(&mut self, turn: &Turn, answer: Answer) -> Feedback {
        self.now += Duration::from_secs(10);
        self.coach.record(&mut self.learner, turn.clone(), answer, self.now).unwrap()
    }

    fn play(&mut self, answer: Answer) -> (Turn, Feedback) {
        let turn = self.next();
        let feedback = self.record(&turn, answer);
        (turn, feedback)
    }

    /// A turn of a bot for whom the declared ratings are true, in sittings of 30.
    fn play_as(&mut self, bot: &mut SimulatedLearner) -> (Answer, Feedback) {
        if self.learner.progress().answers() == 30 {
            self.learner.begin_sitting();
        }
        let turn = self.next();
        let answer = bot.answer(self.declared(&turn), &mut self.rng);
        (answer, self.record(&turn, answer))
    }

    fn practise(&mut self, skill: f64, answers: u32) {
        for _ in 0..answers {
            self.play_as(&mut bot(skill));
        }
    }

    fn declared(&self, turn: &Turn) -> f64 {
        self.coach.bank().items()[turn.index()].rating().unwrap()
    }

    fn skill(&self) -> Estimate {
        self.coach.skill(&self.learner, self.now)
    }

    fn difficulties(&self) -> Vec<Estimate> {
        self.coach.items().map(|item| item.difficulty()).collect()
    }

    /// Everything that a call could change.
    fn state(&self) -> String {
        let items: Vec<_> = self.coach.items().collect();
        format!("{items:?} {:?} {:?}", self.coach.policy(), self.learner)
    }
}

fn bot(skill: f64) -> SimulatedLearner {
    SimulatedLearner::new(skill).unwrap()
}
