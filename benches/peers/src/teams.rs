//! Matches between teams, beside skillratings' Weng-Lin. Each side copies its players out of one table
//! and back. playfit also decays them, and learns about the game.

use playfit::glicko::TeamGlicko;
use playfit::{Conditions, RatingSystem, SeededRng, Timestamp};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{
    WengLinConfig, WengLinRating, weng_lin_multi_team, weng_lin_two_teams,
};

use crate::harness::{Case, Contender, Contest, timed};

const PLAYERS: usize = 10_000;
const MATCHES: usize = 500_000;

pub fn cases() -> Vec<Case> {
    let case = |name, prepare| Case { name, unit: "match", baseline: "skillratings", prepare };
    vec![
        case("teams", || Ok(Contest { ours: ours::<2, 5>(), baseline: theirs::<2, 5>() })),
        case("free-for-all", || Ok(Contest { ours: ours::<8, 1>(), baseline: theirs::<8, 1>() })),
    ]
}

/// Players at even steps from a random start, with the teams in the order of their ranks.
fn matches<const TEAMS: usize, const SIZE: usize>() -> Vec<[[usize; SIZE]; TEAMS]> {
    let mut rng = SeededRng::new(1);
    let seat = |_| {
        let (first, stride) = (rng.index(PLAYERS), 1 + rng.index(PLAYERS / (TEAMS * SIZE) - 1));
        std::array::from_fn(|team| {
            std::array::from_fn(|at| (first + (team * SIZE + at) * stride) % PLAYERS)
        })
    };
    (0..MATCHES).map(seat).collect()
}

fn ours<const TEAMS: usize, const SIZE: usize>() -> Contender {
    let (log, ranks) =
        (matches::<TEAMS, SIZE>(), std::array::from_fn::<_, TEAMS, _>(|at| at as u32));
    Contender::new(MATCHES, move || {
        let mut system = std::hint::black_box(TeamGlicko::default());
        let mut ratings = vec![system.glicko().new_rating(); PLAYERS];
        timed(|| {
            for (number, game) in (0..).zip(&log) {
                let mut teams = game.map(|team| team.map(|player| ratings[player]));
                system.rate(
                    &mut teams,
                    &ranks,
                    Conditions::at(Timestamp::from_secs(30 * number)),
                )?;
                for (&player, &rating) in game.as_flattened().iter().zip(teams.as_flattened()) {
                    ratings[player] = rating;
                }
            }
            Ok(ratings)
        })
    })
}

fn theirs<const TEAMS: usize, const SIZE: usize>() -> Contender {
    let log = matches::<TEAMS, SIZE>();
    Contender::new(MATCHES, move || {
        let (config, mut ratings) = (WengLinConfig::new(), vec![WengLinRating::new(); PLAYERS]);
        timed(|| {
            for game in &log {
                let teams = game.map(|team| team.map(|player| ratings[player]));
                let mut store = |players: &[usize], rated: Vec<WengLinRating>| {
                    players
                        .iter()
                        .zip(rated)
                        .for_each(|(&player, rating)| ratings[player] = rating);
                };
                if TEAMS == 2 {
                    let rated = weng_lin_two_teams(
                        &teams[0],
                        &teams[1],
                        &skillratings::Outcomes::WIN,
                        &config,
                    );
                    store(&game[0], rated.0);
                    store(&game[1], rated.1);
                } else {
                    let ranked: [_; TEAMS] =
                        std::array::from_fn(|at| (&teams[at][..], MultiTeamOutcome::new(at + 1)));
                    game.iter()
                        .zip(weng_lin_multi_team(&ranked, &config))
                        .for_each(|(team, rated)| store(team, rated));
                }
            }
            Ok(ratings)
        })
    })
}
