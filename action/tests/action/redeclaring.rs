//! A knob or an arena that is declared again keeps what still applies. Players are simulated.

use playfit_action::{Arena, Knob, Player, Round, SeededRng, Setting};

use crate::mean;

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The true chances of a player whose chance is 70% at a setting of 15.
fn turn(knob: &mut Knob, rounds: usize, rng: &mut SeededRng) -> Vec<f64> {
    let round = |_| {
        let (setting, chance) = (knob.setting(), logistic(0.847 + 0.7 * (15.0 - knob.setting())));
        knob.record(setting, rng.uniform() < chance).unwrap();
        chance
    };
    (0..rounds).map(round).collect()
}

fn gap(chances: impl IntoIterator<Item = f64>) -> f64 {
    mean(chances.into_iter().map(|chance| (chance - 0.7).abs()))
}

#[test]
fn a_knob_goes_on_as_well_on_another_range_as_on_its_own() {
    let knobs = [
        Knob::linear(1.0, 20.0),
        Knob::linear(1.0, 21.0),
        Knob::linear(1.0, 40.0),
        Knob::linear(0.0, 80.0),
        Knob::linear(12.0, 18.0),
        Knob::log(1.0, 100.0),
    ];
    let gaps = knobs.map(Result::unwrap).map(|declared| {
        gap((0..100).flat_map(|seed| {
            let (mut saved, rng) = (Knob::linear(1.0, 20.0).unwrap(), &mut SeededRng::new(seed));
            turn(&mut saved, 80, rng);
            let mut knob = declared.clone().resuming(&saved);
            assert!([saved.setting(), 12.0, 18.0].contains(&knob.setting()));
            turn(&mut knob, 20, rng)
        }))
    });
    println!("{gaps:.3?}");
    assert!(gaps.iter().all(|&gap| gap < gaps[0] + 0.035), "{gaps:?}");
}

#[test]
fn a_knob_takes_its_rules_from_the_declaration_and_its_start_only_if_unplayed() {
    let declared = || Knob::linear(1.0, 20.0).unwrap().with_start(4.0).unwrap();
    let mut saved = declared().with_start(9.0).unwrap();
    assert_eq!(declared().resuming(&saved), declared());
    turn(&mut saved, 80, &mut SeededRng::new(1));
    assert_eq!(declared().resuming(&saved), saved);

    let ladder = declared().with_levels(20).unwrap().resuming(&saved);
    assert_eq!(ladder.setting(), saved.setting().round());
    let gentler = declared().with_target(0.9).unwrap().resuming(&saved);
    saved.set_target(0.9).unwrap();
    assert_eq!(gentler, saved);
}

#[test]
fn a_knob_searches_afresh_for_a_player_who_was_beyond_its_range() {
    let declared = Knob::linear(1.0, 20.0).unwrap().with_start(4.0).unwrap();
    for (easiest, hardest, resumed_at) in [(1.0, 6.0, 6.0), (25.0, 40.0, 4.0)] {
        let (mut saved, rng) = (Knob::linear(easiest, hardest).unwrap(), &mut SeededRng::new(1));
        turn(&mut saved, 60, rng);
        let mut knob = declared.clone().resuming(&saved);
        assert_eq!(knob.setting(), resumed_at);
        (0..6).for_each(|_| knob.record(knob.setting(), knob.setting() < 15.0).unwrap());
        assert!(knob.setting() > 11.0, "{}", knob.setting());
    }
}

#[test]
fn a_setting_in_another_unit_is_refused() {
    let mut knob = Knob::log(3.0, 0.2).unwrap();
    assert!(knob.record(800.0, true).is_err() && knob.record(0.0008, true).is_err());
    knob.record(9.0, true).unwrap();
    let mut arena = Arena::new([linear("fog", 0.0, 1.0)]).unwrap();
    assert!(arena.record([&mut Player::new()], [("fog", 70.0)], true).is_err());
    arena.record([&mut Player::new()], [("fog", 0.7)], true).unwrap();
    assert!(arena.set_settings([linear("fog", 0.0, 5000.0)]).is_err());
}

/// The true chance, which falls with speed and fog. Wind does too, and is 4 unless the arena sets it.
/// Fog that the arena does not set stays at `fog`.
fn true_chance(skill: f64, round: &Round, fog: f64) -> f64 {
    let value = |name: &str, otherwise: f64| round.value(name).unwrap_or(otherwise);
    logistic(skill - 0.8 * value("speed", 0.0) - 0.3 * value("fog", fog) - 0.3 * value("wind", 4.0))
}

