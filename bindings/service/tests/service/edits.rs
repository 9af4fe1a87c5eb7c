//! Undoing answers, editing the bank, and asking what the coach believes.

use serde_json::{Value, json};

use crate::{Client, merged};

fn ask(client: &mut Client, op: &str, more: Value) -> Value {
    client.ok(merged(json!({"op": op, "learner": "mia", "at": 100}), &more))
}

#[test]
fn a_regrade_is_as_if_it_had_been_right_at_first_and_a_take_back_as_if_unanswered() {
    let (mut mended, mut right) = (Client::new(), Client::new());
    mended.ok(json!({"op": "configure", "take_backs": true}));
    ask(&mut mended, "answer", json!({"item": "20", "correct": false}));
    let regraded = mended.ok(json!({"op": "regrade", "learner": "mia", "correct": true}));
    let expected = ask(&mut right, "answer", json!({"item": "20", "correct": true}));
    assert_eq!(regraded["rating"], expected["rating"]);

    ask(&mut mended, "answer", json!({"item": "21", "correct": false}));
    mended.ok(json!({"op": "take_back", "learner": "mia"}));
    assert_eq!(ask(&mut mended, "skill", json!({})), ask(&mut right, "skill", json!({})));
}

#[test]
fn a_retired_item_is_not_served_until_it_is_restored() {
    let mut client = Client::new();
    let others = Vec::from_iter((0..39).map(|id| id.to_string()));
    client.ok(json!({"op": "retire", "items": others}));
    let turn = ask(&mut client, "next", json!({}));
    assert_eq!(turn["item"], "39");
    assert_eq!(ask(&mut client, "predict", json!({"items": ["39"]}))["p"][0], turn["p"]);
    client.assert_refuses(
        r#"
        "z" | {"op":"restore","items":["1","z"]}
        "z" | {"op":"reset","items":["1","z"]}"#,
    );
    client.ok(json!({"op": "restore", "items": others}));
    client.ok(json!({"op": "session", "learner": "mia", "at": 100}));
    assert_ne!(ask(&mut client, "next", json!({}))["item"], "39");
}

#[test]
fn a_turn_has_the_aim_of_the_pacing() {
    let mut client = Client::new();
    client.ok(json!({"op": "pacing", "targets": [0.9, 0.4]}));
    let mut aims = Vec::new();
    for round in 0..40 {
        let turn = ask(&mut client, "next", json!({}));
        ask(&mut client, "answer", json!({"turn_id": turn["turn_id"], "correct": round % 3 > 0}));
        aims.push(turn["aim"].as_f64().unwrap());
    }
    let mean = |first: usize| aims.iter().skip(first).step_by(2).sum::<f64>() / 20.0;
    assert!(mean(0) > mean(1) + 0.3, "{aims:?}");
}

#[test]
fn a_placement_test_ends_and_finds_what_was_mastered() {
    let (mut client, mut asked) = (Client::new(), 0);
    let test = json!({"deviation": 1, "most_items": 15});
    while let Some(item) = ask(&mut client, "placement", test.clone())["turn"]["item"].as_str() {
        let correct = item.parse::<u32>().unwrap() < 24;
        ask(&mut client, "answer", json!({"item": item, "correct": correct}));
        asked += 1;
    }
    assert_eq!(asked, 15);
    let mut mastery =
        |level| ask(&mut client, "mastery", json!({"level": level}))["p"].as_f64().unwrap();
    assert!(mastery(0) > 0.9 && mastery(9) < 0.1);
}

#[test]
fn a_log_with_a_bad_last_row_changes_nothing() {
    Client::new().assert_refuses(
        r#"
        row | {"op":"replay","learner":["mia","bo"],"item":["1","2"],"score":[1,7]}
        row | {"op":"replay","learner":["mia","bo"],"item":["new","2"],"score":[1,-1]}"#,
    );
}
