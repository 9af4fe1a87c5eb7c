//! A study whose settings are declared again.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use playfit_preference::{Choice, Error, SeededRng, Study, Survey};

use crate::assert_near;

type Setting = (&'static str, RangeInclusive<f64>);

const SPEED: Setting = ("speed", 0.0..=10.0);
const FOG: Setting = ("fog", 0.0..=1.0);
const PAIRS: usize = 64;

/// Its testers like a speed of 7 and a fog of 0.3.
static STUDY: LazyLock<Study> = LazyLock::new(|| {
    let mut rng = SeededRng::new(1);
    let mut study = Study::new([SPEED, FOG], &mut rng).unwrap();
    let loss = |game: &[f64]| (game[0] / 10.0 - 0.7).hypot(game[1] - 0.3);
    for tester in (0..PAIRS as u32).map(|at| at / 8) {
        let pair = study.next(tester, &mut rng).unwrap();
        let (first, second) = (pair.first(), pair.second());
        let choice = if loss(first) < loss(second) { Choice::First } else { Choice::Second };
        study.record(tester, first, second, choice, &mut rng).unwrap();
    }
    study
});

fn redeclared(study: &Study, settings: &[Setting]) -> Study {
    let mut study = study.clone();
    study.redeclare(settings.iter().cloned(), &mut SeededRng::new(2)).unwrap();
    study
}

#[test]
fn the_same_settings_change_nothing() {
    let (mut study, mut rng) = (STUDY.clone(), SeededRng::new(1));
    study.redeclare([SPEED, FOG], &mut rng).unwrap();
    assert_eq!((&study, rng), (&*STUDY, SeededRng::new(1)));
}

#[test]
fn the_ideal_is_kept_by_name_and_by_real_value() {
    let declarations: [(&[Setting], usize); 5] = [
        (&[FOG, SPEED], 1),
        (&[("speed", 0.0..=12.0), FOG], 0),
        (&[("speed", 4.0..=9.0), FOG], 0),
        (&[("size", 1.0..=3.0), FOG, SPEED], 2),
        (&[SPEED], 0),
    ];
    for (settings, speed) in declarations {
        let study = redeclared(&STUDY, settings);
        assert_eq!(study.survey().len() + study.pairs_set_aside(), PAIRS);
        assert!(study.pairs_set_aside() <= if settings.len() == 1 { 4 } else { 0 });
        assert_near(study.best().unwrap().settings()[speed], 7.0, 1.0);
    }
}

#[test]
fn a_narrowed_study_proposes_and_recommends_inside_its_new_ranges() {
    let (study, mut rng) = (redeclared(&STUDY, &[("speed", 0.0..=5.0), FOG]), SeededRng::new(1));
    assert_near(study.best().unwrap().settings()[0], 4.75, 0.251);
    for tester in 0..10 {
        let pair = study.next(tester, &mut rng).unwrap();
        assert!(pair.first()[0] <= 5.0 && pair.second()[0] <= 5.0);
    }
}

#[test]
fn a_study_is_not_settled_on_an_added_setting() {
    let study = redeclared(&redeclared(&STUDY, &[SPEED]), &[SPEED, ("size", 1.0..=3.0)]);
    assert!(study.survey().pairs().all(|pair| [pair.preferred()[1], pair.other()[1]] == [2.0; 2]));
    assert!(!study.best().unwrap().is_settled());
}

#[test]
fn what_was_set_aside_or_dropped_comes_back() {
    let mut study = redeclared(&STUDY, &[("speed", 6.5..=7.5)]);
    let is_near = |game: &[f64]| (5.5..=8.5).contains(&game[0]);
    let far = STUDY.survey().filtered(|pair| !is_near(pair.preferred()) || !is_near(pair.other()));
    assert!(!far.is_empty() && study.pairs_set_aside() >= far.len());
    study.record(50, &[6.6], &[7.0], Choice::Second, &mut SeededRng::new(1)).unwrap();
    #[cfg(feature = "serde")]
    let [study, _] = crate::saving::copies(&study);

    let mut expected = STUDY.survey().clone();
    expected.record_choice(50, &[6.6, 0.5], &[7.0, 0.5], Choice::Second, &[]).unwrap();
    let restored = redeclared(&study, &[SPEED, FOG]);
    assert_eq!((restored.survey(), restored.pairs_set_aside()), (&expected, 0));
}

#[test]
fn traits_stay_and_a_pair_about_a_dropped_setting_alone_is_set_aside() {
    let mut survey = Survey::new(&["speed", "fog"], &["age"]).unwrap();
    survey.record(1, &[2.0, 0.1], &[2.0, 0.9], &[7.0]).unwrap();
    survey.record(2, &[3.0, 0.4], &[1.0, 0.6], &[9.0]).unwrap();
    let mut rng = SeededRng::new(1);
    let mut study = redeclared(&Study::from_survey(&survey, &mut rng).unwrap(), &[SPEED]);
    let kept: Vec<_> = study.survey().pairs().map(|pair| (pair.player(), pair.traits())).collect();
    assert_eq!((kept, study.pairs_set_aside()), (vec![(2, &[9.0][..])], 1));
    assert!(study.redeclare([SPEED, ("age", 0.0..=1.0)], &mut rng).is_err());
}

#[test]
fn settings_that_no_answer_is_about_are_refused_unless_there_are_no_answers() {
    let (mut study, mut rng) = (STUDY.clone(), SeededRng::new(1));
    for settings in [vec![("pace", 0.0..=10.0)], vec![("speed", 100.0..=110.0), FOG]] {
        let refusal = study.redeclare(settings.clone(), &mut rng);
        assert!(matches!(refusal, Err(Error::NoAnswerApplies { pairs: PAIRS, .. })));
        redeclared(&Study::new([SPEED], &mut SeededRng::new(1)).unwrap(), &settings);
    }
    assert!(study.redeclare([SPEED, SPEED], &mut rng).is_err());
    assert!(study.redeclare([("speed", 3.0..=3.0)], &mut rng).is_err());
    assert_eq!((&study, rng), (&*STUDY, SeededRng::new(1)));
}

#[test]
fn too_many_settings_are_refused_with_their_true_count() {
    let (mut study, mut rng) = (STUDY.clone(), SeededRng::new(1));
    let many = || (0..400_000).filter(|at| at % 2 == 0).map(|_| SPEED);
    for refusal in [Study::new(many(), &mut rng).err(), study.redeclare(many(), &mut rng).err()] {
        let message = refusal.unwrap().to_string();
        assert!(message.contains("is 200000"), "{message}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_damaged_history_is_refused() {
    use serde_json::json;

    let study = redeclared(&STUDY, &[("speed", 4.0..=9.0), FOG]);
    for (field, damage) in [("applied", json!(PAIRS + 1)), ("earlier", json!([]))] {
        let mut saved = json!(study);
        saved["V3"][field] = damage;
        assert!(serde_json::from_value::<Study>(saved).is_err(), "{field}");
    }
}
