//! Real matches between teams, beside skillratings' TrueSkill and Weng-Lin.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use playfit::glicko::{TeamGlicko, TeamLog};
use playfit::{Conditions, Probability, Score};
use skillratings::trueskill::{TrueSkill, TrueSkillConfig};
use skillratings::weng_lin::{WengLin, WengLinConfig};
use skillratings::{Outcomes, Rating, TeamRatingSystem};

use crate::ratings::open;

/// The peers' default deviation of a newcomer.
const DEVIATION: f64 = 25.0 / 3.0;

#[derive(Default)]
struct Match {
    conditions: Conditions,
    members: [Vec<u32>; 2],
    points: [u32; 2],
}

impl Match {
    /// The first team's.
    fn result(&self) -> (Score, Outcomes) {
        match self.points[0].cmp(&self.points[1]) {
            std::cmp::Ordering::Greater => (Score::WIN, Outcomes::WIN),
            std::cmp::Ordering::Equal => (Score::DRAW, Outcomes::DRAW),
            std::cmp::Ordering::Less => (Score::LOSS, Outcomes::LOSS),
        }
    }
}

fn read() -> Result<Vec<Match>> {
    let (mut table, [id, date, team, player, score]) =
        open("teams_killer_queen.csv", ["match", "date", "team", "player", "score"])?;
    let mut matches = BTreeMap::<u32, Match>::new();
    while let Some(row) = table.next_row()? {
        let (game, team) =
            (matches.entry(row.count(id)?).or_default(), row.count(team)? as usize - 1);
        game.members[team].push(row.count(player)?);
        (game.conditions, game.points[team]) = (Conditions::at(row.time(date)?), row.count(score)?);
    }
    Ok(matches.into_values().collect())
}

/// The log loss of each match, forecast before it is rated.
fn our_losses(matches: &[Match]) -> Result<Vec<f64>> {
    let mut log = TeamLog::new();
    for Match { conditions, members: [first, second], points } in matches {
        log.record([(first.clone(), points[1]), (second.clone(), points[0])], *conditions)?;
    }
    let standings = log.replay(&mut TeamGlicko::default());
    Ok(standings.chances().iter().zip(matches).map(|(p, it)| p.log_loss(it.result().0)).collect())
}

/// The same for a peer whose newcomers have the rating `start`.
fn peer_losses<S: TeamRatingSystem>(matches: &[Match], config: S::CONFIG, start: f64) -> Vec<f64> {
    let (system, newcomer) = (S::new(config), S::RATING::new(Some(start), Some(DEVIATION)));
    let mut ratings: HashMap<u32, S::RATING> = HashMap::new();
    let loss = |game: &Match| {
        let [first, second] = game.members.each_ref().map(|team| {
            team.iter().map(|it| *ratings.get(it).unwrap_or(&newcomer)).collect::<Vec<_>>()
        });
        let (score, outcome) = game.result();
        let rated = system.rate(&first, &second, &outcome);
        ratings.extend(game.members.concat().into_iter().zip([rated.0, rated.1].concat()));
        Probability::saturating(system.expected_score(&first, &second).0).log_loss(score)
    };
    matches.iter().map(loss).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The losses under whichever settings do best on the first half.
fn fitted<T: std::fmt::Debug>(runs: impl Iterator<Item = (T, Vec<f64>)>) -> Vec<f64> {
    let first_half = |losses: &[f64]| mean(&losses[..losses.len() / 2]);
    let (best, losses) = runs.min_by(|a, b| first_half(&a.1).total_cmp(&first_half(&b.1))).unwrap();
    println!("the best settings on the first half: {best:.2?}");
    losses
}

/// Prints how a peer does on the second half, and returns its lead over us in standard errors.
fn compare(name: &str, theirs: &[f64], ours: &[f64]) -> f64 {
    let half = ours.len() / 2;
    let leads: Vec<f64> = ours.iter().zip(theirs).skip(half).map(|(a, b)| a - b).collect();
    let lead = mean(&leads);
    let squares: Vec<f64> = leads.iter().map(|it| (it - lead).powi(2)).collect();
    let error = (mean(&squares) / leads.len() as f64).sqrt();
    println!("{name}: {:.4}, which is ours {:+.4} ± {error:.4}", mean(&theirs[half..]), -lead);
    lead / error
}

#[test]
#[ignore = "needs teams_killer_queen.csv"]
fn teams_are_forecast_as_well_as_by_trueskill() -> Result<()> {
    let matches = read()?;
    let ours = our_losses(&matches)?;
    let uneven = matches.iter().filter(|it| it.members[0].len() != it.members[1].len()).count();
    let loss = mean(&ours[ours.len() / 2..]);
    println!("Killer Queen, with {uneven} uneven matches; log loss on the second half {loss:.4}");

    let usual = TrueSkillConfig::new();
    let no_draws = TrueSkillConfig { draw_probability: 0.0, ..usual };
    let true_skill = |config, start| peer_losses::<TrueSkill>(&matches, config, start);
    let weng_lin = |config, start| peer_losses::<WengLin>(&matches, config, start);
    let grid = |values: [f64; 5]| {
        let betas = [0.5, 2.0, usual.beta, 6.0, 8.0, 11.0];
        let pairs = betas.into_iter().flat_map(move |beta| values.map(|value| (beta, value)));
        pairs
            .flat_map(|(beta, value)| [0.0, 3.0, 6.0, 12.0, 25.0].map(|start| (beta, value, start)))
    };
    compare("TrueSkill, default", &true_skill(usual, 25.0), &ours);
    let plain = compare("TrueSkill from 0, with no draws", &true_skill(no_draws, 0.0), &ours);
    let runs = grid([0.1, 0.4, 0.6, 0.8, 1.2]).map(|(beta, dynamics_factor, start)| {
        let config = TrueSkillConfig { beta, dynamics_factor, ..no_draws };
        ((config, start), true_skill(config, start))
    });
    let tuned = compare("TrueSkill, fitted", &fitted(runs), &ours);
    let runs = grid([1e-6, 0.9, 0.97, 0.99, 1.0]).map(|(beta, uncertainty_tolerance, start)| {
        let config = WengLinConfig { beta, uncertainty_tolerance };
        ((config, start), weng_lin(config, start))
    });
    compare("Weng-Lin, fitted", &fitted(runs), &ours);
    assert!(loss <= 0.52 && plain < 2.0 && tuned < 2.0);
    Ok(())
}
