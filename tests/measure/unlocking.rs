//! Topics that unlock one another, for learners who improve in several ways. None of these seeds was used for tuning.
//!
//! `cargo test --release --test measure unlocking:: -- --ignored --show-output`

use std::time::Duration;

use anyhow::Result;
use playfit::selector::{Mastery, Request};
use playfit::{Bank, Coach, Item, Learner, SeededRng, Timestamp};

use crate::teaching::{known, mean};

const FIRST_SEED: u64 = 7100;
/// Each game is played by this many learners in all, under as many coaches as that takes.
const LEARNERS: usize = 180;
const GAMES: [Game; 3] = [
    Game { learners: 30, step: 250.0 },
    Game { learners: 30, step: 100.0 },
    Game { learners: 1, step: 250.0 },
];
const TOPICS: usize = 5;
const LEVELS: usize = 5;
const ITEMS_A_TOPIC: usize = 60;
/// The level that must be mastered.
const STANDARD: usize = 2;
/// A learner who has not unlocked the next topic by then moves on all the same.
const MOST_ANSWERS: u32 = 200;
const RECOMMENDED: f64 = 0.95;

/// How practice helps. Each learner has a pace of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Growth {
    /// Each answer adds these points in its topic.
    Steady(f64),
    /// The gain in a topic levels off at 600 points.
    LevellingOff,
    /// Each answer adds one point in every topic.
    InAllTopics,
    /// Each answer has a chance of 4% to add 600 points in its topic, once.
    Sudden,
}

#[derive(Clone, Copy, Debug)]
enum Rule {
    /// The coach picks the items, and unlocks at this chance of mastery.
    Chance(f64),
    /// The items are drawn from the standard's level, and this many right in a row unlock.
    InARow(u32),
}

#[derive(Default)]
struct Results {
    /// After each answer, the stated chance of mastery and whether the topic was truly mastered.
    claims: Vec<(f64, bool)>,
    /// At each unlocking, the true success rate on the standard.
    unlocked: Vec<f64>,
    /// The answers that each topic took.
    answers: Vec<f64>,
    /// The true chance less the forecast, over the first ten turns of each later topic.
    first_errors: Vec<f64>,
}

impl Results {
    fn truly_mastered_at(&self, stated: f64) -> f64 {
        let near = self.claims.iter().filter(|(chance, _)| (chance - stated).abs() < 0.1);
        mean(near.map(|&(_, is_mastered)| f64::from(is_mastered)))
    }

    fn unlocked_with(&self, success: f64) -> f64 {
        mean(self.unlocked.iter().map(|&rate| f64::from(rate >= success)))
    }
}

/// Who shares a coach, and how far apart the levels truly are. They are declared 250 points apart.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Game {
    learners: usize,
    step: f64,
}

struct Pupil {
    learner: Learner,
    general: f64,
    pace: f64,
    topic: usize,
    in_topic: InTopic,
}

/// How a pupil stands in their present topic.
#[derive(Default)]
struct InTopic {
    talent: f64,
    gain: f64,
    answers: u32,
    right_in_a_row: u32,
}

impl Pupil {
    fn chance_on(&self, difficulty: f64) -> f64 {
        known(self.general + self.in_topic.talent + self.in_topic.gain - difficulty)
    }

    fn practise(&mut self, growth: Growth, rng: &mut SeededRng) {
        let InTopic { gain, answers, .. } = &mut self.in_topic;
        *answers += 1;
        match growth {
            Growth::Steady(points) => *gain += self.pace * points,
            Growth::LevellingOff => *gain += (600.0 - *gain) * self.pace / 40.0,
            Growth::InAllTopics => self.general += self.pace,
            Growth::Sudden if rng.uniform() < 0.04 => *gain = 600.0,
            Growth::Sudden => {}
        }
    }
}

