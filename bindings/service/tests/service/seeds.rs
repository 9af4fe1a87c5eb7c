//! Services draw different numbers, unless they are given a seed.

use playfit_service::Service;
use serde_json::{Value, json};

use crate::{Client, merged};

/// A hundred random steps, which two generators will not share.
fn draws(client: &mut Client) -> Value {
    client.ok(json!({"op": "walk", "columns": 6, "rows": 6, "entropy": 0.9, "steps": 100}))
}

#[test]
fn two_loads_of_one_save_differ_unless_a_seed_was_given() {
    let unseeded = || Client::started(json!({"op": "start"}));
    let load_of =
        |client: &mut Client| merged(client.ok(json!({"op": "save"})), &json!({"op": "load"}));
    let after = |mut client: Client, load: &Value| {
        client.ok(load.clone());
        draws(&mut client)
    };
    let load = load_of(&mut unseeded());
    assert_ne!(draws(&mut Client(Service::default())), draws(&mut Client(Service::default())));
    assert_ne!(after(unseeded(), &load), after(unseeded(), &load));
    assert_eq!(after(Client::new(), &load), after(Client::new(), &load));
    let with_seed = merged(load, &json!({"seed": 5}));
    assert_eq!(after(unseeded(), &with_seed), after(unseeded(), &with_seed));

    let mut seeded = Client::new();
    let load = load_of(&mut seeded);
    assert_eq!(after(unseeded(), &load), draws(&mut seeded));
}

#[test]
fn a_simulated_class_is_random_but_the_same_for_each_request_to_one_service() {
    let [mut one, mut other] = [(); 2].map(|()| Client::started(json!({"op": "start"})));
    let simulate = json!({"op": "simulate", "learners": 2});
    assert_eq!(one.ok(simulate.clone()), one.ok(simulate.clone()));
    assert_ne!(one.ok(simulate.clone()), other.ok(simulate));
}

#[test]
fn forty_devices_with_one_learner_id_and_one_date_give_600_pieces_of_evidence() {
    let mut evidence = Vec::new();
    for _ in 0..40 {
        let mut device = Client::started(json!({"op": "start"}));
        for item in 0..15 {
            let mut reply = device.ok(json!({
                "op": "answer", "learner": "mia", "item": item.to_string(), "at": 86_400,
                "correct": item % 3 > 0, "share": true,
            }));
            evidence.push(reply["evidence"].take());
        }
    }
    assert_eq!(Client::new().ok(json!({"op": "absorb", "evidence": evidence}))["absorbed"], 600);
}
