//! The ladder that fits itself, on simulated leagues.

use std::time::Duration;

use playfit_core::SeededRng;
use playfit_glicko::{
    Conditions, Estimate, Glicko, GlickoRating, History, Ladder, LadderRating, MatchLog, Score,
    Side, Standings, TeamGlicko, TeamLog, Timestamp,
};
use proptest::prelude::*;

use crate::{any_two, assert_near, expected};

fn at_home(day: i64) -> Conditions {
    Conditions::at(Timestamp::from_secs(86_400 * day)).with_advantage(Side::First)
}

fn rated(points: f64, deviation: f64) -> LadderRating {
    Estimate::new(points, deviation).unwrap().into()
}

#[test]
fn a_first_match_is_the_kalman_step_worked_by_hand() {
    // With q = ln 10 / 400 and V = 2 x 350², g = 1 / √(1 + 3 q² V / π²) = 0.53700. The winner gains
    // 350² q g / 2 = 189.34 points, and keeps 1 - 350² q² g² / 4 of their variance, which is 294.37². The
    // doubt about the scale, of 0.2 x 189.34 points, makes that 296.80².
    let (mut ann, mut bo) = (LadderRating::new(), LadderRating::new());
    let mut ladder = Ladder::new();
    ladder.rate(&mut ann, &mut bo, Score::WIN, Conditions::default()).unwrap();
    let deviation = ladder.estimate(&ann, Timestamp::ZERO).deviation();
    assert_near([ann.rating(), bo.rating(), deviation], [1689.34, 1310.66, 296.80], 0.02);
    assert_eq!((ladder.advantage(), ann.games()), (0.0, 1));
}

#[test]
fn five_hundred_home_wins_make_the_home_side_a_favourite() {
    let (mut ladder, mut players, rng) =
        (Ladder::new(), [LadderRating::new(); 10], &mut SeededRng::new(1));
    for day in 0..500 {
        let [host, guest] = players.get_disjoint_mut(any_two(10, rng)).unwrap();
        ladder.rate(host, guest, Score::WIN, at_home(day)).unwrap();
    }
    assert!(ladder.forecast(&players[0], &players[1], at_home(500)).win().get() > 0.85);

    ladder.fix_advantage(30.0).unwrap();
    let [host, guest] = players.get_disjoint_mut([0, 1]).unwrap();
    ladder.rate(host, guest, Score::WIN, at_home(500)).unwrap();
    assert_near([ladder.advantage()], [30.0], 1e-9);
    assert!(ladder.fix_advantage(f64::NAN).is_err());
    let in_milliseconds = Conditions::at(Timestamp::from_secs(1_700_000_000_000));
    assert!(ladder.rate(host, guest, Score::WIN, in_milliseconds).is_err());
}

#[test]
fn the_advantage_and_the_drift_of_a_league_are_learnt() {
    let rng = &mut SeededRng::new(2);
    for (advantage, drift) in [(70.0, 1.0), (-40.0, 6.0), (0.0, 18.0)] {
        let (mut ladder, mut players) = (Ladder::new(), [LadderRating::new(); 40]);
        let (mut skills, mut learnt) = ([0.0; 40].map(|_| 150.0 * rng.normal()), [0.0; 2]);
        for day in 0..8000 {
            // Skills are pulled back a little, or matches would soon be foregone conclusions.
            skills = skills
                .map(|skill| skill * (1.0 - 0.5 * drift * drift / 9e4) + drift * rng.normal());
            for _ in 0..3 {
                let sides @ [first, second] = any_two(40, rng);
                let [host, guest] = players.get_disjoint_mut(sides).unwrap();
                let won = rng.uniform() < expected(skills[first] - skills[second] + advantage);
                ladder.rate(host, guest, won.into(), at_home(day)).unwrap();
            }
            let share = f64::from(day >= 4000) / 4000.0;
            learnt =
                [learnt[0] + share * ladder.advantage(), learnt[1] + share * ladder.daily_drift()];
        }
        assert!(
            (learnt[0] - advantage).abs() < 12.0 && (learnt[1] / drift).ln().abs() < 0.9,
            "{learnt:?}"
        );
    }
}

