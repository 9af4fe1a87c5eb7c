use core::fmt::Debug;

use playfit_glicko::{
    Conditions, Glicko, Glicko2, Glicko2Rating, GlickoRating, RatingSystem, Real, Score, Timestamp,
};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::properties::{State, states, systems};
use crate::{player, player2, seeded};

fn reloaded<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> T {
    let from_json: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    let from_postcard: T = postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap();
    assert_eq!((&from_json, &from_postcard), (value, value));
    from_json
}

fn resumes_exactly<F: Real, S>(system: &S, [mut a, mut b]: [S::Rating; 2])
where
    S: RatingSystem<Float = F, Rating: Serialize + DeserializeOwned + PartialEq>,
    S: Serialize + DeserializeOwned + PartialEq + Debug,
{
    for day in 0..4 {
        let (score, conditions) =
            (Score::from(day != 2), Conditions::at(Timestamp::from_days(day)));
        let resumed = reloaded(system).rate(&reloaded(&a), &reloaded(&b), score, conditions);
        assert_eq!(resumed, system.rate(&a, &b, score, conditions));
        (a, b) = (resumed.first, resumed.second);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..seeded() })]

    #[test]
    fn whatever_can_be_made_loads_again((glicko, glicko2) in systems(), sides in [states(), states()]) {
        resumes_exactly(&glicko, sides.map(State::glicko));
        resumes_exactly(&glicko2, sides.map(State::glicko2));
        resumes_exactly(&glicko.to_f32(), sides.map(State::glicko));
        resumes_exactly(&glicko2.to_f32(), sides.map(State::glicko2));
    }
}

#[test]
fn loading_runs_the_checks() {
    type All = (Glicko, Glicko2, GlickoRating, Glicko2Rating);
    let all: All = (Glicko::thesis(), Glicko2::default(), player(1.0, 50.0), player2(2.0, 60.0));
    let saved = serde_json::to_string(&all).unwrap();
    for (field, bad, message) in [
        ("daily_drift", "-1", "daily drift is -1"),
        ("max_change", "-1", "largest change is -1"),
        ("newcomer_volatility", "0", "volatility is 0"),
        ("period_millis", "0", "period in seconds is 0"),
        ("deviation", "0", "deviation is 0"),
        ("volatility", "9", "volatility is 9"),
        ("last_played", "4611686018427387903", "time in milliseconds"),
    ] {
        let damaged =
            saved.replace(&format!(r#""{field}":"#), &format!(r#""{field}":{bad},"was":"#));
        let refusal = serde_json::from_str::<All>(&damaged).unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn the_least_single_precision_volatility_opens_in_double() {
    let player = Glicko2Rating::new(1500.0_f32, 350.0, 0.0001).unwrap();
    let player: Glicko2Rating = serde_json::from_value(serde_json::json!(player)).unwrap();
    let system = Glicko2::default().to_f32().with_max_volatility(0.0001).unwrap();
    let system = system.with_newcomer(1500.0, 350.0, 0.0001).unwrap();
    let system: Glicko2 = serde_json::from_value(serde_json::json!(system)).unwrap();
    assert_eq!((player.volatility(), system.max_volatility()), (0.0001, 0.0001));
}

#[test]
fn a_team_system_from_another_tuning_opens_within_todays_bounds() {
    let mut saved = serde_json::json!(playfit_glicko::TeamGlicko::default());
    saved["V1"]["game"] = serde_json::json!([[1e6, 1e6], [-1e6, 1e8], [1e7, 1e8]]);
    let loaded: playfit_glicko::TeamGlicko = serde_json::from_value(saved.clone()).unwrap();
    for path in ["/V1/game/0/0", "/V1/game/0/1", "/V1/game/1/0", "/V1/game/1/1"] {
        assert_ne!(serde_json::json!(loaded).pointer(path), saved.pointer(path), "{path}");
    }
}
