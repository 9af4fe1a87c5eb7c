//! The default ladder, its groups and its queue.

use serde_json::{Value, json};

use crate::Client;

fn play(client: &mut Client, [a, b]: [&str; 2], score: f64) {
    client.ok(json!({"op": "match", "a": a, "b": b, "score": score, "home": true, "at": 0}));
}

fn board(client: &mut Client) -> Value {
    client.ok(json!({"op": "leaderboard", "at": 0}))["players"].take()
}

#[test]
fn the_default_learns_the_advantage_and_draws() {
    let mut client = Client::new();
    for number in 0..200 {
        play(&mut client, [["ann", "bo"], ["bo", "ann"]][number % 2], [1.0, 1.0, 0.5][number % 3]);
    }
    let chance = client.ok(json!({"op": "chance", "a": "ann", "b": "bo", "home": true, "at": 0}));
    let [p, draw] = ["p", "draw"].map(|field| chance[field].as_f64().unwrap());
    assert!((p - 5.0 / 6.0).abs() < 0.04 && (draw - 1.0 / 3.0).abs() < 0.07, "{chance}");
}

#[test]
fn a_pair_of_friends_is_ranked_apart_under_every_system_and_after_a_restart() {
    for system in ["ladder", "elo", "glicko", "glicko2"] {
        let mut client = Client::new();
        client.ok(json!({"op": "ladder", "system": system}));
        for number in 0..30 {
            play(&mut client, ["farmer", "friend"], 1.0);
            play(&mut client, [["ann", "bo"], ["bo", "cy"], ["cy", "ann"]][number % 3], 0.5);
        }
        let state = client.ok(json!({"op": "save"}))["state"].take();
        client.ok(json!({"op": "load", "state": state}));
        let lines = board(&mut client);
        assert_eq!(
            [&lines[2]["group"], &lines[3]["group"], &lines[3]["player"]],
            [&json!(0), &json!(1), &json!("farmer")]
        );
        play(&mut client, ["friend", "ann"], 0.5);
        let last = &board(&mut client)[4];
        assert_eq!(
            [&last["player"], &last["group"], &last["provisional"]],
            [&json!("farmer"), &json!(0), &json!(true)],
            "{system}"
        );
    }
}

#[test]
fn glicko_and_the_ladder_take_over_each_others_ratings() {
    let mut client = Client::new();
    client.ok(json!({"op": "ladder", "system": "glicko"}));
    play(&mut client, ["ann", "bo"], 1.0);
    let before = board(&mut client);
    for system in ["ladder", "glicko"] {
        client.ok(json!({"op": "ladder", "system": system}));
        assert_eq!(board(&mut client), before);
    }
}

#[test]
fn a_queue_is_paired_by_rating_and_by_waiting() {
    let mut client = Client::new();
    let players = [("ann", 1500), ("bo", 2200), ("cy", 1510), ("di", 1800)];
    for (player, rating) in players {
        client.ok(json!({"op": "player", "player": player, "rating": rating, "deviation": 60}));
    }
    let waiting = players.map(|(player, _)| json!({"player": player, "since": 0}));
    let mut pairs = |at: u32| {
        client.ok(json!({"op": "queue", "waiting": waiting, "at": at, "patience": 30}))["pairs"]
            .take()
    };
    assert_eq!(
        [pairs(1), pairs(30)],
        [json!([["ann", "cy"]]), json!([["ann", "cy"], ["bo", "di"]])]
    );
    client.assert_refuses(
        r#"
        twice | {"op":"queue","at":0,"waiting":[{"player":"a","since":0},{"player":"a","since":0}]}
        milliseconds | {"op":"queue","at":0,"waiting":[{"player":"a","since":1.7e12}]}"#,
    );
}

#[test]
fn a_home_team_that_always_wins_is_the_favourite() {
    let mut client = Client::new();
    let sides = [json!([["a", "b"], ["c", "d"]]), json!([["c", "d"], ["a", "b"]])];
    for teams in sides.iter().cycle().take(200) {
        client.ok(json!({"op": "teams", "teams": teams, "ranks": [1, 2], "at": 0, "home": true}));
    }
    let [at_home, neutral] = [true, false].map(|home| {
        let ask = json!({"op": "team_chances", "teams": sides[0], "at": 0, "home": home});
        client.ok(ask)["p"][0].as_f64().unwrap()
    });
    assert!(at_home > 0.8 && (neutral - 0.5).abs() < 0.1, "{at_home} and {neutral}");
}