#[test]
fn strong_players_may_draw_more_than_weak_ones() {
    let rng = &mut SeededRng::new(3);
    // In the second league the classes never meet, so their ratings do not tell them apart.
    for do_classes_meet in [true, false] {
        let (mut ladder, mut players) = (Ladder::new(), [LadderRating::new(); 20]);
        for day in 0..6000 {
            let sides = any_two(20, rng);
            let (draw, win) = match sides.map(|player| player < 10) {
                [true, true] => (0.66, 0.5),
                [false, false] => (0.15, 0.5),
                _ if !do_classes_meet => continue,
                [is_strong, _] => (0.15, if is_strong { 0.95 } else { 0.05 }),
            };
            let score =
                if rng.uniform() < draw { Score::DRAW } else { (rng.uniform() < win).into() };
            let [first, second] = players.get_disjoint_mut(sides).unwrap();
            ladder.rate(first, second, score, at_home(day / 10)).unwrap();
        }
        let draws = |class: &[LadderRating]| {
            class
                .windows(2)
                .map(|it| ladder.forecast(&it[0], &it[1], at_home(600)).tie().get() / 9.0)
                .sum::<f64>()
        };
        assert_near([draws(&players[..10]), draws(&players[10..])], [0.66, 0.15], 0.1);
    }
}

#[test]
fn one_who_only_beats_a_friend_is_ranked_apart_under_every_system() {
    let (mut log, mut teams, rng) = (MatchLog::new(), TeamLog::new(), &mut SeededRng::new(4));
    let (mut ladder, mut players) = (Ladder::new(), [LadderRating::new(); 13]);
    for day in 0..400 {
        let sides @ [first, second] = if day % 4 == 0 { [11, 12] } else { any_two(11, rng) };
        let (won, when) =
            (first == 11 || rng.uniform() < 0.5, Conditions::at(Timestamp::from_days(day)));
        log.record(first, second, won.into(), when).unwrap();
        teams.record([([first], 1), ([second], 2 * u32::from(won))], when).unwrap();
        let [first, second] = players.get_disjoint_mut(sides).unwrap();
        ladder.rate(first, second, won.into(), when).unwrap();
    }
    let (keys, now): (Vec<usize>, _) = ((0..13).collect(), Timestamp::from_days(400));
    for standings in [
        ladder.standings(keys.iter().zip(&players), now),
        Ladder::new().replay(&log),
        History::new(&log).standings(),
        log.replay(&Glicko::default()),
        teams.replay(&mut TeamGlicko::default()),
    ] {
        assert_eq!(standings.ranking().next().unwrap().0, &11);
        let board = standings.leaderboard();
        assert!(board[..11].iter().all(|line| line.group() == 0));
        assert_eq!([11, 12].map(|at| (*board[at].player(), board[at].group())), [(11, 1), (12, 1)]);
    }

    let [friend, member] = players.get_disjoint_mut([12, 0]).unwrap();
    ladder
        .rate_teams(
            &mut [std::slice::from_mut(friend), std::slice::from_mut(member)],
            &[1, 2],
            Conditions::at(now),
        )
        .unwrap();
    assert!(
        ladder
            .standings(keys.iter().zip(&players), now)
            .leaderboard()
            .iter()
            .all(|line| line.group() == 0)
    );
}

#[test]
fn after_a_first_round_the_winners_lead() {
    let mut log = MatchLog::new();
    (0..4).for_each(|pair| {
        log.record(2 * pair, 2 * pair + 1, Score::WIN, Conditions::default()).unwrap()
    });
    let board = Ladder::new().replay(&log).leaderboard();
    assert_eq!(Vec::from_iter(board.iter().map(|line| *line.player())), [0, 2, 4, 6, 1, 3, 5, 7]);
}

#[test]
fn a_forecast_for_teams_has_the_advantage_that_single_matches_taught() {
    let (mut ladder, at_home) = (Ladder::new(), Conditions::default().with_advantage(Side::First));
    for _ in 0..200 {
        let [mut host, mut guest] = [LadderRating::new(); 2];
        ladder.rate(&mut host, &mut guest, Score::WIN, at_home).unwrap();
    }
    let team = [crate::player(1500.0, 50.0); 2];
    assert!(ladder.teams().forecast(&team, &team, at_home).unwrap().win().get() > 0.8);
}

