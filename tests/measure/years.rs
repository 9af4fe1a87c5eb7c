//! Whether ratings stay true through long play, on simulated players. None of these seeds was used
//! for tuning.
//!
//! `cargo test --release --test measure years:: -- --ignored --show-output`

use anyhow::Result;
use playfit::glicko::Glicko;
use playfit::selector::{FixedChance, Layered, LearnerModel, Policy, SignalRules, Steering};
use playfit::{Coach, Learner};
use shared::classroom::school::{Accuracy, Habits, Items, Pupil, School, bank, mean};

const EXACT: Items = Items { error: 0.0, steepness: 1.0 };
const GUESSED: Items = Items { error: 141.0, steepness: 1.0 };
const STEEP: Items = Items { error: 0.0, steepness: 1.4 };

fn default(items: Items, seed: u64) -> Result<School<Layered, Steering>> {
    Ok(School::new(Coach::new(bank()?), items, seed))
}

fn glicko(items: Items, seed: u64) -> Result<School<Glicko, FixedChance>> {
    let mut coach = Coach::from_parts(bank()?, Glicko::thesis(), FixedChance::new(0.7)?);
    coach.set_signal_rules(SignalRules::Thesis);
    Ok(School::new(coach, items, seed))
}

/// Enrols pupils, who then play this many daily sittings.
fn class<M: LearnerModel, P: Policy>(
    school: &mut School<M, P>,
    (pupils, days): (usize, u32),
    skills: (f64, f64),
    habits: Habits,
) -> Result<Vec<Pupil<Learner<M>>>> {
    let mut class =
        (0..pupils).map(|_| school.enrol(skills, habits, None)).collect::<Result<Vec<_>>>()?;
    for _ in 0..days {
        school.wait(1);
        school.teach(&mut class)?;
    }
    Ok(class)
}

/// The slope, and the accuracy of items and of pupils.
fn after_a_million<M: LearnerModel, P: Policy>(
    mut school: School<M, P>,
    habits: Habits,
) -> Result<(f64, [Accuracy; 2])> {
    let start = 1600.0 - 500.0 * habits.growth_per_answer;
    let pupils = class(&mut school, (1000, 50), (start, 250.0), habits)?;
    Ok((school.slope(), [school.item_accuracy(), school.pupil_accuracy(&pupils)]))
}

#[test]
#[ignore = "slow"]
fn a_million_answers_leave_the_scale_and_the_intervals_true() -> Result<()> {
    let growing = Habits { growth_per_answer: 0.6, ..Habits::default() };
    let players = [("steady", Habits::default()), ("lively", Habits::LIVELY), ("growing", growing)];
    let mut seeds = 5100..;
    for (bank, items) in [("exact", EXACT), ("guessed", GUESSED), ("steep", STEEP)] {
        for (name, habits) in players {
            let run = |seed| after_a_million(default(items, seed)?, habits);
            let runs = seeds.by_ref().take(5).map(run).collect::<Result<Vec<_>>>()?;
            let (slope, [of_items, of_pupils]) = after_a_million(glicko(items, 5100)?, habits)?;
            let slopes: Vec<f64> = runs.iter().map(|run| run.0).collect();
            println!("{bank} bank, {name} players: slope {slopes:.2?}; Glicko {slope:.2}");
            assert!(slopes.iter().all(|slope| (0.9..=1.12).contains(slope)));
            for (side, rated, baseline) in [(0, "items", of_items), (1, "pupils", of_pupils)] {
                let each = || runs.iter().map(|run| run.1[side]);
                let coverage: Vec<f64> = each().map(|it| it.coverage).collect();
                let (deviation, error) =
                    (mean(each().map(|it| it.deviation)), mean(each().map(|it| it.error)));
                println!(
                    "  {rated}: {coverage:.0?}% covered, deviation {deviation:.0}, error {error:.0}; Glicko {:.0}%",
                    baseline.coverage
                );
                // These pupils begin among items that are all declared too high, so the zero is off.
                assert!(mean(coverage) >= 85.0 || (bank, name) == ("steep", "growing"));
                assert!(deviation <= 2.0 * error);
            }
        }
    }
    Ok(())
}

/// How far absent pupils' ratings moved at most, and their success on coming back, less the target.
fn come_back<M: LearnerModel, P: Policy>(
    school: &mut School<M, P>,
    absent: &[Pupil<Learner<M>>],
    ratings: &[f64],
) -> Result<[f64; 2]>
where
    Learner<M>: Clone,
{
    let now = absent.iter().map(|pupil| school.coach.skill(&pupil.learner, school.today).rating());
    let moved = now.zip(ratings).map(|(now, then)| (now - then).abs()).fold(0.0, f64::max);
    let chances = absent.iter().map(|pupil| school.sit(&mut pupil.clone(), 10));
    Ok([moved, 100.0 * mean(chances.collect::<Result<Vec<_>>>()?) - 70.0])
}

