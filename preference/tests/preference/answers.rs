//! Ties, rankings, order, designs that come up often, and mistyped values.

use playfit_preference::{Choice, PreferenceModel, SeededRng, Survey, Trainer, Tuner, Warning};

use crate::{assert_near, survey, trainers};

fn fit(survey: &Survey) -> PreferenceModel {
    Trainer::default().with_members(12).unwrap().fit(survey, &mut SeededRng::new(1)).unwrap()
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// 600 choices between games of one setting, of which the first wins with these log-odds.
fn ordered(game: impl Fn(&mut SeededRng) -> f64, log_odds: impl Fn(f64, f64) -> f64) -> Survey {
    ordered_sample(600, 1, game, log_odds)
}

fn ordered_sample(
    choices: u32,
    seed: u64,
    game: impl Fn(&mut SeededRng) -> f64,
    log_odds: impl Fn(f64, f64) -> f64,
) -> Survey {
    let (mut survey, mut rng) = (Survey::new(&["x"], &[]).unwrap(), SeededRng::new(seed));
    for player in 0..choices {
        let [a, b] = [(); 2].map(|()| game(&mut rng));
        let first_wins = rng.uniform() < logistic(log_odds(a, b));
        let choice = if first_wins { Choice::First } else { Choice::Second };
        survey.record_choice(player, &[a], &[b], choice, &[]).unwrap();
    }
    survey
}

#[test]
fn a_tie_is_half_a_win_and_is_not_scored() {
    let mut survey = Survey::new(&["x"], &[]).unwrap();
    for player in 0..200 {
        survey.record_choice(player, &[1.0], &[0.0], Choice::Same, &[]).unwrap();
    }
    assert!(fit(&survey).evaluate(&survey).is_err());
    assert!(trainers()[1].fit(&survey, &mut SeededRng::new(1)).is_err());
    assert!(trainers()[2].cross_validate(&survey, &mut SeededRng::new(1)).is_err());
    (200..400).for_each(|player| survey.record(player, &[1.0], &[0.0], &[]).unwrap());
    assert!(matches!(
        survey.warnings()[..],
        [Warning::TooFewLevels { .. }, Warning::OneSided { .. }]
    ));
    for model in [fit(&survey), Trainer::linear().fit(&survey, &mut SeededRng::new(1)).unwrap()] {
        assert_near(model.chance(&[1.0], &[0.0], &[]).unwrap().get(), 0.75, 0.03);
        assert_eq!(model.evaluate(&survey).unwrap().pairs(), 200);
    }
}

#[test]
fn a_ranking_of_four_games_weighs_as_three_choices_however_it_is_entered() {
    let games = [[3.0], [2.0], [1.0], [0.0]];
    let [mut ranked, mut starred, mut paired] = [(); 3].map(|()| Survey::new(&["x"], &[]).unwrap());
    for player in 0..10 {
        ranked.record_ranking(player, &games, &[]).unwrap();
        starred.record_stars(player, &games.map(|game| (game, 7.0 * game[0])), &[]).unwrap();
    }
    for pair in ranked.pairs() {
        paired.record(pair.player(), pair.preferred(), pair.other(), &[]).unwrap();
    }
    assert_eq!(ranked, starred);
    for survey in [ranked, paired] {
        let model = Trainer::linear().fit(&survey, &mut SeededRng::new(1)).unwrap();
        let chance = model.chance(&[1.0], &[0.0], &[]).unwrap().get();
        // The slope balances its prior against 30, 20 and 10 pairs, 1, 2 and 3 apart, at half weight.
        let (step, slope) = (1.0 / 1.25_f64.sqrt(), (chance / (1.0 - chance)).ln());
        let pull = |apart: f64| 5.0 * (4.0 - apart) * apart * step * logistic(-slope * apart);
        assert_near(pull(1.0) + pull(2.0) + pull(3.0), slope / step, 1e-3);
    }
}

#[test]
fn the_order_effect_is_learnt_apart_from_the_games() {
    let model = fit(&ordered_sample(4000, 1, SeededRng::uniform, |a, b| 3.0 * (a - b) - 1.0));
    let first = |a, b| model.chance_of_first(&[a], &[b], &[]).unwrap().get();
    assert_near(first(0.5, 0.5), logistic(-1.0), 0.05);
    assert_near(first(0.8, 0.3), logistic(0.5), 0.08);
    assert_near(
        model.chance(&[0.8], &[0.3], &[]).unwrap().get(),
        0.5 * (first(0.8, 0.3) + 1.0 - first(0.3, 0.8)),
        1e-12,
    );

    // An effect is kept at 2.5 deviations from none, so now and then a fair survey is given one.
    let has_effect = |&seed: &u64| {
        let fair = fit(&ordered_sample(600, seed, SeededRng::uniform, |a, b| 3.0 * (a - b)));
        fair.chance_of_first(&[0.8], &[0.3], &[]) != fair.chance(&[0.8], &[0.3], &[])
    };
    assert!((1..=6).filter(has_effect).count() <= 2);
}

#[test]
fn a_list_with_the_winner_first_is_named_and_fitted_as_if_it_had_no_order() {
    let plain = survey(60, 1);
    let mut sorted = plain.filtered(|_| false);
    for pair in plain.pairs() {
        let (player, traits) = (pair.player(), pair.traits());
        sorted
            .record_choice(player, pair.preferred(), pair.other(), Choice::First, traits)
            .unwrap();
    }
    assert!(matches!(sorted.warnings()[..], [Warning::Sorted { first_wins: true, .. }]));
    assert_eq!(fit(&sorted), fit(&plain));
}

#[test]
fn new_designs_are_doubted_only_if_the_known_ones_defy_their_settings() {
    let level = |rng: &mut SeededRng| rng.index(10) as f64;
    let whims = [1.2, -1.5, 0.3, 1.6, -1.1, -0.2, 1.4, -1.6, 0.9, -0.8];
    let whimsical = ordered(level, |a, b| whims[a as usize] - whims[b as usize]);
    let lawful = ordered(level, |a, b| 0.5 * (a - b));
    let chance = |model: &PreferenceModel, a, b| model.chance(&[a], &[b], &[]).unwrap().get();

    let model = fit(&whimsical);
    assert_near(chance(&model, 6.0, 7.0), logistic(3.0), 0.08);
    assert_near(chance(&model, 6.01, 7.01), 0.5, 0.15);
    assert_near(chance(&fit(&lawful), 6.5, 2.5), logistic(2.0), 0.05);

    let validation = trainers()[0].cross_validate(&whimsical, &mut SeededRng::new(1)).unwrap();
    let on_designs = validation.new_designs().unwrap().model();
    assert!(validation.model().log_loss() < 0.55 && on_designs.log_loss() > 0.65, "{validation:?}");

    #[cfg(feature = "serde")]
    {
        crate::saving::copies(&model);
        for field in ["/members", "/designs/0", "/members/0/appeals", "/model/surface"] {
            let mut saved = serde_json::to_value(&model).unwrap();
            *saved["V3"].pointer_mut(field).unwrap() = serde_json::json!([]);
            assert!(serde_json::from_value::<PreferenceModel>(saved).is_err(), "{field}");
        }
    }
}

#[test]
fn designs_are_held_out_on_request_where_they_can_be() {
    let held_out = |trainer: Trainer, survey: &Survey| {
        let validation = trainer.cross_validate(survey, &mut SeededRng::new(1)).unwrap();
        validation.new_designs().map(|designs| designs.model().pairs())
    };
    let asked = || Trainer::linear().with_held_out_designs(true);
    assert_eq!(held_out(Trainer::linear(), &survey(50, 1)), None);
    assert_eq!(held_out(asked(), &survey(50, 1)), Some(50));
    let two_designs = ordered(|rng| rng.index(2) as f64, |a, b| a - b);
    assert_eq!(held_out(Trainer::linear().with_held_out_designs(false), &two_designs), None);
    let contests = two_designs.filtered(|pair| pair.preferred() != pair.other());
    assert_eq!(held_out(asked(), &contests), None);
}

#[test]
fn a_mistyped_value_is_named_and_moves_nothing() {
    let clean = survey(100, 1);
    for (at, name, typo) in [(0, "speed", 1000.0), (3, "entropy", -6.0), (4, "response_time", 45.0)]
    {
        let mut mistyped = clean.clone();
        let mut cells = [0.6, 0.5, 0.1, 0.9, 0.4];
        cells[at] = typo;
        mistyped.record(7, &cells[..2], &cells[2..4], &cells[4..]).unwrap();
        let [Warning::Stray { pair: 100, feature, value, .. }] = &mistyped.warnings()[..] else {
            panic!("{:?}", mistyped.warnings());
        };
        assert_eq!((feature.as_str(), *value), (name, typo));
        for trainer in trainers() {
            let best = |survey| {
                let (model, mut best) =
                    (trainer.fit(survey, &mut SeededRng::new(1)).unwrap(), [0.5; 2]);
                Tuner::default().best(model.surface(), &mut best, &[0.4]).unwrap();
                best
            };
            assert_eq!(best(&mistyped), best(&clean));
        }
    }
}

#[test]
fn widely_spaced_levels_and_rare_flags_are_not_strays() {
    let levels = ordered(|rng| [1.0, 2.0, 100.0][rng.index(3)], |_, _| 0.0);
    let flags = ordered(|rng| f64::from(rng.index(400) == 0), |_, _| 0.0);
    for warning in [levels, flags].iter().flat_map(Survey::warnings) {
        assert!(!matches!(warning, Warning::Stray { .. }), "{warning}");
    }
}