#[test]
fn newcomers_in_teams_are_rated_as_team_glicko_rates_them() {
    let (mut ladder, mut system) = (Ladder::new(), TeamGlicko::default());
    let (mut ours, mut theirs) =
        ([[LadderRating::new(); 2]; 3], [[crate::player(1500.0, 350.0); 2]; 3]);
    for ranks in [[1, 2, 3], [2, 1, 2]] {
        ladder.rate_teams(&mut ours, &ranks, Conditions::default()).unwrap();
        system.rate(&mut theirs, &ranks, Conditions::default()).unwrap();
    }
    assert_near(ours.map(|team| team[0].rating()), theirs.map(|team| team[0].rating()), 1e-9);
    let before = ours;
    assert!(ladder.rate_teams(&mut ours, &[1], Conditions::default()).is_err() && ours == before);
}

#[test]
fn a_match_of_teams_that_is_refused_changes_nothing() {
    let mut ladder = Ladder::new();
    let [mut home, mut away] = [LadderRating::new(); 2];
    ladder.rate(&mut home, &mut away, Score::WIN, at_home(0)).unwrap();
    let before = format!("{ladder:?}");
    assert!(ladder.rate_teams(&mut [[home], [away]], &[1], at_home(1)).is_err());
    assert_eq!(format!("{ladder:?}"), before);
}

#[test]
fn pairing_by_rating_does_not_stretch_the_scale() {
    let rng = &mut SeededRng::new(5);
    for spread in [150.0, 250.0, 450.0] {
        let skills: Vec<f64> = (0..200).map(|_| spread * rng.normal()).collect();
        let (mut ladder, mut players) = (Ladder::new(), vec![LadderRating::new(); 200]);
        for now in (0..150).map(Timestamp::from_days) {
            // Two in three come, in any order.
            let mut queue: Vec<(usize, usize)> =
                (0..200).map(|at| (rng.index(300), at)).filter(|it| it.0 < 200).collect();
            queue.sort_unstable();
            let waiting: Vec<_> = queue.iter().map(|it| (players[it.1], now)).collect();
            for pair in ladder.pair(&waiting, now, Duration::ZERO) {
                let sides = pair.map(|at| queue[at].1);
                let [first, second] = players.get_disjoint_mut(sides).unwrap();
                let won = rng.uniform() < expected(skills[sides[0]] - skills[sides[1]]);
                ladder.rate(first, second, won.into(), Conditions::at(now)).unwrap();
            }
        }
        let mean = skills.iter().sum::<f64>() / 200.0;
        let sum = |term: &dyn Fn(&LadderRating, f64) -> f64| {
            players.iter().zip(&skills).map(|(it, skill)| term(it, skill - mean)).sum::<f64>()
        };
        let slope =
            sum(&|it, skill| (it.rating() - 1500.0) * skill) / sum(&|_, skill| skill * skill);
        let held = sum(&|it, skill| {
            ladder.estimate(it, Timestamp::ZERO).interval().contains(&(1500.0 + skill)).into()
        }) / 200.0;
        println!("{spread}: {slope:.2} {held:.2}");
        assert!((0.75..1.35).contains(&slope) && held > 0.75, "{slope} and {held} for {spread}");
    }
}

