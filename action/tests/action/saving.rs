use playfit_action::{Knob, Outcome};
use serde_json::json;

use crate::saves::{assert_brought_within, assert_refused, assert_resumes};

#[test]
fn saves_from_another_tuning_open() {
    let edits = [
        ("/V3/surplus/0", json!(-500.0)),
        ("/V3/tracks/0/0/0", json!(1e-20)),
        ("/V3/tracks/0/0/1", json!(50.0)),
        ("/V3/tracks/0/0/2", json!(50.0)),
        ("/V3/tracks/0/0/3", json!(0.0)),
        ("/V3/tracks/0/0/4", json!(50.0)),
        ("/V3/tracks/0/0/5", json!(50.0)),
        ("/V3/margins/0/1", json!(60_000)),
    ];
    assert_brought_within(&Knob::linear(1.0, 10.0).unwrap(), &edits);

    #[cfg(feature = "alloc")]
    {
        use playfit_action::{Arena, Setting};
        let arena = Arena::new([Setting::linear("fog", 0.0, 1.0).unwrap()]).unwrap();
        assert_brought_within(&arena, &[("/V3/spread/0", json!(0.0)), ("/V3/drift", json!(500.0))]);
    }
}

#[test]
fn a_saved_knob_resumes_exactly() {
    let knob = Knob::log(9.0, 0.3).unwrap().with_max_step(0.1).unwrap().with_target(0.6).unwrap();
    assert_resumes(knob, |knob, rng| {
        knob.set_frozen(rng.index(10) == 0);
        knob.record(knob.setting(), rng.uniform() < knob.setting() / 2.0).unwrap();
    });
    assert_resumes(Knob::linear(0.0, 1.0).unwrap().with_choices(3).unwrap(), |knob, rng| {
        let outcome = Outcome::from(rng.uniform() < 0.7).by(rng.normal()).unwrap();
        knob.record_outcome(knob.setting(), outcome).unwrap();
    });
    let ladder = Knob::linear(0.1_f32, 0.7).unwrap().with_levels(7).unwrap();
    assert_resumes(ladder, |ladder, rng| {
        ladder.set_target([0.01, 0.7, 0.99][rng.index(3)]).unwrap();
        ladder.record(rng.normal() as f32, rng.uniform() < 0.9).unwrap();
    });
}

#[test]
fn a_damaged_knob_is_refused() {
    let edits = [
        ("/hardest", json!(1.0), "different from the easiest"),
        ("/levels", json!(0), "number of levels"),
        ("/setting", json!(11.0), "setting is 11"),
        ("/target/0", json!(0.0), "target"),
        ("/max_step", json!(-1.0), "largest step"),
        ("/surplus/0", json!(1e9), "surplus"),
        ("/tracks/0/0/0", json!(0.0), "weight"),
        ("/tracks/5/1/3", json!(-1.0), "variance"),
        ("/choices", json!(0), "choices is 0"),
        ("/choices", json!(1001), "choices is 1001"),
        ("/target/0", json!(0.25), "right guess"),
    ];
    assert_refused(&Knob::linear(1.0, 10.0).unwrap().with_choices(4).unwrap(), &edits);
}

#[test]
fn a_single_precision_knob_at_its_limits_opens_in_double() {
    let mut beaten = Knob::linear(1.0_f32, 9.0).unwrap();
    (0..200).for_each(|_| beaten.record(beaten.setting(), false).unwrap());
    let widest = Knob::linear(-1e30_f32, 1e30).unwrap().with_start(1e30).unwrap();
    let extreme = widest.with_target(0.99).unwrap().with_max_step(0.0001).unwrap();
    for knob in [beaten, extreme] {
        let double: Knob<f64> = serde_json::from_value(json!(knob)).unwrap();
        assert_eq!(double.setting() as f32, knob.setting());
    }
}

#[test]
fn margins_that_a_save_holds_but_does_not_count_are_dropped() {
    let mut knob = Knob::linear(0.0, 1.0).unwrap();
    (0..20).for_each(|_| knob.record_outcome(0.5, Outcome::win().by(3.0).unwrap()).unwrap());
    let mut save = serde_json::json!(knob);
    save["V3"]["margins"][0] = serde_json::json!([0, 0]);
    let loaded: Knob = serde_json::from_value(save).unwrap();
    assert_eq!(serde_json::from_value::<Knob>(serde_json::json!(loaded)).unwrap(), loaded);
}

#[cfg(feature = "alloc")]
#[test]
fn a_damaged_arena_or_player_is_refused() {
    use playfit_action::{Arena, Player, Setting};
    let settings = |most| {
        [("bats", most), ("rats", 5)].map(|(name, most)| Setting::whole(name, 1, most).unwrap())
    };
    let (mut arena, mut player) = (Arena::new(settings(5)).unwrap(), Player::new());
    arena.record([&mut player], [("bats", 2.0), ("rats", 2.0)], true).unwrap();
    arena.set_settings(settings(9)).unwrap();
    let edits = [
        ("/settings", json!([]), "number of settings"),
        ("/settings/1/name", json!("bats"), "bats"),
        ("/settings/0/width", json!(0.5), "width"),
        ("/settings/0/frozen_at", json!(2.5), "whole number"),
        ("/covariance", json!([1.0]), "length of a list"),
        ("/first/means", json!([1.0]), "length of a list"),
        ("/variety", json!(0.6), "variety"),
    ];
    assert_refused(&arena, &edits);
    let edits = [
        ("/known/offsets", json!([]), "number of effects"),
        ("/known/pivot/0", json!(1e9), "a position"),
        ("/known/tracks/0/last", json!([0.5]), "length of a list"),
        ("/known/arena/Axes/axes/1/0", json!("bats"), "bats"),
        ("/known/arena/Axes/axes", json!([["bats", 1.0, 5.0, false, 1.0]]), "a player's settings"),
        ("/known/arena/Axes/means", json!([1.0]), "length of a list"),
    ];
    assert_refused(&player, &edits);
}
