//! Teams, on simulated players. The model takes a team for its members' sum over √n; no game here does.

use anyhow::Result;
use playfit::glicko::{TeamGlicko, TeamLog};
use playfit::{Conditions, SeededRng, Timestamp};

const PLAYERS: usize = 200;
const GAMES_EACH: usize = 60;

struct Game {
    name: &'static str,
    teams: usize,
    size: usize,
    /// The deviation of skills, in points.
    spread: f64,
    /// A team is the sum of its members times this.
    weight: f64,
}

/// The log loss in the second half, the true chances' own, and the share of 95% intervals that hold.
fn play(game: &Game, seed: u64) -> Result<[f64; 3]> {
    let mut rng = SeededRng::new(seed);
    let skills: Vec<f64> = (0..PLAYERS).map(|_| game.spread * rng.normal()).collect();
    let (mut log, mut truths, mut seats) = (TeamLog::new(), Vec::new(), Vec::from_iter(0..PLAYERS));
    for number in 0..PLAYERS * GAMES_EACH / (game.teams * game.size) {
        (0..game.teams * game.size)
            .for_each(|seat| seats.swap(seat, seat + rng.index(PLAYERS - seat)));
        let teams: Vec<&[usize]> = seats.chunks(game.size).take(game.teams).collect();
        let strength = |team: &&[usize]| {
            game.weight * team.iter().map(|&player| skills[player]).sum::<f64>() * 10_f64.ln()
                / 400.0
        };
        let strengths: Vec<f64> = teams.iter().map(strength).collect();
        // With Gumbel luck, each two teams' odds are the ratio of their strengths.
        let results: Vec<f64> =
            strengths.iter().map(|strength| strength - (-rng.uniform().ln()).ln()).collect();
        for (a, b) in (0..game.teams).flat_map(|a| (a + 1..game.teams).map(move |b| (a, b))) {
            truths
                .push((results[a] > results[b], 1.0 / (1.0 + (strengths[b] - strengths[a]).exp())));
        }
        let rank = |at: usize| results.iter().filter(|&&other| other > results[at]).count() as u32;
        let ranked = teams.iter().enumerate().map(|(at, team)| (team.to_vec(), rank(at)));
        log.record(ranked, Conditions::at(Timestamp::from_secs(1800 * number as i64)))?;
    }
    let (standings, half) = (log.replay(&mut TeamGlicko::default()), truths.len() / 2);
    let mut figures = [0.0; 3];
    for (&(won, truth), forecast) in truths.iter().zip(standings.chances()).skip(half) {
        for (loss, chance) in figures.iter_mut().zip([forecast.get(), truth]) {
            *loss -= if won { chance } else { 1.0 - chance }.ln() / half as f64;
        }
    }
    for line in standings.leaderboard() {
        let error = line.rating() - 1500.0 - skills[*line.player()];
        figures[2] +=
            f64::from(error.abs() < 1.96 * line.deviation().unwrap_or_default()) / PLAYERS as f64;
    }
    Ok(figures)
}

#[test]
#[ignore = "a measurement"]
fn intervals_hold_and_games_of_luck_are_forecast_as_such() -> Result<()> {
    let game = |name, teams, size, spread, weight| Game { name, teams, size, spread, weight };
    for game in [
        game("2v2, the sum of skills", 2, 2, 200.0, 1.0),
        game("2v2, the mean", 2, 2, 200.0, 0.5),
        game("2v2, the sum, skills ± 350", 2, 2, 350.0, 1.0),
        game("5v5, the sum", 2, 5, 200.0, 1.0),
        game("eight players", 8, 1, 200.0, 1.0),
        game("eight players, skills ± 350", 8, 1, 350.0, 1.0),
        game("2v2, mostly luck", 2, 2, 15.0, 1.0),
        game("5v5, mostly luck", 2, 5, 15.0, 1.0),
        game("eight players, mostly luck", 8, 1, 15.0, 1.0),
    ] {
        let mut mean = [0.0; 3];
        for seed in 500..510 {
            mean.iter_mut()
                .zip(play(&game, seed)?)
                .for_each(|(mean, figure)| *mean += figure / 10.0);
        }
        let [loss, best, covered] = mean;
        println!("| {} | {loss:.3} | {best:.3} | {:.0}% |", game.name, 100.0 * covered);
        assert!(loss < std::f64::consts::LN_2 + 0.005 && covered >= 0.88);
    }
    Ok(())
}