#[test]
fn the_longest_wait_chooses_first_and_nobody_outwaits_their_patience() {
    let (ladder, patience) = (Ladder::new(), Duration::from_secs(60));
    let queue = [(1500.0, 50), (1530.0, 50), (1700.0, 10), (2600.0, 0)]
        .map(|(points, since)| (rated(points, 50.0), Timestamp::from_secs(since)));
    let pairs_at = |now| ladder.pair(&queue, Timestamp::from_secs(now), patience);
    assert_eq!(pairs_at(0), [[0, 1]]);
    assert_eq!(pairs_at(50), [[2, 1]]);
    assert_eq!(pairs_at(60), [[3, 2], [0, 1]]);
    assert_eq!(ladder.pair(&queue, Timestamp::ZERO, Duration::ZERO).len(), 2);
    assert!(ladder.pair(&queue[..1], Timestamp::ZERO, Duration::ZERO).is_empty());
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 300, ..crate::seeded() })]

    #[test]
    fn any_matches_on_any_clock_give_sound_forecasts_and_a_win_never_costs_points(
        starts in prop::array::uniform3((-1e5..1e5, prop_oneof![0.001..1.0, 1.0..10_000.0])),
        matches in prop::collection::vec((0..3_usize, 0..=4_u8, prop_oneof![0..1000_i64, -900_000_000_000_000..900_000_000_000_000_i64]), 60),
    ) {
        let (mut ladder, mut players) = (Ladder::new(), starts.map(|(points, deviation)| rated(points, deviation)));
        for (first, quarters, time) in matches {
            let [first, second] = players.get_disjoint_mut([first, (first + 1) % 3]).unwrap();
            let when = Conditions::at(Timestamp::from_millis(time)).with_advantage(Side::Second);
            let (forecast, before) = (ladder.forecast(first, second, when), [first.rating(), second.rating()]);
            prop_assert!((forecast.win().get() + forecast.tie().get() + forecast.loss().get() - 1.0).abs() < 1e-9);
            ladder.rate(first, second, Score::new(f64::from(quarters) / 4.0)?, when).unwrap();
            prop_assert!(quarters < 4 || (first.rating() >= before[0] && second.rating() <= before[1]));
            #[cfg(feature = "serde")]
            prop_assert!(postcard::from_bytes::<(Ladder, LadderRating)>(&postcard::to_allocvec(&(&ladder, first))?).is_ok());
        }
    }
}

fn provisional(standings: &Standings<'_, usize, GlickoRating>) -> Vec<usize> {
    let board = standings.leaderboard().into_iter();
    board.filter(|line| line.is_provisional()).map(|line| *line.player()).collect()
}

/// The first player of each pair wins, and a day passes.
fn log_of(pairs: impl IntoIterator<Item = [usize; 2]>) -> MatchLog<usize> {
    let mut log = MatchLog::new();
    for ([first, second], day) in pairs.into_iter().zip(0..) {
        log.record(first, second, Score::WIN, Conditions::at(Timestamp::from_days(day))).unwrap();
    }
    log
}

#[test]
fn one_who_only_beats_a_member_of_the_league_is_provisional_until_they_meet_others() {
    for size in [4, 11, 100] {
        let rng = &mut SeededRng::new(5);
        let mut pairs: Vec<[usize; 2]> = (0..20 * size).map(|_| any_two(size, rng)).collect();
        pairs.extend([[size, 0]; 100]);
        let log = log_of(pairs.clone());
        for standings in [
            Ladder::new().replay(&log),
            History::new(&log).standings(),
            log.replay(&Glicko::default()),
        ] {
            assert_eq!(standings.ranking().next().unwrap().0, &size);
            assert_eq!(provisional(&standings), [size]);
            assert_eq!(provisional(&standings.with_provisional_under(0)), [0; 0]);
        }
        pairs.extend((1..size.min(8)).map(|other| [size, other]));
        assert_eq!(*Ladder::new().replay(&log_of(pairs)).leaderboard()[0].player(), size);
    }
}

#[test]
fn nobody_is_held_back_where_meeting_few_others_is_usual() {
    let (two_players, a_parent_and_two_children) = (vec![[0, 1]], vec![[0, 1], [0, 2]]);
    let all_against_a_baseline: Vec<[usize; 2]> = (1..40).map(|model| [model, 0]).collect();
    for pairs in [two_players, a_parent_and_two_children, all_against_a_baseline] {
        assert_eq!(provisional(&Ladder::new().replay(&log_of(pairs.repeat(12)))), [0; 0]);
    }
}

#[test]
fn a_queue_seldom_leaves_an_honest_player_with_too_few_opponents() {
    // Everyone waits in every round, so neighbours on the ladder meet again and again.
    for size in [4, 6, 10, 16, 50] {
        let held_back = (0..40).map(|seed| {
            let (mut ladder, rng) = (Ladder::new(), &mut SeededRng::new(seed));
            let skills: Vec<f64> = (0..size).map(|_| 250.0 * rng.normal()).collect();
            let mut queue = vec![(LadderRating::new(), Timestamp::ZERO); size];
            for now in (1..=40).map(Timestamp::from_days) {
                for pair @ [a, b] in ladder.pair(&queue, now, Duration::from_secs(60)) {
                    let won = rng.uniform() < expected(skills[a] - skills[b]);
                    let [(first, _), (second, _)] = queue.get_disjoint_mut(pair).unwrap();
                    ladder.rate(first, second, won.into(), Conditions::at(now)).unwrap();
                }
            }
            let keys: Vec<usize> = (0..size).collect();
            let players = keys.iter().zip(queue.iter().map(|(rating, _)| rating));
            provisional(&ladder.standings(players, Timestamp::ZERO)).len()
        });
        let share = held_back.sum::<usize>() as f64 / (40 * size) as f64;
        println!("{size} players: {:.1}% are held back", 100.0 * share);
        assert!(share < 0.03);
    }
}

