//! A request is carried out as it was meant, or refused.

use playfit_service::Service;
use serde_json::json;

use crate::Client;

const UNKNOWN_FIELDS: &str = r#"
    `items[1]`: unknown field `difficulty` | {"op":"items","items":[{"id":"a"},{"id":"b","difficulty":2}]}
    `turnId` | {"op":"answer","learner":"mia","item":"0","at":0,"correct":true,"turnId":1}
    `target` | {"op":"knob","learner":"mia","min":1,"max":9,"start":2,"target":0.5}
    `settings[0]` | {"op":"arena","settings":[{"name":"a","min":0,"max":1,"step":1}]}
    `scale` | {"op":"study","settings":[{"name":"a","min":1,"max":2,"scale":"log"}]}
    `count` | {"op":"next","learner":"mia","at":0,"count":2}"#;

const BAD_VALUES: &str = r#"
    `level` | {"op":"items","items":[{"id":"c","level":"3"}]}
    `level` | {"op":"items","items":[{"id":"c","level":1.5}]}
    not both | {"op":"items","items":[{"id":"d","level":2,"rating":900}]}
    only one | {"op":"answer","learner":"mia","item":"0","at":0,"correct":true,"score":120}
    only one | {"op":"answer","learner":"mia","item":"0","at":0,"correct":true,"timed_out":true}
    only one | {"op":"answer","learner":"mia","item":"0","at":0,"skipped":true,"timed_out":true}
    `score` | {"op":"answer","learner":"mia","item":"0","at":0,"correct":true,"score":"A"}
    `skipped` | {"op":"answer","learner":"mia","item":"0","at":0,"correct":true,"skipped":3}"#;

#[test]
fn unknown_fields_are_refused_by_default_and_bad_values_always() {
    Client(Service::default()).assert_refuses(UNKNOWN_FIELDS);
    Client::new().assert_refuses(BAD_VALUES);
    let mut lax = Client::started(json!({"op": "start", "strict": false}));
    lax.assert_refuses(BAD_VALUES);
    for line in UNKNOWN_FIELDS.lines().skip(1) {
        lax.0.call(line.split_once(" | ").unwrap().1).unwrap();
    }
}

#[test]
fn a_request_that_would_do_nothing_is_refused() {
    let mut client = Client::new();
    let learner = json!({"op": "learner", "learner": "mia", "rating": 900, "cohort": "year 3"});
    client.ok(learner.clone());
    client.ok(json!({"op": "next", "learner": "mia", "at": 0}));
    client.ok(learner);
    client.ok(json!({"op": "ladder", "system": "elo"}));
    client.assert_refuses(
        r#"
        another `rating` | {"op":"learner","learner":"mia","rating":1000}
        another `deviation` | {"op":"learner","learner":"mia","deviation":30}
        another `cohort` | {"op":"learner","learner":"mia","cohort":"year 4"}
        "7" is an item | {"op":"chance","a":"mia","b":"7","at":0}
        twice | {"op":"chance","a":"x","b":"x","at":0}
        no `deviation` | {"op":"player","player":"x","rating":1400,"deviation":50}"#,
    );
}

#[test]
fn wrong_units_are_refused_with_their_cure() {
    let mut client = Client(Service::default());
    client.assert_refuses(
        r#"
        173.7 | {"op":"items","items":[{"id":"a","rating":-1.2},{"id":"b","rating":0.8}]}
        as ratings | {"op":"items","items":[{"id":"a","level":1400},{"id":"b","level":1600}]}
        173.7 | {"op":"learner","learner":"mia","rating":0,"deviation":1}
        173.7 | {"op":"player","player":"mia","rating":25,"deviation":8.3}"#,
    );
    client.ok(json!({"op": "items", "items": [{"id": "a", "time_limit": 30}]}));
    client.ok(json!({"op": "learner", "learner": "mia"}));
    let answer = json!({"op": "answer", "learner": "mia", "item": "a", "at": 0, "correct": true, "seconds": 4200});
    for _ in 0..2 {
        assert_eq!(client.ok(answer.clone())["rating"].as_f64().unwrap().round(), 1500.0);
    }
    client.assert_refuses(&format!("\nmilliseconds | {answer}"));
}

#[test]
fn a_list_that_is_too_long_is_refused_with_its_true_length() {
    let names = || (0..2000).map(|number| number.to_string());
    let settings = Vec::from_iter(names().map(|name| json!({"name": name, "min": 0, "max": 1})));
    let mut client = Client::new();
    client.ok(json!({"op": "arena", "settings": settings[..1]}));
    for request in [
        json!({"op": "arena", "settings": settings}),
        json!({"op": "round", "players": Vec::from_iter(names())}),
        json!({"op": "items", "items": [{"id": "a", "domains": Vec::from_iter(names())}]}),
    ] {
        client.assert_refuses(&format!("\nis 2000, | {request}"));
    }
}
