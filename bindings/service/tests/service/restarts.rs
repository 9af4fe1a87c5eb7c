//! A game's start-up code may run again, and only a request that says so discards anything.

use serde_json::{Value, json};

use crate::{Client, merged};

fn knob() -> Value {
    json!({"op": "knob", "learner": "mia", "min": 1, "max": 20, "start": 4})
}

fn arena(settings: &[(&str, u32)]) -> Value {
    let setting = |&(name, max): &(&str, u32)| json!({"name": name, "min": 0, "max": max});
    json!({"op": "arena", "settings": Vec::from_iter(settings.iter().map(setting))})
}

fn round(client: &mut Client) -> Value {
    client.ok(json!({"op": "round", "players": ["mia"]}))["values"].take()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Mia wins on the knob under 15, and in the arena while the settings add up to under 15.
fn play(client: &mut Client, rounds: u32) {
    for at in 0..rounds {
        let item = client.ok(json!({"op": "next", "learner": "mia", "at": at}))["item"].take();
        client.ok(json!({"op": "answer", "learner": "mia", "item": item, "at": at, "correct": at % 3 > 0}));
        let value = number(&client.ok(json!({"op": "setting", "learner": "mia"}))["value"]);
        client
            .ok(json!({"op": "played", "learner": "mia", "value": value, "correct": value < 15.0}));
        let values = round(client);
        let won = number(&values["speed"]) + number(&values["fog"]) < 15.0;
        client.ok(json!({"op": "outcome", "players": ["mia"], "values": values, "won": won}));
    }
}

fn played(rounds: u32) -> Client {
    let mut client = Client::new();
    client.ok(knob());
    client.ok(arena(&[("speed", 10), ("fog", 10)]));
    play(&mut client, rounds);
    client
}

#[test]
fn the_same_declarations_change_nothing() {
    let mut client = played(50);
    client.ok(json!({"op": "ladder", "system": "elo", "k": 20, "advantage": 100}));
    client.ok(json!({"op": "match", "a": "x", "b": "y", "score": 1, "at": 0}));
    let before = client.save();
    for request in [
        knob(),
        arena(&[("speed", 10), ("fog", 10)]),
        arena(&[("fog", 10), ("speed", 10)]),
        json!({"op": "ladder"}),
        json!({"op": "ladder", "system": "elo"}),
        json!({"op": "learner", "learner": "mia"}),
        json!({"op": "items", "items": [{"id": "4", "level": 1}]}),
    ] {
        client.ok(request.clone());
        assert!(client.save() == before, "{request}");
    }
}

#[test]
fn changed_ranges_keep_the_values_played_until_a_restart() {
    let mut client = played(50);
    let value = number(&client.ok(knob())["value"]);
    assert!((13.0..16.0).contains(&value), "{value}");
    assert_eq!(client.ok(merged(knob(), &json!({"max": 40})))["value"], value);
    client.ok(merged(knob(), &json!({"min": 30, "max": 60, "start": 30})));
    assert_eq!(client.ok(knob())["value"], value);
    assert_eq!(client.ok(merged(knob(), &json!({"restart": true})))["value"], 4.0);

    let before = round(&mut client);
    for (settings, reach) in [
        (&[("speed", 20), ("fog", 10)][..], 1e-6),
        (&[("wind", 5), ("fog", 10), ("speed", 20)], 1.0),
    ] {
        client.ok(arena(settings));
        let after = round(&mut client);
        let stays = |name: &str| (number(&after[name]) - number(&before[name])).abs() < reach;
        assert!(stays("speed") && stays("fog"), "{before} {after}");
    }
    client.assert_refuses(&format!("\n`restart` | {}", arena(&[("rain", 10)])));
    client.ok(merged(arena(&[("speed", 10)]), &json!({"restart": true})));
    assert!((number(&round(&mut client)["speed"]) - 4.0).abs() < 0.3);
}

#[test]
fn a_ladders_new_advantage_keeps_what_teams_have_taught() {
    let [mut changed, mut kept] = [(); 2].map(|()| Client::new());
    let teams = json!({"op": "teams", "teams": [["x", "y"], ["z"]], "ranks": [1, 2], "at": 0});
    for client in [&mut changed, &mut kept] {
        (0..20).for_each(|_| drop(client.ok(teams.clone())));
    }
    changed.ok(json!({"op": "ladder", "advantage": 100}));
    assert_eq!(changed.ok(teams.clone()), kept.ok(teams));
    changed.ok(json!({"op": "ladder"}));
    let at_home = changed.ok(json!({"op": "chance", "a": "p", "b": "q", "at": 0, "home": true}));
    assert!(number(&at_home["p"]) > 0.55);
}

#[test]
fn an_item_changes_only_if_the_request_says_so_and_keeps_its_answers() {
    let mut client = Client::new();
    client.ok(json!({"op": "answer", "learner": "mia", "item": "4", "at": 0, "correct": true}));
    let edit =
        json!({"op": "items", "items": [{"id": "new"}, {"id": "4", "level": 1, "domain": "sums"}]});
    client.assert_refuses(&format!("\n`replace` | {edit}"));
    client.ok(merged(edit, &json!({"replace": true})));
    let items = client.ok(json!({"op": "bank"}))["items"].take();
    assert_eq!((&items[4]["answers"], &items[4]["domains"]), (&json!(1), &json!(["sums"])));
    assert_eq!(items[40]["id"], "new");
    client.assert_refuses(
        "\nunique | {\"op\":\"items\",\"items\":[{\"id\":\"new\"},{\"id\":\"new\"}]}",
    );
}

#[test]
fn an_older_export_replaces_a_learner_only_if_the_request_says_so() {
    for (words, request) in [
        (
            "3 answers",
            json!({"op": "answer", "learner": "mia", "item": "4", "at": 9, "correct": true}),
        ),
        (
            "3 rounds on a knob",
            json!({"op": "played", "learner": "mia", "value": 4, "correct": true}),
        ),
        (
            "3 rounds in the arena",
            json!({"op": "outcome", "players": ["mia"], "values": {"speed": 1, "fog": 1}, "won": true}),
        ),
    ] {
        let mut client = played(2);
        let (before, export) =
            (client.save(), client.ok(json!({"op": "export", "learner": "mia"})));
        let import = merged(export, &json!({"op": "import", "learner": "mia"}));
        client.ok(import.clone());
        assert!(client.save() == before);
        client.ok(request);
        client.assert_refuses(&format!("\n{words} | {import}"));
        client.ok(merged(import.clone(), &json!({"replace": true})));
        assert_eq!(client.ok(json!({"op": "export", "learner": "mia"}))["state"], import["state"]);
    }
}

#[test]
fn an_export_from_a_copy_that_played_otherwise_is_refused() {
    let answer = |at: u32, correct: bool| json!({"op": "answer", "learner": "mia", "item": "4", "at": at, "correct": correct});
    let on_knob = |name: &str| {
        let played =
            json!({"op": "played", "learner": "mia", "knob": name, "value": 4, "correct": true});
        vec![merged(knob(), &json!({"knob": name})), played]
    };
    for (ours, theirs) in [
        (vec![answer(5, true)], vec![answer(9, false)]),
        (vec![answer(9, true)], vec![answer(4, false), answer(5, false)]),
        (on_knob("boss"), on_knob("jump")),
    ] {
        let [mut here, mut there] = [ours, theirs].map(|requests| {
            let mut client = Client::new();
            requests.into_iter().for_each(|request| drop(client.ok(request)));
            client
        });
        let export = there.ok(json!({"op": "export", "learner": "mia"}));
        let import = merged(export, &json!({"op": "import", "learner": "mia"}));
        here.assert_refuses(&format!("\n`replace` | {import}"));
    }
}

#[test]
fn a_player_keeps_their_real_values_in_a_service_with_other_ranges() {
    let (mut home, mut away) = (played(50), Client::new());
    away.ok(arena(&[("fog", 30), ("speed", 30)]));
    let export = home.ok(json!({"op": "export", "learner": "mia"}));
    away.ok(merged(export, &json!({"op": "import", "learner": "mia"})));
    let values = round(&mut away);
    assert!(
        (12.0..16.0).contains(&(number(&values["speed"]) + number(&values["fog"]))),
        "{values}"
    );
}
