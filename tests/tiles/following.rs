//! The speed follows the player. Run with `--nocapture` for the figures of `docs/results/entropy.md`.

use playfit::neuroevo::{PreferenceModel, Survey, Trainer};
use playfit::selector::Shortfall;

use crate::*;

/// Of players with response times from 0.3 to 1.1 s, who like a speed of 0.8 and an entropy of 0.6.
fn model() -> PreferenceModel {
    let (mut survey, mut rng) =
        (Survey::new(&["speed", "entropy"], &["response"]).unwrap(), SeededRng::new(1));
    for player in 0..200 {
        let mut game = || [0.4 + 0.8 * rng.uniform(), 0.3 + 0.6 * rng.uniform()];
        let (first, second) = (game(), game());
        let dislike = |[speed, entropy]: [f64; 2]| (speed - 0.8).hypot(entropy - 0.6);
        let [better, worse] =
            if dislike(first) < dislike(second) { [first, second] } else { [second, first] };
        let response = 0.3 + 0.8 * rng.uniform();
        survey.record(player, &better, &worse, &[response]).unwrap();
    }
    Trainer::default().with_members(4).unwrap().fit(&survey, &mut rng).unwrap()
}

fn hit_rate(from: &Status, to: &Status) -> f64 {
    f64::from(to.hits() - from.hits()) / f64::from(to.bugs() - from.bugs())
}

#[test]
fn one_game_finds_players_who_hit_nothing_or_everything() {
    let model = model();
    let plain = TileRules::default();
    for (name, rules) in
        [("no model", plain), ("a model", plain.with_fun(model.surface()).unwrap())]
    {
        for (response, speed, shortfall) in
            [(None, 0.25, Shortfall::NothingEasier), (Some(50), 3.0, Shortfall::NothingHarder)]
        {
            let mut wall = Wall::new(|_, _| response);
            let end = wall.play(&rules, 1);
            let told = wall.shown.iter().find(|status| status.shortfall().is_some()).unwrap();
            println!("{name}, {response:?}: {shortfall:?} with {:?} left", told.time_left());
            assert_eq!((end.speed(), end.shortfall()), (speed, Some(shortfall)));
        }
    }
}

#[test]
fn a_miss_never_speeds_the_game_up_and_a_hit_never_slows_it() {
    let model = model();
    for rules in [TileRules::default(), TileRules::default().with_fun(model.surface()).unwrap()] {
        for (seed, median) in [300.0, 800.0, 2000.0].into_iter().enumerate() {
            let mut wall = Wall::new(person(median, seed as u64));
            wall.play(&rules, 1);
            for pair in wall.bugs().windows(2) {
                let (change, was_hit) =
                    (pair[1].speed() - pair[0].speed(), pair[1].hits() > pair[0].hits());
                assert!(if was_hit { change >= 0.0 } else { change <= 0.0 });
            }
        }
    }
}

#[test]
fn quick_and_slow_strangers_are_near_the_hit_rate_in_the_second_half_of_a_game() {
    let fixed = TileRules::default().with_speeds(1.0..=1.0).unwrap();
    for median in [400.0, 800.0, 1500.0, 2500.0] {
        let [adaptive, fixed] = [TileRules::default(), fixed].map(|rules| {
            let rate = |seed| {
                let mut wall = Wall::new(person(median, seed));
                let end = wall.play(&rules, seed);
                hit_rate(wall.shown.iter().find(|it| it.time_left().as_secs() < 45).unwrap(), &end)
            };
            (500..600).map(rate).sum::<f64>() / 100.0
        });
        println!("{median} ms: {adaptive:.3}, and {fixed:.3} at one bug a second");
        assert!((adaptive - 0.7).abs() < 0.08);
    }
}

#[test]
fn a_player_who_tires_and_recovers_is_held_for_a_hundred_games_length() {
    for target in [0.5, 0.7, 0.85] {
        let rules = TileRules::default().with_hit_rate(target).unwrap();
        let mut usual = person(900.0, 2);
        let tiredness = |now: i64| 1.0 + 0.5 * (now as f64 / 200_000.0).sin();
        let mut wall =
            Wall::new(|tile, now| Some((usual(tile, now)? as f64 * tiredness(now)) as i64));
        let end = wall.play(&rules.with_length(Duration::from_secs(9000)), 1);
        let rate = hit_rate(&wall.shown[0], &end);
        println!("{rate:.3} for {target}");
        assert!((rate - target).abs() < 0.02);
    }
}

#[test]
fn a_model_sets_the_speed_and_entropy_of_a_player_who_keeps_up() {
    let model = model();
    let end = Wall::new(|_, _| Some(600))
        .play(&TileRules::default().with_fun(model.surface()).unwrap(), 1);
    assert!((end.speed() - 0.8).abs() < 0.1 && (end.entropy() - 0.6).abs() < 0.1, "{end:?}");
    assert_eq!(end.shortfall(), None);
}

#[test]
fn one_distracted_game_does_not_spoil_the_next() {
    let model = model();
    let rules = TileRules::default().with_fun(model.surface()).unwrap();
    let end = Wall::new(|_, _| Some(600)).play(&rules.with_response_time(millis(10_000)), 1);
    assert!((end.speed() - 0.8).abs() < 0.1, "{end:?}");
}

#[test]
fn a_known_player_starts_at_one_and_a_half_response_times() {
    let rules = TileRules::default().with_response_time(millis(400));
    assert_eq!(game(&rules).tick(at(0), &mut SeededRng::new(1)).until_next_tick(), millis(600));
}
