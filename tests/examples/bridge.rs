//! The bridge's line protocol, as a game sees it.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Write};

use playfit::SeededRng;
use playfit_service::Service;
use serde_json::{Value, json};

const POLICIES: [&str; 2] = ["default", "bands"];

struct Client(Service);

impl Client {
    fn empty(policy: &str, target: f64) -> Self {
        let mut client = Self(Service::default());
        client.ok(json!({"op": "start", "policy": policy, "target": target, "seed": 1}));
        client
    }

    /// Items `0` to `199`, rated 500 to 2490, and `mia`, who has a knob.
    fn stocked(policy: &str, target: f64) -> Self {
        let mut client = Self::empty(policy, target);
        let items = (0..200).map(|id| json!({"id": id.to_string(), "rating": 500 + 10 * id}));
        client.ok(json!({"op": "items", "items": items.collect::<Vec<_>>()}));
        client.ok(json!({"op": "learner", "learner": "mia"}));
        client.ok(json!({"op": "knob", "learner": "mia", "min": 1, "max": 100, "start": 5, "scale": "log"}));
        client
    }

    fn exchange(&mut self, input: &[u8], max_line: u64) -> Vec<Value> {
        let mut output = Vec::new();
        bridge::serve(&mut self.0, input, &mut output, max_line).unwrap();
        output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
    }

    fn send(&mut self, line: &str) -> Value {
        let [reply] = self.exchange(format!("{line}\n").as_bytes(), u64::MAX).try_into().unwrap();
        reply
    }

    #[track_caller]
    fn ok(&mut self, request: Value) -> Value {
        let reply = self.send(&request.to_string());
        assert_eq!(reply.get("error"), None);
        reply
    }

    fn save(&mut self) -> Value {
        self.ok(json!({"op": "save"}))["state"].take()
    }

    fn next(&mut self, at: u32) -> Value {
        self.ok(json!({"op": "next", "learner": "mia", "at": at}))
    }

