//! The selector's figures on real learners' logs, which are read from `PLAYFIT_DATA`.
//!
//! `cargo test --release --test real selector:: -- --ignored --show-output`

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use anyhow::{Context, Result};
use playfit::glicko::Glicko;
use playfit::neuroevo::Correlation;
use playfit::selector::{
    Evaluation, Layered, LearnerModel, Repeats, SignalRules, Steering, Timing,
};
use playfit::{Answer, Bank, Coach, Item, SeededRng, Timestamp};
use support::{Row, Table};

const NOW: Timestamp = Timestamp::ZERO;

struct Logged {
    learner: String,
    item: String,
    domains: Vec<String>,
    answer: Answer,
    at: Timestamp,
    in_test_split: bool,
    chess_rating: Option<f64>,
}

fn read(name: &str) -> Result<Vec<Logged>> {
    let mut table = Table::open(
        support::data_dir().join(format!("responses_{name}.csv")),
        &["item"],
        &Default::default(),
    )?;
    let [learner, item, domain, correct, seconds, time, split, rating] =
        table.optional_columns([
            "learner",
            "item",
            "domain",
            "correct",
            "seconds",
            "timestamp",
            "split",
            "learner_elo_z",
        ])?;
    let (domains, mut log) = (table.optional_column("domains")?, Vec::new());
    while let Some(row) = table.next_row()? {
        let answer = Answer::from(row.score(correct)?);
        let named = row.optional(domain, Row::text)?.or(row.optional(domains, Row::text)?);
        log.push(Logged {
            learner: row.text(learner)?.into(),
            item: row.text(item)?.into(),
            domains: named.iter().flat_map(|names| names.split('|')).map(String::from).collect(),
            answer: row.optional(seconds, Row::duration)?.map_or(answer, |took| answer.after(took)),
            at: row.optional(time, Row::time)?.unwrap_or(NOW),
            in_test_split: row.optional(split, Row::text)?.as_deref() == Some("test"),
            chess_rating: row.optional(rating, Row::number)?,
        });
    }
    Ok(log)
}

/// The log's items, unrated.
fn bank(log: &[Logged], with_domains: bool) -> Result<Bank> {
    let mut seen = HashSet::new();
    let items = log
        .iter()
        .filter(|row| seen.insert(&row.item))
        .map(|row| Item::new(&row.item).with_domains(row.domains.iter().filter(|_| with_domains)));
    Ok(Bank::new(items)?)
}

/// AUC, log loss and calibration error of the rows that are scored.
fn predict<M: LearnerModel>(
    mut coach: Coach<M>,
    log: &[Logged],
    is_scored: impl Fn(usize) -> bool,
) -> Result<[f64; 3]> {
    let (mut learners, mut evaluation) = (HashMap::new(), Evaluation::default());
    for (number, row) in log.iter().enumerate() {
        let learner = learners.entry(&row.learner).or_insert_with(|| coach.new_learner());
        let chance = coach.record_item(learner, &row.item, row.answer, row.at)?.chance();
        if is_scored(number) {
            evaluation.record(chance, row.answer.score());
        }
    }
    Ok([evaluation.auc(), evaluation.log_loss(), evaluation.calibration_error()]
        .map(Option::unwrap))
}

fn beside_glicko(log: &[Logged], is_scored: impl Fn(usize) -> bool) -> Result<[[f64; 3]; 2]> {
    let mut glicko =
        Coach::from_parts(bank(log, false)?, Glicko::<f64>::thesis(), Steering::default());
    glicko.set_signal_rules(SignalRules::Thesis);
    Ok([predict(Coach::new(bank(log, true)?), log, &is_scored)?, predict(glicko, log, &is_scored)?])
}

