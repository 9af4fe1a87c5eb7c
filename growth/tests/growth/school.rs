//! Simulated classes that take their items in many kinds of order.

use std::time::Duration;

use playfit_adaptive_selector::{Bank, Coach, Estimate, Item, Learner, SeededRng, Timestamp};
use playfit_growth::GrowthLog;

const SITTING: usize = 20;
const TOPICS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    EasyToHard,
    HardToEasy,
    /// One shuffled order for everyone.
    OneShuffle,
    /// Each pupil has an order of their own.
    Shuffled,
    /// Half of the class goes from easy to hard, and half from hard to easy.
    Halves,
    /// From easy to hard, with each item some places early or late for each pupil.
    Roughly,
    /// Topic by topic, the easiest first, and shuffled for each pupil within a topic.
    Topics,
    /// The same, and each pupil starts at a different topic.
    RotatedTopics,
    /// Chosen by a coach.
    Adaptive,
    /// Two items up after a right answer, and five down after a wrong one.
    Staircase,
    /// From easy to hard, and a missed item comes again at once.
    Retries,
    /// Shuffled, and a missed item comes again after 15 others.
    Reviews,
    /// Ten steps from easy to hard. Items are drawn from a step until three in a row are right.
    Mastery,
}

pub const ORDERS: [Order; 13] = [
    Order::EasyToHard,
    Order::HardToEasy,
    Order::OneShuffle,
    Order::Shuffled,
    Order::Halves,
    Order::Roughly,
    Order::Topics,
    Order::RotatedTopics,
    Order::Adaptive,
    Order::Staircase,
    Order::Retries,
    Order::Reviews,
    Order::Mastery,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Declared {
    Nothing,
    /// Ratings whose spread is this multiple of the true one.
    Stretched(f64),
    /// Ratings that have nothing to do with the truth.
    Wrong,
    /// Ratings that are off by 20 points, and say so.
    Measured,
    /// What a coach learnt from another class that took the items in the same way.
    Calibrated,
}

#[derive(Clone, Copy, Debug)]
pub struct School {
    pub order: Order,
    pub declared: Declared,
    pub pupils: usize,
    pub items: usize,
    /// If there are more answers than items, the items come round again.
    pub answers: usize,
    /// The points that a growing pupil gains from their first answer to their last.
    pub growth: f64,
    /// Every pupil whose number is a multiple of this grows.
    pub one_in: usize,
    /// Pupils have good days and strong topics, slip and guess undeclared, and some leave early.
    pub is_messy: bool,
}

pub const USUAL: School = School {
    order: Order::Shuffled,
    declared: Declared::Nothing,
    pupils: 25,
    items: 100,
    answers: 100,
    growth: 0.0,
    one_in: 1,
    is_messy: false,
};

fn shuffle(items: &mut [usize], rng: &mut SeededRng) {
    (1..items.len()).for_each(|last| items.swap(last, rng.index(last + 1)));
}

struct Pupil {
    learner: Learner,
    skills: [f64; TOPICS],
    /// In points an answer.
    gain: f64,
    answers: usize,
    form: f64,
    /// The items still to come, with the next one last.
    queue: Vec<usize>,
    stair: usize,
    /// Three for each step that is mastered, and one for each right answer in a row since.
    run: usize,
}

pub struct Played {
    pub log: GrowthLog,
    coach: Coach,
    /// Each pupil's rating after every answer.
    pub paths: Vec<Vec<Estimate>>,
}

impl School {
    /// Items are numbered from the easiest, at 900, to the hardest, at 1900.
    fn difficulty(&self, item: usize) -> f64 {
        900.0 + 1000.0 * item as f64 / (self.items - 1) as f64
    }

    fn bank(&self, rng: &mut SeededRng) -> Vec<Item> {
        let earlier = School { declared: Declared::Nothing, growth: 0.0, ..*self };
        let calibrated = (self.declared == Declared::Calibrated).then(|| earlier.play(rng).coach);
        let declare = |number: usize| {
            let (item, truth) = (Item::new(number.to_string()), self.difficulty(number));
            match self.declared {
                Declared::Nothing => item,
                Declared::Stretched(by) => item.with_rating(1400.0 + by * (truth - 1400.0)),
                Declared::Wrong => item.with_rating(1400.0 + 300.0 * rng.normal()),
                Declared::Measured => {
                    item.with_rating(truth + 20.0 * rng.normal()).with_deviation(20.0)
                }
                Declared::Calibrated => {
                    let learnt = calibrated.as_ref().unwrap().item(item.id()).unwrap().difficulty();
                    item.with_rating(learnt.rating()).with_deviation(learnt.deviation())
                }
            }
        };
        (0..self.items).map(declare).collect()
    }

    /// One round of the items. A short log takes them from the whole range.
    fn round(&self, pupil: usize, common_seed: u64, rng: &mut SeededRng) -> Vec<usize> {
        let count = self.items.min(self.answers);
        let mut items: Vec<usize> = (0..count).map(|n| n * self.items / count).collect();
        match self.order {
            Order::HardToEasy => items.reverse(),
            Order::Halves if pupil % 2 == 1 => items.reverse(),
            Order::OneShuffle => shuffle(&mut items, &mut SeededRng::new(common_seed)),
            Order::Shuffled | Order::Reviews => {
                items = (0..self.items).collect();
                shuffle(&mut items, rng);
            }
            Order::Roughly => {
                items.sort_by_cached_key(|&item| item + rng.index(self.items / 10));
            }
            Order::Topics | Order::RotatedTopics => {
                items.chunks_mut(count / TOPICS).for_each(|topic| shuffle(topic, rng));
                if self.order == Order::RotatedTopics {
                    items.rotate_left(pupil % TOPICS * (count / TOPICS));
                }
            }
            _ => {}
        }
        items
    }

    pub fn grows(&self, pupil: usize) -> bool {
        self.growth > 0.0 && pupil.is_multiple_of(self.one_in)
    }

    fn pupil(&self, number: usize, coach: &Coach, rng: &mut SeededRng) -> Pupil {
        let start = 1500.0 + 200.0 * rng.normal() - self.growth / 2.0;
        let skills = [(); TOPICS].map(|()| start + f64::from(self.is_messy) * 90.0 * rng.normal());
        let leaves = self.is_messy && number % 4 == 3;
        let answers = self.answers - usize::from(leaves) * rng.index(self.answers / 2);
        Pupil {
            learner: coach.new_learner(),
            skills,
            gain: f64::from(self.grows(number)) * self.growth / (answers - 1) as f64,
            answers,
            form: 0.0,
            queue: Vec::new(),
            stair: self.items / 2,
            run: 0,
        }
    }

    /// The true chance on a pupil's answer of this number.
    fn chance(&self, pupil: &Pupil, item: usize, number: usize) -> f64 {
        let skill =
            pupil.skills[item * TOPICS / self.items] + pupil.form + pupil.gain * number as f64;
        let known = 1.0 / (1.0 + 10_f64.powf((self.difficulty(item) - skill) / 400.0));
        if self.is_messy { 0.2 + 0.77 * known } else { known }
    }

    /// Lets a result steer the orders that follow results.
    fn steer(&self, pupil: &mut Pupil, item: usize, is_right: bool) {
        pupil.stair = if is_right { (item + 2).min(self.items - 1) } else { item.max(5) - 5 };
        pupil.run = if is_right { pupil.run + 1 } else { pupil.run - pupil.run % 3 };
        let left = pupil.queue.len();
        match self.order {
            Order::Mastery if pupil.run == 30 => pupil.answers = 0,
            Order::Retries if !is_right => pupil.queue.push(item),
            Order::Reviews if !is_right => pupil.queue.insert(left.max(15) - 15, item),
            _ => {}
        }
    }

    pub fn play(&self, rng: &mut SeededRng) -> Played {
        let (items, common_seed) = (self.bank(rng), rng.index(1 << 30) as u64);
        let (mut coach, mut log) =
            (Coach::new(Bank::new(items.clone()).unwrap()), GrowthLog::new());
        let mut class: Vec<Pupil> = (0..self.pupils).map(|n| self.pupil(n, &coach, rng)).collect();
        let (mut paths, step) = (vec![Vec::new(); self.pupils], self.items / 10);
        for number in 0..self.answers {
            let now = Timestamp::from_days(20_000 + (number / SITTING) as i64)
                + Duration::from_secs(30 * (number % SITTING) as u64);
            for (name, pupil) in class.iter_mut().enumerate().filter(|it| number < it.1.answers) {
                if number % SITTING == 0 {
                    pupil.form = f64::from(self.is_messy) * 60.0 * rng.normal();
                }
                if pupil.queue.is_empty() {
                    pupil.queue.extend(self.round(name, common_seed, rng).into_iter().rev());
                }
                let turn = (self.order == Order::Adaptive)
                    .then(|| coach.next(&mut pupil.learner, now, rng).unwrap());
                let item = match (&turn, self.order) {
                    (Some(turn), _) => turn.index(),
                    (None, Order::Staircase) => pupil.stair,
                    (None, Order::Mastery) => pupil.run / 3 * step + rng.index(step),
                    (None, _) => pupil.queue.pop().unwrap(),
                };
                let is_right = rng.uniform() < self.chance(pupil, item, number);
                self.steer(pupil, item, is_right);
                let feedback = match turn {
                    Some(turn) => coach.record(&mut pupil.learner, turn, is_right, now),
                    None => coach.record_item(&mut pupil.learner, items[item].id(), is_right, now),
                };
                paths[name].push(feedback.unwrap().skill());
                log.record(&name.to_string(), &items[item], is_right);
            }
        }
        Played { log, coach, paths }
    }
}

impl std::fmt::Display for School {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { order, declared, pupils, items, answers, growth, one_in, .. } = self;
        let mess = if self.is_messy { ", messy" } else { "" };
        write!(out, "{order:?}, {declared:?}, {pupils} x {answers} of {items}{mess}")?;
        if *growth > 0.0 { write!(out, ", 1 in {one_in} gains {growth}") } else { Ok(()) }
    }
}
