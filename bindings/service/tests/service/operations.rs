//! Each kind of operation. Expected values come from the library itself.

use std::time::Duration;

use playfit::elo::Elo;
use playfit::glicko::{Glicko, Glicko2};
use playfit::{
    Answer, Bank, Coach, Conditions, Knob, MatchLog, RatingSystem, Score, SeededRng, Timestamp,
};
use playfit_service::ErrorKind;
use serde_json::{Value, json};

use crate::{Client, merged};

#[test]
fn levels_and_every_kind_of_answer_give_the_librarys_bits() {
    let mut client = Client::new();
    let mut coach =
        Coach::new(Bank::from_levels((0..40).map(|id| (id.to_string(), id / 4))).unwrap());
    let (mut learner, mut rng) = (coach.new_learner(), SeededRng::new(1));
    let answers = [
        (
            json!({"correct": true, "seconds": 2.5}),
            Answer::right().after(Duration::from_millis(2500)),
        ),
        (json!({"score": 0.25}), Answer::partial(0.25).unwrap()),
        (json!({"score": 1}), Answer::right()),
        (json!({"skipped": true}), Answer::skipped()),
        (json!({"skipped": true, "correct": false}), Answer::skipped()),
        (json!({"timed_out": true}), Answer::timed_out()),
        (json!({"score": 0, "skipped": false}), Answer::wrong()),
    ];
    for (at, (fields, answer)) in (0..70).zip(answers.iter().cycle()) {
        if at == 35 {
            client.ok(json!({"op": "target", "target": 0.6}));
            coach.set_target(0.6).unwrap();
        }
        let now = Timestamp::from_secs(at);
        let turn = coach.next(&mut learner, now, &mut rng).unwrap();
        let given = client.ok(json!({"op": "next", "learner": "mia", "at": at}));
        assert_eq!(
            (&given["item"], &given["p"]),
            (&json!(turn.item()), &json!(turn.chance().get()))
        );
        let request = json!({"op": "answer", "learner": "mia", "item": turn.item(), "at": at});
        let skill = coach.record(&mut learner, turn, *answer, now).unwrap().skill();
        assert_eq!(client.ok(merged(request, fields))["rating"], skill.rating());
    }
}

#[test]
fn a_knob_with_choices_gives_the_librarys_bits_and_refuses_a_target_that_a_guess_meets() {
    let mut client = Client::new();
    let plain = json!({"op": "knob", "learner": "mia", "min": 1, "max": 9, "start": 2});
    client.ok(plain.clone());
    client.ok(merged(plain, &json!({"knob": "flash", "choices": 4})));
    let mut knob: Knob =
        Knob::linear(1.0, 9.0).unwrap().with_start(2.0).unwrap().with_choices(4).unwrap();
    for round in 0..20 {
        let (value, won) = (knob.setting(), round % 4 != 3);
        knob.record(value, won).unwrap();
        let played = json!({"op": "played", "learner": "mia", "knob": "flash"});
        let reply = client.ok(merged(played, &json!({"value": value, "correct": won})));
        assert_eq!((&reply["value"], &reply["p"]), (&json!(knob.setting()), &json!(knob.chance())));
    }
    client.ok(json!({"op": "target", "target": 0.5}));
    client.assert_refuses(
        r#"
        right guess | {"op":"target","target":0.25}
        right guess | {"op":"knob","learner":"bo","min":1,"max":9,"start":2,"choices":2}
        choices is 1 | {"op":"knob","learner":"bo","min":1,"max":9,"start":2,"choices":1}"#,
    );
}

/// As Godot does, which has only floats.
fn as_floats(value: &Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(list) => list.iter().map(as_floats).collect(),
        Value::Object(map) => {
            map.iter().map(|(key, value)| (key.clone(), as_floats(value))).collect()
        }
        other => other.clone(),
    }
}

