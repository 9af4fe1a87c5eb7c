use std::collections::BTreeSet;
use std::sync::LazyLock;

use playfit_preference::{Choice, Error, SeededRng, Study, Survey, Warning};

use crate::assert_near;

fn new_study(rng: &mut SeededRng) -> Study {
    Study::new([("speed", 10.0..=20.0)], rng).unwrap()
}

fn nearer(ideal: f64, first: &[f64], second: &[f64]) -> Choice {
    if (first[0] - ideal).abs() < (second[0] - ideal).abs() {
        Choice::First
    } else {
        Choice::Second
    }
}

/// Returns how often the first game was chosen.
fn sit(study: &mut Study, tester: u32, ideal: f64, pairs: usize, rng: &mut SeededRng) -> usize {
    let mut ask = || {
        let pair = study.next(tester, rng).unwrap();
        let choice = nearer(ideal, pair.first(), pair.second());
        study.record(tester, pair.first(), pair.second(), choice, rng).unwrap();
        choice
    };
    (0..pairs).filter(|_| ask() == Choice::First).count()
}

/// Even testers like a speed of 12, and odd ones 18.
static DIVIDED: LazyLock<Study> = LazyLock::new(|| {
    let (mut survey, mut rng) = (Survey::new(&["speed"], &[]).unwrap(), SeededRng::new(1));
    for tester in (0..160).map(|at| at / 16) {
        let [a, b] = [(); 2].map(|()| [10.0 + 10.0 * rng.uniform()]);
        let choice = nearer([12.0, 18.0][tester as usize % 2], &a, &b);
        survey.record_choice(tester, &a, &b, choice, &[]).unwrap();
    }
    Study::from_survey(&survey, &mut rng).unwrap()
});

#[test]
fn a_study_finds_the_ideal_grows_sure_and_balances_the_order() {
    let mut rng = SeededRng::new(1);
    let mut study = new_study(&mut rng);
    let before = study.best().unwrap();
    assert!(!before.is_settled() && before.ranges()[0].end() - before.ranges()[0].start() > 6.0);
    assert_eq!(study.camps().unwrap(), []);

    let firsts: usize = (0..5).map(|tester| sit(&mut study, tester, 17.0, 8, &mut rng)).sum();
    assert!((14..=26).contains(&firsts), "{firsts}");
    let after = study.best().unwrap();
    assert_near(after.settings()[0], 17.0, 0.5);
    assert!(after.is_settled() && after.ranges()[0].contains(&17.0), "{after:?}");
    assert_eq!((study.camps().unwrap().len(), study.warnings().unwrap()), (1, vec![]));
    assert!(study.model().unwrap().chance(&[17.0], &[12.0], &[]).unwrap().get() > 0.8);
}

#[test]
fn testers_who_disagree_are_shown_as_camps_and_get_their_own_best() {
    assert!(matches!(DIVIDED.warnings().unwrap()[..], [Warning::Disagreement { camps: 2, .. }]));
    let mut camps = DIVIDED.camps().unwrap();
    camps.sort_by_key(|camp| camp.testers()[0]);
    assert_eq!([camps[0].testers(), camps[1].testers()], [[0, 2, 4, 6, 8], [1, 3, 5, 7, 9]]);
    for (camp, ideal) in camps.iter().zip([12.0, 18.0]) {
        assert_near(camp.best().settings()[0], ideal, 1.0);
        assert_near(DIVIDED.best_for(camp.testers()[1]).unwrap().settings()[0], ideal, 1.0);
    }
    assert_eq!(DIVIDED.best_for(99), DIVIDED.best());
}

