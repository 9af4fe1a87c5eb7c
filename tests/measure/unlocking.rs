//! Topics that unlock one another, for learners who improve in several ways. None of these seeds was used for tuning.
//!
//! `cargo test --release --test measure unlocking:: -- --ignored --show-output`

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use playfit::selector::{Mastery, Request};
use playfit::{Bank, Coach, Item, SeededRng, Timestamp};

use crate::teaching::{known, mean};

const SEEDS: Range<u64> = 7100..7106;
const LEARNERS: usize = 60;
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
    /// The true chance less the forecast, over the first five turns of each later topic.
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

/// Levels are declared 250 points apart, and are truly `step` apart.
fn teach(growth: Growth, step: f64, rule: Rule, seed: u64, results: &mut Results) -> Result<()> {
    let mut rng = SeededRng::new(seed);
    let items = (0..TOPICS * ITEMS_A_TOPIC).map(|n| {
        let topic = (n / ITEMS_A_TOPIC).to_string();
        Item::new(n.to_string()).with_level((n % LEVELS) as i32).with_domain(topic)
    });
    let mut coach = Coach::new(Bank::new(items)?);
    let difficulty = |n| 1500.0 + step * ((n % LEVELS) as f64 - 2.0) + 60.0 * rng.normal();
    let difficulties: Vec<f64> = (0..TOPICS * ITEMS_A_TOPIC).map(difficulty).collect();
    let start =
        if matches!(growth, Growth::LevellingOff | Growth::Sudden) { 1350.0 } else { 1500.0 };
    for _ in 0..LEARNERS {
        let (mut learner, mut now) = (coach.new_learner(), Timestamp::from_days(20_000));
        let (mut general, pace) = (start + 120.0 * rng.normal(), (0.4 * rng.normal()).exp());
        for topic in 0..TOPICS {
            let request = Request::default().in_domains([topic.to_string()])?;
            let mastery = Mastery::of_level(STANDARD as i32).in_domain(topic.to_string());
            let standard: Vec<usize> = (STANDARD..ITEMS_A_TOPIC)
                .step_by(LEVELS)
                .map(|n| topic * ITEMS_A_TOPIC + n)
                .collect();
            let typical = mean(standard.iter().map(|&item| difficulties[item]));
            let (talent, mut gain, mut run, mut answers) = (90.0 * rng.normal(), 0.0, 0, 0);
            while answers < MOST_ANSWERS {
                now += Duration::from_secs(if learner.answers() % 20 == 0 { 86_400 } else { 10 });
                let chance_on = |item: usize| known(general + talent + gain - difficulties[item]);
                if let Rule::InARow(_) = rule {
                    let item = standard[rng.index(standard.len())];
                    run = if rng.uniform() < chance_on(item) { run + 1 } else { 0 };
                } else {
                    let turn = coach.next_with(&mut learner, &request, now, &mut rng)?;
                    let chance = chance_on(turn.index());
                    if topic > 0 && answers < 5 {
                        results.first_errors.push(chance - turn.chance().get());
                    }
                    coach.record(&mut learner, turn, rng.uniform() < chance, now)?;
                }
                answers += 1;
                match growth {
                    Growth::Steady(points) => gain += pace * points,
                    Growth::LevellingOff => gain += (600.0 - gain) * pace / 40.0,
                    Growth::InAllTopics => general += pace,
                    Growth::Sudden if rng.uniform() < 0.04 => gain = 600.0,
                    Growth::Sudden => {}
                }
                let success = known(general + talent + gain - typical);
                let unlocks = match rule {
                    Rule::InARow(needed) => run >= needed,
                    Rule::Chance(needed) => {
                        let stated = coach.chance_of_mastery(&learner, &mastery, now)?.get();
                        results.claims.push((stated, success >= 0.8));
                        stated >= needed
                    }
                };
                if unlocks {
                    results.unlocked.push(success);
                    break;
                }
            }
            results.answers.push(answers.into());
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
        for step in [250.0, 100.0] {
            for (rule, figures) in RULES.into_iter().zip(&mut by_rule) {
                let mut results = Results::default();
                SEEDS
                    .into_iter()
                    .try_for_each(|seed| teach(growth, step, rule, seed, &mut results))?;
                let (mastered, nearly) = (results.unlocked_with(0.8), results.unlocked_with(0.75));
                figures.push([mastered, nearly, mean(results.answers.clone())]);
                if matches!(rule, Rule::Chance(RECOMMENDED)) {
                    let [half, most] = [0.5, 0.9].map(|stated| results.truly_mastered_at(stated));
                    let first = mean(results.first_errors);
                    println!(
                        "{growth:?}, levels {step} apart: a stated 0.5 and 0.9 are truly {half:.2} and {most:.2}; \
                         a new topic is {first:+.2} easier than forecast; {mastered:.2} of unlockings are right"
                    );
                    assert!(growth == Sudden || first.abs() < 0.1);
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
