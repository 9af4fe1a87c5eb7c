//! A game that speaks the JSON protocol, and a comparison of selectors. All players are simulated.

use playfit::comparison::Selector;
use playfit::selector::simulation::Classroom;
use playfit::{Bank, SeededRng};
use playfit_service::{ErrorKind, Service};
use serde_json::{Value, json};

use crate::Outcome;

fn call(service: &mut Service, request: Value) -> Outcome<Value> {
    Ok(serde_json::from_str(&service.call(request.to_string())?)?)
}

fn start(seed: u32) -> Outcome<Service> {
    let mut service = Service::default();
    let items: Vec<_> = (0..100).map(|n| json!({"id": n.to_string(), "level": n / 10})).collect();
    call(&mut service, json!({"op": "start", "seed": seed, "strict": true}))?;
    call(&mut service, json!({"op": "items", "items": items}))?;
    call(&mut service, json!({"op": "learner", "learner": "mia", "cohort": "year 3"}))?;
    Ok(service)
}

#[test]
fn a_tablet_plays_syncs_and_resumes() -> Outcome {
    let (mut tablet, mut server, mut evidence) = (start(1)?, start(2)?, Vec::new());
    let next = json!({"op": "next", "learner": "mia", "at": 60});
    for _question in 0..20 {
        let turn = call(&mut tablet, next.clone())?;
        let is_right = turn["item"].as_str().ok_or("no item")?.parse::<u32>()? < 60;
        let answer = json!({"op": "answer", "learner": "mia", "at": 60, "share": true,
            "item": turn["item"], "turn_id": turn["turn_id"], "correct": is_right});
        evidence.push(call(&mut tablet, answer.clone())?["evidence"].take());
        assert!(call(&mut tablet, answer).is_err(), "an answer with a turn's id counts once");
    }

    let absorbed = call(&mut server, json!({"op": "absorb", "evidence": evidence}))?;
    assert_eq!(absorbed["absorbed"], evidence.iter().filter(|piece| !piece.is_null()).count());
    let learnt = call(&mut server, json!({"op": "calibration"}))?;
    call(&mut tablet, json!({"op": "adopt", "calibration": learnt["calibration"]}))?;
    let mia = call(&mut tablet, json!({"op": "export", "learner": "mia"}))?;
    call(&mut server, json!({"op": "import", "learner": "mia", "state": mia["state"]}))?;
    let report = json!({"op": "report", "learner": "mia", "at": 60});
    let (here, there) = (call(&mut tablet, report.clone())?, call(&mut server, report)?);
    assert!(there["answers"] == 20 && here["rating"] == there["rating"]);

    let saved = call(&mut tablet, json!({"op": "save", "text": true}))?;
    let mut resumed = Service::default();
    call(&mut resumed, json!({"op": "load", "state": saved["state"], "expect": "coach"}))?;
    assert_eq!(call(&mut resumed, next.clone())?, call(&mut tablet, next)?);
    Ok(())
}

#[test]
fn a_refusal_says_what_sort_it_is() -> Outcome {
    let mut service = start(1)?;
    for (request, kind) in [
        (r#"{"op": "next", "learner": "bo", "at": 60}"#, ErrorKind::NotFound),
        (r#"{"op": "next", "learner": "mia", "at": "noon"}"#, ErrorKind::WrongType),
        (r#"{"op": "next", "learner": "mia", "at": 60, "traget": 0.8}"#, ErrorKind::Invalid),
    ] {
        let refusal = service.call(request).err().ok_or("it was accepted")?;
        assert_eq!(refusal.kind(), kind, "{refusal}");
        assert!(serde_json::from_str::<Value>(&refusal.to_reply())?["error"].is_string());
    }
    Ok(())
}

#[test]
fn the_default_selector_holds_a_class_that_is_weaker_than_declared() -> Outcome {
    let bank = Bank::from_levels((0..300).map(|n| (format!("item {n}"), n / 10)))?;
    let class = Classroom::new(25)?.with_offset(-400.0)?;
    for &selector in Selector::ALL.iter().filter(|selector| selector.can_aim_at(0.7)) {
        assert!(!selector.name().is_empty());
        let run = selector.run(&class, &bank, 0.7, &mut SeededRng::new(1))?;
        assert_eq!(run.items().len(), bank.len());
        if selector == Selector::Default {
            let success = run.trial().success_rate().get();
            assert!((0.6..0.8).contains(&success), "{success}");
        }
    }
    assert!(Selector::Staircase.can_aim_at(0.9) && Selector::AimedGlicko.can_aim_at(0.9));
    assert!(Selector::ThesisBands.run(&class, &bank, 0.9, &mut SeededRng::new(1)).is_err());
    Ok(())
}
