use playfit_core::SeededRng;
use playfit_glicko::{
    Conditions, Error, Glicko, Glicko2, MatchLog, RatingSystem, Score, Side, Timestamp,
};

const PLAYERS: usize = 400;

/// Simulated players who start 150 points apart and drift by 5 points a day. All play on every
/// fourth day, and the first move is worth 60 points.
fn simulated_club() -> Result<MatchLog<usize>, Error> {
    let (mut rng, mut log) = (SeededRng::new(5), MatchLog::new());
    let mut skills: Vec<f64> = (0..PLAYERS).map(|_| 150.0 * rng.normal()).collect();
    for day in (0..320).step_by(4) {
        let conditions = Conditions::at(Timestamp::from_days(day)).with_advantage(Side::First);
        for white in 0..PLAYERS {
            let black = (white + 1 + rng.index(PLAYERS - 1)) % PLAYERS;
            let chance = 1.0 / (1.0 + 10_f64.powf((skills[black] - skills[white] - 60.0) / 400.0));
            log.record(white, black, Score::from(rng.uniform() < chance), conditions)?;
            skills[white] += 5.0 * 4_f64.sqrt() * rng.normal();
        }
    }
    Ok(log)
}

#[test]
fn fitting_recovers_a_simulated_clubs_settings() -> Result<(), Error> {
    let log = simulated_club()?;
    let glicko = Glicko::thesis().fit(&log)?;
    assert!((3.5..6.5).contains(&glicko.daily_drift()), "{glicko:?}");
    assert!((120.0..180.0).contains(&glicko.new_rating().deviation()), "{glicko:?}");
    assert!((48.0..72.0).contains(&glicko.advantage()), "{glicko:?}");

    let glicko2 = Glicko2::default().fit(&log)?;
    assert!((48.0..72.0).contains(&glicko2.advantage()), "{glicko2:?}");
    assert!(log.log_loss(&glicko2)? < log.log_loss(&glicko)? + 0.001, "{glicko2:?}");
    Ok(())
}

#[test]
fn an_empty_log_is_refused_and_a_mute_one_changes_nothing() -> Result<(), Error> {
    let mut log = MatchLog::new();
    assert!(Glicko::default().fit(&log).is_err() && Glicko2::default().fit(&log).is_err());
    log.record("Ann", "Bo", Score::WIN, Conditions::default())?;
    assert_eq!(Glicko::default().fit(&log)?, Glicko::default());
    assert_eq!(Glicko2::default().fit(&log)?, Glicko2::default());
    Ok(())
}
