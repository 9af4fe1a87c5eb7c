use playfit_core::SeededRng;
use playfit_sitting::Rival;
use serde_json::json;

use crate::saves::{assert_brought_within, assert_refused, assert_resumes};

#[test]
fn a_rival_from_another_tuning_opens() {
    let mut rival = Rival::new(5).unwrap();
    rival.play(true, &mut SeededRng::new(1));
    let edits = [
        ("/V1/answers", json!(255)),
        ("/V1/surplus", json!(500.0)),
        ("/V1/current/strength", json!(-500.0)),
    ];
    assert_brought_within(&rival, &edits);
}

#[test]
fn a_saved_rival_resumes_exactly() {
    for rounds in [1, 7] {
        assert_resumes(Rival::new(rounds).unwrap(), |rival, rng| {
            rival.play(rng.uniform() < 0.5, rng);
        });
    }
}

#[test]
fn a_damaged_rival_is_refused() {
    let mut rival = Rival::new(5).unwrap();
    rival.play(true, &mut SeededRng::new(1));
    let edits = [
        ("/rounds", json!(200), "number of rounds"),
        ("/answers", json!(0), "answers"),
        ("/current/played", json!(5), "rounds played"),
        ("/current/rival_points", json!(2), "rival's points"),
        ("/current/strength", json!(1e300), "strength"),
    ];
    assert_refused(&rival, &edits);
}

#[cfg(feature = "alloc")]
mod director {
    use super::{assert_refused, assert_resumes, json};
    use crate::director::{any_call, director};

    #[test]
    fn a_saved_director_resumes_exactly() {
        for (sitting, game) in [(50, 10), (200, 20), (900, 5), (900, 300)] {
            let quiet = std::time::Duration::from_millis(1);
            let start = director(sitting, &[game; 3]).with_quiet_time(quiet).unwrap();
            assert_resumes(start, |director, rng| {
                any_call(director, rng);
            });
        }
    }

    #[test]
    fn a_damaged_director_is_refused() {
        let edits = [
            ("/timetable/games", json!([]), "number of games"),
            ("/timetable/current", json!(1), "game is 1"),
            ("/timetable/sitting_left", json!(u64::MAX), "time left"),
            ("/extra_millis", json!(0), "extra time"),
            ("/open", json!("PoorPlay"), "a game not yet played"),
        ];
        assert_refused(&director(60, &[60]), &edits);
    }
}
