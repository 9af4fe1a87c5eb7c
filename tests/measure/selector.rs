//! The selector's figures on simulated players. None of these seeds was used for tuning.
//!
//! `cargo test --release --test measure selector:: -- --ignored --show-output`

use std::time::Duration;

use anyhow::Result;
use playfit::comparison::Selector;
use playfit::elo::Elo;
use playfit::selector::simulation::{SimulatedLearner, Trial};
use playfit::selector::{FixedChance, LearnerModel, Policy, SignalRules};
use playfit::{Answer, Bank, Coach, Feedback, Item, Learner, SeededRng, Signal, Timestamp};
use shared::classroom::comparison::Summary;
use shared::classroom::kinds;

#[test]
#[ignore = "slow"]
fn twelve_classrooms_are_held_at_their_target() -> Result<()> {
    let summary = Summary::run(&kinds::classrooms()?, 100, 9000, || ())?;
    let figures = |selector| {
        let mean = |figure| summary.mean(selector, figure);
        let gaps = [mean(|f| f.learner_gap), mean(|f| f.item_gap), mean(|f| f.harsh)];
        (summary.worst_bias(selector), gaps)
    };
    for &selector in Selector::ALL {
        let (name, (bias, gaps)) = (selector.name(), figures(selector));
        println!("{name}: worst bias {bias:.2}; learner gap, item gap, harsh {gaps:.2?}");
    }
    let (bias, [learner_gap, item_gap, harsh]) = figures(Selector::Default);
    assert!(bias <= 1.5 && learner_gap <= 5.5 && item_gap <= 14.5 && harsh <= 7.0);
    Ok(())
}

#[test]
#[ignore = "slow"]
fn awkward_banks_are_held_at_their_target() -> Result<()> {
    let kinds = kinds::awkward_banks()?;
    let summary = Summary::run(&kinds, 40, 9500, || ())?;
    for &selector in Selector::ALL {
        for (kind, it) in kinds.iter().zip(summary.column(selector)) {
            let figures = [it.bias, it.item_gap, it.harsh, it.repeats];
            println!(
                "{}, {}: bias, item gap, harsh, repeats {figures:.1?}",
                selector.name(),
                kind.name
            );
        }
    }
    assert!(summary.worst_bias(Selector::Default) <= 3.0);
    for kind in &kinds {
        let coach = Coach::new(kind.bank.clone());
        let figures =
            four_measures(10, |rng| Ok(kind.classroom.run_pocket::<2048, 0>(&coach, rng)?))?;
        println!("pocket, {}: bias, learner gap, item gap, harsh {figures:.1?}", kind.name);
        assert!(figures[0].abs() <= 5.0);
    }
    Ok(())
}

/// Bias, learner gap, item gap and harsh items, in percentage points, as means over `classes`.
fn four_measures(classes: u64, run: impl Fn(&mut SeededRng) -> Result<Trial>) -> Result<[f64; 4]> {
    let mut means = [0.0; 4];
    for class in 0..classes {
        let it = run(&mut SeededRng::new(14_000 + class))?.measures();
        let figures = [it.bias(), it.learner_gap(), it.item_gap(), it.harsh()];
        means = std::array::from_fn(|at| means[at] + 100.0 * figures[at] / classes as f64);
    }
    Ok(means)
}

#[test]
#[ignore = "slow"]
fn the_pocket_coach_is_near_the_heap_coach_in_twelve_classrooms() -> Result<()> {
    // For the heap coach, the toy's, and one with room for items: the worst bias, then the means.
    let (kinds, mut overall) = (kinds::classrooms()?, [[0.0_f64; 4]; 3]);
    for kind in &kinds {
        let (class, mut coach) = (&kind.classroom, Coach::new(kind.bank.clone()));
        coach.set_target(kind.target)?;
        let figures = [
            four_measures(30, |rng| Ok(class.run(&mut coach.clone(), rng)?))?,
            four_measures(30, |rng| Ok(class.run_pocket::<128, 0>(&coach, rng)?))?,
            four_measures(30, |rng| Ok(class.run_pocket::<128, 310>(&coach, rng)?))?,
        ];
        println!("{}: heap, pocket, pocket with items {figures:.1?}", kind.name);
        for (total, [bias, gaps @ ..]) in overall.iter_mut().zip(figures) {
            total[0] = total[0].max(bias.abs());
            total[1..].iter_mut().zip(gaps).for_each(|(sum, gap)| *sum += gap / kinds.len() as f64);
        }
    }
    println!("worst bias, learner gap, item gap, harsh: {overall:.2?}");
    let [heap, pockets @ ..] = overall;
    assert!(pockets.iter().flat_map(|it| it.iter().zip(heap)).all(|(a, b)| (a - b).abs() <= 1.5));
    Ok(())
}

