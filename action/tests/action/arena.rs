//! The arena's promises. Its figures are measured in the workspace's `tests/measure/arena.rs`.

use playfit_action::{Arena, Error, Outcome, Player, SeededRng, Setting, Shortfall};

use crate::mean;

fn unit_settings(names: &[&str]) -> Vec<Setting> {
    names.iter().map(|name| Setting::linear(name, 0.0, 1.0).unwrap()).collect()
}

/// Plays with these true log-odds, and returns the values of each round.
fn play(
    arena: &mut Arena,
    player: &mut Player,
    rounds: usize,
    rng: &mut SeededRng,
    lead: impl Fn(&[f64]) -> f64,
) -> Vec<Vec<f64>> {
    let round = |_| {
        let round = arena.next([&*player]).unwrap();
        let values: Vec<f64> = round.values().map(|(_, value)| value).collect();
        let won = rng.uniform() < 1.0 / (1.0 + (-lead(&values)).exp());
        arena.record([&mut *player], round.values(), won).unwrap();
        values
    };
    (0..rounds).map(round).collect()
}

#[test]
fn the_first_player_starts_near_the_preferred_values_and_the_balance_holds() {
    let settings = unit_settings(&["a", "b"]).into_iter().zip([0.2, 0.5]);
    let mut arena =
        Arena::new(settings.map(|(it, value)| it.with_preferred(value).unwrap())).unwrap();
    arena.set_variety(0.0).unwrap();
    let rounds = play(&mut arena, &mut Player::new(), 50, &mut SeededRng::new(1), |it| {
        8.0 - 8.0 * (it[0] + it[1])
    });
    assert!((rounds[0][0] - 0.2).abs() < 0.03, "{:?}", rounds[0]);
    assert!(
        rounds.iter().all(|it| it[0] == 0.0 || it[1] == 1.0 || (it[1] - it[0] - 0.3).abs() < 1e-9)
    );
}

#[test]
fn it_learns_which_setting_matters_and_a_players_weak_spot() {
    let slopes = |arena: &Arena, player: &Player| {
        arena.importance(player).unwrap().iter().map(|it| it.1).collect::<Vec<_>>()
    };
    let run = |seed| {
        let (mut arena, rng) =
            (Arena::new(unit_settings(&["a", "b", "c"])).unwrap(), &mut SeededRng::new(seed));
        arena.set_variety(0.25).unwrap();
        for _ in 0..200 {
            let skill = 7.0 + rng.normal();
            play(&mut arena, &mut Player::new(), 30, rng, |it| skill - 8.0 * it[0] - 4.0 * it[1]);
        }
        let (typical, mut odd) = (slopes(&arena, &Player::new()), Player::new());
        play(&mut arena, &mut odd, 500, rng, |it| 9.0 - 8.0 * it[0] - 4.0 * it[1] - 5.0 * it[2]);
        (typical, slopes(&arena, &odd)[2])
    };
    let runs: Vec<_> = (0..10).map(run).collect();
    let typical = [0, 1, 2].map(|at| mean(runs.iter().map(|run| run.0[at])));
    let total: f64 = typical.iter().sum();
    let mut misses =
        typical.iter().zip([8.0, 4.0, 0.0]).map(|(found, truth)| found / total - truth / 12.0);
    let weak_spot = mean(runs.iter().map(|run| run.1));
    assert!(
        misses.all(|miss| miss.abs() < 0.08) && (total / 12.0 - 1.0).abs() < 0.5,
        "{typical:?}"
    );
    assert!(weak_spot > 2.5, "{weak_spot}");
}

#[test]
fn steps_are_limited_whole_numbers_whole_and_frozen_settings_still() {
    let mut arena = Arena::new([
        Setting::log("gap", 8.0, 0.5).unwrap().with_max_step(0.25).unwrap(),
        Setting::whole("enemies", 1, 21).unwrap().with_max_step(0.1).unwrap(),
        Setting::linear("fog", 0.0, 1.0).unwrap(),
    ])
    .unwrap();
    arena.set_frozen("fog", Some(0.3)).unwrap();
    let rounds = play(&mut arena, &mut Player::new(), 200, &mut SeededRng::new(1), |it| {
        8.0 + 2.0 * it[0].ln() - 0.4 * it[1]
    });
    for pair in rounds.windows(2) {
        // A quarter of the way from 8 to 0.5 is a factor of two.
        assert!((0.4999..=2.0001).contains(&(pair[1][0] / pair[0][0])));
        assert!([0.0, 1.0, 2.0].contains(&(pair[1][1] - pair[0][1]).abs()) && pair[1][2] == 0.3);
    }
    assert!(rounds[199][1] > 12.0);
}

#[test]
fn it_learns_from_what_was_played_and_harder_never_reads_as_easier() {
    let truth = |value: f64| 1.0 / (1.0 + (8.0 * (value - 0.6)).exp());
    let values = [0.2, 0.5, 0.6, 0.9];
    let run = |seed| {
        let (mut arena, rng) =
            (Arena::new(unit_settings(&["a"])).unwrap(), &mut SeededRng::new(seed));
        let mut player = Player::new();
        for _ in 0..2000 {
            let value = rng.uniform();
            arena.record([&mut player], [("a", value)], rng.uniform() < truth(value)).unwrap();
        }
        values.map(|value| arena.chance([&player], [("a", value)]).unwrap().get())
    };
    let runs: Vec<[f64; 4]> = (0..12).map(run).collect();
    assert!(runs.iter().all(|chances| chances.is_sorted_by(|a, b| a > b)), "{runs:?}");
    for (at, value) in values.into_iter().enumerate() {
        let found = mean(runs.iter().map(|run| run[at]));
        assert!((found - truth(value)).abs() < 0.1, "{found} at {value}");
    }
}