#[test]
fn whole_numbers_may_be_written_as_floats_even_in_a_save() {
    let (mut plain, mut godot) = (Client::new(), Client::new());
    for request in [
        json!({"op": "items", "items": [{"id": "1.0 \" 2.0\\", "level": -3, "choices": 4}]}),
        json!({"op": "knob", "learner": "mia", "min": -0.0, "max": 10.05, "start": 1e-7, "levels": 5}),
        json!({"op": "worksheet", "learner": "mia", "at": 100, "count": 3}),
        json!({"op": "bank"}),
    ] {
        assert_eq!(godot.ok(as_floats(&request)), plain.ok(request));
    }
    assert_eq!(godot.ok(json!({"op": "bank"}))["items"][40]["id"], "1.0 \" 2.0\\");
    let state = as_floats(&godot.ok(json!({"op": "save"}))["state"]);
    godot.ok(json!({"op": "load", "state": state}));
    assert_eq!(godot.save(), plain.save());
    plain.assert_refuses(
        r#"
        `count` | {"op":"worksheet","learner":"mia","at":0,"count":2.5}
        `count` | {"op":"worksheet","learner":"mia","at":0,"count":2.01}
        invalid number | {"op":"worksheet","learner":"mia","at":0,"count":2.}"#,
    );
}

#[test]
fn a_replay_is_its_answers_one_by_one() {
    let (mut whole, mut single) = (Client::new(), Client::new());
    let forecasts = whole.ok(json!({
        "op": "replay", "learner": ["mia", "bo", "bo"], "item": ["3", "new", "3"], "score": [1, 0.5, 0],
        "at": [5, null, 9], "seconds": [null, 4, null], "domain": [null, "words", null],
        "cohort": [null, "year 3", null],
    }));
    for request in [
        json!({"op": "answer", "learner": "mia", "item": "3", "correct": true, "at": 5}),
        json!({"op": "items", "items": [{"id": "new", "domain": "words"}]}),
        json!({"op": "learner", "learner": "bo", "cohort": "year 3"}),
        json!({"op": "answer", "learner": "bo", "item": "new", "score": 0.5, "at": 5, "seconds": 4}),
        json!({"op": "answer", "learner": "bo", "item": "3", "correct": false, "at": 9}),
    ] {
        single.ok(request);
    }
    assert_eq!(whole.save(), single.save());
    assert_eq!(forecasts["p"].as_array().unwrap().len(), 3);
}

/// The save and the chances after these rows of a log, in which three learners take turns.
fn replayed(rows: &[u32], time: fn(u32) -> Option<u32>) -> (String, Vec<(u32, Value)>) {
    let column = |cell: &dyn Fn(u32) -> Value| Value::from_iter(rows.iter().copied().map(cell));
    let mut client = Client::new();
    let reply = client.ok(json!({
        "op": "replay", "at": column(&|row| json!(time(row))),
        "score": column(&|row| json!(row / 5 % 2)),
        "learner": column(&|row| json!((row % 3).to_string())),
        "item": column(&|row| json!((row % 7).to_string())),
    }));
    let mut chances =
        Vec::from_iter(rows.iter().copied().zip(reply["p"].as_array().unwrap().clone()));
    chances.sort_by_key(|&(row, _)| row);
    (client.save(), chances)
}

#[test]
fn a_replay_learns_in_order_of_time_and_replies_in_the_order_given() {
    let times: [fn(u32) -> Option<u32>; 3] = [
        |row| Some(60 * row),
        |row| Some(86_400 * (row / 20)),
        |row| (row % 20 < 15).then_some(86_400 * (row / 20)),
    ];
    let (oldest_first, newest_first) = (Vec::from_iter(0..60), Vec::from_iter((0..60).rev()));
    for time in times {
        assert!(replayed(&newest_first, time) == replayed(&oldest_first, time));
    }
}

