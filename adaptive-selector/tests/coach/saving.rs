use playfit_adaptive_selector::Evidence;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::any_calls::{calls, config, make};
use crate::*;

type Saved = (Coach, Learner, SeededRng, Timestamp);

fn saved(game: &Game) -> Saved {
    (game.coach.clone(), game.learner.clone(), game.rng.clone(), game.now)
}

fn loaded((coach, learner, rng, now): Saved) -> Game {
    Game { coach, learner, rng, now }
}

fn bytes(game: &Game) -> Vec<u8> {
    postcard::to_allocvec(&saved(game)).unwrap()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_run_saved_at_every_call_equals_an_unbroken_one(calls in calls()) {
        let mut unbroken = Game::new(ladder(3).into_iter().chain((0..9).map(|n| Item::new(n.to_string()))));
        let mut resumed = unbroken.clone();
        for (number, call) in calls.into_iter().enumerate() {
            resumed = loaded(if number % 2 == 0 {
                postcard::from_bytes(&bytes(&resumed)).unwrap()
            } else {
                serde_json::from_str(&serde_json::to_string(&saved(&resumed)).unwrap()).unwrap()
            });
            prop_assert_eq!(make(&mut resumed, call).is_ok(), make(&mut unbroken, call).is_ok());
        }
        prop_assert_eq!(bytes(&resumed), bytes(&unbroken));
    }
}

#[test]
fn a_pending_turn_survives_a_restart_and_counts_once() {
    let mut game = Game::new(ladder(50));
    let turn = game.next();
    let mut game = loaded(postcard::from_bytes(&bytes(&game)).unwrap());
    assert_eq!(game.learner.pending(), Some(&turn));
    game.record(&turn, Answer::right());
    assert!(game.coach.record(&mut game.learner, turn, Answer::right(), game.now).is_err());
    assert_eq!(game.learner.answers(), 1);
}

#[test]
fn a_saved_learner_plays_on_after_items_come_and_go() {
    let mut game = Game::new(ladder(2));
    let pending = game.next();
    let row = serde_json::to_string(&game.learner).unwrap();
    game.coach.retire(pending.item()).unwrap();
    game.coach.add_items([Item::new("new").with_domain("new")]).unwrap();
    game.learner = serde_json::from_str(&row).unwrap();
    assert!((0..5).all(|_| game.play(Answer::right()).0.item() != pending.item()));
}

#[test]
fn a_forged_piece_of_evidence_moves_little_whatever_its_numbers() {
    let mut game = Game::new(ladder(60).into_iter().map(|item| item.with_domain("sums")));
    for _ in 0..100 {
        game.learner = game.coach.new_learner();
        game.practise(1500.0, 100);
    }
    let seen = game.coach.observe_item(
        &mut game.learner.clone(),
        "item 26",
        false,
        game.now,
        &mut game.rng,
    );
    let honest = serde_json::to_value(seen.unwrap().evidence).unwrap();
    let chance = |coach: &Coach| coach.chance(&game.learner, "item 26", game.now).unwrap().get();
    let mut rng = SeededRng::new(2);
    for _ in 0..2000 {
        let mut forged = honest.clone();
        let mut extreme =
            |most: f64| [0.0, 0.0, most, -most][rng.index(4)] * [1.0, 0.01, 1e-4][rng.index(3)];
        let lesson = &mut forged["V3"]["result"]["V3"];
        lesson["learner"] = json!([extreme(2000.0), 1e-6]);
        lesson["weights"] = (0..16).map(|_| extreme(1e4)).collect();
        lesson["recall"] = (0..7).map(|_| extreme(20.0)).collect();
        let mut coach = game.coach.clone();
        coach.absorb([&serde_json::from_value(forged).unwrap()]).unwrap();
        let mut moves = coach
            .items()
            .zip(game.difficulties())
            .map(|(now, then)| now.difficulty().rating() - then.rating());
        assert!(moves.all(|points| points.abs() < 15.0));
        assert!((chance(&coach) - chance(&game.coach)).abs() < 0.03);
    }

    let mut forged = honest;
    let mut newcomer = game.coach.new_learner_in("new", None).unwrap();
    let seen = game.coach.observe_item(&mut newcomer, "item 26", true, game.now, &mut rng).unwrap();
    forged["V3"]["result"]["V3"] =
        serde_json::to_value(seen.evidence).unwrap()["V3"]["result"]["V3"].take();
    forged["V3"]["result"]["V3"]["start"] = json!(2000);
    game.coach.absorb([&serde_json::from_value(forged).unwrap()]).unwrap();
    let start = game.coach.skill(&game.coach.new_learner_in("new", None).unwrap(), game.now);
    assert!(start.rating() < 3500.0, "{start}");
}

#[test]
fn damaged_or_newer_saves_are_refused_with_the_cause() {
    let mut game = Game::new(ladder(5));
    game.play(Answer::right());
    let turn = game.next();
    let seen = game.coach.observe(&mut game.learner, turn, true, game.now, &mut game.rng).unwrap();
    let good = serde_json::to_value((saved(&game), seen.evidence)).unwrap();
    let (calibration, evidence) = ("/0/0/V3/calibration/V3", "/1/V3/result/V3");
    for (within, pointer, value, cause) in [
        ("/0/0", "", json!({"V4": {}}), "saved by a newer playfit, in format 4"),
        ("/0/0/V3", "/bank/V3/items/1/id", json!("item 0"), "two items have the id"),
        ("/0/0/V3", "/policy/V1/target", json!(0.995), "`target` is 0.995"),
        ("/0/0/V3", "/ranks", json!([]), "saved ranks is 0"),
        (calibration, "/items", json!([]), "saved items is 0"),
        (calibration, "/order/evidence", json!(101), "`evidence` is 101"),
        (calibration, "/level_range", json!([2, 1]), "top level is 1"),
        (calibration, "/effects", json!([]), "an item's group is 0"),
        (calibration, "/items/0/state/V3/error", json!([0.0, -1.0]), "`variance` is -1"),
        (calibration, "/population/V3/settings/0/8", json!(-1), "`means` is -1"),
        ("/0/1/V3", "/profile/skill/V3/rating", json!(1e300), "`rating` is 1e300"),
        ("/0/1/V3", "/profile/usage/met/0", json!(65_535), "the next name to forget is 65535"),
        ("/1", "", json!({"V4": {}}), "saved by a newer playfit, in format 4"),
        (evidence, "/outcome/Score", json!(2), "score is 2"),
        (evidence, "/nudge", json!(1), "`nudge` is 1"),
        (evidence, "/cohort", json!("f00"), "a key of 24 hexadecimal digits"),
        (evidence, "/learner", json!([0.0]), "too short"),
        (calibration, "/items/0", json!({}), "missing field `key`"),
    ] {
        let mut damaged: Value = good.clone();
        *damaged.pointer_mut(&format!("{within}{pointer}")).unwrap() = value;
        let message =
            serde_json::from_value::<(Saved, Evidence)>(damaged).err().unwrap().to_string();
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}
