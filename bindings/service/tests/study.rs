//! Declaring a study again, and what `best` says of its search.

use playfit_service::Service;
use serde_json::{Value, json};

fn call(service: &mut Service, request: &Value) -> Result<Value, String> {
    let reply = service.call(request.to_string()).map_err(|error| error.to_string())?;
    Ok(serde_json::from_str(&reply).unwrap())
}

fn study(settings: &[(&str, f64, f64)]) -> Value {
    let setting = |&(name, min, max)| json!({"name": name, "min": min, "max": max});
    json!({"op": "study", "settings": settings.iter().map(setting).collect::<Vec<Value>>()})
}

fn save(service: &mut Service) -> Value {
    call(service, &json!({"op": "save"})).unwrap()
}

/// Ten answers, in which a speed of 7 beats each of 0, 1, 2, 3, 4, 5, 6, 8, 9 and 10.
fn answered() -> Service {
    let mut service = Service::default();
    call(&mut service, &study(&[("speed", 0.0, 10.0), ("fog", 0.0, 1.0)])).unwrap();
    for speed in (0..=10).filter(|&speed| speed != 7) {
        let [a, b] = [7, speed].map(|speed| json!({"speed": speed, "fog": 0.5}));
        let answer = json!({"op": "prefer", "judge": "mia", "a": a, "b": b, "preferred": "a"});
        call(&mut service, &answer).unwrap();
    }
    service
}

#[test]
fn settings_in_another_order_change_nothing() {
    let mut service = answered();
    let before = save(&mut service);
    call(&mut service, &study(&[("fog", 0.0, 1.0), ("speed", 0.0, 10.0)])).unwrap();
    assert_eq!(save(&mut service), before);
}

#[test]
fn answers_outlast_wider_narrower_added_and_dropped_settings() {
    let mut service = answered();
    let declarations: [(&[_], usize); 4] = [
        (&[("speed", 0.0, 12.0), ("fog", 0.0, 1.0)], 0),
        // Speeds of 0 to 3 lie more than the range's width below it.
        (&[("speed", 6.0, 8.0), ("fog", 0.0, 1.0)], 4),
        (&[("size", 1.0, 2.0), ("speed", 0.0, 10.0)], 0),
        (&[("speed", 0.0, 10.0)], 0),
    ];
    for (settings, set_aside) in declarations {
        let reply = call(&mut service, &study(settings)).unwrap();
        assert_eq!(reply, json!({"ok": true, "pairs": 10, "set_aside": set_aside, "dropped": 0}));
        let best = call(&mut service, &json!({"op": "best", "judge": "mia"})).unwrap();
        assert_eq!(best["pairs"], 10 - set_aside);
        assert!((best["values"]["speed"].as_f64().unwrap() - 7.0).abs() < 1.0, "{best}");
    }
}

#[test]
fn only_restart_discards_answers() {
    let mut service = answered();
    let (before, mut request) = (save(&mut service), study(&[("pace", 0.0, 10.0)]));
    assert!(call(&mut service, &request).unwrap_err().contains("`restart`"));
    assert_eq!(save(&mut service), before);
    request["restart"] = json!(true);
    let reply = call(&mut service, &request).unwrap();
    assert_eq!(reply, json!({"ok": true, "pairs": 0, "set_aside": 0, "dropped": 10}));
}

#[test]
fn too_many_settings_are_refused_with_their_true_count() {
    let names: Vec<String> = (0..200_000).map(|at| at.to_string()).collect();
    let request = study(&names.iter().map(|name| (&**name, 0.0, 1.0)).collect::<Vec<_>>());
    for mut service in [Service::default(), answered()] {
        let message = call(&mut service, &request).unwrap_err();
        assert!(message.contains("is 200000"), "{message}");
    }
}

#[test]
fn best_and_its_camps_say_how_finely_the_ranges_were_looked_over() {
    let mut service = answered();
    let mut resolution = |settings: &[_]| {
        call(&mut service, &study(settings)).unwrap();
        let best = call(&mut service, &json!({"op": "best"})).unwrap();
        assert_eq!(best["camps"][0]["resolution"], best["resolution"]);
        assert_eq!(best["settled"], false);
        best["resolution"].as_f64().unwrap()
    };
    // Every game had the middle fog, from which a twentieth of the range is 0.475 or more away.
    assert!((resolution(&[("speed", 0.0, 10.0), ("fog", 0.0, 1.0)]) - 0.95).abs() < 0.04);
    // Only around 7 is a speed more than 0.05 from a loser, and a twentieth is 0.075 or more from one.
    assert!((resolution(&[("speed", 0.0, 10.0)]) - 0.15).abs() < 0.04);
}