#[test]
#[ignore = "needs real data"]
fn answers_are_predicted_well() -> Result<()> {
    // The least AUC is what release 0.1 reached, and on the last two logs our aim for forgetting.
    for (name, least_auc) in [
        ("assist09", 0.7773),
        ("spanish", 0.8577),
        ("amsterdam_chess", 0.8873),
        ("addition_verification", 0.7558),
        ("algebra05", 0.819),
        ("anki", 0.72),
    ] {
        let log = read(name)?;
        let first = log.iter().position(|row| row.in_test_split).unwrap_or(log.len() / 2);
        let [ours, baseline] = beside_glicko(&log, |number| number >= first)?;
        println!(
            "{name} from row {first}: AUC, log loss, calibration error {ours:.4?}; Glicko {baseline:.4?}"
        );
        assert!(ours[1] < baseline[1]);
        assert!(ours[0] >= least_auc && ours[2] <= 0.025);
    }
    Ok(())
}

#[test]
#[ignore = "needs real data"]
fn knowledge_tracing_from_outside_the_library_is_scored_on_a_log() -> Result<()> {
    let log = read("assist09")?;
    let first =
        log.iter().position(|row| row.in_test_split).context("the log has no test split")?;
    let model = crate::knowledge_tracing::KnowledgeTracing(0.1);
    let traced =
        predict(Coach::from_parts(bank(&log, true)?, model, Steering::default()), &log, |row| {
            row >= first
        })?;

    // The baseline is each item's success rate so far, from a prior of three in five.
    let (mut counts, mut baseline) = (HashMap::new(), Evaluation::default());
    for (number, row) in log.iter().enumerate() {
        let (successes, tries) = counts.entry(&row.item).or_insert((3.0, 5.0));
        if number >= first {
            baseline.record(playfit::Probability::new(*successes / *tries)?, row.answer.score());
        }
        (*successes, *tries) = (*successes + row.answer.score().get(), *tries + 1.0);
    }
    let baseline = [baseline.auc(), baseline.log_loss()].map(Option::unwrap);
    println!(
        "Knowledge tracing: AUC, log loss, calibration error {traced:.4?}; item means {baseline:.4?}"
    );
    assert!(traced[0] > baseline[0] && traced[1] < baseline[1]);
    Ok(())
}

#[test]
#[ignore = "needs real data"]
fn reviews_after_a_day_or_more_are_predicted_well() -> Result<()> {
    let (log, mut last_met) = (read("anki")?, HashMap::new());
    let is_late: Vec<bool> = log
        .iter()
        .map(|row| {
            last_met.insert(&row.item, row.at).is_some_and(|then| row.at.days_since(then) >= 1.0)
        })
        .collect();
    let [ours, baseline] =
        beside_glicko(&log, |number| number >= log.len() / 2 && is_late[number])?;
    println!("anki, a day or more after the last review: {ours:.4?}; Glicko {baseline:.4?}");
    assert!(ours[1] <= 0.455);
    Ok(())
}

/// Each chess player's 40 answers, in the bank's order.
fn players(log: &[Logged]) -> Vec<&[Logged]> {
    log.chunk_by(|a, b| a.learner == b.learner).collect()
}

#[test]
#[ignore = "needs real data"]
fn real_chess_players_are_held_at_the_target_on_unrated_problems() -> Result<()> {
    let log = read("amsterdam_chess")?;
    let players = players(&log);
    let later = &players[players.len() / 3..];
    let mut rates = Vec::new();
    for seed in 100..120 {
        let (mut coach, mut rng, mut right) =
            (Coach::new(bank(&log, true)?), SeededRng::new(seed), 0.0);
        // The log has only one answer of each player to each problem.
        coach.set_repeats(Repeats::NextSitting)?;
        for (number, answers) in players.iter().enumerate() {
            let mut learner = coach.new_learner();
            for _ in 0..12 {
                let turn = coach.next(&mut learner, NOW, &mut rng)?;
                let answer = answers
                    .iter()
                    .find(|row| row.item == turn.item())
                    .context("unanswered")?
                    .answer;
                coach.record(&mut learner, turn, answer, NOW)?;
                right += if number >= players.len() / 3 { answer.score().get() } else { 0.0 };
            }
        }
        rates.push(100.0 * right / (12 * later.len()) as f64);
    }
    rates.sort_by(f64::total_cmp);
    let random: f64 = later.iter().copied().flatten().map(|row| row.answer.score().get()).sum();
    let (mean, random) =
        (rates.iter().sum::<f64>() / 20.0, 100.0 * random / (40 * later.len()) as f64);
    println!(
        "chess success {mean:.1}% ({:.1} to {:.1} over 20 seeds); random choice {random:.1}%",
        rates[0], rates[19]
    );
    assert!(rates.iter().all(|rate| (rate - 70.0).abs() <= 3.0));
    Ok(())
}

