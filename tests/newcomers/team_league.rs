//! A league of two-a-side matches between simulated players, with a lobby and a leaderboard.

use std::time::Duration;

use playfit::glicko::{Error, Glicko, GlickoRating, TeamGlicko, TeamLog};
use playfit::{Conditions, RatingSystem, Score, SeededRng, Timestamp};

use crate::Outcome;

fn on(day: i64) -> Conditions {
    Conditions::at(Timestamp::from_days(day))
}

#[test]
fn the_leaderboard_puts_regulars_before_visitors_and_absentees() -> Outcome {
    let mut club = [("Ann", 2100.0), ("Bo", 1600.0), ("Cy", 1500.0), ("Di", 1400.0), ("Ed", 900.0)];
    let (mut log, mut rng) = (TeamLog::new(), SeededRng::new(1));
    log.record([(vec!["Absentee"], 1), (vec!["Bo", "Cy"], 2)], on(0))?;
    for day in 1..=300 {
        for seat in 1..club.len() {
            club.swap(seat, rng.index(seat + 1));
        }
        let [a, b, c, d, _] = club;
        let lead = a.1 + b.1 - c.1 - d.1 + 400.0 * rng.normal();
        let ranks = if lead > 0.0 { [1, 2] } else { [2, 1] };
        log.record([([a.0, b.0], ranks[0]), ([c.0, d.0], ranks[1])], on(day))?;
    }
    log.record([(["Visitor"], 1), (["Ann"], 2)], on(300))?;
    let refusal = log.record([(["Ann", "Bo"], 1), (["Cy", "Ann"], 2)], on(300));
    assert!(matches!(refusal, Err(Error::RepeatedPlayer { team: 1, member: 1, .. })));

    let standings = log.replay(&mut TeamGlicko::default()).with_provisional_under(5);
    let board = standings.with_inactive_after(Duration::from_secs(100 * 86_400)).leaderboard();
    let names = [0, 4, 5, 6].map(|place| *board[place].player());
    assert_eq!(names, ["Ann", "Ed", "Visitor", "Absentee"]);
    assert!(board[..5].is_sorted_by_key(|line| -line.cautious_rating()));
    assert!(board[5].is_provisional() && board[5].games() == 1);
    assert!(board[5].deviation() > board[0].deviation() && board[0].rating() > 1600.0);
    assert!(board[6].is_inactive() && board[6].last_played() == Timestamp::ZERO);
    Ok(())
}

#[test]
fn a_lobby_is_split_fairly_forecast_and_rated() -> Outcome {
    let mut system = TeamGlicko::new(Glicko::default());
    let player = |points| GlickoRating::new(points, 80.0);
    let lobby = [player(1900.0)?, player(1600.0)?, player(1500.0)?, player(1200.0)?];
    let seats = system.fair_teams(&lobby, 2)?;
    let mut teams: Vec<Vec<_>> =
        seats.iter().map(|team| team.iter().map(|&seat| lobby[seat]).collect()).collect();
    let lopsided = [&lobby[..2], &lobby[2..]];
    assert!(system.quality(&teams, on(1))? > system.quality(&lopsided, on(1))?);

    system.rate(&mut teams, &[2, 1], on(1))?;
    assert!(teams[1][0].rating() > lobby[seats[1][0]].rating());
    let rematch = system.forecast(&teams[1], &teams[0], on(2))?;
    assert!(rematch.win() > rematch.loss() && rematch.expected_score().get() > 0.5);
    assert!((rematch.win().get() + rematch.tie().get() + rematch.loss().get() - 1.0).abs() < 1e-6);
    let loaded: TeamGlicko = serde_json::from_str(&serde_json::to_string(&system)?)?;
    assert_eq!(loaded.forecast(&teams[1], &teams[0], on(2))?, rematch);

    let free_for_all = lobby.map(|player| [player]);
    let chances = system.win_chances(&free_for_all, on(2))?;
    assert!(chances.is_sorted_by(|a, b| a > b));
    assert!(system.order_chance(&free_for_all, on(2))? < chances[0]);
    Ok(())
}

#[test]
fn one_against_one_is_plain_glicko() -> Outcome {
    let mut system = TeamGlicko::default();
    let (ann, bo) = (system.glicko().new_rating(), GlickoRating::new(1700.0, 60.0)?);
    let plain = system.glicko().rate(&ann, &bo, Score::WIN, on(1));
    let mut duel = [[ann], [bo]];
    system.rate(&mut duel, &[1, 2], on(1))?;
    assert_eq!(duel, [[plain.first], [plain.second]]);
    Ok(())
}
