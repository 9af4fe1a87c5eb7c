//! Every number of every request, replaced in turn by values at and past the limits.

use playfit_service::Service;
use serde_json::{Value, json};

/// In an order in which each succeeds.
const REQUESTS: &str = r#"
{"op":"target","target":0.7}
{"op":"items","items":[{"id":"a","level":1,"choices":4,"time_limit":9},{"id":"b","rating":900,"deviation":80}]}
{"op":"learner","learner":"mia","rating":900,"deviation":200}
{"op":"worksheet","learner":"mia","at":5,"count":2,"target":0.6}
{"op":"answer","learner":"mia","item":"a","at":6,"score":0.5,"seconds":3}
{"op":"replay","learner":["bo"],"item":["c"],"score":[1],"at":[7],"seconds":[2]}
{"op":"items","items":[{"id":"d","features":{"x":2}}]}
{"op":"replay","learner":["bo","bo"],"item":["d","e"],"score":[1,0],"features":[null,{"x":3,"y":1}]}
{"op":"learner","learner":"kim"}
{"op":"choose","learner":"kim","at":7,"target_tries":2,"candidates":[{"features":{"x":1},"choices":3},{"features":{"x":4},"rating":1200}]}
{"op":"answer","learner":"kim","turn_id":0,"at":8,"correct":true,"failures":2}
{"op":"features"}
{"op":"report","learner":"mia","at":8}
{"op":"configure","take_backs":true,"sitting_gap":900,"memory_items":50,"memory_domains":5,"gain":0.1,"exploration":0.1}
{"op":"pacing","targets":[0.8,0.4]}
{"op":"pacing","tries":[1.5,3]}
{"op":"repeats","rule":"after","answers":2}
{"op":"placement","learner":"mia","at":9,"deviation":50,"most_items":9}
{"op":"answer","learner":"mia","item":"b","at":9,"correct":true}
{"op":"regrade","learner":"mia","score":0.5}
{"op":"rate","candidates":[{"features":{"x":1},"rating":1200}]}
{"op":"difficulty","learner":"mia","at":9,"target":0.6}
{"op":"retries","p":0.4}
{"op":"skill","learner":"mia","at":9}
{"op":"predict","learner":"mia","items":["a"],"at":9}
{"op":"mastery","learner":"mia","at":9,"rating":1000,"success":0.8}
{"op":"mastery","learner":"mia","at":9,"level":1}
{"op":"due","learner":"mia","at":9,"under":0.9}
{"op":"learners","at":9}
{"op":"growth","learner":["bo","bo"],"item":["a","b"],"score":[1,0],"at":[7,8]}
{"op":"simulate","learners":2,"sittings":[3],"rating":900,"offset":10,"seed":1}
{"op":"knob","learner":"mia","min":1,"max":9,"start":2,"levels":5,"max_step":0.5,"choices":3}
{"op":"played","learner":"mia","value":3,"correct":true,"margin":0.5}
{"op":"arena","settings":[{"name":"x","min":1,"max":9,"preferred":2,"max_step":0.5}],"variety":0.1}
{"op":"outcome","players":["mia"],"values":{"x":2},"won":true,"margin":0.5}
{"op":"arena","settings":[{"name":"y","min":1,"max":3},{"name":"x","min":2,"max":20,"scale":"log"}]}
{"op":"knob","learner":"mia","min":2,"max":20,"start":2,"scale":"log"}
{"op":"outcome","players":["mia"],"values":{"x":3,"y":2},"won":false}
{"op":"round","players":["mia"]}
{"op":"pick","players":["mia"],"candidates":[{"x":3,"y":2}]}
{"op":"target","learner":"di","seconds_per_setback":9}
{"op":"knob","learner":"di","min":1,"max":9,"start":2,"seconds_per_setback":20,"higher_is_easier":true,"max_easing":{"total":0.5,"step":0.1}}
{"op":"played","learner":"di","value":3,"seconds":2,"setbacks":1}
{"op":"ladder","advantage":50}
{"op":"player","player":"x","rating":1400,"deviation":90}
{"op":"match","a":"x","b":"y","score":1,"at":9,"home":true}
{"op":"teams","teams":[["x"],["y"]],"ranks":[1,2],"at":10}
{"op":"leaderboard","at":11,"provisional_under":3,"inactive_after":90}
{"op":"rating","player":"x","at":11}
{"op":"queue","waiting":[{"player":"x","since":1},{"player":"y","since":2}],"at":11,"patience":5}
{"op":"fair_teams","players":["x","y"],"count":2}
{"op":"team_chances","teams":[["x"],["y"]],"at":11}
{"op":"history","matches":[{"a":"x","b":"y","score":1,"at":9},{"a":"x","b":"y","score":0.5,"at":99999}]}
{"op":"entropy","tiles":4,"visits":[1,2]}
{"op":"walk","columns":3,"rows":2,"entropy":0.7,"steps":9,"radius":2}
{"op":"tiles","columns":3,"rows":2,"seconds":9,"speeds":[1,2],"entropy":0.7,"radius":2,"response":0.5}
{"op":"tick","at":1}
{"op":"press","tile":1,"at":1.5}
{"op":"tick","at":3}"#;