#[test]
fn each_learners_own_rows_show_that_a_replay_is_newest_first() {
    let date: fn(u32) -> Option<u32> = |row| Some(86_400 * (row / 30));
    let (mut given, mut meant) = (Vec::from_iter(0..60), Vec::from_iter(0..60));
    given.sort_by_key(|&row| (row % 3, 60 - row));
    meant.sort_by_key(|&row| (row / 30, 3 - row % 3, row));
    assert!(replayed(&given, date) == replayed(&meant, date));
}

#[test]
fn a_replay_adds_its_domains_to_known_items_which_may_be_declared_as_before() {
    let declare = json!({"op": "items", "items": [
        {"id": "a", "rating": 1300, "domain": "words"}, {"id": "b", "rating": 1500}, {"id": "c"},
    ]});
    let mut client = Client(playfit_service::Service::default());
    client.ok(declare.clone());
    let rows = Vec::from_iter((0..40).map(|row| (["a", "b", "c", "new"][row % 4], row % 3 > 0)));
    let reply = client.ok(json!({
        "op": "replay", "learner": vec!["mia"; 40],
        "item": Value::from_iter(rows.iter().map(|row| row.0)),
        "score": Value::from_iter(rows.iter().map(|row| u8::from(row.1))),
        "domain": Value::from_iter((0..40).map(|row| if row == 39 { "art" } else { "sums" })),
    }));

    let item = |id: &str| playfit::Item::new(id).with_domain("sums");
    let a = item("a").with_rating(1300.0).with_domains(["sums", "words"]);
    let mut coach = Coach::new(Bank::new([a, item("b").with_rating(1500.0), item("c")]).unwrap());
    let mut mia = coach.new_learner();
    for (row, &(id, is_right)) in rows.iter().enumerate() {
        if row == 3 {
            coach.add_items([item("new").with_domains(["art", "sums"])]).unwrap();
        }
        let feedback = coach.record_item(&mut mia, id, is_right, Timestamp::ZERO).unwrap();
        assert_eq!(reply["p"][row], json!(feedback.chance().get()), "row {row}");
    }

    let state = client.ok(json!({"op": "save", "text": true}))["state"].take();
    client.ok(json!({"op": "load", "state": state}));
    let domains =
        |client: &mut Client| client.ok(json!({"op": "bank"}))["items"][0]["domains"].take();
    client.ok(declare.clone());
    assert_eq!(domains(&mut client), json!(["sums", "words"]));
    client.assert_refuses(
        r#"
        `replace` | {"op":"items","items":[{"id":"a","rating":1300,"domain":"sums"}]}
        `replace` | {"op":"items","items":[{"id":"a","rating":1400,"domain":"words"}]}"#,
    );
    client.ok(merged(declare, &json!({"replace": true})));
    assert_eq!(domains(&mut client), json!(["words"]));
}

#[test]
fn an_empty_list_is_refused_unless_it_has_a_meaning() {
    let mut client = Client::new();
    client.ok(json!({"op": "arena", "settings": [{"name": "speed", "min": 1, "max": 2}]}));
    client.ok(json!({"op": "absorb", "evidence": []}));
    client.ok(json!({"op": "entropy", "tiles": 4, "visits": []}));
    client.ok(json!({"op": "items", "items": [{"id": "plain", "domains": []}]}));
    client.assert_refuses(
        r#"
        `items` is empty | {"op":"items","items":[]}
        `items` is empty | {"op":"items","items":[],"replace":true}
        no rows | {"op":"replay","learner":[],"item":[],"score":[]}
        domains | {"op":"next","learner":"mia","at":0,"domains":[]}
        domains | {"op":"worksheet","learner":"mia","at":0,"count":1,"domains":[]}
        at least one | {"op":"simulate","sittings":[]}
        settings | {"op":"arena","settings":[]}
        settings | {"op":"study","settings":[]}
        players | {"op":"round","players":[]}
        players | {"op":"outcome","players":[],"values":{"speed":1},"won":true}
        team | {"op":"teams","teams":[],"ranks":[],"at":0}
        team | {"op":"teams","teams":[["x"],[]],"ranks":[1,2],"at":0}"#,
    );
}

