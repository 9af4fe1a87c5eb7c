//! Verdicts of growth on simulated classes, beside the rule of release 0.2, which compared a
//! learner's latest rating with their twentieth. The constants were tuned on other seeds.
//!
//! `cargo test --release -p playfit-adaptive-selector --test growth -- --ignored --show-output`

mod school;

use std::fmt;
use std::ops::Range;

use playfit_core::SeededRng;
use playfit_growth::{Answer, Estimate, Growth, GrowthLog, Item};
use school::{Declared, ORDERS, Order, Played, School, USUAL};

const GROWING: School = School { pupils: 60, items: 200, answers: 200, growth: 500.0, ..USUAL };

/// The rule of release 0.2: 1 for growth, -1 for a fall, and 0 for no verdict.
fn by_ratings(path: &[Estimate]) -> i32 {
    let [.., now] = path.get(39..).unwrap_or_default() else { return 0 };
    let change = now.rating() - path[19].rating();
    let is_clear = change.abs() > 1.96 * now.deviation().hypot(path[19].deviation());
    i32::from(is_clear) * change.signum() as i32
}

/// Counts for `GrowthLog` and for the baseline.
#[derive(Default)]
struct Share {
    hits: [u32; 2],
    all: u32,
}

impl Share {
    fn count(&mut self, hits: [bool; 2]) {
        self.hits = [0, 1].map(|rule| self.hits[rule] + u32::from(hits[rule]));
        self.all += 1;
    }

    fn percent(&self) -> [f64; 2] {
        self.hits.map(|hits| 100.0 * f64::from(hits) / f64::from(self.all.max(1)))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [ours, baseline] = self.percent();
        write!(out, "{ours:.1}% (by ratings {baseline:.1}%)")
    }
}

#[derive(Default)]
struct Tally {
    /// Of the pupils who do not change, those with a verdict of change.
    wrong: Share,
    /// Of the pupils who grow, those with that verdict.
    found: Share,
}

fn judge(school: School, seeds: Range<u64>) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let Played { log, paths, .. } = school.play(&mut SeededRng::new(seed));
        let growth = log.growth();
        for (pupil, path) in paths.iter().enumerate() {
            let ours = match growth[pupil.to_string().as_str()] {
                Growth::Improved(_) => 1,
                Growth::FellBack(_) => -1,
                _ => 0,
            };
            let verdicts: [i32; 2] = [ours, by_ratings(path)];
            if school.grows(pupil) {
                tally.found.count(verdicts.map(|verdict| verdict > 0));
            } else {
                tally.wrong.count(verdicts.map(|verdict| verdict != 0));
            }
        }
    }
    tally
}

const BANKS: [Declared; 6] = [
    Declared::Stretched(1.0),
    Declared::Stretched(0.3),
    Declared::Stretched(2.0),
    Declared::Wrong,
    Declared::Measured,
    Declared::Calibrated,
];

#[test]
fn one_order_for_all_shows_no_growth_whatever_the_bank_guesses() {
    for order in [Order::EasyToHard, Order::HardToEasy, Order::OneShuffle, Order::Retries] {
        for declared in BANKS.into_iter().chain([Declared::Nothing]) {
            let log = School { order, declared, ..USUAL }.play(&mut SeededRng::new(1000)).log;
            let is_confounded = log.growth().values().all(|&it| it == Growth::Confounded);
            assert_eq!(is_confounded, declared != Declared::Measured, "{order:?}, {declared:?}");
        }
    }
}

#[test]
fn at_most_one_steady_pupil_in_twenty_gets_a_verdict_in_any_order() {
    let mut worst_baseline: f64 = 0.0;
    for order in ORDERS {
        for (answers, is_messy) in [(60, false), (200, true)] {
            let school = School { order, answers, is_messy, ..USUAL };
            let [ours, baseline] = judge(school, 1000..1012).wrong.percent();
            assert!(ours <= 5.0, "{school}: {ours}%");
            worst_baseline = worst_baseline.max(baseline);
        }
    }
    assert!(worst_baseline > 50.0, "these orders should mislead a rating");
}

#[test]
fn a_lone_pupil_whose_misses_come_back_is_not_taken_to_improve() {
    for order in [Order::Reviews, Order::Retries, Order::Adaptive] {
        let school = School { order, pupils: 1, answers: 400, ..USUAL };
        assert!(judge(school, 1000..1100).wrong.percent()[0] <= 5.0, "{school}");
    }
}

#[test]
fn all_of_sixty_who_clearly_grow_are_found() {
    let clear = School { answers: 400, growth: 600.0, ..GROWING };
    for school in [
        clear,
        School { declared: Declared::Stretched(1.0), ..clear },
        School { declared: Declared::Wrong, ..clear },
        School { order: Order::Adaptive, ..clear },
        School { order: Order::EasyToHard, items: 50, ..clear },
        School { order: Order::OneShuffle, items: 400, declared: Declared::Measured, ..clear },
    ] {
        assert_eq!(judge(school, 1000..1001).found.hits[0], 60, "{school}");
    }
}

