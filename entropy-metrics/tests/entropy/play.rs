use std::time::Duration;

use playfit_entropy_metrics::{Board, Error, PlayTracker, Press, Timestamp};

use crate::{assert_near, textbook};

fn press(tile: usize, millis: i64) -> Press {
    Press::new(tile, Timestamp::from_millis(millis))
}

#[test]
fn a_game_worked_out_by_hand() -> Result<(), Error> {
    let mut play = PlayTracker::new(Board::paper());
    play.show_bug(0, Timestamp::from_millis(0))?;
    assert!(!play.record(press(22, 200).with_pressure(10.0)?)?, "four across and three down");
    assert!(play.record(press(0, 500).with_pressure(30.0)?)?);
    assert!(!play.record(press(0, 600))?, "a bug is smashed only once");
    play.show_bug(7, Timestamp::from_millis(1000))?;
    play.hide_bug();
    assert!(!play.record(press(7, 1900).with_pressure(50.0)?)?, "too late");
    play.show_bug(8, Timestamp::from_millis(2000))?;
    assert!(!play.record(press(8, 1999))?, "too early");
    assert!(play.record(press(8, 2250))?);

    let features = play.features();
    assert_eq!((features.hits(), features.interactions()), (2, 6));
    assert_eq!(features.mean_response_time(), Some(Duration::from_millis(375)));
    assert_eq!((features.mean_distance(), features.mean_pressure()), (Some(5.0 / 3.0), Some(30.0)));
    // One step on the diagonal, and one across.
    assert_near(features.mean_bug_distance(), (2.0_f64.sqrt() + 1.0) / 2.0, 1e-7);
    assert_near(features.entropy(), textbook(&[22, 0, 0, 7, 8, 8], 36), 1e-14);

    play.clear();
    assert_eq!(play, PlayTracker::new(Board::paper()));
    Ok(())
}

#[test]
fn a_player_who_stands_still_has_no_means() {
    let features = PlayTracker::new(Board::paper()).features();
    assert_eq!((features.mean_response_time(), features.mean_bug_distance()), (None, None));
    assert_eq!([features.mean_distance(), features.mean_pressure(), features.entropy()], [None; 3]);
}

#[test]
fn bad_events_change_nothing_and_extreme_ones_stay_finite() -> Result<(), Error> {
    let mut play = PlayTracker::new(Board::paper()).to_f32();
    play.show_bug(3, Timestamp::from_millis(i64::MIN))?;
    let before = play.clone();
    assert!(play.show_bug(36, Timestamp::ZERO).is_err());
    assert!(play.record(press(36, 0).with_pressure(1.0)?).is_err());
    assert!(
        [f64::NAN, -1.0, f64::INFINITY].iter().all(|&bad| press(0, 0).with_pressure(bad).is_err())
    );
    assert_eq!(play, before);
    assert!(play.record(press(3, i64::MAX).with_pressure(1e15)?)?);
    assert_eq!(play.features().mean_pressure(), Some(1e15));
    Ok(())
}
