use playfit_core::{
    Conditions, Estimate, InvalidValue, MatchLog, Probability, Rated, RatingSystem, Score,
};

/// Rates by the total score so far, plus one, and forecasts each side's share of the two totals.
struct Tally;

impl RatingSystem for Tally {
    type Float = f64;
    type Rating = f64;

    fn new_rating(&self) -> f64 {
        1.0
    }

    fn rating_from(&self, estimate: Estimate) -> f64 {
        estimate.rating()
    }

    fn points(&self, rating: &f64) -> f64 {
        *rating
    }

    fn chance(&self, first: &f64, second: &f64, _: Conditions) -> Probability {
        Probability::saturating(first / (first + second))
    }

    fn rate(&self, first: &f64, second: &f64, score: Score, _: Conditions) -> Rated<f64> {
        Rated { first: first + score.get(), second: second + score.complement().get() }
    }
}

#[test]
fn a_replay_forecasts_each_match_before_rating_it() -> Result<(), InvalidValue> {
    let mut log = MatchLog::new();
    for (first, second, won) in [("Cy", "Bo", true), ("Cy", "Ann", true), ("Ann", "Cy", false)] {
        log.record(first, second, Score::from(won), Conditions::default())?;
    }
    let standings = log.replay(&Tally);
    assert_eq!(standings.chances(), [0.5, 2.0 / 3.0, 0.25].map(Probability::saturating));
    assert_eq!(Vec::from_iter(standings.ranking()), [(&"Cy", &4.0), (&"Ann", &1.0), (&"Bo", &1.0)]);
    // The three results had chances of 1/2, 2/3 and 3/4.
    assert!((log.log_loss(&Tally)? - 4_f64.ln() / 3.0).abs() < 1e-15);
    Ok(())
}

#[test]
fn a_match_against_oneself_is_refused_and_leaves_no_trace() {
    let mut log = MatchLog::new();
    assert!(log.record("Ann", "Ann", Score::WIN, Conditions::default()).is_err());
    assert_eq!(log, MatchLog::new());
    assert_eq!(log.replay(&Tally).ranking().len(), 0);
    assert!(log.log_loss(&Tally).is_err());
}

#[test]
fn milliseconds_passed_as_seconds_are_refused() {
    let at = Conditions::at(playfit_core::Timestamp::from_secs(1_700_000_000_000));
    let refusal = MatchLog::<_, f64>::new().record("a", "b", Score::WIN, at).unwrap_err();
    assert!(refusal.to_string().contains("milliseconds"));
}