#[test]
fn steady_pupils_are_not_swept_along_by_classmates_who_grow() {
    let tally = judge(School { one_in: 2, ..GROWING }, 1000..1008);
    assert!(tally.wrong.percent()[0] <= 5.0 && tally.found.percent()[0] >= 85.0);
}

#[test]
fn intervals_hold_the_true_growth_also_in_records_that_are_thinned() {
    for (answers, seeds) in [(200, 1000..1004), (5000, 1000..1002)] {
        let (school, mut held) = (School { answers, growth: 300.0, ..GROWING }, Share::default());
        for seed in seeds {
            for growth in school.play(&mut SeededRng::new(seed)).log.growth().into_values() {
                let (Growth::Improved(by) | Growth::Unclear(by)) = growth else {
                    panic!("{growth:?}")
                };
                held.count([by.interval().contains(&300.0); 2]);
            }
        }
        assert!(held.percent()[0] >= 88.0, "{school}: {held}");
    }
}

#[test]
fn logs_with_nothing_to_show_get_no_verdict() {
    assert!(GrowthLog::new().growth().is_empty());
    let mut log = GrowthLog::new();
    let broken = Item::new("broken").with_rating(f64::NAN).with_deviation(0.0).with_choices(0);
    for number in 0..100 {
        log.record("always right", &Item::new((number % 7).to_string()), true);
        log.record("always wrong", &Item::new((number % 5).to_string()), false);
        log.record("always half", &broken, Answer::partial(0.5).unwrap());
    }
    log.record("new", &broken, true);
    let growth = log.growth();
    assert_eq!(growth["new"], Growth::TooFewAnswers);
    for name in ["always right", "always wrong", "always half"] {
        let is_level = matches!(growth[name], Growth::Unclear(by) if by.rating().abs() < 100.0);
        assert!(is_level, "{name}: {:?}", growth[name]);
    }
}

/// Every size of log with no bank, and every kind of bank at the usual size and with a large class.
fn steady_schools(order: Order) -> Vec<School> {
    let usual = School { order, ..USUAL };
    let sizes = [
        (1, 100, 100),
        (1, 400, 100),
        (3, 100, 100),
        (12, 200, 200),
        (25, 40, 40),
        (25, 100, 100),
        (25, 100, 2000),
        (25, 1000, 100),
        (300, 60, 60),
    ];
    (sizes.into_iter())
        .map(|(pupils, answers, items)| School { pupils, answers, items, ..usual })
        .chain(BANKS.map(|declared| School { declared, ..usual }))
        .chain([School { declared: Declared::Calibrated, pupils: 200, ..usual }])
        .flat_map(|school| [school, School { is_messy: true, ..school }])
        .collect()
}

#[test]
#[ignore = "takes minutes"]
fn false_verdicts_in_every_kind_of_log() {
    let mut worst_of_all: f64 = 0.0;
    for order in ORDERS {
        let rate = |school: School| {
            let logs = (500 / school.pupils as u64).clamp(4, 300);
            (judge(school, 4000..4000 + logs).wrong.percent(), school)
        };
        let rates: Vec<([f64; 2], School)> = steady_schools(order).into_iter().map(rate).collect();
        for (rule, name) in ["ours", "by ratings"].into_iter().enumerate() {
            let mean = rates.iter().map(|it| it.0[rule]).sum::<f64>() / rates.len() as f64;
            let (worst, school) =
                rates.iter().max_by(|a, b| a.0[rule].total_cmp(&b.0[rule])).unwrap();
            println!("{name}: mean {mean:.1}%, worst {:.1}% in {school}", worst[rule]);
        }
        worst_of_all = rates.iter().map(|it| it.0[0]).fold(worst_of_all, f64::max);
    }
    assert!(worst_of_all <= 5.0);
}

#[test]
#[ignore = "takes a minute"]
fn power_in_every_order() {
    let mut schools = Vec::new();
    for order in ORDERS {
        let school = School { order, ..GROWING };
        schools.extend([school, School { declared: Declared::Measured, ..school }]);
        schools.push(School { one_in: 2, ..school });
    }
    schools.extend([150.0, 300.0, 700.0].map(|growth| School { growth, ..GROWING }));
    schools.push(School { is_messy: true, ..GROWING });
    schools.push(School { order: Order::EasyToHard, items: 100, ..GROWING });
    for school in schools {
        let Tally { found, wrong } = judge(school, 4000..4005);
        let steady = if wrong.all > 0 { format!(", wrong {wrong}") } else { String::new() };
        println!("{school}: found {found}{steady}");
    }
}