fn assert_ladder_follows(name: &str, system: &impl RatingSystem<Float = f64>) {
    let (mut client, mut log, mut rng) = (Client::new(), MatchLog::new(), SeededRng::new(1));
    let mut chances = Vec::new();
    for day in 0..60 {
        // A game may declare its ladder, and open its save, at every start.
        client.ok(json!({"op": "ladder", "system": name}));
        let state = client.ok(json!({"op": "save", "text": true}))["state"].take();
        client.ok(json!({"op": "load", "state": state}));
        let (a, b) = (["a", "b", "c"][rng.index(3)], ["x", "y"][rng.index(2)]);
        let (score, at) = (0.5 * rng.index(3) as f64, Timestamp::from_days(day));
        log.record(a, b, Score::new(score).unwrap(), Conditions::at(at)).unwrap();
        let fixture = json!({"op": "chance", "a": a, "b": b, "at": 86_400 * day});
        chances.push(client.ok(fixture.clone())["p"].take());
        let rated = client.ok(merged(fixture, &json!({"op": "match", "score": score})));
        assert_eq!(Some(&rated["p"]), chances.last());
    }
    let standings = log.replay(system);
    assert!(standings.chances().iter().map(|chance| json!(chance.get())).eq(chances));
    let line = |it: playfit::Standing<'_, &str>| {
        json!({
            "player": it.player(), "rating": it.rating(), "deviation": it.deviation(),
            "games": it.games(), "provisional": it.is_provisional(), "inactive": false,
            "group": it.group(),
        })
    };
    let board = client.ok(json!({"op": "leaderboard", "at": 86_400 * 59}));
    assert_eq!(board["players"], Value::from_iter(standings.leaderboard().into_iter().map(line)));
}

#[test]
fn a_ladder_is_the_librarys_replay_of_its_matches() {
    assert_ladder_follows("elo", &Elo::default());
    assert_ladder_follows("glicko", &Glicko::default());
    assert_ladder_follows("glicko2", &Glicko2::default());
}

#[test]
fn an_entered_rating_replaces_an_earned_one_only_if_the_request_says_so() {
    let mut client = Client::new();
    client.ok(json!({"op": "ladder", "system": "elo", "k": 20, "advantage": 100}));
    let enter = json!({"op": "player", "player": "a", "rating": 1400});
    client.ok(enter.clone());
    // With the advantage they are equals, so the winner gains K / 2.
    let rated =
        client.ok(json!({"op": "match", "a": "a", "b": "b", "score": 1, "at": 0, "home": true}));
    assert_eq!(rated["a"], json!({"rating": 1410.0, "deviation": null}));
    client.assert_refuses(&format!("\n`replace` | {enter}"));
    client.ok(merged(enter, &json!({"replace": true})));
    let line = client.ok(json!({"op": "leaderboard", "at": 0}))["players"][1].take();
    assert_eq!((&line["rating"], &line["games"]), (&json!(1400.0), &json!(1)));
}

#[test]
fn entropy_is_measured_and_a_walk_has_the_one_asked_for() {
    let mut client = Client::new();
    // Two tiles of four, equally often: ln 2 / ln 4.
    let halved = client.ok(json!({"op": "entropy", "tiles": 4, "visits": [0, 3, 3, 0]}));
    assert!((halved["entropy"].as_f64().unwrap() - 0.5).abs() < 1e-9);
    let walk =
        client.ok(json!({"op": "walk", "columns": 6, "rows": 6, "entropy": 0.6, "steps": 100}));
    let measured = client.ok(json!({"op": "entropy", "tiles": 36, "visits": walk["path"]}));
    assert!((measured["entropy"].as_f64().unwrap() - 0.6).abs() < 0.02);
}