/// How ratings after ten random problems correlate with real chess ratings, over 20 draws.
fn correlation(log: &[Logged], timing: &Timing, pause_share: f64) -> Result<f64> {
    let mut total = 0.0;
    for seed in 100..120 {
        let model = Layered::default().with_timing(timing.clone());
        let mut coach = Coach::from_parts(bank(log, true)?, model, Steering::default());
        let (mut rng, mut ours, mut real) = (SeededRng::new(seed), Vec::new(), Vec::new());
        for answers in players(log) {
            let (mut learner, mut left) = (coach.new_learner(), answers.iter().collect::<Vec<_>>());
            for _ in 0..10 {
                let row = left.swap_remove(rng.index(left.len()));
                let paused = rng.uniform() < pause_share;
                let answer =
                    if paused { row.answer.after(Duration::from_secs(600)) } else { row.answer };
                coach.record_item(&mut learner, &row.item, answer, NOW)?;
            }
            ours.push(coach.skill(&learner, NOW).rating());
            real.push(answers[0].chess_rating.context("no chess rating")?);
        }
        total += Correlation::between(&ours, &real)?.coefficient();
    }
    Ok(total / 20.0)
}

#[test]
#[ignore = "needs real data"]
fn response_times_sharpen_early_ratings() -> Result<()> {
    let log = read("amsterdam_chess")?;
    let stakes = Timing::high_speed_high_stakes(Duration::from_secs(30))?;
    let without = correlation(&log, &Timing::ignored(), 0.0)?;
    let (with, paused) =
        (correlation(&log, &Timing::fluency(), 0.0)?, correlation(&log, &Timing::fluency(), 0.1)?);
    let stakes = correlation(&log, &stakes, 0.0)?;
    println!(
        "correlation with chess ratings: without times {without:.3}, default {with:.3}, \
         with a tenth paused {paused:.3}, high speed high stakes {stakes:.3}"
    );
    assert!(with > without && paused > without);
    Ok(())
}

#[test]
#[ignore = "needs real data"]
fn after_real_reviews_cramming_is_worth_less_than_spacing() -> Result<()> {
    const DAY: Duration = Duration::from_secs(86_400);
    let log = read("anki")?;
    let ids: BTreeSet<&str> = log.iter().map(|row| row.item.as_str()).chain(["new card"]).collect();
    let mut coach = Coach::new(Bank::from_ids(ids)?);
    let mut learner = coach.new_learner();
    for row in &log {
        coach.record_item(&mut learner, &row.item, row.answer, row.at)?;
    }
    let start = learner.last_played().context("the log is empty")?;
    let a_month_after = |successes: u32, gap: Duration| -> Result<f64> {
        let (mut coach, mut learner) = (coach.clone(), learner.clone());
        for number in 0..=successes {
            coach.record_item(&mut learner, "new card", number > 0, start + number * gap)?;
        }
        Ok(coach.chance(&learner, "new card", start + successes * gap + 30 * DAY)?.get())
    };
    let (crammed, spaced) =
        (a_month_after(30, Duration::from_secs(60))?, a_month_after(5, 4 * DAY)?);
    println!(
        "a month after a miss and 30 hits a minute apart {crammed:.2}; 5 hits over 20 days {spaced:.2}"
    );
    assert!(crammed + 0.1 < spaced);
    Ok(())
}
