//! Rating matches, beside skillratings. Both sides use `f64` and their default settings.
//!
//! The work differs in what playfit adds: it checks every score, holds every result in range,
//! counts matches and peaks for Elo, and decays both Glicko sides by the time that really passed.

use anyhow::Result;
use playfit::elo::Elo;
use playfit::glicko::{Glicko, Glicko2, GlickoRating, Ladder, LadderRating};
use playfit::{Conditions, RatingSystem, Score, SeededRng, Side, Timestamp};
use skillratings::{Outcomes, elo, glicko, glicko2};

use crate::harness::{Case, Contender, Contest, timed};

const PLAYERS: usize = 10_000;
const MATCHES: usize = 5_000_000;
const BATCH: usize = 65_536;
/// One batch is too quick to time well, so a round rates this many fresh copies.
const BATCHES: usize = 20;
const SECONDS_BETWEEN_MATCHES: u32 = 30;

pub fn cases() -> Vec<Case> {
    let case = |name, prepare| Case { name, unit: "match", baseline: "skillratings", prepare };
    vec![
        case("elo", || {
            let config = elo::EloConfig::new();
            let baseline = their_log(move |a, b, outcome| elo::elo(a, b, outcome, &config));
            Ok(Contest { ours: our_log(Elo::default()), baseline })
        }),
        case("glicko", || {
            Ok(Contest { ours: our_log(Glicko::default()), baseline: skillratings_glicko() })
        }),
        case("glicko2", || {
            let config = glicko2::Glicko2Config::new();
            let baseline = their_log(move |a, b, outcome| glicko2::glicko2(a, b, outcome, &config));
            Ok(Contest { ours: our_log(Glicko2::default()), baseline })
        }),
        case("glicko-batch", || Ok(Contest { ours: our_batch()?, baseline: their_batch() })),
        Case {
            baseline: "our glicko",
            ..case("ladder", || {
                Ok(Contest { ours: our_ladder(), baseline: our_log(Glicko::default()) })
            })
        },
    ]
}

/// skillratings' Glicko over the log, per match. It is also the yardstick of other cases.
pub fn skillratings_glicko() -> Contender {
    let config = glicko::GlickoConfig::new();
    their_log(move |a, b, outcome| glicko::glicko(a, b, outcome, &config))
}

/// The result is kept in the form that each library takes.
struct Match {
    first: u16,
    second: u16,
    second_of_play: u32,
    score: f32,
    outcome: Outcomes,
}

/// Random pairings among players whose skills have a spread of 200 points. A tenth are draws.
fn matches(count: usize) -> Vec<Match> {
    let mut rng = SeededRng::new(1);
    let skills: Vec<f64> = (0..PLAYERS).map(|_| 200.0 * rng.normal()).collect();
    let play = |number: usize| {
        let first = rng.index(PLAYERS);
        let second = (first + 1 + rng.index(PLAYERS - 1)) % PLAYERS;
        let chance = 1.0 / (1.0 + 10_f64.powf((skills[second] - skills[first]) / 400.0));
        let outcome = match (rng.uniform() < 0.1, rng.uniform() < chance) {
            (true, _) => Outcomes::DRAW,
            (false, true) => Outcomes::WIN,
            (false, false) => Outcomes::LOSS,
        };
        Match {
            first: first as u16,
            second: second as u16,
            second_of_play: number as u32 * SECONDS_BETWEEN_MATCHES,
            score: outcome.to_chess_points() as f32,
            outcome,
        }
    };
    (0..count).map(play).collect()
}

