use std::ops::ControlFlow;
use std::sync::Mutex;

use playfit_preference::{Error, SeededRng, SimulatedChildren, Survey, Trainer, Tuner, Warning};
use proptest::prelude::*;

use crate::{MODELS, assert_near, seeded, small_algorithm, survey, trainers};

/// A survey of two settings, from each player's preferred and other game.
fn choices(pairs: impl IntoIterator<Item = (u32, [f64; 2], [f64; 2])>) -> Survey {
    let mut survey = Survey::new(&["x", "y"], &[]).unwrap();
    for (player, preferred, other) in pairs {
        survey.record(player, &preferred, &other, &[]).unwrap();
    }
    survey
}

/// Each kind of model's chance that `a` is preferred, once its fun is known to be finite.
fn chances(survey: &Survey, a: [f64; 2], b: [f64; 2]) -> [f64; 3] {
    trainers().map(|trainer| {
        let model = trainer.fit(survey, &mut SeededRng::new(1)).unwrap();
        let best = Tuner::default().best(model.surface(), &mut a.clone(), &[]).unwrap();
        assert!((0.0..=1.0).contains(&best.fun()));
        model.chance(&a, &b, &[]).unwrap().get()
    })
}

#[test]
fn a_constant_feature_is_named_and_has_no_effect() {
    let survey = choices((0..6).map(|at| (at, [at.into(), 7.0], [2.5, 7.0])));
    assert!(
        matches!(&survey.warnings()[..], [Warning::Constant { feature, .. }] if feature == "y")
    );
    assert_eq!(chances(&survey, [1.0, 0.0], [1.0, 99.0]), [0.5; 3]);
}

#[test]
fn an_option_that_never_loses_is_named_and_is_likely_but_not_certain() {
    let survey = choices((0..20).map(|at| (at, [30.0, 2.0], [at.into(), f64::from(at % 5)])));
    let warnings = survey.warnings();
    assert!(matches!(&warnings[0], Warning::OneSided { setting, .. } if setting == "x"));
    assert!(matches!(&warnings[1], Warning::Unbeaten { settings, .. } if settings == &[30.0, 2.0]));
    // The paper's single network gives anything from 0.6 to 0.98, depending on the seed.
    for (chance, least) in
        chances(&survey, [30.0, 2.0], [9.0, 4.0]).into_iter().zip([0.7, 0.5, 0.7])
    {
        assert!(chance > least && chance < 0.9999, "{chance}");
    }
}

#[test]
fn contradictory_and_duplicate_pairs_are_counted_and_leave_an_even_chance() {
    let (a, b) = ([0.0, 1.0], [1.0, 0.0]);
    let survey = choices((0..50).flat_map(|at| [(at / 2, a, b), (at / 2, b, a)]));
    assert!(matches!(
        survey.warnings()[..],
        [
            Warning::TooFewLevels { .. },
            Warning::TooFewLevels { .. },
            Warning::Contradictions { pairs: 100, .. },
            Warning::Duplicates { pairs: 50, .. }
        ]
    ));
    chances(&survey, a, b).into_iter().for_each(|chance| assert_near(chance, 0.5, 0.08));
}

#[test]
fn an_ordinary_survey_has_no_warnings() {
    assert_eq!(survey(56, 1).warnings(), []);
}

#[test]
fn models_recover_a_known_share_of_choices() {
    let (a, b) = ([1.0, 0.0], [0.0, 0.0]);
    let survey = choices((0..400).map(|at| if at % 4 == 0 { (at, b, a) } else { (at, a, b) }));
    let [default, paper, linear] = chances(&survey, a, b);
    assert_near(default, 0.75, 0.04);
    assert_near(paper, 0.75, 0.04);
    // The slope s on a standardised lead of 2 solves 800 (0.75 - sigmoid(2 s)) = s.
    assert_near(800.0 * (0.75 - linear), (linear / (1.0 - linear)).ln() / 2.0, 1e-3);
}