#[test]
fn a_tile_game_holds_the_services_target() {
    let (mut client, mut rng, mut at) = (Client::new(), SeededRng::new(1), 0.0);
    client.ok(json!({"op": "target", "target": 0.85}));
    client.ok(json!({"op": "tiles", "columns": 4, "rows": 3, "seconds": 600}));
    let end = loop {
        let status = client.ok(json!({"op": "tick", "at": at}));
        if status["over"] == true {
            break status;
        }
        let (wait, response) = (status["wait"].as_f64().unwrap(), 0.5 + 0.5 * rng.uniform());
        if response < wait {
            client.ok(json!({"op": "press", "tile": status["lit"], "at": at + response}));
        }
        at += wait;
    };
    let rate = end["hits"].as_f64().unwrap() / end["bugs"].as_f64().unwrap();
    assert!((rate - 0.85).abs() < 0.04, "{end}");
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut client = Client::new();
    client.assert_refuses(
        r#"
        target | {"op":"start","target":1}
        `targt` | {"op":"start","targt":0.5}
        target | {"op":"target","target":0}
        cannot be read | {"op":"load","state":"{\"V1\":{"}
        needs one of | {"op":"answer","learner":"mia","item":"0","at":0}
        1.5 | {"op":"answer","learner":"mia","item":"0","at":0,"score":1.5}
        row 1 | {"op":"replay","learner":["a","b"],"item":["new","0"],"score":[1,2]}
        `at` has 0 rows | {"op":"replay","learner":["a"],"item":["0"],"score":[1],"at":[]}
        twice | {"op":"match","a":"x","b":"x","score":1,"at":0}
        twice | {"op":"teams","teams":[["x"],["y","x"]],"ranks":[1,2],"at":0}
        rank | {"op":"teams","teams":[["x"],["y"]],"ranks":[1],"at":0}
        `elo` | {"op":"ladder","k":20}
        4 | {"op":"entropy","tiles":4,"visits":[4]}
        at most | {"op":"walk","columns":99,"rows":99,"entropy":0.5,"steps":999999}
        no tile game | {"op":"tick","at":0}
        speed | {"op":"tiles","columns":4,"rows":3,"speeds":[2,1]}
        at most | {"op":"simulate","learners":100000}
        duplicate | {"op":"bank","op":"save"}"#,
    );
    client.ok(json!({"op": "match", "a": "x", "b": "y", "score": 1, "at": 0}));
    client.assert_refuses("\n`restart` | {\"op\":\"ladder\",\"system\":\"elo\"}");

    let mut kind = |request: &[u8]| client.0.call(request).unwrap_err().kind();
    assert_eq!(kind(br#"{"op":"next","learner":"bob","at":0}"#), ErrorKind::NotFound);
    assert_eq!(kind(br#"{"op":"next","learner":"mia","at":0,"domain":"x"}"#), ErrorKind::NotFound);
    assert_eq!(kind(br#"{"op":"items","items":[{"id":7}]}"#), ErrorKind::WrongType);
    assert_eq!(kind(b"{\"op\":\"\xff\"}"), ErrorKind::Invalid);
}

#[test]
fn a_missed_item_has_a_date_under_the_rule_for_reviews_and_comes_first_then() {
    let mut client = Client::new();
    let review = json!({"op": "review", "learner": "mia", "item": "39"});
    client.ok(json!({"op": "repeats", "rule": "review"}));
    assert_eq!(client.ok(review.clone())["due"], Value::Null);
    client.ok(json!({"op": "answer", "learner": "mia", "item": "39", "correct": false, "at": 0}));
    let due = client.ok(review)["due"].as_f64().unwrap();
    assert!(0.0 < due && due <= 86_400.0, "{due}");
    assert_eq!(client.ok(json!({"op": "next", "learner": "mia", "at": due}))["item"], "39");
    client.assert_refuses(
        r#"
        next_sitting | {"op":"repeats","rule":"never"}
        no item | {"op":"review","learner":"mia","item":"40"}
        no learner | {"op":"review","learner":"bo","item":"39"}"#,
    );
}
