//! Play without rounds, targets for one learner, circumstances and candidates.

use playfit::{Arena, Knob, Outcome, Player, Setting};
use serde_json::json;

use crate::{Client, merged};

#[test]
fn a_knob_without_rounds_is_the_librarys_and_survives_a_restart() -> anyhow::Result<()> {
    let declaration = json!({
        "op": "knob", "learner": "bo", "min": 1, "max": 20, "start": 4, "seconds_per_setback": 30,
        "max_easing": {"total": 0.2, "step": 0.01},
    });
    let mut knob = Knob::linear(1.0, 20.0)?
        .with_start(4.0)?
        .with_max_easing(0.2, 0.01)?
        .with_seconds_per_setback(30.0)?;
    let mut client = Client::new();
    for second in 0..200 {
        if second % 50 == 0 {
            let state = client.ok(json!({"op": "save"}))["state"].take();
            client.ok(json!({"op": "load", "state": state}));
            client.ok(declaration.clone());
            client.ok(json!({"op": "target", "target": 0.8}));
        }
        let (value, setbacks) = (knob.setting(), u32::from(second % 23 == 22));
        knob.record_time(value, 1.0, setbacks)?;
        let played = json!({"op": "played", "learner": "bo", "value": value, "seconds": 1, "setbacks": setbacks});
        assert_eq!(client.ok(played)["value"], knob.setting());
    }
    let mut after = |fields| {
        client.ok(merged(json!({"op": "target", "learner": "bo"}), &fields));
        client.ok(json!({"op": "setting", "learner": "bo"}))["value"].as_f64().unwrap()
    };
    assert!(after(json!({"seconds_per_setback": 5})) > knob.setting() + 1.0);
    assert!((after(json!({})) - knob.setting()).abs() < 1e-9);

    client.ok(json!({"op": "knob", "learner": "cy", "min": 1, "max": 20, "start": 4}));
    client.assert_refuses(r#"
        has no rounds | {"op":"played","learner":"bo","value":4,"correct":true}
        has rounds | {"op":"played","learner":"cy","value":4,"seconds":1,"setbacks":0}
        `seconds` and `setbacks` | {"op":"played","learner":"bo","value":4,"seconds":1}
        `seconds` and `setbacks` | {"op":"played","learner":"bo","value":4,"seconds":1,"setbacks":0,"correct":true}
        `correct` or `drawn` | {"op":"played","learner":"cy","value":4,"correct":true,"drawn":true}
        seconds played is -1 | {"op":"played","learner":"bo","value":4,"seconds":-1,"setbacks":0}
        setbacks | {"op":"played","learner":"bo","value":4,"seconds":1,"setbacks":0.5}
        from 0.5 to 3600 | {"op":"knob","learner":"di","min":1,"max":9,"start":4,"seconds_per_setback":0}
        from 0.5 to 3600 | {"op":"target","learner":"di","seconds_per_setback":30000}
        needs a `learner` | {"op":"target","seconds_per_setback":30}
        only one | {"op":"target","learner":"bo","target":0.5,"seconds_per_setback":30}"#);
    Ok(())
}

#[test]
fn a_boss_for_one_learner_moves_only_their_game() {
    let mut client = Client::new();
    client.ok(json!({"op": "arena", "settings": [{"name": "speed", "min": 1, "max": 9}]}));
    for learner in ["mia", "bo"] {
        client.ok(json!({"op": "knob", "learner": learner, "min": 1, "max": 20, "start": 4}));
    }
    let games = |client: &mut Client| {
        ["mia", "bo"].map(|id| {
            let round = client.ok(json!({"op": "round", "players": [id]}));
            [
                &client.ok(json!({"op": "setting", "learner": id}))["value"],
                &round["values"]["speed"],
            ]
            .map(|it| it.as_f64().unwrap())
        })
    };
    let before = games(&mut client);
    client.ok(json!({"op": "target", "learner": "mia", "target": 0.3}));
    let during = games(&mut client);
    assert!(during[1] == before[1] && (0..2).all(|at| during[0][at] > before[0][at] + 1.0));
    assert!(
        client.ok(json!({"op": "next", "learner": "mia", "at": 0}))["p"].as_f64().unwrap() < 0.45
    );

    // The common target leaves hers alone, and she returns to it as it is by then.
    client.ok(json!({"op": "target", "target": 0.6}));
    assert_eq!(games(&mut client)[0], during[0]);
    client.ok(json!({"op": "target", "learner": "mia"}));
    let [mia, bo] = games(&mut client);
    assert!((0..2).all(|at| (mia[at] - bo[at]).abs() < 1e-9));
}

#[test]
fn an_arena_takes_circumstances_candidates_draws_and_stretches() -> anyhow::Result<()> {
    let declaration = json!({"op": "arena", "settings": [
        {"name": "depth", "min": 1, "max": 9}, {"name": "side", "min": 0, "max": 1, "circumstance": true},
    ]});
    let mut arena = Arena::new([
        Setting::linear("depth", 1.0, 9.0)?,
        Setting::circumstance("side", 0.0, 1.0)?,
    ])?;
    let (mut client, mut bo, values) =
        (Client::new(), Player::new(), [("depth", 3.0), ("side", 1.0)]);
    let outcome = json!({"op": "outcome", "players": ["bo"], "values": {"depth": 3, "side": 1}});
    client.ok(declaration.clone());
    client.ok(merged(outcome.clone(), &json!({"drawn": true})));
    arena.record([&mut bo], values, Outcome::draw())?;

    let (index, round) = arena.choose([&bo], [8.0, 2.0, 5.0].map(|depth| [("depth", depth)]))?;
    let picked = client.ok(json!({"op": "pick", "players": ["bo"], "candidates": [{"depth": 8}, {"depth": 2}, {"depth": 5}]}));
    assert_eq!(
        (&picked["index"], &picked["chances"][index]),
        (&json!(index), &json!(round.chance().get()))
    );

    client.ok(merged(declaration, &json!({"seconds_per_setback": 20})));
    client.ok(merged(outcome, &json!({"seconds": 5, "setbacks": 1})));
    arena.set_seconds_per_setback(20.0)?;
    arena.record_time([&mut bo], values, 5.0, 1)?;
    let round = client.ok(json!({"op": "round", "players": ["bo"], "circumstances": {"side": 1}}));
    assert_eq!(round["p"], arena.next_given([&bo], [("side", 1.0)])?.chance().get());
    Ok(())
}