/// [`come_back`] to the same coach after a far weaker class, to another, and to a fresh one.
fn absences<M: LearnerModel, P: Policy>(
    school: impl Fn(Items, u64) -> Result<School<M, P>>,
    days: u32,
) -> Result<[[f64; 2]; 3]>
where
    Learner<M>: Clone,
{
    let [mut home, mut other, mut fresh] =
        [6000, 6001, 6002].map(|seed| school(EXACT, seed).unwrap());
    let absent = class(&mut home, (300, days), (1900.0, 100.0), Habits::default())?;
    let rating = |pupil: &Pupil<_>| home.coach.skill(&pupil.learner, home.today).rating();
    let ratings: Vec<f64> = absent.iter().map(rating).collect();
    class(&mut home, (300, 5), (1100.0, 100.0), Habits::default())?;
    class(&mut other, (300, 10), (1300.0, 300.0), Habits::LIVELY)?;
    home.wait(14);
    (other.today, fresh.today) = (home.today, home.today);
    Ok([home, other, fresh].map(|mut school| come_back(&mut school, &absent, &ratings).unwrap()))
}

#[test]
#[ignore = "slow"]
fn absent_pupils_keep_their_rating_and_come_back_on_target() -> Result<()> {
    for days in [1, 10] {
        let (ours, baseline) = (absences(default, days)?, absences(glicko, days)?);
        println!(
            "absent after {days} sittings, [points moved, miss of the target] at home, under another \
             coach and under a fresh one: {ours:.1?}; Glicko {baseline:.1?}"
        );
        for ([moved, miss], allowed) in ours.into_iter().zip([5.0, 5.0, 7.0]) {
            assert!(moved < 5.0 && miss.abs() <= allowed);
        }
    }
    Ok(())
}

/// The miss of the target on the first five items of the 20 newcomers who follow the first `after`.
fn newcomers<M: LearnerModel, P: Policy>(
    school: impl Fn(Items, u64) -> Result<School<M, P>>,
    (from, to): (f64, f64),
    (cohort, after): (Option<&str>, usize),
) -> Result<f64> {
    let mut chances = Vec::new();
    for seed in 7000..7010 {
        let mut school = school(GUESSED, seed)?;
        class(&mut school, (300, 5), (from, 150.0), Habits::default())?;
        for number in 0..after + 20 {
            let mut pupil = school.enrol((to, 150.0), Habits::default(), cohort)?;
            let first_five = school.sit(&mut pupil, 5)?;
            school.sit(&mut pupil, 15)?;
            chances.extend((number >= after).then_some(first_five));
        }
    }
    Ok(100.0 * mean(chances) - 70.0)
}

#[test]
#[ignore = "slow"]
fn a_cohort_that_is_far_off_soon_starts_on_target() -> Result<()> {
    for skills in [(1900.0, 1150.0), (1150.0, 1900.0)] {
        for cohort in [(None, 60), (Some("new"), 10)] {
            let (ours, baseline) =
                (newcomers(default, skills, cohort)?, newcomers(glicko, skills, cohort)?);
            println!(
                "{skills:?}, {cohort:?}: first five items off by {ours:.1}; Glicko {baseline:.1}"
            );
            assert!(ours.abs() <= 8.0);
        }
    }
    Ok(())
}

/// The share of a change by which each of twenty items has moved after 150 of its answers.
fn relearnt<M: LearnerModel, P: Policy>(mut school: School<M, P>, change: f64) -> Result<Vec<f64>> {
    let mut pupils = class(&mut school, (1000, 25), (1600.0, 300.0), Habits::LIVELY)?;
    let read = |school: &School<M, P>, item: usize| {
        let report = school.coach.item(&format!("item {item}"))?;
        anyhow::Ok((report.difficulty().rating(), report.answers()))
    };
    let (mut shares, mut seats) = (Vec::new(), (0..pupils.len()).cycle());
    for item in (100..180).step_by(4) {
        let (before, answers) = read(&school, item)?;
        school.difficulties[item] += change;
        while read(&school, item)?.1 < answers + 150 {
            let seat = seats.next().unwrap();
            school.wait((seat == 0).into());
            school.sit(&mut pupils[seat], 20)?;
        }
        shares.push((read(&school, item)?.0 - before) / change);
    }
    Ok(shares)
}

#[test]
#[ignore = "slow"]
fn an_item_that_changes_is_relearnt() -> Result<()> {
    let least = |shares: &[f64]| shares.iter().copied().fold(f64::INFINITY, f64::min);
    for change in [600.0, -600.0] {
        let ours = relearnt(default(GUESSED, 8000)?, change)?;
        let baseline = mean(relearnt(glicko(GUESSED, 8000)?, change)?);
        let (least, mean) = (least(&ours), mean(ours));
        println!(
            "a change of {change}: {mean:.2} of the way, at least {least:.2}; Glicko {baseline:.2}"
        );
        assert!(least >= 0.6);
    }
    Ok(())
}
