//! The teacher's view of a simulated school. None of these seeds was used for tuning.
//!
//! `cargo test --release --test measure teaching:: -- --ignored --show-output`

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use playfit::selector::{Evaluation, Mastery, PlacementTest, Request};
use playfit::{Bank, Coach, Item, Learner, SeededRng, Timestamp, Turn};

const SEEDS: Range<u64> = 7000..7020;
const DAY: Duration = Duration::from_secs(86_400);
const ITEMS: usize = 300;
const LEVELS: usize = 15;

/// How a wrong key turns the chance of knowing the answer into that of being marked right.
#[derive(Clone, Copy, Debug)]
enum WrongKey {
    /// Right and wrong are swapped.
    Swapped,
    /// It names another of four choices, which only those who guess can hit.
    OtherChoice,
    /// Hardly anybody types it.
    Typo,
}

/// Levels are 100 points apart, and true difficulties are off by 60 for a level and 100 for an item.
/// Pupils have a form of 60 points each day, and slip 3% of the time.
struct School {
    coach: Coach,
    difficulties: Vec<f64>,
    guess: f64,
    wrong_keys: Vec<Option<WrongKey>>,
    pupils: Vec<Pupil>,
    now: Timestamp,
    rng: SeededRng,
}

struct Pupil {
    learner: Learner,
    skill: f64,
    form: f64,
}

pub fn known(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, total) = values.into_iter().fold((0.0, 0.0), |sum, it| (sum.0 + 1.0, sum.1 + it));
    total / count
}

impl School {
    fn new(pupils: usize, choices: Option<u32>, seed: u64) -> Result<Self> {
        let mut rng = SeededRng::new(seed);
        let level = |item: usize| item % LEVELS;
        let item = |n: usize| Item::new(n.to_string()).with_level(level(n) as i32);
        // A first bank of 29 levels sets the step between levels to 100 points.
        let mut coach = Coach::new(Bank::from_levels([("low", -7), ("high", 21)])?);
        coach.set_bank(Bank::new(
            (0..ITEMS).map(|n| choices.into_iter().fold(item(n), Item::with_choices)),
        )?)?;
        let errors: Vec<f64> = (0..LEVELS).map(|_| 60.0 * rng.normal()).collect();
        let difficulty =
            |n| 800.0 + 100.0 * level(n) as f64 + errors[level(n)] + 100.0 * rng.normal();
        let mut school = Self {
            difficulties: (0..ITEMS).map(difficulty).collect(),
            guess: choices.map_or(0.0, |choices| 1.0 / f64::from(choices)),
            wrong_keys: vec![None; ITEMS],
            pupils: Vec::new(),
            now: Timestamp::from_days(20_000),
            coach,
            rng,
        };
        (0..pupils).for_each(|_| _ = school.enrol());
        Ok(school)
    }

    fn enrol(&mut self) -> usize {
        let (skill, form) = (1650.0 + 300.0 * self.rng.normal(), 60.0 * self.rng.normal());
        self.pupils.push(Pupil { learner: self.coach.new_learner(), skill, form });
        self.pupils.len() - 1
    }

    /// Returns the true chance.
    fn answer(&mut self, pupil: usize, turn: Turn) -> Result<f64> {
        let Pupil { learner, skill, form } = &mut self.pupils[pupil];
        let known = 0.97 * known(*skill + *form - self.difficulties[turn.index()]);
        let usual = known + (1.0 - known) * self.guess;
        let chance = match self.wrong_keys[turn.index()] {
            None => usual,
            Some(WrongKey::Swapped) => 1.0 - usual,
            Some(WrongKey::OtherChoice) => (1.0 - usual) / 3.0,
            Some(WrongKey::Typo) => 0.02,
        };
        self.coach.record(learner, turn, self.rng.uniform() < chance, self.now)?;
        Ok(chance)
    }

    fn next(&mut self, pupil: usize) -> Result<Turn> {
        Ok(self.coach.next(&mut self.pupils[pupil].learner, self.now, &mut self.rng)?)
    }

