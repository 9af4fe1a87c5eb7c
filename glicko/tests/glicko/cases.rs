//! Values worked out from Glickman's papers at 60 digits.

use core::time::Duration;

use playfit_glicko::{
    Conditions, Encounter, Error, Glicko, Glicko2, Glicko2Rating, GlickoRating, RatingSystem,
    Score, Side, Timestamp,
};

use crate::{assert_near, player, player2};

const WEEK: Duration = Duration::from_secs(7 * 86_400);
const PAPER_PERIOD: [(f64, f64, Score); 3] =
    [(1400.0, 30.0, Score::WIN), (1550.0, 100.0, Score::LOSS), (1700.0, 300.0, Score::LOSS)];

#[track_caller]
fn assert_rating2(found: Glicko2Rating, rating: f64, deviation: f64, volatility: f64) {
    assert_near([found.rating(), found.deviation()], [rating, deviation], 1e-4);
    assert_near([found.volatility()], [volatility], 1e-8);
}

fn repeated(
    player: Glicko2Rating,
    rival: Glicko2Rating,
    score: Score,
    times: usize,
) -> Glicko2Rating {
    Glicko2::default().rate_period(
        &player,
        vec![Encounter::new(rival, score); times],
        Timestamp::ZERO,
    )
}

#[test]
fn the_glicko_papers_example() {
    let period = PAPER_PERIOD
        .map(|(rating, deviation, score)| Encounter::new(player(rating, deviation), score));
    let after = Glicko::default().rate_period(&player(1500.0, 200.0), period, Timestamp::ZERO);
    assert_near([after.rating(), after.deviation()], [1_464.106_463, 151.398_902], 1e-6);
}

#[test]
fn the_glicko2_papers_example() {
    let period = PAPER_PERIOD
        .map(|(rating, deviation, score)| Encounter::new(player2(rating, deviation), score));
    let after = Glicko2::default().rate_period(&player2(1500.0, 200.0), period, Timestamp::ZERO);
    assert_rating2(after, 1_464.050_671, 151.516_524, 0.059_995_98);
}

#[test]
fn ten_upsets_raise_the_volatility() {
    let after = repeated(player2(2500.0, 50.0), player2(2000.0, 50.0), Score::LOSS, 10);
    assert_rating2(after, 2_365.543_930, 50.027_730, 0.061_123_27);
}

#[test]
fn of_three_roots_the_nearest_is_taken() -> Result<(), Error> {
    let (underdog, champion) = (player2(1500.0, 50.0), player2(2500.0, 50.0));
    let after = repeated(underdog, champion, Score::WIN, 20);
    assert_rating2(after, 1_796.839_027, 51.180_421, 0.066_755_25);

    let unbounded = Glicko2::default().with_max_volatility(2.0)?;
    let period = [Encounter::new(champion, Score::WIN); 20];
    assert_eq!(unbounded.rate_period(&underdog, period, Timestamp::ZERO), after);
    Ok(())
}

#[test]
fn thirty_upsets_meet_the_bound_on_volatility() {
    let after = repeated(player2(1500.0, 50.0), player2(2500.0, 50.0), Score::WIN, 30);
    assert!((1800.0..3500.0).contains(&after.rating()), "{after}");
    assert_eq!(after.volatility(), 0.1);
}

#[test]
fn both_updates_read_the_old_values() {
    let (system, new) = (Glicko2::default(), Glicko2::default().new_rating());
    let rated = system.rate(&new, &new, Score::WIN, Conditions::default());
    assert_near(
        [rated.first.rating(), rated.second.rating()],
        [1_662.310_894, 1_337.689_106],
        1e-4,
    );
    assert_near([rated.first.deviation(), rated.second.deviation()], [290.318_964; 2], 1e-4);
}

#[test]
fn a_score_may_be_a_fraction() -> Result<(), Error> {
    let even = player2(1500.0, 200.0);
    let after =
        Glicko2::default().rate(&even, &even, Score::new(0.7)?, Conditions::default()).first;
    assert_near([after.rating(), after.deviation()], [1_531.520_684, 180.078_282], 1e-4);
    Ok(())
}

#[test]
fn glicko2_decays_by_fractions_of_a_period() {
    let idle = |(deviation, absence)| {
        let away = player2(1500.0, deviation).with_last_played(Timestamp::ZERO);
        Glicko2::default().estimate(&away, Timestamp::ZERO + absence).deviation()
    };
    let deviations = [(200.0, WEEK), (50.0, 120 * WEEK), (50.0, WEEK / 2)].map(idle);
    assert_near(deviations, [200.271_417, 124.646_868, 50.540_283], 1e-4);
}

#[test]
fn glicko2_counts_the_period_of_a_match_once() {
    let system = Glicko2::default();
    let after = |player: Glicko2Rating, absence| {
        let player = player.with_last_played(Timestamp::ZERO);
        let rated =
            system.rate(&player, &player, Score::WIN, Conditions::at(Timestamp::ZERO + absence));
        [rated.first.rating(), rated.first.deviation()]
    };
    let idle_for_120_periods = after(player2(1500.0, 124.646_868), WEEK);
    assert_near(after(player2(1500.0, 50.0), 121 * WEEK), idle_for_120_periods, 1e-4);
    assert_eq!(after(player2(1500.0, 50.0), Duration::ZERO), after(player2(1500.0, 50.0), WEEK));
}

