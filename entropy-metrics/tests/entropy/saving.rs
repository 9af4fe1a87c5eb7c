use std::fmt::Debug;

use playfit_core::internal::saved::serde::Serialize;
use playfit_core::internal::saved::serde::de::DeserializeOwned;
use playfit_entropy_metrics::{
    Board, Error, Fixed, PlayTracker, Press, SeededRng, Timestamp, Tracker, Transitions, Walk,
    Window,
};
use serde_json::{Value, json};

/// Checks, before each of 130 steps, that a saved and loaded copy takes the step identically.
fn assert_resumes<T>(mut state: T, step: impl Fn(&mut T, &mut SeededRng))
where
    T: Serialize + DeserializeOwned + PartialEq + Debug,
{
    for seed in 0..130 {
        let mut from_json: T =
            serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap();
        let mut from_postcard: T =
            postcard::from_bytes(&postcard::to_allocvec(&state).unwrap()).unwrap();
        for copy in [&mut state, &mut from_json, &mut from_postcard] {
            step(copy, &mut SeededRng::new(seed));
        }
        assert_eq!([&from_json, &from_postcard], [&state; 2]);
    }
}

#[test]
fn trackers_resume_bit_for_bit() -> Result<(), Error> {
    assert_resumes(Tracker::new(9)?, |tracker, rng| tracker.record(rng.index(9)).unwrap());
    assert_resumes(Transitions::new(Fixed::<5>)?, |moves, rng| moves.record(rng.index(5)).unwrap());
    assert_resumes(Window::new(Fixed::<9>, 7)?.to_f32(), |window, rng| match rng.index(30) {
        0 => window.clear(),
        _ => window.record(rng.index(9)).unwrap(),
    });
    assert_resumes(PlayTracker::new(Board::grid(2, 2)?), |play, rng| {
        let press = Press::new(rng.index(4), Timestamp::from_millis(rng.index(900) as i64));
        play.record(press.with_pressure(rng.uniform()).unwrap()).unwrap();
        play.show_bug(rng.index(4), Timestamp::from_millis(100)).unwrap();
    });
    Ok(())
}

#[test]
fn walks_resume_bit_for_bit() -> Result<(), Error> {
    assert_resumes(Walk::paper(0.6f32)?, |walk, rng| _ = walk.next(rng));
    let walk = Walk::new(Board::new([(0.1, 0.0), (1.0, 0.3), (2.0, 0.0)])?, 1.1, 0.5)?;
    assert_resumes(walk.with_staying(true).with_horizon(12)?, |walk, rng| {
        walk.set_target(0.5 + 0.07 * rng.uniform()).unwrap();
        walk.next(rng);
    });
    Ok(())
}

#[test]
fn a_save_moves_between_the_heap_and_a_fixed_size_that_fits() -> Result<(), Error> {
    let saved = json!(Walk::new(Board::grid(6, 6)?, 3.0, 0.5)?.with_horizon(100)?);
    assert_eq!(serde_json::from_value(saved.clone()).ok(), Some(Walk::paper(0.5)?));
    assert!(serde_json::from_value::<Walk<Fixed<35>>>(saved.clone()).is_err());
    assert!(serde_json::from_value::<Walk<Fixed<37>>>(saved).is_err());
    Ok(())
}

#[track_caller]
fn assert_refused<T: Serialize + DeserializeOwned>(state: &T, faults: &[(&str, Value)]) {
    for (field, value) in faults {
        let mut saved = json!(state);
        let wire = saved.as_object_mut().unwrap().values_mut().next().unwrap();
        *wire.pointer_mut(field).unwrap() = value.clone();
        assert!(serde_json::from_value::<T>(saved).is_err(), "{field} = {value} was loaded");
    }
}

#[test]
fn damaged_saves_are_refused() -> Result<(), Error> {
    assert_refused(&Tracker::new(2)?, &[("/counts", json!([])), ("/counts/1", json!(-1))]);
    assert_refused(&Transitions::new(2)?, &[("/counts/1", json!([0])), ("/current", json!(2))]);
    let mut window = Window::new(3, 4)?;
    window.record(1)?;
    assert_refused(
        &window,
        &[
            ("/counts", json!([0])),
            ("/counts/1", json!(2)),
            ("/next", json!(4)),
            ("/ring/0", json!(3)),
            ("/ring", json!([])),
        ],
    );
    assert_refused(
        &Walk::new(Board::grid(2, 2)?, 1.0, 0.5)?,
        &[
            ("/radius", json!(0.5)),
            ("/target", json!(1.5)),
            ("/tile", json!(4)),
            ("/recent/V1/counts", json!([0, 0, 0])),
            ("/board/V1/positions/0/0", json!(1e300)),
        ],
    );
    assert_refused(
        &PlayTracker::new(Board::grid(2, 2)?),
        &[
            ("/play/bug", json!([4, 0])),
            ("/play/presses/V1/counts", json!([0])),
            ("/play/pressure/0", json!(-1)),
            ("/play/response_millis/1", json!(u64::MAX)),
            ("/last_bug_tile", json!(4)),
            ("/bug_distance/0", json!(-1)),
        ],
    );
    let claims_four_billion_counts = [0, 0xff, 0xff, 0xff, 0xff, 0x0f, 1];
    assert!(postcard::from_bytes::<Tracker<usize>>(&claims_four_billion_counts).is_err());
    Ok(())
}

#[test]
fn a_full_count_refuses_another_visit() {
    let mut tracker: Tracker<usize> =
        serde_json::from_value(json!({"V1": {"counts": [u32::MAX, 0]}})).unwrap();
    let saved = json!({"V1": {"counts": [[u32::MAX, 0], [0, 0]], "current": 0}});
    let mut transitions: Transitions<usize> = serde_json::from_value(saved).unwrap();
    let before = (tracker.clone(), transitions.clone());
    assert!(matches!(tracker.record(0), Err(Error::CountFull { .. })));
    assert!(matches!(transitions.record(0), Err(Error::CountFull { .. })));
    assert_eq!((tracker, transitions), before);
}

#[test]
fn a_short_save_cannot_claim_a_window_over_millions_of_tiles() -> Result<(), Error> {
    let claims_four_million_tiles = [0, 0x80, 0x80, 0x80, 0x02, 1, 0, 0, 0];
    assert!(postcard::from_bytes::<Window<usize, usize>>(&claims_four_million_tiles).is_err());
    assert!(postcard::to_allocvec(&Window::new(1000, 1)?).unwrap().len() > 1000);
    Ok(())
}