fn spread(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

/// The spread of item ratings over the truth's, after 40 daily sittings of 20 by 100 learners.
fn stretch<M: LearnerModel, P: Policy>(
    coach: impl Fn(Bank) -> Coach<M, P>,
    guess_error: Option<f64>,
    seed: u64,
) -> Result<f64> {
    let mut rng = SeededRng::new(seed);
    let truth: Vec<f64> = (0..100).map(|_| 1500.0 + 250.0 * rng.normal()).collect();
    let mut coach = coach(Bank::new(truth.iter().enumerate().map(|(number, rating)| {
        let item = Item::new(number.to_string());
        guess_error.map_or(item.clone(), |error| item.with_rating(rating + error * rng.normal()))
    }))?);
    let mut class = Vec::new();
    for _ in 0..100 {
        class.push((coach.new_learner(), SimulatedLearner::new(1600.0 + 200.0 * rng.normal())?));
    }
    for now in (0..40).map(Timestamp::from_days) {
        for (learner, bot) in &mut class {
            for _ in 0..20 {
                let turn = coach.next(learner, now, &mut rng)?;
                let score = bot.answer(truth[turn.index()], &mut rng).score();
                coach.record(learner, turn, score, now)?;
            }
        }
    }
    let ratings: Vec<f64> = coach.items().map(|item| item.difficulty().rating()).collect();
    Ok(spread(&ratings) / spread(&truth))
}

#[test]
#[ignore = "slow"]
fn long_play_does_not_stretch_the_scale() -> Result<()> {
    let aimed = FixedChance::new(0.7)?;
    let elo = |bank| Coach::from_parts(bank, Elo::<f64>::default(), aimed.clone());
    for (start, guess_error) in [("unrated", None), ("guessed", Some(141.0)), ("exact", Some(0.0))]
    {
        let (mut ours, mut baseline) = (0.0, 0.0);
        for seed in 100..105 {
            ours += stretch(Coach::new, guess_error, seed)? / 5.0;
            baseline += stretch(elo, guess_error, seed)? / 5.0;
        }
        println!("stretch from {start} ratings: {ours:.2}; aimed Elo {baseline:.2}");
        assert!((0.9..=1.12).contains(&ours));
    }
    Ok(())
}

/// Children who share a coach and a bank of guessed ratings, in weekly sittings of 30.
struct School {
    coach: Coach,
    truth: Vec<f64>,
    rng: SeededRng,
    now: Timestamp,
}

impl School {
    fn new(rules: SignalRules) -> Result<Self> {
        let (mut coach, mut rng) = (Coach::new(kinds::sums()?), SeededRng::new(8000));
        coach.set_signal_rules(rules);
        let truth =
            coach.items().map(|item| item.difficulty().rating() + 141.0 * rng.normal()).collect();
        Ok(Self { coach, truth, rng, now: Timestamp::ZERO })
    }

    /// `change` may replace what the bot would answer.
    fn turn(
        &mut self,
        (learner, bot): &mut (Learner, SimulatedLearner),
        change: impl Fn(Answer, &mut SeededRng) -> Answer,
    ) -> Result<Feedback> {
        let turn = self.coach.next(learner, self.now, &mut self.rng)?;
        let answer = change(bot.answer(self.truth[turn.index()], &mut self.rng), &mut self.rng);
        self.now += Duration::from_secs(10);
        Ok(self.coach.record(learner, turn, answer, self.now)?)
    }

    /// Signals per 100 steady answers, then median answers until a collapse and rushing are noticed.
    fn measure(&mut self) -> Result<([f64; 3], [u32; 2])> {
        let (mut counts, mut delays) = ([0.0; 3], [Vec::new(), Vec::new()]);
        for child in 0..600 {
            let usual = Duration::from_secs_f64(5.0 * (0.3 * self.rng.normal()).exp());
            let bot = SimulatedLearner::new(1600.0 + 300.0 * self.rng.normal())?
                .with_usual_time(usual)?;
            let mut player = (self.coach.new_learner(), bot);
            for answer in 0..100 {
                if answer % 30 == 0 {
                    self.now += Duration::from_secs(7 * 86_400);
                }
                let feedback = self.turn(&mut player, |answer, _| answer)?;
                for (count, signal) in
                    counts.iter_mut().zip([Signal::Praise, Signal::Struggling, Signal::Rushing])
                {
                    *count += f64::from(u8::from(feedback.has(signal))) / 600.0;
                }
            }
            let (signal, pace) = [(Signal::Struggling, 1.0), (Signal::Rushing, 0.25)][child % 2];
            let collapsed = |answer: Answer, rng: &mut SeededRng| {
                let took = answer.response_time().unwrap_or_default().mul_f64(pace);
                Answer::from(rng.uniform() < 0.2).after(took)
            };
            let mut delay = 1;
            while delay < 99 && !self.turn(&mut player, collapsed)?.has(signal) {
                delay += 1;
            }
            delays[child % 2].push(delay);
        }
        Ok((counts, delays.map(|mut delays| *delays.select_nth_unstable(150).1)))
    }
}

#[test]
#[ignore = "slow"]
fn signals_keep_their_error_rates() -> Result<()> {
    for rules in [SignalRules::Thesis, SignalRules::Standard] {
        let ([praise, struggling, rushing], [collapse_delay, rushing_delay]) =
            School::new(rules)?.measure()?;
        println!(
            "{rules:?}: praise {:.2} per 30; false struggling {struggling:.2} and rushing {rushing:.3} per 100; \
             median delays {collapse_delay} and {rushing_delay} (99 is never)",
            0.3 * praise
        );
        if rules == SignalRules::Standard {
            assert!((1.0..=2.0).contains(&(0.3 * praise)) && struggling <= 0.5 && rushing <= 0.1);
            assert!(collapse_delay <= 8 && rushing_delay <= 4);
        }
    }
    Ok(())
}
