//! A playtest of one setting. Its testers are simulated, and each has an ideal speed.

use playfit::SeededRng;
use playfit::neuroevo::{Choice, Study, Survey, Warning};

use crate::Outcome;

fn choose(ideal: f64, first: &[f64], second: &[f64]) -> Choice {
    match (second[0] - ideal).abs() - (first[0] - ideal).abs() {
        lead if lead > 0.2 => Choice::First,
        lead if lead < -0.2 => Choice::Second,
        _ => Choice::Same,
    }
}

#[test]
fn a_study_finds_the_speed_that_testers_like() -> Outcome {
    let mut rng = SeededRng::new(1);
    let mut study = Study::new([("speed", 1.0..=10.0)], &mut rng)?;
    assert!(study.camps()?.is_empty());
    for tester in 0..4 {
        for _pair in 0..5 {
            let pair = study.next(tester, &mut rng)?;
            let choice = choose(7.0, pair.first(), pair.second());
            study.record(tester, pair.first(), pair.second(), choice, &mut rng)?;
        }
    }
    assert!(!study.best()?.is_settled(), "it waits for 25 pairs a setting");

    let mut study: Study = serde_json::from_str(&serde_json::to_string(&study)?)?;
    study.record_stars(4, &[([2.0], 1.0), ([7.0], 5.0), ([10.0], 3.0)], &mut rng)?;
    study.record_ranking(5, &[[6.5], [9.0], [3.0]], &mut rng)?;
    assert!(study.record(5, &[11.0], &[5.0], Choice::Second, &mut rng).is_err(), "out of range");
    assert_eq!(study.survey().len(), 20 + 3 + 3);

    let best = study.best()?;
    assert!((5.5..8.5).contains(&best.settings()[0]) && best.regret() < 0.5, "{best:?}");
    assert!(study.setting_ranges()[0].contains(best.ranges()[0].start()));
    assert!(study.model()?.chance_of_first(&[7.0], &[1.5], &[])?.get() > 0.6);
    assert_eq!(study.all_pairs(&[[2.0], [5.0], [7.0], [9.0]], &mut rng)?.len(), 6);
    Ok(())
}

#[test]
fn testers_who_disagree_fall_into_camps() -> Outcome {
    let (mut survey, mut rng) = (Survey::new(&["speed"], &[])?, SeededRng::new(2));
    for tester in 0..6 {
        let ideal = if tester % 2 == 0 { 2.0 } else { 9.0 };
        for _pair in 0..10 {
            let [first, second] = [(); 2].map(|()| [1.0 + 9.0 * rng.uniform()]);
            survey.record_choice(tester, &first, &second, choose(ideal, &first, &second), &[])?;
        }
    }
    let study = Study::from_survey(&survey, &mut rng)?;

    let camps = study.camps()?;
    let speed_for = |tester| {
        let camp = camps.iter().find(|camp| camp.testers().contains(&tester));
        camp.map(|camp| camp.best().settings()[0]).ok_or("in no camp")
    };
    assert!(speed_for(0)? < 5.0 && speed_for(1)? > 6.0, "{camps:?}");
    assert!(study.best_for(1)?.settings()[0] > 6.0);
    assert!(study.warnings()?.iter().any(|it| matches!(it, Warning::Disagreement { .. })));
    Ok(())
}

#[test]
fn a_survey_keeps_ties_stars_and_rankings_as_pairs() -> Outcome {
    let mut survey = Survey::new(&["speed"], &[])?;
    survey.record_choice(1, &[2.0], &[7.0], Choice::Second, &[])?;
    survey.record_stars(2, &[([2.0], 3.0), ([7.0], 5.0), ([9.0], 3.0)], &[])?;
    survey.record_ranking(3, &[[7.0], [9.0], [2.0]], &[])?;
    assert_eq!((survey.len(), survey.pairs().filter(|pair| pair.is_tie()).count()), (7, 1));
    let first = survey.pairs().next().ok_or("no pair")?;
    assert_eq!((first.preferred(), first.preferred_first()), (&[7.0][..], Some(false)));
    Ok(())
}