const EXTREMES: [f64; 9] =
    [0.0, -1.0, 5e-324, 1e5, 2147483647.0, 4294967295.0, 9.99e11, 1e308, -1e308];
/// The replies' only fields that may be null. JSON would write NaN so too.
const NULLABLE: [&str; 10] = [
    "shortfall",
    "lit",
    "response",
    "level",
    "cohort",
    "last_played",
    "turn",
    "change",
    "step",
    "score",
];

/// The JSON pointers of the parts that are `wanted`.
fn find(value: &Value, wanted: fn(&Value) -> bool, at: &str) -> Vec<String> {
    let within = |key: &dyn std::fmt::Display, part| find(part, wanted, &format!("{at}/{key}"));
    match value {
        Value::Array(list) => list.iter().zip(0..).flat_map(|(it, key)| within(&key, it)).collect(),
        Value::Object(map) => map.iter().flat_map(|(key, it)| within(key, it)).collect(),
        _ => Vec::from_iter(wanted(value).then(|| at.into())),
    }
}

fn play(requests: &[Value], changed: &str) {
    let mut service = Service::default();
    service.call(r#"{"op":"start","seed":1}"#).unwrap();
    let save = |service: &mut Service| service.call(r#"{"op":"save"}"#).unwrap();
    for request in requests {
        let before = save(&mut service);
        match service.call(request.to_string()) {
            Ok(reply) => {
                let nulls = find(&serde_json::from_str(&reply).unwrap(), Value::is_null, "");
                let is_empty_walk = request["steps"] == 0.0;
                let is_allowed = |at: &String| NULLABLE.iter().any(|name| at.ends_with(name));
                assert!(is_empty_walk || nulls.iter().all(is_allowed), "{changed}: {reply}");
            }
            Err(error) => {
                assert_ne!(changed, "nothing", "{request}: {error}");
                assert_eq!(save(&mut service), before, "{changed}");
            }
        }
    }
    let load = save(&mut service).replacen('{', r#"{"op":"load","#, 1);
    service.call(load).expect(changed);
}

#[test]
fn no_number_causes_a_panic_a_nan_a_half_done_change_or_a_save_that_does_not_load() {
    let requests: Vec<Value> = REQUESTS.lines().skip(1).map(|it| it.parse().unwrap()).collect();
    play(&requests, "nothing");
    for (at, request) in requests.iter().enumerate() {
        for pointer in find(request, Value::is_number, "") {
            // So many would be allowed, and slow.
            let is_size =
                ["learners", "sittings/0", "steps"].iter().any(|it| pointer.ends_with(it));
            for extreme in EXTREMES.into_iter().filter(|&it| !(is_size && it == 1e5)) {
                let mut changed = requests.clone();
                *changed[at].pointer_mut(&pointer).unwrap() = json!(extreme);
                play(&changed, &changed[at].to_string());
            }
        }
    }
}