    fn next_day(&mut self, growth: f64) {
        self.now += DAY;
        for pupil in &mut self.pupils {
            (pupil.skill, pupil.form) = (pupil.skill + growth, 60.0 * self.rng.normal());
        }
    }

    /// Sittings of 20. Returns the true chances.
    fn teach(&mut self, days: u32, growth: f64) -> Result<Vec<f64>> {
        let mut chances = Vec::new();
        for _ in 0..days {
            self.next_day(growth);
            for pupil in (0..self.pupils.len()).flat_map(|pupil| [pupil; 20]) {
                let turn = self.next(pupil)?;
                chances.push(self.answer(pupil, turn)?);
            }
        }
        Ok(chances)
    }
}

#[test]
#[ignore = "slow"]
fn wrong_keys_are_found() -> Result<()> {
    use WrongKey::{OtherChoice, Swapped, Typo};
    println!(
        "of 20 wrong keys: found, false alarms; and the same among the 20 items that rose most"
    );
    for (key, choices, days_before) in [
        (Swapped, None, 0),
        (Swapped, Some(4), 0),
        (OtherChoice, Some(4), 0),
        (Typo, None, 0),
        (Swapped, None, 10),
    ] {
        let mut runs = Vec::new();
        for seed in SEEDS {
            let mut school = School::new(200, choices, seed)?;
            let ratings = |it: &School| {
                it.coach.items().map(|item| item.difficulty().rating()).collect::<Vec<_>>()
            };
            let declared = ratings(&school);
            school.teach(days_before, 3.0)?;
            while school.wrong_keys.iter().flatten().count() < 20 {
                school.wrong_keys[school.rng.index(ITEMS)] = Some(key);
            }
            school.teach(20, 3.0)?;
            let is_wrong = |&item: &usize| school.wrong_keys[item].is_some();
            let suspects = (0..).zip(school.coach.items()).filter(|(_, item)| item.is_suspect());
            let (found, alarms): (Vec<_>, Vec<_>) =
                suspects.map(|(item, _)| item).partition(is_wrong);
            let (now, mut risen) = (ratings(&school), Vec::from_iter(0..ITEMS));
            risen.sort_by(|&a, &b| (now[b] - declared[b]).total_cmp(&(now[a] - declared[a])));
            runs.push([
                found.len(),
                alarms.len(),
                risen.into_iter().take(20).filter(is_wrong).count(),
            ]);
        }
        let [found, alarms, baseline] =
            [0, 1, 2].map(|at| mean(runs.iter().map(|run| run[at] as f64)));
        let (fewest, most) =
            (runs.iter().map(|run| run[0]).min(), runs.iter().map(|run| run[1]).max());
        println!(
            "{key:?}, {choices:?} choices, from day {days_before}: {found:.1} (at least {fewest:?}), \
             {alarms:.1} (at most {most:?}); {baseline:.1}, {:.1}",
            20.0 - baseline
        );
        assert!(found >= 16.0 && alarms <= 2.0);
    }
    Ok(())
}

#[test]
#[ignore = "slow"]
fn wrong_keys_are_found_in_a_log_of_unrated_items_served_at_random() -> Result<()> {
    let mut runs = Vec::new();
    for seed in SEEDS {
        let School { difficulties, mut pupils, now, mut rng, .. } = School::new(200, None, seed)?;
        let mut coach = Coach::new(Bank::from_ids((0..ITEMS).map(|item| item.to_string()))?);
        pupils.iter_mut().for_each(|pupil| pupil.learner = coach.new_learner());
        let is_wrong = |item: usize| item < 20;
        for answer in 0..80_000 {
            let (Pupil { learner, skill, .. }, item) =
                (&mut pupils[answer % 200], rng.index(ITEMS));
            let is_right = rng.uniform() < 0.97 * known(*skill - difficulties[item]);
            coach.record_item(learner, &item.to_string(), is_right != is_wrong(item), now)?;
        }
        let suspects = (0..).zip(coach.items()).filter(|(_, item)| item.is_suspect());
        let (found, alarms): (Vec<_>, Vec<_>) = suspects.partition(|&(item, _)| is_wrong(item));
        runs.push([found.len(), alarms.len()]);
    }
    let [found, alarms] = [0, 1].map(|at| mean(runs.iter().map(|run| run[at] as f64)));
    println!("swapped, unrated and served at random, no choices: {found:.1}, {alarms:.1}");
    assert!(found >= 16.0 && alarms <= 2.0);
    Ok(())
}