#[test]
fn two_answers_take_a_newcomer_to_the_ideal_of_those_like_them() {
    // Neither answer is about a speed near the ideal.
    for (choice, ideal) in [(Choice::First, 12.0), (Choice::Second, 18.0)] {
        let (mut study, mut rng) = (DIVIDED.clone(), SeededRng::new(1));
        study.record(99, &[14.0], &[16.0], choice, &mut rng).unwrap();
        study.record(99, &[13.9], &[16.1], choice, &mut rng).unwrap();
        assert_near(study.best_for(99).unwrap().settings()[0], ideal, 1.0);
    }
}

#[test]
fn stars_and_rankings_teach_a_study() {
    let mut rng = SeededRng::new(1);
    let (mut starred, mut ranked) = (new_study(&mut rng), new_study(&mut rng));
    for tester in 0..6 {
        let mut games = [(); 5].map(|()| [10.0 + 10.0 * rng.uniform()]);
        // Each tester has a scale of their own.
        let stars = |game: [f64; 1]| (game, (f64::from(tester) - (game[0] - 13.0).abs()).round());
        starred.record_stars(tester, &games.map(stars), &mut rng).unwrap();
        games.sort_by(|a, b| (a[0] - 13.0).abs().total_cmp(&(b[0] - 13.0).abs()));
        ranked.record_ranking(tester, &games, &mut rng).unwrap();
    }
    for study in [starred, ranked] {
        assert_near(study.best().unwrap().settings()[0], 13.0, 1.0);
    }
}

#[test]
fn the_papers_design_has_each_two_games_once_in_both_orders() {
    let mut rng = SeededRng::new(1);
    let games = [0, 1, 2, 3, 4, 5, 6, 7].map(|step| [11.0 + f64::from(step)]);
    let sittings = DIVIDED.all_pairs(&games, &mut rng).unwrap();
    let (mut met, mut opened) = (BTreeSet::new(), [0; 8]);
    for [one, other] in &sittings {
        assert_eq!((one.first(), one.second()), (other.second(), other.first()));
        let [a, b] = [one.first(), one.second()].map(|game| game[0] as usize - 11);
        assert!(a != b && met.insert([a.min(b), a.max(b)]));
        opened[a] += 1;
    }
    // Section IV of the paper: 28 children, for two of eight games.
    assert_eq!(sittings.len(), 28);
    assert!(opened.iter().all(|count| (3..=4).contains(count)), "{opened:?}");
    assert!(DIVIDED.all_pairs(&[[12.0]], &mut rng).is_err());
    assert!(DIVIDED.all_pairs(&[[12.0], [99.0]], &mut rng).is_err());
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut rng = SeededRng::new(1);
    for range in [1.0..=1.0, 2.0..=1.0, 0.0..=f64::NAN, 0.0..=f64::INFINITY] {
        assert!(Study::new([("speed", range)], &mut rng).is_err());
    }
    assert!(Study::new([], &mut rng).is_err());
    assert!(Study::new(std::iter::repeat(("x", 0.0..=1.0)), &mut rng).is_err());
    assert!(Study::from_survey(&Survey::new(&["x"], &[]).unwrap(), &mut rng).is_err());

    let mut study = DIVIDED.clone();
    let mistyped = study.record(0, &[12.0], &[1200.0], Choice::First, &mut rng);
    assert!(matches!(mistyped, Err(Error::OutsideStudy { setting: 0, value: 1200.0, .. })));
    for game in [&[][..], &[f64::NAN], &[12.0, 12.0]] {
        assert!(study.record(0, &[12.0], game, Choice::Same, &mut rng).is_err());
    }
    assert!(study.record_stars(0, &[([12.0], 1.0), ([13.0], f64::NAN)], &mut rng).is_err());
    assert!(study.record_ranking(0, &[[12.0]], &mut rng).is_err());
    assert_eq!((&study, rng), (&*DIVIDED, SeededRng::new(1)));
}

#[test]
fn a_range_that_passed_through_single_precision_is_accepted() {
    let mut rng = SeededRng::new(1);
    let mut study = Study::new([("spawn", 0.0..=0.1)], &mut rng).unwrap();
    study.record(0, &[0.0], &[0.1_f32.into()], Choice::First, &mut rng).unwrap();
    assert!(study.setting_ranges()[0].contains(&study.best().unwrap().settings()[0]));
}