#[test]
fn the_default_finds_a_hill_that_the_linear_model_cannot() {
    let trainers = [Trainer::default().with_members(16).unwrap(), Trainer::linear()];
    let [default, linear] = trainers.map(|trainer| {
        let model = trainer.fit(&survey(800, 1), &mut SeededRng::new(1)).unwrap();
        model.evaluate(&survey(4000, 2)).unwrap()
    });
    assert!(default.accuracy() > 0.72 && linear.accuracy() < 0.65, "{default:?}, {linear:?}");
    assert_near(default.confidence(), default.accuracy(), 0.07);
}

#[test]
fn cross_validation_keeps_each_players_pairs_together() {
    // Each taste is for a setting of its own, so only a leak between folds could predict it.
    let accuracy = |player: fn(u32, u32) -> u32| {
        let mut survey = Survey::new(&["a", "b", "c", "d", "e"], &[]).unwrap();
        for (taste, copy) in (0..5).flat_map(|taste| (0..20).map(move |copy| (taste, copy))) {
            let liked = [0, 1, 2, 3, 4].map(|setting| f64::from(setting == taste));
            survey.record(player(taste, copy), &liked, &liked.map(|x| -x), &[]).unwrap();
        }
        let validation = trainers()[0].cross_validate(&survey, &mut SeededRng::new(1)).unwrap();
        [validation.model(), validation.linear()].map(|result| (result.pairs(), result.accuracy()))
    };
    assert_eq!(accuracy(|taste, _| taste), [(100, 0.5); 2]);
    assert_eq!(accuracy(|taste, copy| 20 * taste + copy), [(100, 1.0); 2]);
}

#[test]
fn forward_selection_keeps_what_matters_in_order_of_worth() {
    let mut rng = SeededRng::new(1);
    let mut exact = Vec::new();
    for _ in 0..30 {
        let mut survey = Survey::new(&["noise", "weak", "strong"], &["age"]).unwrap();
        for player in 0..300 {
            let [a, b] = [(); 2].map(|()| [(); 3].map(|()| rng.normal()));
            let a_wins = (a[1] - b[1]) + 2.0 * (a[2] - b[2]) > 2.0 * rng.normal();
            let (preferred, other) = if a_wins { (a, b) } else { (b, a) };
            survey.record(player, &preferred, &other, &[rng.uniform()]).unwrap();
        }
        let selection = Trainer::linear().select_features(&survey, &mut rng).unwrap();
        assert_eq!(selection.chosen()[..2], ["strong", "weak"]);
        if selection.chosen().len() == 2 {
            exact.push((survey, selection));
        }
    }
    // Noise gains a nat by chance in about 6% of surveys, which is 1.7 ± 1.3 of these.
    assert!(exact.len() >= 22, "{}", exact.len());
    let (survey, selection) = exact.swap_remove(0);
    assert_eq!(selection.survey().setting_names(), ["weak", "strong"]);

    let model = Trainer::linear().fit(selection.survey(), &mut rng).unwrap();
    assert_eq!(model.evaluate(&survey), model.evaluate(selection.survey()));
    assert!(matches!(MODELS[0].evaluate(&survey), Err(Error::MissingFeature { feature: 0, .. })));
}

#[test]
fn units_of_measurement_do_not_matter() {
    let plain = survey(40, 1);
    let stretch = |game: &[f64]| [1024.0 * game[0], game[1] / 4096.0];
    let mut stretched = Survey::new(&["speed", "entropy"], &["response_time"]).unwrap();
    for pair in plain.pairs() {
        stretched
            .record(
                pair.player(),
                &stretch(pair.preferred()),
                &stretch(pair.other()),
                pair.traits(),
            )
            .unwrap();
    }
    for trainer in trainers() {
        let fit = |survey| trainer.fit(survey, &mut SeededRng::new(1)).unwrap();
        let (a, b) = ([0.4, 0.5], [0.9, 0.2]);
        assert_eq!(
            fit(&plain).chance(&a, &b, &[0.3]),
            fit(&stretched).chance(&stretch(&a), &stretch(&b), &[0.3])
        );
    }
}

