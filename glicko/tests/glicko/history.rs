//! Rating a whole log at once.

use playfit_core::SeededRng;
use playfit_glicko::{Conditions, Glicko, History, MatchLog, Score, Side, Timestamp};

use crate::{any_two, assert_near, expected};

type Match = ([usize; 2], Score, Conditions);

fn log_of(matches: &[Match]) -> MatchLog<usize> {
    let mut log = MatchLog::new();
    for &([first, second], score, conditions) in matches {
        log.record(first, second, score, conditions).unwrap();
    }
    log
}

fn on(day: i64) -> Conditions {
    Conditions::at(Timestamp::from_days(day))
}

/// A thousand days of matches among 30 players whose skills drift, and each player's skill on each day.
fn league(seed: u64) -> (Vec<Match>, Vec<[f64; 30]>) {
    let (rng, mut matches) = (&mut SeededRng::new(seed), Vec::new());
    let mut skills = vec![[0.0; 30].map(|_| 200.0 * rng.normal())];
    for day in 0..1000 {
        let today = skills[day].map(|skill| skill + 5.0 * rng.normal());
        let mean = today.iter().sum::<f64>() / 30.0;
        skills[day] = today.map(|skill| skill - mean);
        skills.push(today);
        for _ in 0..4 {
            let sides @ [first, second] = any_two(30, rng);
            let won = rng.uniform() < expected(today[first] - today[second] + 60.0);
            matches.push((sides, won.into(), on(day as i64).with_advantage(Side::First)));
        }
    }
    (matches, skills)
}

#[test]
fn three_wins_in_four_give_the_mode_that_bisection_finds() {
    let log = log_of(&[true, true, false, true].map(|won| ([0, 1], won.into(), on(0))));
    // At the mode ±x, the prior's pull x / 350² equals the likelihood's q (3 - 4 E).
    let (q, mut x, mut step) = (10_f64.ln() / 400.0, 0.0, 200.0);
    for _ in 0..40 {
        x += step * (q * (3.0 - 4.0 * expected(2.0 * x)) - x / (350.0 * 350.0)).signum();
        step /= 2.0;
    }
    let history = History::new(&log);
    assert_near(
        [0, 1].map(|player| history.curve(&player)[0].1.rating()),
        [1500.0 + x, 1500.0 - x],
        0.05,
    );
}

#[test]
fn a_win_counts_for_more_once_the_loser_has_proved_strong() {
    let mut matches = vec![([0, 1], Score::WIN, on(0))];
    let first_day = |matches: &[Match]| History::new(&log_of(matches)).curve(&0)[0].1.rating();
    let before = first_day(&matches);
    matches.extend((2..12).map(|other| ([1, other], Score::WIN, on(other as i64))));
    assert!(first_day(&matches) > before + 150.0);
}

#[test]
fn curves_are_nearer_the_truth_than_glickos_ratings_and_their_intervals_hold_it() {
    // The drift that is learnt varies between leagues, and the intervals' width with it.
    let leagues: Vec<[f64; 4]> = (1..=8).map(measure_league).collect();
    let [error, glickos_error, held, advantage] =
        [0, 1, 2, 3].map(|at| leagues.iter().map(|it| it[at]).sum::<f64>() / 8.0);
    assert!(error < 1.1 * glickos_error, "{leagues:?}");
    assert!((0.88..0.995).contains(&held), "{leagues:?}");
    assert_near([advantage], [60.0], 22.0);
}

/// The mean errors of a history and of Glicko, the share of intervals that hold the truth, and the advantage.
fn measure_league(seed: u64) -> [f64; 4] {
    let (matches, skills) = league(seed);
    let log = log_of(&matches);
    let history = History::new(&log);
    let points =
        (0..30).flat_map(|player| history.curve(&player).iter().map(move |point| (player, point)));
    let (mut count, mut held, mut errors) = (0.0, 0.0, [0.0; 2]);
    for (player, (time, estimate)) in points {
        let truth = 1500.0 + skills[(time.as_millis() / 86_400_000) as usize][player];
        count += 1.0;
        held += f64::from(estimate.interval().contains(&truth));
        errors[0] += (estimate.rating() - truth).abs();
    }
    // Glicko is told the true drift and advantage, and is judged at the end, when it knows most.
    let glicko = Glicko::default().with_daily_drift(5.0).unwrap().with_advantage(60.0).unwrap();
    let standings = log.replay(&glicko);
    let mean = standings.ranking().map(|(_, rating)| rating.rating()).sum::<f64>() / 30.0;
    errors[1] = standings
        .ranking()
        .map(|(&at, rating)| (rating.rating() - mean - skills[999][at]).abs())
        .sum();
    [errors[0] / count, errors[1] / 30.0, held / count, history.glicko().advantage()]
}

#[test]
fn the_order_of_a_log_changes_no_bit() {
    let (dated, _) = league(2);
    let undated: Vec<Match> =
        dated.iter().map(|&(sides, score, _)| (sides, score, on(0))).collect();
    for mut matches in [dated, undated] {
        let log = log_of(&matches);
        matches.sort_by_key(|(sides, ..)| std::cmp::Reverse(*sides));
        let sorted = log_of(&matches);
        let [one, other] = [&log, &sorted].map(History::new);
        assert!((0..30).all(|player| one.curve(&player) == other.curve(&player)));
        assert_eq!(one.standings().leaderboard(), other.standings().leaderboard());
    }
}

#[test]
fn odd_logs_give_finite_and_ordered_ratings() {
    let empty = log_of(&[]);
    assert!(History::new(&empty).standings().leaderboard().is_empty());
    assert_eq!(History::new(&empty).chance(&0, &1, on(0)).get(), 0.5);

    // Each beats the next without fail, and the matches are thousands of years apart.
    let chain: Vec<Match> = (0..2000)
        .map(|at| ([at % 50, at % 50 + 1], Score::WIN, on(at as i64 / 50 * 90_000)))
        .collect();
    let at_once: Vec<Match> =
        chain.iter().map(|&(sides, score, _)| (sides, score, on(0))).collect();
    for matches in [chain, at_once] {
        let log = log_of(&matches);
        let history = History::new(&log);
        let last = |player: usize| history.curve(&player).last().unwrap().1.rating();
        assert!((0..50).all(|player| last(player) > last(player + 1)) && last(0) < 1e5);
    }
}

#[test]
fn one_date_in_the_future_makes_nobody_inactive() {
    let (mut matches, _) = league(3);
    matches.push(([0, 1], Score::DRAW, on(5000)));
    let log = log_of(&matches);
    assert!(History::new(&log).standings().leaderboard().iter().all(|line| !line.is_inactive()));
}
