//! Any requests to the service.

use std::collections::HashMap;

use playfit_service::Service;
use serde_json::Value;

use crate::forgeries::forge;
use crate::input::Input;

/// One of each kind. `$name` stands for the latest reply's field of that name.
const REQUESTS: &str = include_str!("../seeds/service/requests.jsonl");
/// The first requests, which make the items, a learner, a knob and an arena.
const OPENING: usize = 13;
/// Fields whose large values are allowed, and slow or big.
const SIZES: [&str; 8] =
    ["learners", "sittings", "steps", "tiles", "columns", "rows", "levels", "count"];

/// Sends `bytes` as lines if they open an object, and otherwise the requests that they choose.
pub fn fuzz(bytes: &[u8]) {
    let mut client = Client::default();
    REQUESTS.lines().take(OPENING).for_each(|line| drop(client.service.call(line)));
    if bytes.starts_with(b"{") {
        bytes.split(|&byte| byte == b'\n').take(4).for_each(|line| client.send(line));
    } else {
        client.improvise(Input(bytes));
    }
    client.finish();
}

/// Uses `bytes` as the service's state, if they load.
pub(crate) fn load(bytes: &[u8], calls: Input<'_>) {
    let mut client = Client::default();
    if client.service.call([br#"{"op":"load","state":"#, bytes, b"}"].concat()).is_ok() {
        client.improvise(calls);
        client.finish();
    }
}

struct Client {
    service: Service,
    latest: HashMap<String, Value>,
}

impl Default for Client {
    fn default() -> Self {
        let mut service = Service::default();
        service.call(r#"{"op":"start","seed":1}"#).unwrap();
        Self { service, latest: HashMap::new() }
    }
}

impl Client {
    fn improvise(&mut self, mut input: Input<'_>) {
        let lines: Vec<&str> = REQUESTS.lines().collect();
        for _ in 0..12 {
            if input.0.is_empty() {
                break;
            }
            let mut line = input.pick(&lines).to_owned();
            for (name, value) in &self.latest {
                line = line.replace(&format!("\"${name}\""), &value.to_string());
            }
            let mut request: Value = line.parse().unwrap();
            if input.flag() {
                let op = request.as_object_mut().unwrap().remove("op").unwrap();
                forge(&mut request, &mut input);
                request.as_object_mut().map(|fields| fields.insert("op".into(), op));
            }
            self.send(request.to_string().as_bytes());
        }
    }

    fn send(&mut self, line: &[u8]) {
        let request = serde_json::from_slice::<Value>(line).unwrap_or_default();
        if SIZES.iter().any(|name| is_slow(&request[name])) {
            return;
        }
        let before = self.save();
        match self.service.call(line) {
            Ok(reply) => {
                assert!(!reply.contains('\n'));
                let fields: HashMap<String, Value> = serde_json::from_str(&reply).unwrap();
                let is_kept = |name: &str| ["evidence", "calibration", "state"].contains(&name);
                self.latest.extend(fields.into_iter().filter(|(name, _)| is_kept(name)));
            }
            Err(refusal) => {
                assert!(refusal.to_reply().parse::<Value>().unwrap()["error"].is_string());
                assert!(self.save() == before, "a refused request changed something: {refusal}");
            }
        }
    }

    fn save(&mut self) -> String {
        self.service.call(r#"{"op":"save"}"#).unwrap()
    }

    fn finish(mut self) {
        let saved = self.save();
        self.service.call(saved.replacen('{', r#"{"op":"load","#, 1)).unwrap();
        assert!(self.save() == saved, "loading changed it\n{saved}");
    }
}

fn is_slow(size: &Value) -> bool {
    let sizes = size.as_array().map_or(std::slice::from_ref(size), Vec::as_slice);
    sizes.iter().filter_map(Value::as_f64).any(|size| (30.0..2e7).contains(&size))
}