fn linear(name: &str, easiest: f64, hardest: f64) -> Setting {
    Setting::linear(name, easiest, hardest).unwrap()
}

/// The next round's speed without variety, whose draws depend on the order of the settings.
fn steady_speed(arena: &Arena, player: &Player) -> f64 {
    let mut arena = arena.clone();
    arena.set_variety(0.0).unwrap();
    arena.next([player]).unwrap().value("speed").unwrap()
}

/// Twenty players have 40 rounds each, and then five more after a change. Returns how far those
/// five are from the target, and how far the first's speed is from what it would have been.
fn after_change(change: impl Fn(&mut Arena, &mut [Player])) -> (f64, f64) {
    let (mut chances, mut moves) = (Vec::new(), Vec::new());
    for seed in 0..20 {
        let rng = &mut SeededRng::new(seed);
        let mut arena = Arena::new([linear("speed", 1.0, 10.0), linear("fog", 0.0, 10.0)]).unwrap();
        let (mut players, skill) = (vec![Player::new(); 20], |at: usize| 5.5 + 0.25 * at as f64);
        let mut play = |arena: &mut Arena, player: &mut Player, skill: f64, fog: f64| {
            let round = arena.next([&*player]).unwrap();
            let chance = true_chance(skill, &round, fog);
            arena.record([player], round.values(), rng.uniform() < chance).unwrap();
            (chance, round.value("fog").unwrap_or(fog))
        };
        let mut last_fogs = [0.0; 20];
        for at in (0..20).cycle().take(800) {
            last_fogs[at] = play(&mut arena, &mut players[at], skill(at), 0.0).1;
        }
        let speeds: Vec<f64> = players.iter().map(|it| steady_speed(&arena, it)).collect();
        change(&mut arena, &mut players);
        for (at, (player, fog)) in players.iter_mut().zip(last_fogs).enumerate() {
            moves.push((steady_speed(&arena, player) - speeds[at]).abs());
            chances.extend((0..5).map(|_| play(&mut arena, player, skill(at), fog).0));
        }
    }
    (gap(chances), mean(moves))
}

#[test]
fn an_arena_goes_on_as_well_after_any_change_of_its_settings_and_far_better_than_a_new_one() {
    let (speed, fog) = (linear("speed", 1.0, 10.0), linear("fog", 0.0, 10.0));
    let (unchanged, _) = after_change(|_, _| ());
    let (afresh, _) = after_change(|arena, players| {
        *arena = Arena::new(arena.settings().to_vec()).unwrap();
        players.fill(Player::new());
    });
    assert!(afresh > unchanged + 0.06, "{afresh} {unchanged}");
    for (name, settings, most_moved) in [
        ("reordered", vec![fog.clone(), speed.clone()], 0.4),
        ("widened", vec![linear("speed", 1.0, 20.0), fog.clone()], 0.05),
        ("widened a lot", vec![linear("speed", -50.0, 500.0), fog.clone()], 0.05),
        ("narrowed", vec![linear("speed", 2.0, 9.0), fog.clone()], 0.3),
        ("on a log scale", vec![Setting::log("speed", 1.0, 10.0).unwrap(), fog.clone()], 0.6),
        ("in whole numbers", vec![Setting::whole("speed", 1, 20).unwrap(), fog.clone()], 0.4),
        ("added", vec![linear("wind", 0.0, 10.0), speed.clone(), fog.clone()], 0.8),
        ("dropped", vec![speed.clone()], 0.4),
    ] {
        let (gap, moved) = after_change(|arena, _| arena.set_settings(settings.clone()).unwrap());
        println!(
            "{name}: moved {moved:.2}; gap {gap:.3}, against {unchanged:.3} unchanged and {afresh:.3} afresh"
        );
        assert!(
            gap < unchanged + 0.4 * (afresh - unchanged) && moved < most_moved,
            "{name}: {gap} {moved} {unchanged}"
        );
    }
}

#[test]
fn a_player_reaches_the_new_top_of_a_widened_range() {
    let mut arena = Arena::new([linear("speed", 1.0, 10.0), linear("fog", 0.0, 10.0)]).unwrap();
    let mut player = Player::new();
    for count in 0..300 {
        if count == 20 {
            arena.set_settings([linear("speed", 1.0, 50.0), linear("fog", 0.0, 10.0)]).unwrap();
        }
        let round = arena.next([&player]).unwrap();
        arena.record([&mut player], round.values(), true).unwrap();
    }
    let round = arena.next([&player]).unwrap();
    assert!(round.value("speed") == Some(50.0), "{round:?}");
}