#[test]
#[ignore = "slow"]
fn sound_items_stay_clear_for_a_million_answers() -> Result<()> {
    let (mut school, mut counts) = (School::new(200, None, SEEDS.start)?, Vec::new());
    for _ in 0..250 {
        school.teach(1, 1.0)?;
        counts.push(school.coach.items().filter(|item| item.is_suspect()).count() as f64);
    }
    let (most, mean) = (counts.iter().copied().fold(0.0, f64::max), mean(counts));
    println!(
        "with no wrong key, {mean:.2} of {ITEMS} items are suspect on a day, and {most} at most"
    );
    assert!(mean <= 1.0 && most <= 2.0);
    Ok(())
}

#[test]
#[ignore = "slow"]
fn a_placement_test_is_quick_and_as_sure_as_it_says() -> Result<()> {
    // The answers, the squared error, and whether the interval holds the truth.
    let mut results = [Vec::new(), Vec::new()];
    let test = PlacementTest::new(110.0, 60)?;
    for seed in SEEDS {
        let mut school = School::new(100, None, seed)?;
        school.teach(10, 0.0)?;
        for is_test in [false, true].repeat(50) {
            let pupil = school.enrol();
            let skill =
                |school: &School| school.coach.skill(&school.pupils[pupil].learner, school.now);
            loop {
                let School { coach, pupils, now, rng, .. } = &mut school;
                let turn = if is_test {
                    coach.next_in_test(&mut pupils[pupil].learner, &test, *now, rng)?
                } else {
                    (skill(&school).deviation() > 110.0).then(|| school.next(pupil)).transpose()?
                };
                let Some(turn) = turn else { break };
                school.answer(pupil, turn)?;
            }
            let (estimate, Pupil { learner, skill, .. }) = (skill(&school), &school.pupils[pupil]);
            let is_covered = estimate.interval().contains(skill);
            results[usize::from(is_test)].push([
                learner.answers().into(),
                (estimate.rating() - skill).powi(2),
                is_covered.into(),
            ]);
        }
    }
    let [practice, test] =
        results.map(|runs| [0, 1, 2].map(|at| mean(runs.iter().map(|run| run[at]))));
    for (name, [answers, square, covered]) in [("test", test), ("practice", practice)] {
        println!(
            "to a deviation of 110 by {name}: {answers:.1} answers, error {:.0}, {:.0}% covered",
            square.sqrt(),
            100.0 * covered
        );
    }
    assert!(test[0] < practice[0] && test[2] >= 0.85);
    Ok(())
}

