//! The bridge's state and the games' save files, which are only ever JSON.

use std::fs;
use std::marker::PhantomData;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use games::bug_smasher::player::Player;
use games::imitation::Imitation;
use games::solo;
use games::sums::Sums;
use games::{Game, Question};
use playfit::entropy::{Board, PlayTracker, Press};
use playfit::selector::GameNorms;
use playfit::{Bank, Learner, SeededRng};
use playfit_service::Service;
use serde_json::{Value, json};
use support::SaveFile;

use crate::fixtures::{Fixtures, assert_says_newer, from_the_future};
use crate::ratings::NOW;

pub fn list(fixtures: &mut Fixtures) {
    list_bridge(fixtures, "bridge_default", "default");
    list_bridge(fixtures, "bridge_bands", "bands");
    list_every_part(fixtures);
    list_own_targets_and_visits(fixtures);
    list_game::<Sums>(fixtures, "math_game");
    list_game::<Imitation>(fixtures, "imitation_game");
    list_bug_smasher(fixtures);
}

fn send(bridge: &mut Service, request: &str) -> Result<Value> {
    Ok(serde_json::from_str(&bridge.call(request)?)?)
}

fn started(policy: &str, target: f64, seed: u64) -> Result<Service> {
    let mut service = Service::default();
    service.call(
        json!({"op": "start", "policy": policy, "target": target, "seed": seed}).to_string(),
    )?;
    Ok(service)
}

