//! The selector's workload, for `cargo bench` and the peer benchmark alike.

use std::collections::BTreeSet;
use std::time::Duration;

use playfit::selector::{Error, Evidence, Request};
use playfit::{Answer, Bank, Coach, Estimate, Item, Learner, SeededRng, Timestamp, Turn};

const LEARNERS: usize = 100;
const ANSWERS_PER_SITTING: usize = 30;

fn difficulty(item: usize) -> f64 {
    (100 + item % 29 * 100) as f64
}

fn rated(item: usize) -> Item {
    Item::new(format!("item {item}")).with_rating(difficulty(item))
}

fn skill(learner: usize) -> f64 {
    600.0 + 20.0 * learner as f64
}

/// A default coach and learners of all levels, who take sittings of 30 timed answers in turn.
pub struct School {
    pub coach: Coach,
    pub class: Class,
}

#[derive(Clone)]
pub struct Class {
    learners: Vec<Learner>,
    rng: SeededRng,
    turns: usize,
    /// One for each sitting, in turn.
    requests: Vec<Request>,
}

impl School {
    /// `items` items, evenly over the thesis's 29 levels, after 30,000 turns of warming up.
    pub fn new(items: usize) -> Result<Self, Error> {
        Self::with(Bank::new((0..items).map(rated))?, vec![Request::default()])
    }

    /// 310 items in each domain. Every sitting asks for one domain.
    pub fn in_domains(domains: usize) -> Result<Self, Error> {
        let items =
            (0..310 * domains).map(|item| rated(item).with_domain((item / 310).to_string()));
        let requests =
            (0..domains).map(|domain| Request::default().in_domains([domain.to_string()]));
        Self::with(Bank::new(items)?, requests.collect::<Result<_, _>>()?)
    }

    /// 30,000 items, each in `domains_per_item` of 100 domains, drawn at random. No sitting asks for any.
    pub fn with_tags(domains_per_item: usize) -> Result<Self, Error> {
        let mut rng = SeededRng::new(2);
        let tagged = |item| {
            let mut domains = BTreeSet::new();
            while domains.len() < domains_per_item {
                domains.insert(rng.index(100).to_string());
            }
            rated(item).with_domains(domains)
        };
        Self::with(Bank::new((0..30_000).map(tagged))?, vec![Request::default()])
    }

    fn with(bank: Bank, requests: Vec<Request>) -> Result<Self, Error> {
        let coach = Coach::new(bank);
        let start = |learner| Estimate::saturating(skill(learner), 350.0);
        let learners = (0..LEARNERS).map(|n| coach.new_learner_from(start(n))).collect();
        let class = Class { learners, rng: SeededRng::new(1), turns: 0, requests };
        let mut school = Self { coach, class };
        (0..30_000).try_for_each(|_| school.turn())?;
        Ok(school)
    }

    /// One `next` and one `record`.
    pub fn turn(&mut self) -> Result<(), Error> {
        let (number, turn, answer, now) = self.class.ask(&self.coach)?;
        std::hint::black_box(self.coach.record(
            &mut self.class.learners[number],
            turn,
            answer,
            now,
        )?);
        Ok(())
    }
}

impl Class {
    /// One `next` and one `observe`, which only read the coach.
    pub fn shared_turn(&mut self, coach: &Coach) -> Result<Option<Evidence>, Error> {
        let (number, turn, answer, now) = self.ask(coach)?;
        Ok(coach.observe(&mut self.learners[number], turn, answer, now, &mut self.rng)?.evidence)
    }

    /// The next learner's number, their turn and their answer. The declared ratings are the truth.
    #[inline(always)]
    fn ask(&mut self, coach: &Coach) -> Result<(usize, Turn, Answer, Timestamp), Error> {
        let sitting = self.turns / ANSWERS_PER_SITTING;
        let (number, request) = (sitting % LEARNERS, &self.requests[sitting % self.requests.len()]);
        let learner = &mut self.learners[number];
        let now = Timestamp::from_secs(10 * self.turns as i64);
        self.turns += 1;
        let turn = coach.next_with(learner, request, now, &mut self.rng)?;
        let answer = answer(number, difficulty(turn.index()), &mut self.rng);
        Ok((number, turn, answer, now))
    }
}

/// A default coach with no bank, whose learners play as a [`School`]'s do. Each turn has 30 candidates with
/// ten features. They are generated beforehand, since that is the game's work.
pub struct Arcade {
    coach: Coach,
    learners: Vec<Learner>,
    levels: Vec<Item>,
    difficulties: Vec<f64>,
    rng: SeededRng,
    turns: usize,
}

impl Arcade {
    const CANDIDATES: usize = 30;

    /// After 30,000 turns of warming up.
    pub fn new() -> Result<Self, Error> {
        let mut rng = SeededRng::new(1);
        let level = |_| {
            let values: [f64; 10] = std::array::from_fn(|_| rng.normal());
            let features = values.iter().enumerate().map(|(at, &it)| (format!("feature {at}"), it));
            (
                Item::new("level").with_features(features),
                1500.0 + 200.0 * values.iter().sum::<f64>(),
            )
        };
        let (levels, difficulties) = (0..3000).map(level).unzip();
        let coach = Coach::new(Bank::default());
        let learners = vec![coach.new_learner(); LEARNERS];
        let mut arcade = Self { coach, learners, levels, difficulties, rng, turns: 0 };
        (0..30_000).try_for_each(|_| arcade.turn())?;
        Ok(arcade)
    }

    /// One `choose` and one `record`.
    pub fn turn(&mut self) -> Result<(), Error> {
        let Self { coach, learners, levels, difficulties, rng, turns } = self;
        let (number, now) =
            (*turns / ANSWERS_PER_SITTING % LEARNERS, Timestamp::from_secs(10 * *turns as i64));
        *turns += 1;
        let first = rng.index(levels.len() - Self::CANDIDATES);
        let turn =
            coach.choose(&mut learners[number], &levels[first..][..Self::CANDIDATES], now, rng)?;
        let answer = answer(number, difficulties[first + turn.index()], rng);
        std::hint::black_box(coach.record(&mut learners[number], turn, answer, now)?);
        Ok(())
    }
}

#[inline(always)]
fn answer(learner: usize, difficulty: f64, rng: &mut SeededRng) -> Answer {
    let odds_against = ((difficulty - skill(learner)) / 173.7).exp();
    let took = Duration::from_millis(3000 + rng.index(4000) as u64);
    Answer::from(rng.uniform() * (1.0 + odds_against) < 1.0).after(took)
}