    /// An item and a round for a player of skill 1800 and 20, with the replies and the true chances.
    fn play(&mut self, at: u32) -> ([Value; 3], [f64; 2]) {
        let mut rng = SeededRng::new(at.into());
        let turn = self.next(at);
        let difficulty = 500.0 + 10.0 * turn["item"].as_str().unwrap().parse::<f64>().unwrap();
        let on_item = 1.0 / (1.0 + 10_f64.powf((difficulty - 1800.0) / 400.0));
        let feedback = self.ok(json!({
            "op": "answer", "learner": "mia", "item": turn["item"], "at": at,
            "correct": rng.uniform() < on_item, "seconds": 3.0 + rng.uniform(),
        }));
        let value = number(&self.ok(json!({"op": "setting", "learner": "mia"}))["value"]);
        let on_knob = 1.0 / (1.0 + (value / 20.0).powi(3));
        let correct = rng.uniform() < on_knob;
        let moved =
            self.ok(json!({"op": "played", "learner": "mia", "value": value, "correct": correct}));
        ([turn, feedback, moved], [on_item, on_knob])
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn items_and_knobs_hold_the_target_given() {
    for target in [0.55, 0.8] {
        let mut client = Client::stocked("default", target);
        let mut means = [0.0; 2];
        for at in 0..600 {
            if at % 20 == 0 {
                client.ok(json!({"op": "session", "learner": "mia", "at": at}));
            }
            let (_, chances) = client.play(at);
            means = [0, 1].map(|index| means[index] + chances[index] / 600.0);
        }
        assert!(means.iter().all(|mean| (mean - target).abs() < 0.06), "{means:?}");
    }
}

#[test]
fn bands_ask_for_a_hard_item_after_a_right_answer() {
    let mut client = Client::stocked("bands", 0.7);
    let first = client.next(0);
    client.ok(
        json!({"op": "answer", "learner": "mia", "item": first["item"], "correct": true, "at": 1}),
    );
    assert!((number(&first["p"]) - 0.7).abs() < 0.05);
    assert!((number(&client.next(2)["p"]) - 0.3).abs() < 0.05);
}

#[test]
fn a_game_can_forbid_repeats_in_a_sitting() {
    let mut client = Client::stocked("default", 0.7);
    client.ok(json!({"op": "repeats", "rule": "next_sitting"}));
    let served: BTreeSet<String> =
        (0..200).map(|at| client.play(at).0[0]["item"].to_string()).collect();
    assert_eq!(served.len(), 200);
}

#[test]
fn a_saved_bridge_resumes_exactly_with_its_pending_turn_and_settings() {
    for policy in POLICIES {
        let mut unbroken = Client::stocked(policy, 0.6);
        (0..25).for_each(|at| drop(unbroken.play(at)));
        let pending = unbroken.next(25);
        let mut resumed = Client::empty("default", 0.9);
        resumed.ok(json!({"op": "load", "state": unbroken.save()}));
        assert_eq!(resumed.next(25), pending);
        for at in 25..60 {
            assert_eq!(resumed.play(at), unbroken.play(at));
        }
        assert_eq!(resumed.save(), unbroken.save());
    }
}

#[test]
fn learns_from_any_answer_and_takes_more_items_and_unknown_fields() {
    for policy in POLICIES {
        let mut client = Client::empty(policy, 0.7);
        client.ok(json!({"op": "start", "policy": policy, "strict": false}));
        client.ok(
            json!({"op": "learner", "learner": "mia", "rating": 900, "deviation": 200, "age": 7}),
        );
        client.ok(json!({"op": "items", "items": [{"id": "a", "rating": 900, "text": "1 + 1"}]}));
        client.ok(json!({"op": "items", "items": [{"id": "b", "rating": null, "domain": "d", "choices": 4}]}));
        let answer = json!({"op": "answer", "learner": "mia", "item": "a", "correct": true, "at": 0.5, "value": "x"});
        let feedback = client.ok(answer);
        assert!((901.0..1300.0).contains(&number(&feedback["rating"])), "{feedback}");
        assert_eq!(feedback["signals"], json!([]));

        let bank = client.ok(json!({"op": "bank"}));
        assert_eq!((&bank["items"][0]["id"], &bank["items"][1]["id"]), (&json!("a"), &json!("b")));
        assert!(number(&bank["items"][0]["rating"]) < 900.0);
    }
}

#[test]
fn a_learner_may_come_before_the_items_and_be_sent_again() {
    let learner = json!({"op": "learner", "learner": "mia"});
    let items = json!({"op": "items", "items": [{"id": "a", "rating": 9000}]});
    let [early, mut late] = [[&learner, &items], [&items, &learner]].map(|requests| {
        let mut client = Client::empty("default", 0.7);
        requests.into_iter().for_each(|request| drop(client.ok(request.clone())));
        client.ok(json!({"op": "answer", "learner": "mia", "item": "a", "correct": true, "at": 0}));
        client
    });
    late.ok(learner);
    assert_eq!(late.save(), { early }.save());
}

#[test]
fn a_ladder_moves_by_levels_and_reports_its_end() {
    let mut client = Client::empty("default", 0.7);
    let mut reply = client.ok(json!({
        "op": "knob", "learner": "new", "min": 1, "max": 5, "start": 1, "levels": 5, "max_step": 0.25,
    }));
    for _ in 0..30 {
        let value = number(&reply["value"]);
        reply =
            client.ok(json!({"op": "played", "learner": "new", "value": value, "correct": true}));
        assert!([value, value + 1.0].contains(&number(&reply["value"])));
    }
    assert_eq!((number(&reply["value"]), &reply["shortfall"]), (5.0, &json!("nothing_harder")));
}

/// Words that the error must hold, then the request.
const REFUSED: &str = r#"
JSON object |
JSON object | ["save"]
EOF | {"op":"next"
trailing | {"op":"save"} {"op":"save"}
`op` | {}
unknown variant `dance` | {"op":"dance"}
`at` | {"op":"next","learner":"mia"}
expected a string | {"op":"next","learner":7,"at":1}
"bob" | {"op":"next","learner":"bob","at":1}
"bob" | {"op":"session","learner":"bob","at":1}
"bob" | {"op":"setting","learner":"bob"}
no knob named "x" | {"op":"setting","learner":"mia","knob":"x"}
`margin` is 2 | {"op":"played","learner":"mia","value":1,"correct":true,"margin":2}
number of settings | {"op":"arena","settings":[]}
"a" is given twice | {"op":"arena","settings":[{"name":"a","min":0,"max":1},{"name":"a","min":0,"max":1}]}
`min` is 1 | {"op":"arena","settings":[{"name":"a","min":1,"max":0}]}
whole | {"op":"arena","settings":[{"name":"a","min":0,"max":1.5,"scale":"whole"}]}
frozen | {"op":"arena","settings":[{"name":"speed","min":0,"max":1,"frozen":2}]}
number of players | {"op":"round","players":[]}
twice | {"op":"outcome","players":["x","x"],"values":{"speed":1},"won":true}
"sped" | {"op":"outcome","players":["x"],"values":{"sped":1},"won":true}
"speed" has no value | {"op":"outcome","players":["x"],"values":{},"won":true}
`margin` is -1 | {"op":"outcome","players":["x"],"values":{"speed":1},"won":true,"margin":-1}
no knob | {"op":"played","learner":"idle","value":1,"correct":true}
`at`: -1 | {"op":"next","learner":"mia","at":-1}
`at`: -1 | {"op":"session","learner":"mia","at":-1}
1e300 | {"op":"next","learner":"mia","at":1e300}
"zero" | {"op":"answer","learner":"idle","item":"zero","correct":true,"at":1}
boolean | {"op":"answer","learner":"mia","item":"0","correct":1,"at":1}
`seconds`: -2 | {"op":"answer","learner":"mia","item":"0","correct":true,"at":1,"seconds":-2}
`seconds`: 1e300 | {"op":"answer","learner":"mia","item":"0","correct":true,"at":1,"seconds":1e300}
rating is 1e300 | {"op":"learner","learner":"bob","rating":1e300}
out of range | {"op":"learner","learner":"bob","rating":1e999}
deviation is 0 | {"op":"learner","learner":"bob","deviation":0}
id must have | {"op":"learner","learner":""}
choices is 1 | {"op":"items","items":[{"id":"good"},{"id":"bad","choices":1}]}
rating is -1e300 | {"op":"items","items":[{"id":"good"},{"id":"bad","rating":-1e300}]}
unique | {"op":"items","items":[{"id":"good"},{"id":"7"}]}
`min` is 2 | {"op":"knob","learner":"bob","min":2,"max":1,"start":1.5}
`min` is 2 | {"op":"knob","learner":"mia","min":2,"max":2,"start":2}
start is 3 | {"op":"knob","learner":"bob","min":1,"max":2,"start":3}
easiest setting is 0 | {"op":"knob","learner":"bob","min":0,"max":2,"start":1,"scale":"log"}
`cubic` | {"op":"knob","learner":"bob","min":0,"max":2,"start":1,"scale":"cubic"}
above 0 | {"op":"played","learner":"mia","value":-1,"correct":true}
`state` | {"op":"load"}
`roster` | {"op":"load","state":{"V1":{}}}
newer | {"op":"load","state":{"V2":{}}}"#;

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    for policy in POLICIES {
        let mut client = Client::stocked(policy, 0.7);
        client.ok(json!({"op": "learner", "learner": "idle"}));
        client.ok(json!({"op": "arena", "settings": [{"name": "speed", "min": 1, "max": 9}]}));
        client.play(0);
        client.next(1);
        let before = client.save();
        for (words, request) in REFUSED.lines().skip(1).map(|line| line.split_once(" |").unwrap()) {
            let reply = client.send(request);
            assert!(
                reply["error"].as_str().is_some_and(|it| it.contains(words)),
                "{request}: {reply}"
            );
            assert_eq!(client.save(), before, "{request}");
        }
    }
}

#[test]
fn an_empty_bank_is_refused_and_changes_nothing() {
    let mut client = Client::empty("default", 0.7);
    client.ok(json!({"op": "learner", "learner": "mia"}));
    let before = client.save();
    assert!(client.send(r#"{"op":"next","learner":"mia","at":0}"#)["error"].is_string());
    assert_eq!(client.save(), before);
}

#[test]
fn every_line_gets_one_reply_whatever_its_bytes() {
    let bank: &[u8] = br#"{"op":"bank"}"#;
    let padded = |length: usize| [bank, &vec![b' '; length - bank.len()]].concat();
    let deep = [br#"{"op":"load","state":"#, &[b'['; 900][..]].concat();
    let lines: [(&[u8], &str); 8] = [
        (b"\xef\xbb\xbf{\"op\":\"bank\"}\r", "items"),
        (&padded(1000), "items"),
        (&padded(1001), "longer than 1000"),
        (&padded(100_000), "longer than 1000"),
        (b"{\"op\":\"bank\",\"note\":\"\xff\"}", "UTF-8"),
        (b"\0", "error"),
        (&deep, "error"),
        (bank, "items"),
    ];
    let input = lines.map(|(line, _)| line).join(&b'\n');
    let replies = Client::empty("default", 0.7).exchange(&input, 1000);
    assert_eq!(replies.len(), lines.len());
    for (reply, (_, words)) in replies.iter().zip(lines) {
        assert!(reply.to_string().contains(words), "{reply}");
    }
}

#[test]
fn a_reply_does_not_wait_for_the_rest_of_the_next_line() {
    let ((input, mut requests), (replies, output)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let mut bridge = Client::empty("default", 0.7).0;
    let server = std::thread::spawn(move || bridge::serve(&mut bridge, input, output, 1000));
    requests.write_all(b"{\"op\":\"bank\"}\n{\"op\":").unwrap();
    let mut replies = BufReader::new(replies).lines();
    assert_eq!(replies.next().unwrap().unwrap(), r#"{"items":[]}"#);
    drop(requests);
    assert!(replies.next().unwrap().unwrap().contains("error"));
    server.join().unwrap().unwrap();
}

fn report(client: &mut Client, learner: &str) -> Value {
    client.ok(json!({"op": "report", "learner": learner, "at": 1000}))
}

#[test]
fn a_learner_moves_to_another_bridge_with_their_rating_turn_and_knob() {
    for policy in POLICIES {
        let [mut home, mut away] = [(); 2].map(|()| Client::stocked(policy, 0.7));
        (0..30).for_each(|at| drop(home.play(at)));
        let (turn, saved) = (home.next(30), home.save());
        let (before, state) = (
            report(&mut home, "mia"),
            home.ok(json!({"op": "export", "learner": "mia"}))["state"].take(),
        );
        assert_eq!((home.save(), &before["answers"]), (saved, &json!(30)));

        for learner in ["mia", "new"] {
            away.ok(json!({"op": "import", "learner": learner, "state": state}));
            assert_eq!(report(&mut away, learner), before);
        }
        let setting = json!({"op": "setting", "learner": "mia"});
        assert_eq!((away.next(30), away.ok(setting.clone())), (turn, home.ok(setting)));
    }
}

#[test]
fn shared_evidence_teaches_another_bridge_the_same_and_counts_once() {
    for policy in POLICIES {
        let [mut tablet, mut quiet, mut server, mut third] =
            [(); 4].map(|()| Client::stocked(policy, 0.7));
        let mut evidence = vec![Value::Null];
        for at in 0..40 {
            let turn = tablet.next(at);
            assert_eq!(quiet.next(at), turn);
            let mut answer = json!({
                "op": "answer", "learner": "mia", "item": turn["item"], "at": at, "correct": at % 3 > 0,
            });
            assert_eq!(quiet.ok(answer.clone()).get("evidence"), None);
            answer["share"] = true.into();
            evidence.push(tablet.ok(answer)["evidence"].take());
        }
        let absorb = json!({"op": "absorb", "evidence": evidence});
        let counts = [server.ok(absorb.clone()), server.ok(absorb.clone()), tablet.ok(absorb)];
        assert_eq!(counts.map(|reply| number(&reply["absorbed"])), [40.0, 0.0, 0.0]);
        let calibration = server.ok(json!({"op": "calibration"}))["calibration"].take();
        third.ok(json!({"op": "adopt", "calibration": calibration}));
        let banks = [tablet, quiet, server, third].map(|mut it| it.ok(json!({"op": "bank"})));
        assert!(banks.iter().all(|bank| *bank == banks[0]));
    }
}

#[test]
fn twins_on_two_bridges_with_one_seed_give_two_pieces_of_evidence() {
    let evidence = ["mia", "noor"].map(|learner| {
        let mut tablet = Client::stocked("default", 0.7);
        tablet.ok(json!({"op": "learner", "learner": learner}));
        let answer = json!({
            "op": "answer", "learner": learner, "item": "5", "at": 0, "correct": true, "share": true,
        });
        tablet.ok(answer)["evidence"].take()
    });
    assert!(!evidence[0].as_str().unwrap().contains("mia"));
    let mut server = Client::stocked("default", 0.7);
    assert_eq!(server.ok(json!({"op": "absorb", "evidence": evidence}))["absorbed"], 2);
}

#[test]
fn a_named_cohort_starts_where_its_own_learners_were() {
    let mut client = Client::stocked("default", 0.7);
    client.ok(json!({"op": "learner", "learner": "mia", "cohort": "year 6"}));
    (0..30).for_each(|at| drop(client.play(at)));
    client.ok(json!({"op": "learner", "learner": "classmate", "cohort": "year 6"}));
    client.ok(json!({"op": "learner", "learner": "stranger"}));
    assert!(number(&report(&mut client, "classmate")["rating"]) > 1550.0);
    assert!((number(&report(&mut client, "stranger")["rating"]) - 1495.0).abs() < 0.01);
}

#[test]
fn a_parcel_that_is_damaged_foreign_or_of_another_kind_changes_nothing() {
    let parcels = |policy, item: &str| {
        let mut client = Client::stocked(policy, 0.7);
        client.ok(json!({"op": "items", "items": [{"id": "extra"}]}));
        let answer = json!({"op": "answer", "learner": "mia", "item": item, "at": 0, "correct": true, "share": true});
        [
            client.ok(answer)["evidence"].take(),
            client.ok(json!({"op": "export", "learner": "mia"}))["state"].take(),
            client.ok(json!({"op": "calibration"}))["calibration"].take(),
        ]
    };
    let [evidence, state, calibration] = parcels("default", "5");
    let ([foreign, ..], bands) = (parcels("default", "extra"), parcels("bands", "5"));
    let newer = |parcel: &Value| parcel.as_str().unwrap().replacen("\"V", "\"V9", 1);
    let absorb = |bad: Value| json!({"op": "absorb", "evidence": [evidence, null, bad]});
    let import = |state: Value| json!({"op": "import", "learner": "mia", "state": state});
    let adopt = |calibration: Value| json!({"op": "adopt", "calibration": calibration});
    let mut client = Client::stocked("default", 0.7);
    let before = client.save();
    for (request, cause) in [
        (absorb(foreign), "`evidence[2]` is about an item that this coach does not have"),
        (absorb(newer(&evidence).into()), "newer"),
        (absorb(bands[0].clone()), "`evidence[2]` cannot be read"),
        (absorb(state.clone()), "`evidence[2]` cannot be read"),
        (import(newer(&state).into()), "newer"),
        (import(bands[1].clone()), "`state` cannot be read"),
        (import(evidence.clone()), "not from `export`"),
        (import(calibration.clone()), "not from `export`"),
        (adopt(newer(&calibration).into()), "newer"),
        (adopt(bands[2].clone()), "`calibration` cannot be read"),
        (adopt(calibration.as_str().unwrap()[..500].into()), "`calibration` cannot be read"),
        (json!({"op": "learner", "learner": "new", "cohort": ""}), "cohort"),
        (json!({"op": "report", "learner": "new", "at": 0}), "no learner"),
    ] {
        let reply = client.send(&request.to_string());
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
        assert_eq!(client.save(), before);
    }
}

#[test]
fn a_worksheet_is_answered_late_and_in_any_order_and_each_turn_counts_once() {
    for policy in POLICIES {
        let mut client = Client::stocked(policy, 0.7);
        let sheet = client.ok(json!({"op": "worksheet", "learner": "mia", "at": 0, "count": 5}));
        let (turns, pending) = (sheet["turns"].as_array().unwrap(), client.next(1));
        let state = client.save();
        client.ok(json!({"op": "load", "state": state}));
        for (turn, share) in turns.iter().rev().zip([true, false].into_iter().cycle()) {
            let mut answer = json!({
                "op": "answer", "learner": "mia", "at": 500_000, "correct": true, "share": share,
                "turn_id": turn["turn_id"], "item": pending["item"],
            });
            assert!(client.send(&answer.to_string())["error"].to_string().contains("has the item"));
            answer["item"] = turn["item"].clone();
            client.ok(answer.clone());
            assert!(client.send(&answer.to_string())["error"].to_string().contains("is not open"));
        }
        let report = report(&mut client, "mia");
        assert_eq!((&report["answers"], &report["open"]), (&json!(5), &json!([pending])));
    }
}

#[test]
fn a_turn_takes_a_target_and_domains_and_an_item_a_time_limit() {
    let mut client = Client::stocked("default", 0.7);
    let easy = client.ok(json!({"op": "next", "learner": "mia", "at": 0, "target": 0.85}));
    assert!((number(&easy["p"]) - 0.85).abs() < 0.04, "{easy}");

    let item = json!({"id": "quick", "domain": "a", "domains": ["a", "b"], "time_limit": 5});
    client.ok(json!({"op": "items", "items": [item, {"id": "other", "domain": "c"}]}));
    let turn = client.ok(json!({"op": "next", "learner": "mia", "at": 0, "domains": ["b"]}));
    assert_eq!(turn["item"], "quick");
    let before = number(&report(&mut client, "mia")["rating"]);
    client.ok(json!({"op": "answer", "learner": "mia", "item": "quick", "at": 0, "correct": true, "seconds": 6}));
    let report = report(&mut client, "mia");
    assert!(number(&report["rating"]) < before);
    assert_eq!([0, 1, 2].map(|at| number(&report["domains"][at]["answers"])), [1.0, 1.0, 0.0]);
}

#[test]
fn an_arena_holds_the_target_and_survives_a_save_and_a_second_declaration() {
    let declare = json!({"op": "arena", "settings": [
        {"name": "speed", "min": 1, "max": 100, "scale": "log"},
        {"name": "enemies", "min": 1, "max": 9, "scale": "whole"},
    ]});
    let (mut client, mut rng) = (Client::empty("default", 0.8), SeededRng::new(1));
    let ask = json!({"op": "round", "players": ["mia", "bo"]});
    assert!(client.send(&ask.to_string())["error"].as_str().unwrap().contains("no arena"));
    client.ok(declare.clone());
    let mut wins = 0;
    for _ in 0..400 {
        let values = client.ok(ask.clone())["values"].take();
        let threat = values["speed"].as_f64().unwrap() * values["enemies"].as_f64().unwrap();
        let luck = (rng.uniform() - 1.0 / (1.0 + (threat / 150.0).powi(2))).clamp(-1.0, 1.0);
        wins += u32::from(luck < 0.0);
        client.ok(json!({
            "op": "outcome", "players": ["mia", "bo"], "values": values, "won": luck < 0.0, "margin": luck.abs(),
        }));
    }
    assert!((308..=332).contains(&wins), "{wins}");

    let mut other = Client::empty("bands", 0.5);
    other.ok(json!({"op": "load", "state": client.save()}));
    other.ok(declare);
    assert_eq!(other.ok(ask.clone()), client.ok(ask.clone()));
    let fog = json!([{"name": "fog", "min": 0, "max": 1}]);
    other.ok(json!({"op": "arena", "settings": fog, "restart": true}));
    assert!(other.ok(ask)["values"]["fog"].is_number());
}

#[test]
fn named_knobs_move_apart() {
    let mut client = Client::empty("default", 0.7);
    for name in [json!("jump"), json!("aim"), Value::Null] {
        client.ok(
            json!({"op": "knob", "learner": "mia", "knob": name, "min": 0, "max": 10, "start": 5}),
        );
    }
    for (name, correct) in [("jump", true), ("aim", false)] {
        client.ok(
            json!({"op": "played", "learner": "mia", "knob": name, "value": 5, "correct": correct}),
        );
    }
    let [jump, aim, plain] = [json!("jump"), json!("aim"), Value::Null].map(|name| {
        client.ok(json!({"op": "setting", "learner": "mia", "knob": name}))["value"].as_f64()
    });
    assert!(aim < plain && plain == Some(5.0) && plain < jump);
}

#[test]
fn a_study_finds_each_judges_taste_and_survives_a_save_and_a_second_declaration() {
    let declare = json!({"op": "study", "settings": [{"name": "speed", "min": 10, "max": 20}]});
    let mut client = Client::empty("default", 0.7);
    assert!(client.send(r#"{"op":"best"}"#)["error"].as_str().unwrap().contains("no study"));
    client.ok(declare.clone());
    let ideals = [("ann", 12.0), ("bo", 18.0), ("cy", 12.0), ("di", 18.0)];
    for &(judge, ideal) in ideals.iter().cycle().take(32) {
        let Value::Object(pair) = client.ok(json!({"op": "pair", "judge": judge})) else {
            panic!()
        };
        let [a, b] = ["a", "b"].map(|side| (pair[side]["speed"].as_f64().unwrap() - ideal).abs());
        let preferred = if (a - b).abs() < 0.1 { "same" } else { ["b", "a"][usize::from(a < b)] };
        client.ok(json!({"op": "prefer", "judge": judge, "a": pair["a"], "b": pair["b"], "preferred": preferred}));
    }
    for (judge, ideal) in ideals {
        let best = client.ok(json!({"op": "best", "judge": judge}));
        assert!((best["values"]["speed"].as_f64().unwrap() - ideal).abs() < 1.5, "{best}");
    }
    let best = client.ok(json!({"op": "best"}));
    let camps = [0, 1].map(|camp| best["camps"][camp]["judges"].clone());
    assert!(
        camps.contains(&json!(["ann", "cy"])) && camps.contains(&json!(["bo", "di"])),
        "{best}"
    );
    assert!(best["warnings"][0].as_str().unwrap().contains("2 camps"));

    let saved = client.save();
    for (a, cause) in [
        (json!({"speed": 120}), "\"speed\" of `a` is 120"),
        (json!({}), "lacks"),
        (json!({"speed": 12, "sped": 12}), "sped"),
    ] {
        let request =
            json!({"op": "prefer", "judge": "ed", "a": a, "b": {"speed": 11}, "preferred": "a"});
        assert!(client.send(&request.to_string())["error"].as_str().unwrap().contains(cause));
    }
    assert!(client.send(r#"{"op":"study","settings":[]}"#)["error"].is_string());
    assert_eq!(client.save(), saved);

    let (mut other, ask) = (Client::empty("bands", 0.5), json!({"op": "pair", "judge": "bo"}));
    other.ok(json!({"op": "load", "state": saved}));
    other.ok(declare.clone());
    assert_eq!(other.ok(ask.clone()), client.ok(ask));
    let begun = other.ok(json!({"op": "study", "settings": declare["settings"], "restart": true}));
    assert_eq!((&begun["pairs"], &begun["dropped"]), (&json!(0), &best["pairs"]));
    assert_eq!(other.ok(json!({"op": "best"}))["pairs"], 0);
}

#[test]
fn by_default_the_program_is_strict_and_loads_a_save_of_any_length() {
    let state = Client::stocked("default", 0.7).save();
    // As long as the save of several thousand learners.
    let load = format!(r#"{{"op":"load","state":{state}{}}}"#, " ".repeat(80 << 20));
    let folder =
        crate::run::Folder::with("in", &format!("{load}\n{}", json!({"op": "bank", "x": 1})));
    for (line, is_strict) in
        [("bridge", true), ("bridge --strict", true), ("bridge --strict=false", false)]
    {
        let input = std::fs::File::open(folder.path("in")).unwrap();
        let output = folder.command(line).stdin(input).output().unwrap().stdout;
        let replies: Vec<String> = output.lines().map(Result::unwrap).collect();
        assert_eq!(
            (&*replies[0], replies[1].contains("unknown field")),
            (r#"{"ok":true}"#, is_strict)
        );
    }
}
