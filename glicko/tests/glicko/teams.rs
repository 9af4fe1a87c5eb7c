//! Teams, and leaderboards.

use std::time::Duration;

use playfit_glicko::{
    Conditions, Error, Glicko, GlickoRating, MatchLog, RatingSystem, Score, Side, TeamGlicko,
    TeamLog, Timestamp,
};
use proptest::prelude::*;

use crate::{player, seeded};

const NEUTRAL: Conditions = Conditions::at(Timestamp::ZERO);

fn any_player() -> impl Strategy<Value = GlickoRating> {
    let ratings = prop_oneof![500.0..2500.0, Just(-1e5), Just(1e5)];
    let deviations = prop_oneof![20.0..400.0, Just(0.001), Just(1e4)];
    (ratings, deviations)
        .prop_map(|(rating, deviation)| player(rating, deviation).with_last_played(Timestamp::ZERO))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn one_against_one_is_glicko(a in any_player(), b in any_player(), rank in 0..3_u32, day in 0..900_i64) {
        let glicko = Glicko::default().with_advantage(50.0)?;
        let mut system = TeamGlicko::new(glicko.clone());
        // What it learns from teams does not touch duels.
        system.rate(&mut [vec![a, a], vec![b]], &[1, 0], NEUTRAL)?;
        let today = Conditions::at(Timestamp::from_days(day)).with_advantage(Side::Second);
        prop_assert_eq!(system.forecast(&[a], &[b], today)?.expected_score(), glicko.chance(&a, &b, today));
        let (mut teams, rated) = ([[a], [b]], glicko.rate(&a, &b, Score::new(1.0 - f64::from(rank) / 2.0)?, today));
        system.rate(&mut teams, &[rank, 1], today)?;
        prop_assert_eq!(teams, [[rated.first], [rated.second]]);
    }

    #[test]
    fn the_winners_rise_and_chances_add_up(mut teams in prop::collection::vec(prop::collection::vec(any_player(), 1..5), 2..6)) {
        let (mut system, before) = (TeamGlicko::default(), teams.clone());
        system.rate(&mut teams, &Vec::from_iter(0..before.len() as u32), NEUTRAL)?;
        let moves = |at: usize| teams[at].iter().zip(&before[at]).map(|(new, old)| new.rating() - old.rating());
        prop_assert!(moves(0).all(|change| change >= 0.0) && moves(teams.len() - 1).all(|change| change <= 0.0));
        let total: f64 = system.win_chances(&teams, NEUTRAL)?.iter().map(|chance| chance.get()).sum();
        prop_assert!((total - 1.0).abs() < 1e-12 && (0.0..=1.0).contains(&system.quality(&teams, NEUTRAL)?));
    }
}

/// Worked out apart, as a Kalman step on the first team's rating, whose variance is (200² + 100²) / 2.
#[test]
fn a_match_of_two_against_two_by_hand() -> Result<(), Error> {
    let mut teams = [[player(1600.0, 200.0), player(1400.0, 100.0)], [player(1500.0, 50.0); 2]];
    TeamGlicko::default().rate(&mut teams, &[0, 1], NEUTRAL)?;
    let q = 10_f64.ln() / 400.0;
    let slope = q / (1.0 + 3.0 * (q * 50.0 / std::f64::consts::PI).powi(2)).sqrt();
    let information = slope * slope / 4.0;
    for (member, (rating, variance)) in
        teams[0].iter().zip([(1600.0, 40_000.0), (1400.0, 10_000.0)])
    {
        let gain = variance / 2_f64.sqrt() / (1.0 + 25_000.0 * information);
        assert!((member.rating() - (rating + gain * slope / 2.0)).abs() < 1e-6);
        assert!(
            (member.deviation().powi(2) - variance * (1.0 - gain * information / 2_f64.sqrt()))
                .abs()
                < 1e-4
        );
    }
    Ok(())
}

#[test]
fn known_players_have_plackett_luce_chances() -> Result<(), Error> {
    // Their strengths are as 10 to 1 to 1.
    let (system, teams) =
        (TeamGlicko::default(), [1900.0, 1500.0, 1500.0].map(|it| [player(it, 0.001)]));
    assert!((system.win_chances(&teams, NEUTRAL)?[0].get() - 10.0 / 12.0).abs() < 1e-6);
    assert!((system.order_chance(&teams, NEUTRAL)?.get() - 10.0 / 24.0).abs() < 1e-6);
    assert!((system.quality(&teams[..2], NEUTRAL)? - 40.0 / 121.0).abs() < 1e-6);
    assert!(system.quality(&teams[1..], NEUTRAL)? > 0.999);
    assert!(system.quality(&[[player(1500.0, 350.0)]; 2], NEUTRAL)? < 0.6);
    Ok(())
}

#[test]
fn it_learns_how_often_teams_tie_and_what_a_member_is_worth() -> Result<(), Error> {
    let (mut system, team) = (TeamGlicko::default(), |size| vec![player(1500.0, 30.0); size]);
    for number in 0..1000 {
        system.rate(
            &mut [team(2), team(2)],
            &[[0, 0], [0, 1], [1, 0], [0, 1], [1, 0]][number % 5],
            NEUTRAL,
        )?;
    }
    let even = system.forecast(&team(2), &team(2), NEUTRAL)?;
    let chances =
        [even.win(), even.tie(), even.loss()].map(|chance| (100.0 * chance.get()).round());
    assert_eq!(chances, [40.0, 20.0, 40.0]);
    for number in 0..1000 {
        system.rate(&mut [team(3), team(2)], &[u32::from(number % 10 == 0) * 2, 1], NEUTRAL)?;
    }
    assert!(
        (system.forecast(&team(3), &team(2), NEUTRAL)?.expected_score().get() - 0.9).abs() < 0.02
    );
    Ok(())
}