#[cfg(feature = "serde")]
#[test]
fn a_resumed_study_equals_an_unbroken_one_and_a_damaged_one_is_refused() {
    use serde_json::json;

    use crate::saving::{assert_refused, copies};

    // The same two games come up often enough to get an appeal.
    let go_on = |mut study: Study| {
        let mut rng = SeededRng::new(2);
        sit(&mut study, 50, 12.0, 1, &mut rng);
        for tester in 0..9 {
            let choice = [Choice::First, Choice::Second][tester as usize % 2];
            study.record(tester, &[12.0], &[18.0], choice, &mut rng).unwrap();
        }
        study.record(3, &[15.0], &[15.0], Choice::Same, &mut rng).unwrap();
        study
    };
    let unbroken = go_on(DIVIDED.clone());
    let [resumed, _] = copies(&*DIVIDED);
    assert_eq!(go_on(resumed), unbroken);
    copies(&unbroken);
    copies(&unbroken.model().unwrap());
    let axes = [(0, (), [0.0; 3]); 2];
    let unit =
        |form| json!({"form": form, "upright": true, "size": 0, "narrowness": 0, "axes": axes});
    assert_refused(
        &unbroken,
        &[
            ("/study/ranges", json!([])),
            ("/study/ranges/0", json!([14.0, 15.0])),
            ("/study/members", json!([])),
            ("/study/members/0/appeals", json!(vec![0.0; 513])),
            ("/study/members/0/camp_of/0", json!(4)),
            ("/study/members/0/quirks", json!([])),
            ("/study/members/0/steepness", json!(1e3)),
            ("/study/members/0/units", json!([unit("Cliff")])),
            ("/study/survey/V2/pairs/0/games", json!(0)),
        ],
    );

    // A release with other tuning might have more members, and appeals for other designs.
    let mut saved = json!(unbroken);
    saved["V3"]["study"]["members"][0]["appeals"] = json!(vec![0.5; 40]);
    saved["V3"]["study"]["members"][0]["units"] = json!([unit("Hill")]);
    saved["V3"]["study"]["members"] = json!(vec![&saved["V3"]["study"]["members"][0]; 200]);
    copies(&go_on(serde_json::from_value(saved).unwrap()));
}

#[test]
fn testers_who_see_no_difference_are_named_as_the_reason_to_stop() {
    let mut rng = SeededRng::new(1);
    let mut study = new_study(&mut rng);
    for pairs in 0..40 {
        assert!(pairs != 24 || !study.best().unwrap().is_settled());
        let pair = study.next(pairs / 8, &mut rng).unwrap();
        study.record(pairs / 8, pair.first(), pair.second(), Choice::Same, &mut rng).unwrap();
    }
    assert!(study.best().unwrap().is_settled());
    assert_eq!(study.warnings().unwrap(), [Warning::Indifference]);
}

#[test]
fn testers_who_care_about_only_one_setting_are_not_called_indifferent() {
    // With the first seed, the ideal game hardly beats the recommended one.
    for seed in 0..2 {
        let (mut rng, mut survey) =
            (SeededRng::new(seed), Survey::new(&["size", "speed"], &[]).unwrap());
        for pair in 0..120 {
            let [a, b] = [(); 2].map(|()| [(); 2].map(|()| rng.index(5) as f64));
            let choice =
                if a[1] - b[1] + rng.normal() > 0.0 { Choice::First } else { Choice::Second };
            survey.record_choice(pair % 20, &a, &b, choice, &[]).unwrap();
        }
        let warnings = Study::from_survey(&survey, &mut rng).unwrap().warnings().unwrap();
        assert!(!warnings.contains(&Warning::Indifference), "seed {seed}");
    }
}