/// The learners begin together on a new coach, and each gives 20 answers a day.
fn teach(growth: Growth, game: Game, rule: Rule, seed: u64, results: &mut Results) -> Result<()> {
    let mut rng = SeededRng::new(seed);
    let items = (0..TOPICS * ITEMS_A_TOPIC).map(|n| {
        let topic = (n / ITEMS_A_TOPIC).to_string();
        Item::new(n.to_string()).with_level((n % LEVELS) as i32).with_domain(topic)
    });
    let mut coach = Coach::new(Bank::new(items)?);
    let difficulty = |n| 1500.0 + game.step * ((n % LEVELS) as f64 - 2.0) + 60.0 * rng.normal();
    let difficulties: Vec<f64> = (0..TOPICS * ITEMS_A_TOPIC).map(difficulty).collect();
    let start =
        if matches!(growth, Growth::LevellingOff | Growth::Sudden) { 1350.0 } else { 1500.0 };
    let new_topic =
        |rng: &mut SeededRng| InTopic { talent: 90.0 * rng.normal(), ..InTopic::default() };
    let new_pupil = |_| Pupil {
        learner: coach.new_learner(),
        general: start + 120.0 * rng.normal(),
        pace: (0.4 * rng.normal()).exp(),
        topic: 0,
        in_topic: new_topic(&mut rng),
    };
    let mut pupils: Vec<Pupil> = (0..game.learners).map(new_pupil).collect();
    let mut now = Timestamp::from_days(20_000);
    while pupils.iter().any(|pupil| pupil.topic < TOPICS) {
        now += Duration::from_secs(86_400);
        for number in (0..pupils.len()).flat_map(|number| [number; 20]) {
            let Some(pupil) = pupils.get_mut(number).filter(|it| it.topic < TOPICS) else {
                continue;
            };
            let (topic, first) = (pupil.topic.to_string(), pupil.topic * ITEMS_A_TOPIC);
            let standard =
                difficulties[first + STANDARD..first + ITEMS_A_TOPIC].iter().step_by(LEVELS);
            if let Rule::InARow(_) = rule {
                let item = first + STANDARD + LEVELS * rng.index(ITEMS_A_TOPIC / LEVELS);
                let is_right = rng.uniform() < pupil.chance_on(difficulties[item]);
                let run = &mut pupil.in_topic.right_in_a_row;
                *run = if is_right { *run + 1 } else { 0 };
            } else {
                let request = Request::default().in_domains([&topic])?;
                let turn = coach.next_with(&mut pupil.learner, &request, now, &mut rng)?;
                let chance = pupil.chance_on(difficulties[turn.index()]);
                if pupil.topic > 0 && pupil.in_topic.answers < 10 {
                    results.first_errors.push(chance - turn.chance().get());
                }
                coach.record(&mut pupil.learner, turn, rng.uniform() < chance, now)?;
            }
            pupil.practise(growth, &mut rng);
            let success = pupil.chance_on(mean(standard.copied()));
            let unlocks = match rule {
                Rule::InARow(needed) => pupil.in_topic.right_in_a_row >= needed,
                Rule::Chance(needed) => {
                    let mastery = Mastery::of_level(STANDARD as i32).in_domain(&topic);
                    let stated = coach.chance_of_mastery(&pupil.learner, &mastery, now)?.get();
                    results.claims.push((stated, success >= 0.8));
                    stated >= needed
                }
            };
            if unlocks || pupil.in_topic.answers == MOST_ANSWERS {
                results.unlocked.extend(unlocks.then_some(success));
                results.answers.push(pupil.in_topic.answers.into());
                (pupil.topic, pupil.in_topic) = (pupil.topic + 1, new_topic(&mut rng));
            }
        }
    }
    Ok(())
}

#[test]
#[ignore = "slow"]
fn a_topic_unlocks_when_it_is_mastered() -> Result<()> {
    use Growth::{InAllTopics, LevellingOff, Steady, Sudden};
    const RULES: [Rule; 6] = [
        Rule::Chance(0.5),
        Rule::Chance(0.9),
        Rule::Chance(RECOMMENDED),
        Rule::InARow(3),
        Rule::InARow(10),
        Rule::InARow(15),
    ];
    let (mut at_half, mut by_rule) = (Vec::new(), RULES.map(|_| Vec::new()));
    for growth in [Steady(2.0), Steady(8.0), LevellingOff, InAllTopics, Sudden] {
        for game in GAMES {
            for (rule, figures) in RULES.into_iter().zip(&mut by_rule) {
                let mut results = Results::default();
                for seed in (FIRST_SEED..).take(LEARNERS / game.learners) {
                    teach(growth, game, rule, seed, &mut results)?;
                }
                let (mastered, nearly) = (results.unlocked_with(0.8), results.unlocked_with(0.75));
                figures.push([mastered, nearly, mean(results.answers.clone())]);
                if matches!(rule, Rule::Chance(RECOMMENDED)) {
                    let [half, most] = [0.5, 0.9].map(|stated| results.truly_mastered_at(stated));
                    let first = mean(results.first_errors);
                    println!(
                        "{growth:?}, {game:?}: a stated 0.5 and 0.9 are truly {half:.2} and {most:.2}; \
                         a new topic is {first:+.2} easier than forecast; {mastered:.2} of unlockings are right"
                    );
                    assert!(growth == Sudden || first > -0.12);
                    at_half.extend((growth != Sudden).then_some(half));
                }
            }
        }
    }
    for (rule, figures) in RULES.iter().zip(&by_rule) {
        let [mastered, nearly, answers] = [0, 1, 2].map(|at| mean(figures.iter().map(|it| it[at])));
        let worst = figures.iter().map(|it| it[0]).fold(1.0, f64::min);
        println!(
            "{rule:?}: truly at 80% {mastered:.2} (at worst {worst:.2}), at 75% {nearly:.2}, after {answers:.0} answers"
        );
        assert!(!matches!(rule, Rule::Chance(RECOMMENDED)) || mastered >= 0.9);
    }
    let half = mean(at_half);
    println!("for gradual learners, a stated 0.5 is truly {half:.2}");
    assert!((half - 0.5).abs() < 0.1);
    Ok(())
}