#[test]
fn matches_of_teams_teach_the_advantage() {
    for (size, home_wins) in [(2, 0.75), (5, 0.75), (3, 0.5), (3, 0.3)] {
        let (mut ladder, rng) = (Ladder::new(), &mut SeededRng::new(6));
        let mut clubs = vec![vec![LadderRating::new(); size]; 8];
        let at_home = Conditions::default().with_advantage(Side::Second);
        for _ in 0..3000 {
            let mut teams = clubs.get_disjoint_mut(any_two(8, rng)).unwrap();
            let ranks = if rng.uniform() < home_wins { [2, 1] } else { [1, 2] };
            ladder.rate_teams(&mut teams, &ranks, at_home).unwrap();
        }
        let club: Vec<GlickoRating> = clubs[0].iter().map(|&it| it.into()).collect();
        let away = ladder.teams().forecast(&club, &club, at_home).unwrap().expected_score();
        assert_near([away.get()], [1.0 - home_wins], 0.05);
    }
}

#[test]
fn a_mix_of_singles_and_doubles_is_rated_as_well_as_by_team_glicko() {
    for share_of_doubles in [0.05, 0.4, 0.8] {
        let rng = &mut SeededRng::new(7);
        let skills: Vec<f64> = (0..100).map(|_| 200.0 * rng.normal()).collect();
        let (mut ladder, mut players) = (Ladder::new(), vec![LadderRating::new(); 100]);
        let (mut log, mut now) = (TeamLog::new(), Timestamp::ZERO);
        for _ in 0..3000 {
            now += Duration::from_secs(600);
            // Each side comes from its own half of the players, who are turned by a random number.
            let (turn, size) =
                (rng.index(100), if rng.uniform() < share_of_doubles { 2 } else { 1 });
            let sides = [0, 50]
                .map(|half| any_two(50, rng).map(|at| (at + half + turn) % 100)[..size].to_vec());
            let [first, second] =
                sides.each_ref().map(|side| side.iter().map(|&at| skills[at]).sum::<f64>());
            let won = rng.uniform() < expected((first - second) / (size as f64).sqrt());
            let (ranks, when) = ([1, 2 * u32::from(won)], Conditions::at(now));
            let mut teams =
                sides.each_ref().map(|side| side.iter().map(|&at| players[at]).collect::<Vec<_>>());
            match &mut teams {
                [first, second] if size == 1 => {
                    ladder.rate(&mut first[0], &mut second[0], won.into(), when)
                }
                teams => ladder.rate_teams(teams, &ranks, when),
            }
            .unwrap();
            sides
                .concat()
                .into_iter()
                .zip(teams.concat())
                .for_each(|(at, rated)| players[at] = rated);
            log.record(sides.into_iter().zip(ranks), when).unwrap();
        }
        let mean = skills.iter().sum::<f64>() / 100.0;
        let error = |at: usize, rating: f64| rating - 1500.0 - (skills[at] - mean);
        let baseline = log.replay(&mut TeamGlicko::default());
        let theirs: f64 = baseline.ranking().map(|(&at, it)| error(at, it.rating()).powi(2)).sum();
        let ours: f64 = (0..100).map(|at| error(at, players[at].rating()).powi(2)).sum();
        let is_held = |&at: &usize| {
            ladder.estimate(&players[at], now).interval().contains(&(1500.0 + skills[at] - mean))
        };
        let (held, [ours, theirs]) =
            ((0..100).filter(is_held).count(), [ours, theirs].map(|it| (it / 100.0).sqrt()));
        println!(
            "{share_of_doubles}: an error of {ours:.0} against {theirs:.0}, and {held}% in their intervals"
        );
        assert!(ours < 1.3 * theirs && held >= 70);
    }
}