#[test]
fn a_player_beyond_the_range_gets_a_shortfall_and_is_found_again() {
    for (lead, end, shortfall) in
        [(50.0, 1.0, Shortfall::NothingHarder), (-50.0, 0.0, Shortfall::NothingEasier)]
    {
        let (mut arena, rng) =
            (Arena::new(unit_settings(&["a", "b"])).unwrap(), &mut SeededRng::new(1));
        let mut player = Player::new();
        play(&mut arena, &mut player, 300, rng, |_| lead);
        let round = arena.next([&player]).unwrap();
        assert_eq!(
            (round.value("a"), round.value("b"), round.shortfall()),
            (Some(end), Some(end), Some(shortfall))
        );
        let later = mean((0..12).flat_map(|_| {
            let (arena, player) = (&mut arena.clone(), &mut player.clone());
            play(arena, player, 60, rng, |it| 6.85 - 6.0 * (it[0] + it[1]))[40..].concat()
        }));
        assert!((later - 0.5).abs() < 0.15, "{later}");
    }
}

#[test]
fn only_the_order_of_margins_counts() {
    let after = |scale: fn(f64) -> f64| {
        let (mut arena, mut player) = (Arena::new(unit_settings(&["a"])).unwrap(), Player::new());
        for round in 0..100 {
            let outcome = Outcome::from(round % 4 != 0).by(scale((round * 7 % 13).into())).unwrap();
            arena.record([&mut player], [("a", 0.5)], outcome).unwrap();
        }
        arena.next([&player]).unwrap()
    };
    assert_eq!(after(|it| it), after(|it| it.exp() - 1e6));
    assert_ne!(after(|it| it), after(|_| 1.0));
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let settings = [Setting::log("a", 1.0, 2.0).unwrap(), Setting::whole("b", 0, 5).unwrap()];
    let (mut arena, mut player, mut stranger) =
        (Arena::new(settings).unwrap(), Player::new(), Player::new());
    Arena::new(unit_settings(&["c", "d"]))
        .unwrap()
        .record([&mut stranger], [("c", 0.0), ("d", 0.0)], true)
        .unwrap();
    let sound = [("a", 1.5), ("b", 2.0)];
    arena.record([&mut player], sound, true).unwrap();
    let before = format!("{arena:?}{player:?}");
    let errors: [(Option<Error>, &str); 14] = [
        (
            arena.record([&mut player], [("a", 1.5), ("c", 2.0)], true).err(),
            "no setting has the name \"c\"",
        ),
        (arena.record([&mut player], [("a", 1.5)], true).err(), "\"b\" has no value"),
        (arena.record([&mut player], [("a", 1.5), ("a", 1.5)], true).err(), "twice"),
        (arena.record([&mut player], [("a", 1.5), ("b", f64::NAN)], true).err(), "\"b\""),
        (arena.record([&mut player], [("a", 0.0), ("b", 1.0)], true).err(), "above 0"),
        (arena.record([], sound, true).err(), "number of players"),
        (arena.record([&mut player, &mut stranger], sound, true).err(), "another arena"),
        (arena.next(std::iter::repeat(&player)).err(), "number of players"),
        (arena.set_frozen("b", Some(1.5)).err(), "whole"),
        (arena.set_settings(unit_settings(&["c", "d"])).err(), "another arena"),
        (arena.set_variety(f64::NAN).err(), "variety"),
        (Outcome::win().by(f64::NAN).err(), "margin"),
        (Setting::whole("c", i32::MIN, i32::MAX).err(), "levels"),
        (Arena::new(unit_settings(&["a", "a"])).err(), "twice"),
    ];
    for (error, words) in errors {
        assert!(error.unwrap().to_string().contains(words), "{words}");
    }
    assert_eq!(format!("{arena:?}{player:?}"), before);
}

#[test]
fn hostile_play_keeps_every_number_finite_and_in_range() {
    let rng = &mut SeededRng::new(1);
    for style in 0..8 {
        let mut arena = Arena::new(unit_settings(&["a", "b", "c"][..1 + style % 3])).unwrap();
        let mut players = vec![Player::new(); 3];
        for number in 0..3000 {
            arena.set_target([0.01, 0.7, 0.99][number / 100 % 3]).unwrap();
            let party = &mut players[..1 + rng.index(3)];
            let round = arena.next(&*party).unwrap();
            assert!(round.values().all(|(_, value)| (0.0..=1.0).contains(&value)));
            let wild = [-49.0, 0.0, 0.5, 1.0, 49.0][rng.index(5)];
            let values =
                round.values().map(|(name, value)| (name, if style < 4 { value } else { wild }));
            let won = [true, false, number % 2 == 0, wild > 0.6][style % 4];
            arena.record(party, values, Outcome::from(won).by(wild).unwrap()).unwrap();
            if number % 500 == 0 {
                players[0] = Player::new();
            }
        }
        let state = format!("{arena:?}{players:?}");
        assert!(!state.contains("NaN") && !state.contains("inf"));
        #[cfg(feature = "serde")]
        {
            let saved = postcard::to_allocvec(&(&arena, &players)).unwrap();
            let loaded: (Arena, Vec<Player>) = postcard::from_bytes(&saved).unwrap();
            assert_eq!(format!("{:?}{:?}", loaded.0, loaded.1), state);
        }
    }
}