#[test]
fn the_opponent_decays_too() -> Result<(), Error> {
    let (system, next_day) = (Glicko::default().with_daily_drift(63.2)?, Timestamp::from_days(1));
    let even = player(1500.0, 50.0).with_last_played(Timestamp::ZERO);
    let after = system.rate(&even, &even, Score::WIN, Conditions::at(next_day)).first;
    assert_near([after.rating(), after.deviation()], [1_517.238_540, 78.626_120], 1e-6);
    assert_eq!(system.rate_period(&even, [Encounter::new(even, Score::WIN)], next_day), after);
    Ok(())
}

#[test]
fn decay_is_read_not_stored_and_time_never_runs_backwards() {
    let (system, [before, played, later]) =
        (Glicko::thesis(), [1, 100, 200].map(Timestamp::from_days));
    let regular = player(1500.0, 50.0).with_last_played(played);
    assert_eq!(system.rate_period(&regular, [], later), regular);
    for now in [played, before] {
        assert_eq!(system.estimate(&regular, now), regular.estimate());
    }
    let reported_late = system.rate(&regular, &regular, Score::WIN, Conditions::at(before));
    assert_eq!(reported_late, system.rate(&regular, &regular, Score::WIN, Conditions::at(played)));
    assert_eq!(reported_late.first.last_played(), Some(played));
}

#[test]
fn a_rating_that_has_never_played_does_not_decay() {
    let (system, puzzle) = (Glicko::thesis(), player(1500.0, 30.0));
    for now in [i64::MIN, -5, i64::MAX].map(Timestamp::from_days) {
        assert_eq!((system.deviation(&puzzle, now), puzzle.last_played()), (Some(30.0), None));
        let played = system.rate(&puzzle, &puzzle, Score::WIN, Conditions::at(now)).first;
        assert_eq!(played.last_played(), Some(now));
        assert_eq!(GlickoRating::from(played.estimate()).last_played(), None);
    }
}

#[test]
fn the_presets_forget_in_one_year_and_in_five() {
    let regular = player(1500.0, 50.0).with_last_played(Timestamp::ZERO);
    for (system, days) in [(Glicko::thesis(), 365), (Glicko::default(), 1826)] {
        let after = |days| system.estimate(&regular, Timestamp::from_days(days)).deviation();
        assert!(after(days - 1) < 349.95);
        assert_near([after(days), after(10 * days)], [350.0; 2], 0.01);
    }
}

#[test]
fn the_chance_allows_for_both_deviations() {
    for ([a, b], expected) in [
        ([(1400.0, 80.0), (1500.0, 150.0)], 0.375_988),
        ([(2500.0, 350.0), (1500.0, 350.0)], 0.956_530),
    ] {
        let any = Conditions::default();
        let glicko = Glicko::default().chance(&player(a.0, a.1), &player(b.0, b.1), any);
        let reverse = Glicko2::default().chance(&player2(b.0, b.1), &player2(a.0, a.1), any);
        assert_near([glicko.get(), reverse.get()], [expected, 1.0 - expected], 1e-6);
    }
}

#[test]
fn an_advantage_is_worth_its_points() -> Result<(), Error> {
    let (system, host, guest) =
        (Glicko::default().with_advantage(100.0)?, player(1400.0, 80.0), player(1500.0, 80.0));
    let at_home = Conditions::default().with_advantage(Side::First);
    assert_eq!(system.chance(&host, &guest, at_home).get(), 0.5);
    let drawn = system.rate(&host, &guest, Score::DRAW, at_home);
    assert_eq!((drawn.first.rating(), drawn.second.rating()), (1400.0, 1500.0));
    let away = [Encounter::new(host, Score::DRAW).with_advantage(Side::Second)];
    assert_eq!(system.rate_period(&guest, away, Timestamp::ZERO), drawn.second);
    Ok(())
}

/// The deviation after 2,000 daily draws, of which the first is stamped this many days ahead.
fn deviation_after_a_wrong_stamp<S: RatingSystem<Float = f64>>(system: &S, ahead: i64) -> f64 {
    let rival = system.rating_from(playfit_glicko::Estimate::new(1500.0, 50.0).unwrap());
    let days = std::iter::once(ahead).chain(1..=2000).map(Timestamp::from_days);
    let player = days.fold(system.new_rating(), |player, day| {
        system.rate(&player, &rival, Score::DRAW, Conditions::at(day)).first
    });
    system.deviation(&player, Timestamp::from_days(2090)).unwrap()
}

#[test]
fn one_stamp_from_the_future_does_not_stop_decay() {
    let (glicko, glicko2) = (Glicko::default(), Glicko2::default());
    // Ninety idle days after the usual 53, by Glickman's formula.
    let expected = 53.0_f64.hypot(8.107 * 90_f64.sqrt());
    for ahead in [0, 100, 365, 3650] {
        assert_near([deviation_after_a_wrong_stamp(&glicko, ahead)], [expected], 1.0);
        let [wrong, right] = [ahead, 0].map(|days| deviation_after_a_wrong_stamp(&glicko2, days));
        assert_near([wrong], [right], 1.0);
    }
}

#[test]
fn one_stamp_from_an_unset_clock_costs_a_month_of_decay() {
    let (glicko, today) = (Glicko::<f64>::default(), Timestamp::from_days(20_000));
    let settled = glicko.rating_from(playfit_glicko::Estimate::new(1500.0, 50.0).unwrap());
    let player = [today, Timestamp::ZERO].into_iter().fold(settled, |player, day| {
        glicko.rate(&player, &settled, Score::DRAW, Conditions::at(day)).first
    });
    let expected = player.estimate().deviation().hypot(8.107 * 30_f64.sqrt());
    assert_near([RatingSystem::deviation(&glicko, &player, today).unwrap()], [expected], 0.1);
}
