//! Learners whom the app stores, and learners who are deleted.

use serde_json::{Value, json};

use crate::Client;

fn answer(client: &mut Client, learner: &str, item: usize) -> Value {
    client.ok(json!({"op": "answer", "learner": learner, "item": item.to_string(), "correct": item < 20, "at": item}))
}

fn answers_to_items(client: &mut Client) -> u64 {
    let bank = client.ok(json!({"op": "bank"}));
    bank["items"].as_array().unwrap().iter().map(|item| item["answers"].as_u64().unwrap()).sum()
}

#[test]
fn a_visit_leaves_the_coach_as_it_was_and_its_evidence_counts_once() {
    let mut client = Client::new();
    let before = client.ok(json!({"op": "calibration"}));
    let (mut state, mut evidence) = (Value::Null, Vec::new());
    for item in 0..12 {
        client.ok(json!({"op": "visit", "learner": "bo", "state": state}));
        answer(&mut client, "bo", item);
        let mut unloaded = client.ok(json!({"op": "unload", "learner": "bo"}));
        state = unloaded["state"].take();
        evidence.append(unloaded["evidence"].as_array_mut().unwrap());
    }
    assert_eq!(client.ok(json!({"op": "calibration"})), before);
    assert!(!client.save().contains(r#""bo""#));

    for new in [12, 0] {
        assert_eq!(client.ok(json!({"op": "absorb", "evidence": evidence}))["absorbed"], new);
    }
    assert_eq!(answers_to_items(&mut client), 12);
    client.ok(json!({"op": "visit", "learner": "bo", "state": state}));
    assert_eq!(client.ok(json!({"op": "report", "learner": "bo", "at": 20}))["answers"], 12);
}

#[test]
fn a_visit_cannot_replace_a_learner_who_is_kept_here() {
    Client::new().assert_refuses(
        r#"
        kept in this coach | {"op":"visit","learner":"mia"}
        cannot be read | {"op":"visit","learner":"bo","state":"{"}
        "bo" | {"op":"unload","learner":"bo"}"#,
    );
}

#[test]
fn forgetting_leaves_no_name_and_keeps_what_others_have() {
    let mut client = Client::new();
    let name = "to be forgotten";
    let (low, high) = (json!({"x": 1}), json!({"x": 9}));
    client.ok(json!({"op": "learner", "learner": name}));
    answer(&mut client, name, 3);
    answer(&mut client, "mia", 4);
    for request in [
        json!({"op": "knob", "learner": name, "min": 1, "max": 9, "start": 2}),
        json!({"op": "arena", "settings": [{"name": "x", "min": 1, "max": 9}]}),
        json!({"op": "outcome", "players": [name], "values": low, "won": true}),
        json!({"op": "match", "a": name, "b": "mia", "score": 1, "at": 5}),
        json!({"op": "study", "settings": [{"name": "x", "min": 1, "max": 9}]}),
        json!({"op": "prefer", "judge": name, "a": low, "b": high, "preferred": "a"}),
        json!({"op": "forget", "learner": name}),
    ] {
        client.ok(request);
    }
    let save = client.save();
    assert!(!save.contains(name), "{save}");
    client.0.call(save.replacen('{', r#"{"op":"load","#, 1)).unwrap();
    let learners = client.ok(json!({"op": "learners", "at": 9}))["learners"].take();
    assert_eq!((learners.as_array().unwrap().len(), &learners[0]["answers"]), (1, &json!(1)));
    assert_eq!(client.ok(json!({"op": "leaderboard", "at": 9}))["players"][0]["games"], 1);
    assert_eq!(client.ok(json!({"op": "best"}))["pairs"], 1);
    assert_eq!(answers_to_items(&mut client), 2);
}
