//! Features, candidates and retries.

use playfit::SeededRng;
use serde_json::{Value, json};

use crate::Client;

fn chance(enemies: usize) -> f64 {
    1.0 / (1.0 + 10_f64.powf((100.0 * enemies as f64 - 600.0) / 400.0))
}

fn points_of_first_feature(client: &mut Client) -> f64 {
    client.ok(json!({"op": "features"}))["features"][0]["points"].as_f64().unwrap()
}

#[test]
fn candidates_that_are_retried_hold_first_tries_at_the_target_across_restarts() {
    let (mut client, mut rng, mut first_tries) = (Client::new(), SeededRng::new(1), 0.0);
    let candidates: Vec<Value> = (0..13).map(|it| json!({"features": {"enemies": it}})).collect();
    for at in 0..1000 {
        let ask = json!({"op": "choose", "learner": "mia", "at": at, "candidates": candidates});
        let turn = client.ok(ask);
        if at % 100 == 0 {
            let state = client.ok(json!({"op": "save"}))["state"].take();
            client.ok(json!({"op": "load", "state": state}));
        }
        let chance = chance(turn["index"].as_u64().unwrap() as usize);
        let failures = (0..).take_while(|_| rng.uniform() > chance).count();
        client.ok(json!({
            "op": "answer", "learner": "mia", "at": at, "turn_id": turn["turn_id"],
            "correct": true, "failures": failures,
        }));
        first_tries += chance / 1000.0;
    }
    assert!((first_tries - 0.7).abs() < 0.05, "{first_tries}");
    let points = points_of_first_feature(&mut client);
    assert!((50.0..200.0).contains(&points), "{points}");

    let feature = client.ok(json!({"op": "features"}))["features"][0].take();
    let rise = |field| {
        feature["curve"][10][field].as_f64().unwrap() - feature["curve"][0][field].as_f64().unwrap()
    };
    assert_eq!(feature["curve"][0]["value"], feature["range"][0]);
    assert!((50.0..200.0).contains(&(rise("points") / rise("value"))), "{feature}");
}

#[test]
fn a_log_teaches_the_weight_of_a_feature_even_beside_a_wide_bank() {
    let (mut client, mut rng) = (Client::new(), SeededRng::new(1));
    let enemies: Vec<usize> = (0..2000).map(|_| rng.index(13)).collect();
    client.ok(json!({
        "op": "replay",
        "learner": Vec::from_iter((0..2000).map(|row| (row / 100).to_string())),
        "item": Vec::from_iter((0..2000).map(|row| format!("room {row}"))),
        "score": Vec::from_iter(enemies.iter().map(|&it| f64::from(rng.uniform() < chance(it)))),
        "features": Vec::from_iter(enemies.iter().map(|it| json!({"enemies": it}))),
    }));
    let points = points_of_first_feature(&mut client);
    assert!((80.0..135.0).contains(&points), "{points}");
}

#[test]
fn bad_candidates_and_features_are_refused() {
    let mut client = Client::new();
    client.assert_refuses(
        r#"
        is empty | {"op":"choose","learner":"mia","at":0,"candidates":[]}
        no `features` | {"op":"choose","learner":"mia","at":0,"candidates":[{},{}]}
        size | {"op":"choose","learner":"mia","at":0,"candidates":[{"features":{"size":1e300}}]}
        feature | {"op":"choose","learner":"mia","at":0,"candidates":[{"features":{"size":"big"}}]}
        not both | {"op":"choose","learner":"mia","at":0,"candidates":[{"rating":1500}],"target":0.5,"target_tries":2}
        tries | {"op":"next","learner":"mia","at":0,"target_tries":0.5}
        `item` | {"op":"answer","learner":"mia","at":0,"correct":true}
        another value | {"op":"replay","learner":["a","a"],"item":["x","x"],"score":[1,0],"features":[{"n":1},{"n":2}]}"#,
    );
    let features = Value::from_iter((0..33).map(|name| (name.to_string(), 1)));
    let ask =
        json!({"op": "choose", "learner": "mia", "at": 0, "candidates": [{"features": features}]});
    client.assert_refuses(&format!("\n32 | {ask}"));
}