fn list_bridge(fixtures: &mut Fixtures, name: &str, policy: &str) {
    const SAVE: &str = r#"{"op":"save"}"#;
    const NEXT: &str = r#"{"op":"next","learner":"mia","at":1700000020}"#;
    const REPORT: &str = r#"{"op":"report","learner":"mia","at":1700000020}"#;
    let states = fixtures.json(name, || {
        let mut bridge = started(policy, 0.7, 1)?;
        for request in [
            r#"{"op":"items","items":[{"id":"a","rating":1300,"domain":"sums"},{"id":"b"}]}"#,
            r#"{"op":"learner","learner":"mia"}"#,
            r#"{"op":"learner","learner":"not yet playing","rating":1100}"#,
            r#"{"op":"answer","learner":"mia","item":"a","correct":true,"at":1700000000}"#,
            r#"{"op":"knob","learner":"mia","min":1,"max":9,"start":3}"#,
            NEXT,
        ] {
            send(&mut bridge, request)?;
        }
        Ok(send(&mut bridge, SAVE)?["state"].to_string())
    });
    let load = |state: &str| format!(r#"{{"op":"load","state":{state}}}"#);
    for (age, state) in states.iter().rev().enumerate() {
        let bridge = &mut started("default", 0.5, 2).unwrap();
        send(bridge, &load(state)).unwrap();
        assert_says_newer(&send(bridge, &load(&from_the_future(state))).unwrap_err().to_string());
        let mut ask = |request| send(bridge, request).unwrap();
        assert_eq!(ask(SAVE)["state"] == serde_json::from_str::<Value>(state).unwrap(), age == 0);
        let repeats = if policy == "bands" { "NextSitting" } else { "WhenNeeded" };
        assert!(ask(SAVE).to_string().contains(repeats));
        assert_eq!(ask(NEXT)["item"], "b");
        assert_eq!(ask(r#"{"op":"bank"}"#)["items"][0]["answers"], 1);
        assert_eq!(ask(r#"{"op":"setting","learner":"mia"}"#)["value"], json!(3.0));

        let (state, report) =
            (ask(r#"{"op":"export","learner":"mia"}"#)["state"].take(), ask(REPORT));
        let other = &mut started(policy, 0.5, 2).unwrap();
        send(other, &json!({"op": "import", "learner": "mia", "state": state}).to_string())
            .unwrap();
        assert_eq!(send(other, REPORT).unwrap()["rating"], report["rating"]);
    }
}

/// A state with an arena, a ladder and a study, which 0.1's bridge did not have.
fn list_every_part(fixtures: &mut Fixtures) {
    let states = fixtures.json("service", || {
        let mut service = started("default", 0.8, 1)?;
        for request in [
            r#"{"op":"arena","settings":[{"name":"fog","min":1,"max":9}]}"#,
            r#"{"op":"outcome","players":["mia"],"values":{"fog":2},"won":true,"margin":0.5}"#,
            r#"{"op":"ladder"}"#,
            r#"{"op":"player","player":"x","rating":1900,"deviation":30}"#,
            r#"{"op":"match","a":"x","b":"y","score":1,"at":9}"#,
            r#"{"op":"teams","teams":[["x"],["y","z"]],"ranks":[1,2],"at":10}"#,
            r#"{"op":"study","settings":[{"name":"speed","min":3,"max":4}]}"#,
            r#"{"op":"prefer","judge":"bo","a":{"speed":3},"b":{"speed":4},"preferred":"a"}"#,
        ] {
            send(&mut service, request)?;
        }
        Ok(send(&mut service, r#"{"op":"save"}"#)?["state"].to_string())
    });
    for (age, state) in states.iter().rev().enumerate() {
        let mut service = Service::default();
        let mut ask = |request: &str| send(&mut service, request).unwrap();
        ask(&format!(r#"{{"op":"load","state":{state}}}"#));
        assert_eq!(ask(r#"{"op":"save"}"#)["state"] == state.parse::<Value>().unwrap(), age == 0);
        let board = ask(r#"{"op":"leaderboard","at":10}"#)["players"].take();
        assert_eq!((&board[0]["player"], &board[0]["games"]), (&json!("x"), &json!(2)));
        assert!((1900.0..1920.0).contains(&board[0]["rating"].as_f64().unwrap()));
        assert!(ask(r#"{"op":"round","players":["mia"]}"#)["values"]["fog"].is_number());
        let best = ask(r#"{"op":"best","judge":"bo"}"#)["values"]["speed"].as_f64().unwrap();
        assert!((3.0..=4.0).contains(&best));
    }
}

/// A state with a pacing curve, a named knob that is declared anew, a learner's own target, an item to which a log
/// has added a domain, and a visit that is under way.
fn list_own_targets_and_visits(fixtures: &mut Fixtures) {
    let knob = |max: u32| {
        json!({"op": "knob", "learner": "mia", "knob": "speed", "min": 1, "max": max, "start": 2,
            "seconds_per_setback": 30})
        .to_string()
    };
    const ITEMS: &str = r#"{"op":"items","items":[{"id":"a","rating":1300}]}"#;
    let states = fixtures.json("visiting_service", || {
        let mut service = started("default", 0.7, 1)?;
        for request in [
            ITEMS,
            r#"{"op":"replay","learner":["bo"],"item":["a"],"score":[1],"domain":["sums"]}"#,
            r#"{"op":"pacing","targets":[0.9,0.4]}"#,
            &knob(40),
            r#"{"op":"played","learner":"mia","knob":"speed","value":30,"seconds":600,"setbacks":20}"#,
            &knob(3),
            r#"{"op":"target","learner":"mia","seconds_per_setback":60}"#,
            r#"{"op":"target","learner":"cy","target":0.55}"#,
            r#"{"op":"visit","learner":"guest"}"#,
            r#"{"op":"answer","learner":"guest","item":"a","correct":false,"at":9}"#,
        ] {
            send(&mut service, request)?;
        }
        Ok(send(&mut service, r#"{"op":"save"}"#)?["state"].to_string())
    });
    let mut service = Service::default();
    let mut ask = |request: &str| send(&mut service, request).unwrap();
    ask(&format!(r#"{{"op":"load","state":{}}}"#, states[0]));
    assert_eq!(ask(r#"{"op":"save"}"#)["state"], states[0].parse::<Value>().unwrap());
    ask(ITEMS);
    assert_eq!(ask(r#"{"op":"bank"}"#)["items"][0]["domains"], json!(["sums"]));
    let aims = ["bo", "cy"].map(|id| {
        ask(&json!({"op": "next", "learner": id, "at": 9}).to_string())["aim"].as_f64().unwrap()
    });
    assert!((aims[0] - 0.4).abs() < 0.05 && (aims[1] - 0.55).abs() < 0.05, "{aims:?}");
    assert!(ask(&knob(40))["value"].as_f64().unwrap() > 3.0);
    let evidence = ask(r#"{"op":"unload","learner":"guest"}"#)["evidence"].take();
    assert_eq!(evidence.as_array().map(Vec::len), Some(1));
}

/// Runs a program on a save file that holds `before`, and returns what it then holds.
fn run_on(before: Option<&str>, program: impl FnOnce(&Path) -> Result<()>) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("save.json");
    before.map(|json| fs::write(&path, json)).transpose()?;
    program(&path)?;
    Ok(fs::read_to_string(path)?)
}

fn assert_reopens(json: &str, program: impl Fn(&Path) -> Result<()>) {
    assert_eq!(run_on(Some(json), &program).unwrap(), json);
    assert_says_newer(&format!("{:#}", run_on(Some(&from_the_future(json)), program).unwrap_err()));
}

fn play<G: Game>(path: &Path, questions: &str) -> Result<()> {
    #[derive(Parser)]
    struct Args {
        #[command(flatten)]
        options: solo::Options,
    }
    let path = path.to_str().unwrap();
    let args = ["game", "--bot", "--rival", "--save", path, "--questions", questions];
    solo::play::<G>(&Args::try_parse_from(args)?.options)
}

fn list_game<G: Game>(fixtures: &mut Fixtures, name: &str) {
    let saves = fixtures.json(name, || run_on(None, |path| play::<Shortened<G>>(path, "3")));
    for (age, json) in saves.iter().rev().enumerate() {
        let reopened = run_on(Some(json), |path| play::<G>(path, "0")).unwrap();
        assert_eq!(reopened == *json, age == 0);
        assert_reopens(&reopened, |path| play::<G>(path, "0"));
        let learner = serde_json::from_str::<Value>(&reopened).unwrap()["V1"]["learner"].take();
        assert_eq!(serde_json::from_value::<Learner>(learner).unwrap().answers(), 3);
    }
}

/// A game with few items, which keeps its fixture small.
struct Shortened<G>(PhantomData<G>);

impl<G: Game> Game for Shortened<G> {
    const NAME: &str = G::NAME;
    const INSTRUCTIONS: &str = G::INSTRUCTIONS;
    const BOT_SKILL: f64 = G::BOT_SKILL;

    fn bank(rng: &mut SeededRng) -> Result<Bank> {
        Ok(Bank::new(G::bank(rng)?.items().iter().step_by(60).cloned())?)
    }

    fn question(id: &str) -> Result<Question> {
        G::question(id)
    }

    fn norms() -> Result<GameNorms> {
        G::norms()
    }
}

fn list_bug_smasher(fixtures: &mut Fixtures) {
    let json = fixtures.json("bug_smasher", || {
        let mut game = PlayTracker::new(Board::paper());
        game.show_bug(3, NOW)?;
        game.record(Press::new(3, NOW + Duration::from_millis(750)))?;
        run_on(None, |path| {
            SaveFile::open(path)?.0.store(&Player::default().after(&game.features()))
        })
    });
    assert_reopens(&json[0], |path| {
        let (file, player) = SaveFile::<Player>::open(path)?;
        let player = player.unwrap();
        assert_eq!((player.games, player.best_hits, player.response_seconds()), (1, 1, Some(0.75)));
        file.store(&player)
    });
}