#[test]
#[ignore = "slow"]
fn the_chance_of_mastery_means_what_it_says() -> Result<()> {
    let (mut ours, mut by_rating, mut by_chance) = (Evaluation::default(), Vec::new(), Vec::new());
    for seed in SEEDS {
        let mut school = School::new(100, None, seed)?;
        school.teach(5, 3.0)?;
        for level in 0..LEVELS {
            let difficulty = mean(school.difficulties.iter().copied().skip(level).step_by(LEVELS));
            for Pupil { learner, skill, .. } in &school.pupils {
                let has_mastered = 0.97 * known(skill - difficulty) >= 0.8;
                let chance = school.coach.chance_of_mastery(
                    learner,
                    &Mastery::of_level(level as i32),
                    school.now,
                )?;
                // Clear cases would flatter any rule.
                if (0.02..0.98).contains(&chance.get()) {
                    ours.record(chance, has_mastered.into());
                    by_chance.push((chance.get() - f64::from(has_mastered)).powi(2));
                    by_rating.push(f64::from((chance.get() > 0.5) != has_mastered));
                }
            }
        }
    }
    let (error, brier, baseline) =
        (ours.calibration_error().unwrap(), mean(by_chance), mean(by_rating));
    println!(
        "mastery, {} doubtful cases: calibration error {error:.3}, Brier {brier:.3}; yes or no by the rating {baseline:.3}",
        ours.count()
    );
    for bin in ours.calibration() {
        println!("stated {:.2}, truly {:.2}", bin.predicted().get(), bin.observed().get());
    }
    assert!(error < 0.09 && brier < baseline);
    Ok(())
}

#[test]
#[ignore = "slow"]
fn the_shown_score_follows_growth() -> Result<()> {
    for growth in [0.0, 3.0] {
        let mut school = School::new(100, None, SEEDS.start)?;
        let views = |school: &School| -> Vec<[f64; 2]> {
            let (coach, now) = (&school.coach, school.now);
            let view = |it: &Pupil| {
                [coach.shown_score(&it.learner, now).into(), coach.skill(&it.learner, now).rating()]
            };
            school.pupils.iter().map(view).collect()
        };
        school.teach(20, growth)?;
        let (first, mut falls) = (views(&school), Vec::new());
        for _ in 0..100 {
            let before = views(&school);
            school.teach(1, growth)?;
            falls.extend(
                before
                    .iter()
                    .zip(views(&school))
                    .map(|(old, new)| [0, 1].map(|at| new[at] < old[at])),
            );
        }
        let last = views(&school);
        let gains =
            [0, 1].map(|at| mean(first.iter().zip(&last).map(|(old, new)| new[at] - old[at])));
        let falls = [0, 1].map(|at| 100.0 * mean(falls.iter().map(|fell| f64::from(fell[at]))));
        println!(
            "true gain {}: shown score and rating gain {gains:.0?}, and fall on {falls:.1?}% of days",
            100.0 * growth
        );
        assert!((gains[0] - 100.0 * growth).abs() < 75.0 && falls[0] < 5.0);
    }
    Ok(())
}

#[test]
#[ignore = "slow"]
fn worksheets_that_come_back_late_hold_the_target() -> Result<()> {
    let (mut by_sheet, mut by_turn) = (Vec::new(), Vec::new());
    for seed in SEEDS {
        by_turn.extend(School::new(30, None, seed)?.teach(30, 3.0)?);
        let (mut school, mut homework) =
            (School::new(30, None, seed)?, Vec::<(usize, usize, Turn)>::new());
        for day in 0..33 {
            school.next_day(3.0);
            while let Some(at) = homework.iter().position(|&(due, ..)| due == day) {
                let (_, pupil, turn) = homework.swap_remove(at);
                by_sheet.push(school.answer(pupil, turn)?);
            }
            let School { coach, pupils, now, rng, .. } = &mut school;
            for (number, pupil) in pupils.iter_mut().enumerate().filter(|_| day < 30) {
                let (due, request) = (day + 1 + rng.index(3), Request::default());
                let sheet = coach.worksheet(&mut pupil.learner, 20, &request, *now, rng)?;
                homework.extend(sheet.into_iter().map(|turn| (due, number, turn)));
            }
        }
    }
    for (name, chances) in
        [("worksheets of 20, up to 3 days late", by_sheet), ("one at a time", by_turn)]
    {
        let (success, gap) =
            (mean(chances.clone()), mean(chances.iter().map(|it| (it - 0.7).abs())));
        println!("{name}: success {:.1}%, item gap {:.1}", 100.0 * success, 100.0 * gap);
        assert!((success - 0.7).abs() < 0.02);
    }
    Ok(())
}