#[test]
fn fair_teams_are_nearly_the_best_of_all_splits() -> Result<(), Error> {
    let (system, mut rng) = (TeamGlicko::default(), playfit_core::SeededRng::new(1));
    for _ in 0..50 {
        let lobby = [(); 10].map(|()| player(1500.0 + 300.0 * rng.normal(), 100.0));
        let gap = |is_first: &dyn Fn(usize) -> bool| {
            (0..10)
                .map(|at| lobby[at].rating() * if is_first(at) { 1.0 } else { -1.0 })
                .sum::<f64>()
                .abs()
        };
        let splits = (0..1024_u32).filter(|bits| bits.count_ones() == 5);
        let best = splits.map(|bits| gap(&|at| bits >> at & 1 == 1)).fold(f64::MAX, f64::min);
        let teams = system.fair_teams(&lobby, 2)?;
        assert!(teams[0].len() == 5 && gap(&|at| teams[0].contains(&at)) < best + 25.0);
    }
    let all = system.fair_teams(&[player(1500.0, 100.0); 11], 3)?;
    assert!(all.iter().all(|team| (3..=4).contains(&team.len())));
    let mut all = all.concat();
    all.sort_unstable();
    assert_eq!(all, Vec::from_iter(0..11));
    Ok(())
}

#[test]
fn bad_matches_are_refused_and_change_nothing() {
    let mut log = TeamLog::new();
    let mut refused = |teams: &[&[&'static str]]| {
        log.record(teams.iter().map(|it| (it.to_vec(), 1)), NEUTRAL).unwrap_err()
    };
    assert!(matches!(refused(&[&["a"], &[]]), Error::EmptyTeam { team: 1, .. }));
    assert!(matches!(
        refused(&[&["a"], &["b", "a"]]),
        Error::RepeatedPlayer { team: 1, member: 1, .. }
    ));
    assert!(refused(&[&["a"]]).to_string().contains("number of teams"));
    assert_eq!(log, TeamLog::new());

    let (mut system, mut teams) = (TeamGlicko::default(), [vec![player(1500.0, 50.0)], vec![]]);
    assert!(matches!(system.rate(&mut teams, &[0, 1], NEUTRAL), Err(Error::EmptyTeam { .. })));
    teams[1] = teams[0].clone();
    assert!(matches!(system.rate(&mut teams, &[0], NEUTRAL), Err(Error::UnevenRanks { .. })));
    assert_eq!(teams[0], [player(1500.0, 50.0)]);
    assert!(system.fair_teams(&teams[0], 2).is_err());
}

#[test]
fn neither_a_lucky_visitor_nor_an_old_champion_tops_the_board() -> Result<(), Error> {
    let (mut log, on) = (MatchLog::new(), |day| Conditions::at(Timestamp::from_days(day)));
    for day in 0..100 {
        log.record("old champion", "old rival", Score::WIN, on(day))?;
    }
    for day in 1000..1100 {
        log.record("regular", "rival", Score::from(day % 4 != 0), on(day))?;
    }
    log.record("visitor", "regular", Score::WIN, on(1100))?;
    let standings = log.replay(&Glicko::default());
    assert!(standings.ranking().map(|(name, _)| *name).take(2).eq(["old champion", "visitor"]));

    let board = standings.leaderboard();
    let lines: Vec<_> = board
        .iter()
        .map(|it| (*it.player(), it.games(), it.is_provisional(), it.is_inactive()))
        .collect();
    let expected = [
        ("regular", 101, false, false),
        ("rival", 100, false, false),
        ("visitor", 1, true, false),
        ("old champion", 100, false, true),
    ];
    assert_eq!((&lines[..4], board[3].last_played()), (&expected[..], Timestamp::from_days(99)));
    let lenient =
        standings.with_inactive_after(Duration::MAX).with_provisional_under(0).leaderboard();
    assert!(lenient.iter().all(|it| !it.is_inactive() && !it.is_provisional()));
    Ok(())
}

#[test]
fn a_second_member_is_worth_the_same_at_any_rating() -> Result<(), Error> {
    let chance = |rating| {
        TeamGlicko::default().forecast(&[player(rating, 80.0); 2], &[player(rating, 80.0)], NEUTRAL)
    };
    assert!(chance(1000.0)? == chance(2000.0)? && chance(1000.0)?.win().get() > 0.6);
    Ok(())
}

#[test]
fn those_who_share_the_last_place_do_not_draw_each_other_together() -> Result<(), Error> {
    let (mut system, mut teams) =
        (TeamGlicko::default(), [1500.0, 1000.0, 2000.0].map(|it| [player(it, 100.0)]));
    system.rate(&mut teams, &[0, 1, 1], NEUTRAL)?;
    assert!(teams[1][0].rating() < 1000.0);
    assert_eq!(system.forecast(&teams[1], &teams[2], NEUTRAL)?.tie().get(), 0.0);
    Ok(())
}