#[test]
fn progress_adds_up_to_one_and_can_cancel() {
    let (survey, mut rng) = (survey(40, 1), SeededRng::new(1));
    // A run that reaches its target ends early and reports less, so this target is out of reach.
    let full_length = small_algorithm(100).with_target_fitness(1e9).unwrap();
    let [default, _, linear] = trainers();
    for trainer in [default, Trainer::single_network(full_length), linear] {
        let done = Mutex::new(0.0);
        let count = |share| {
            *done.lock().unwrap() += share;
            ControlFlow::Continue(())
        };
        trainer.cross_validate_with_progress(&survey, count, &mut rng).unwrap();
        assert_near(done.into_inner().unwrap(), 1.0, 1e-9);
        let cancelled = trainer.fit_with_progress(&survey, |_| ControlFlow::Break(()), &mut rng);
        assert_eq!(cancelled, Err(Error::Cancelled));
    }
}

#[test]
fn bad_surveys_are_refused_and_stay_as_they_were() {
    assert!(Survey::new(&[], &["age"]).is_err() && Survey::new(&["x"; 129], &[]).is_err());
    assert!(matches!(Survey::new(&["x"], &["x"]), Err(Error::DuplicateName { feature: 1, .. })));
    let (mut survey, mut rng) = (choices([]), SeededRng::new(1));
    for other in [&[1.0][..], &[1.0, f64::NAN], &[1.0, 2e15]] {
        assert!(survey.record(0, &[0.0, 0.0], other, &[]).is_err());
    }
    assert_eq!(survey, choices([]));
    assert!(Trainer::default().fit(&survey, &mut rng).is_err());
    assert!(Trainer::default().cross_validate(&crate::survey(2, 1), &mut rng).is_err());
    assert!(SimulatedChildren::one_hill().survey(usize::MAX, &mut rng).is_err());
}

fn extreme() -> impl Strategy<Value = f64> {
    prop::sample::select(
        &[0.0, -0.0, 5e-324, 1e-12, 2e-12, 1.0, -3.0, 1e15 - 0.125, 1e15, -1e15][..],
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn extreme_surveys_give_finite_models_with_complementary_chances(
        pairs in prop::collection::vec((0_u32..3, [extreme(), extreme()], [extreme(), extreme()]), 1..12),
        a in [extreme(), extreme()],
        b in [extreme(), extreme()],
    ) {
        let survey = choices(pairs);
        for (one, other) in chances(&survey, a, b).into_iter().zip(chances(&survey, b, a)) {
            assert_near(one + other, 1.0, 1e-12);
        }
    }
}

#[test]
fn simulated_children_follow_their_description() {
    let (children, mut rng) = (SimulatedChildren::two_hills(), SeededRng::new(1));
    assert_near(children.fun([0.1, 0.9], 0.3).unwrap(), 0.8, 1e-12);
    assert_near(children.fun([0.7, 0.3], 0.0).unwrap(), f64::exp(-0.04 / 0.08), 1e-12);
    let survey = children.survey(60_000, &mut rng).unwrap();
    let mean = |value: &dyn Fn(playfit_preference::Pair) -> f64| {
        survey.pairs().map(value).sum::<f64>() / 60_000.0
    };
    let fun = |game: &[f64], traits: &[f64]| children.fun([game[0], game[1]], traits[0]).unwrap();
    assert_near(mean(&|pair| pair.traits()[0]), 2.5 / 6.5, 0.006);
    assert_near(
        mean(&|pair| {
            (fun(pair.preferred(), pair.traits()) < fun(pair.other(), pair.traits())).into()
        }),
        0.2,
        0.01,
    );
}