fn our_log<S: RatingSystem<Float = f64> + 'static>(system: S) -> Contender {
    let log = matches(MATCHES);
    Contender::new(MATCHES, move || {
        // A user's settings arrive at run time, so the optimiser may not fold ours in.
        let system = std::hint::black_box(&system);
        let mut ratings = vec![system.new_rating(); PLAYERS];
        timed(|| {
            for game in &log {
                let (first, second) = (usize::from(game.first), usize::from(game.second));
                let score = Score::new(game.score.into())?;
                let conditions = Conditions::at(Timestamp::from_secs(game.second_of_play.into()));
                let rated = system.rate(&ratings[first], &ratings[second], score, conditions);
                (ratings[first], ratings[second]) = (rated.first, rated.second);
            }
            Ok(ratings)
        })
    })
}

/// The first side is at home, so that the advantage is learnt too.
fn our_ladder() -> Contender {
    let log = matches(MATCHES);
    Contender::new(MATCHES, move || {
        let (mut ladder, mut ratings) = (Ladder::new(), vec![LadderRating::new(); PLAYERS]);
        timed(|| {
            for game in &log {
                let [first, second] =
                    ratings.get_disjoint_mut([game.first, game.second].map(usize::from))?;
                let conditions = Conditions::at(Timestamp::from_secs(game.second_of_play.into()));
                ladder.rate(
                    first,
                    second,
                    Score::new(game.score.into())?,
                    conditions.with_advantage(Side::First),
                )?;
            }
            Ok((ladder, ratings))
        })
    })
}

fn their_log<R: Clone + Default>(
    rate: impl Fn(&R, &R, &Outcomes) -> (R, R) + 'static,
) -> Contender {
    let log = matches(MATCHES);
    Contender::new(MATCHES, move || {
        let mut ratings = vec![R::default(); PLAYERS];
        timed(|| {
            for game in &log {
                let (first, second) = (usize::from(game.first), usize::from(game.second));
                (ratings[first], ratings[second]) =
                    rate(&ratings[first], &ratings[second], &game.outcome);
            }
            Ok(ratings)
        })
    })
}

/// The ratings and deviations of one side of the batch.
fn entrants(seed: u64) -> impl Iterator<Item = (f64, f64)> {
    let mut rng = SeededRng::new(seed);
    (0..BATCH).map(move |_| (1500.0 + 200.0 * rng.normal(), 50.0 + 300.0 * rng.uniform()))
}

fn our_batch() -> Result<Contender> {
    let side = |seed| -> Result<Vec<GlickoRating>> {
        entrants(seed)
            .map(|(rating, deviation)| {
                Ok(GlickoRating::new(rating, deviation)?.with_last_played(Timestamp::ZERO))
            })
            .collect()
    };
    let (first, second, games) = (side(2)?, side(3)?, matches(BATCH));
    let mut scores = vec![Score::DRAW; BATCH];
    let (system, next_day) = (Glicko::default(), Conditions::at(Timestamp::from_days(1)));
    Ok(Contender::new(BATCH * BATCHES, move || {
        let batch = |_| {
            let (mut first, mut second) = (first.clone(), second.clone());
            timed(|| {
                for (score, game) in scores.iter_mut().zip(&games) {
                    *score = Score::new(game.score.into())?;
                }
                std::hint::black_box(&system).rate_batch(
                    &mut first,
                    &mut second,
                    &scores,
                    next_day,
                )?;
                Ok((first, second))
            })
        };
        (0..BATCHES).map(batch).sum()
    }))
}

fn their_batch() -> Contender {
    let side = |seed| entrants(seed).map(glicko::GlickoRating::from).collect::<Vec<_>>();
    let (first, second, games) = (side(2), side(3), matches(BATCH));
    let config = glicko::GlickoConfig::new();
    Contender::new(BATCH * BATCHES, move || {
        let batch = |_| {
            let (mut first, mut second) = (first.clone(), second.clone());
            timed(|| {
                for ((first, second), game) in first.iter_mut().zip(&mut second).zip(&games) {
                    (*first, *second) = glicko::glicko(first, second, &game.outcome, &config);
                }
                Ok((first, second))
            })
        };
        (0..BATCHES).map(batch).sum()
    })
}
