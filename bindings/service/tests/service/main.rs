//! The service, as a game in another language uses it.

mod action;
mod edits;
mod generated;
mod ladder;
mod operations;
mod restarts;
mod seeds;
mod stored;
mod strictness;

use playfit_service::Service;
use serde_json::{Value, json};

struct Client(Service);

impl Client {
    /// Items `0` to `39` at levels 0 to 9, and the learner `mia`.
    fn new() -> Self {
        Self::started(json!({"op": "start", "seed": 1}))
    }

    fn started(start: Value) -> Self {
        let mut client = Self(Service::default());
        client.ok(start);
        let items = (0..40).map(|id| json!({"id": id.to_string(), "level": id / 4}));
        client.ok(json!({"op": "items", "items": items.collect::<Vec<_>>()}));
        client.ok(json!({"op": "learner", "learner": "mia"}));
        client
    }

    #[track_caller]
    fn ok(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.0.call(request.to_string()).unwrap()).unwrap()
    }

    fn save(&mut self) -> String {
        self.0.call(r#"{"op":"save"}"#).unwrap()
    }

    /// Each line has some words of the message, a bar, and the request.
    #[track_caller]
    fn assert_refuses(&mut self, table: &str) {
        let before = self.save();
        for (words, request) in table.lines().skip(1).map(|it| it.split_once(" | ").unwrap()) {
            let message = self.0.call(request).expect_err(request).to_string();
            assert!(message.contains(words.trim()), "{request}: {message}");
            assert_eq!(self.save(), before, "{request}");
        }
    }
}

fn merged(mut request: Value, more: &Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    request
}
