//! Evidence from a device that is broken or not to be trusted.

use playfit::elo::Elo;
use playfit::glicko::{Glicko, Glicko2};
use playfit::selector::{Calibration, Evidence, Layered, LearnerModel, Steering};
use playfit::{Answer, Coach, SeededRng, Timestamp};
use serde_json::json;

use crate::forgeries::forge;
use crate::input::Input;
use crate::saves::{bank, play};
use crate::selector::coach::Game;
use crate::subject::{Saved, Subject, assert_estimate, saved, through_json};

/// Plays on a device, and hands a server its evidence with the changes that `bytes` choose.
pub fn fuzz(bytes: &[u8]) {
    let input = &mut Input(bytes);
    match input.below(8) {
        0 => share(Elo::default(), input),
        1 => share(Glicko::default(), input),
        2 => share(Glicko2::default(), input),
        _ => share(Layered::default(), input),
    }
}

fn share<M: LearnerModel + Clone>(model: M, input: &mut Input<'_>)
where
    Coach<M>: Saved,
    Evidence<M>: Saved,
    Calibration<M>: Saved,
    Game<M, Steering>: Subject,
{
    let mut device = Coach::from_parts(bank(), model, Steering::default());
    let (mut server, mut learner) = (device.clone(), device.new_learner());
    let (mut now, mut ids) = (Timestamp::ZERO, SeededRng::new(1));
    for _ in 0..=input.below(6) {
        now += input.duration().min(std::time::Duration::from_secs(1 << 30));
        let id = input.pick(bank().items()).id().to_owned();
        let (answer, mut changes) = (Answer::from(input.score()).after(input.duration()), *input);
        // The same forgery over and over, under new ids, drives the server as far as it will go.
        let copies = (0..=input.below(40)).filter_map(|_| {
            let seen =
                device.observe_item(&mut learner.clone(), &id, answer, now, &mut ids).ok()?;
            let mut evidence = json!(seen.evidence?);
            changes = *input;
            forge(&mut evidence, &mut changes);
            serde_json::from_value::<Evidence<M>>(evidence).ok()
        });
        let batch: Vec<_> = copies.collect();
        *input = changes;
        let before = saved(&server);
        assert!(
            server.absorb(&batch).is_ok() || saved(&server) == before,
            "a refused batch counted"
        );
        device.record_item(&mut learner, &id, answer, now).unwrap();
        device.adopt(&through_json(server.calibration())).unwrap();
    }
    server.items().for_each(|item| assert_estimate(item.difficulty()));
    play(through_json(&server), Some(learner), Input(&input.0[..input.0.len().min(24)]));
}
