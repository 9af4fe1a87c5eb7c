//! The coach, as a game uses it. Every player here is simulated.

mod any_calls;
mod awkward_banks;
mod banks;
mod candidates;
mod cases;
mod domains;
mod features;
mod few_players;
mod forgetting;
mod healing;
mod knowledge_tracing;
mod learning;
mod levels;
mod living_bank;
mod memory;
mod open_turns;
mod own_model;
mod pacing;
mod pocket;
mod policies;
mod retries;
mod reviews;
#[cfg(feature = "serde")]
mod saving;
mod sharing;
mod signals;
mod take_backs;
mod teaching;
mod units;

use std::time::Duration;

use playfit_adaptive_selector::{
    Answer, Bank, Coach, Estimate, Feedback, Item, Learner, SeededRng, Timestamp, Turn,
};

const DAY: Duration = Duration::from_secs(86_400);

/// `count` items, evenly from rating 100 to 2900.
fn ladder(count: usize) -> Vec<Item> {
    let rating = |n| 100.0 + 2800.0 * n as f64 / (count - 1) as f64;
    (0..count).map(|n| Item::new(format!("item {n}")).with_rating(rating(n))).collect()
}

/// `count` items, evenly over the levels from 1 to `levels`.
fn levelled(count: usize, levels: usize) -> Vec<Item> {
    let level = |n: usize| 1 + (n * levels / count) as i32;
    (0..count).map(|n| Item::new(format!("item {n}")).with_level(level(n))).collect()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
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
    fn play_as(&mut self, bot: &mut Bot) -> (Answer, Feedback) {
        if self.learner.progress().answers() == 30 {
            self.learner.begin_sitting();
        }
        let turn = self.next();
        let answer = bot.answer(self.declared(&turn), &mut self.rng);
        (answer, self.record(&turn, answer))
    }

    /// A sitting on the next day, in which the true chance on each item is what `truth` gives. Returns
    /// the turns and those chances.
    fn sit(&mut self, answers: usize, mut truth: impl FnMut(&Turn) -> f64) -> Vec<(Turn, f64)> {
        self.now += DAY;
        let answer = |_| {
            let turn = self.next();
            let chance = truth(&turn);
            let is_right = self.rng.uniform() < chance;
            self.record(&turn, is_right.into());
            (turn, chance)
        };
        (0..answers).map(answer).collect()
    }

    fn with_seed(self, seed: u64) -> Self {
        Self { rng: SeededRng::new(seed), ..self }
    }

    /// The same game with other luck, and a learner of whom nothing is known.
    fn afresh(&self, seed: u64) -> Self {
        Self { learner: self.coach.new_learner(), rng: SeededRng::new(seed), ..self.clone() }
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

/// A player of steady skill. Their times are lognormal, and longer on items that are hard for them.
struct Bot {
    skill: f64,
    usual_seconds: f64,
}

impl Bot {
    fn answer(&mut self, difficulty: f64, rng: &mut SeededRng) -> Answer {
        let is_right = rng.uniform() < true_chance(self.skill, difficulty);
        let ease = 0.15 * ((self.skill - difficulty) / 173.7).clamp(-4.0, 4.0);
        let seconds = self.usual_seconds * (0.4 * rng.normal() - ease).exp();
        Answer::from(is_right).after(Duration::from_secs_f64(seconds))
    }
}

fn bot(skill: f64) -> Bot {
    Bot { skill, usual_seconds: 5.0 }
}

fn true_chance(skill: f64, difficulty: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf((difficulty - skill) / 400.0))
}
