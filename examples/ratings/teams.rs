//! A leaderboard from a table of matches between teams.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use playfit::glicko::{Error, TeamGlicko, TeamLog};
use playfit::{Conditions, Probability, Timestamp};
use support::{CsvWriter, TableOptions, say};

use crate::board;
use crate::results::score_of;
use crate::team_table::{self, Match, Team};

/// In the order of the forecasts.
fn pairs(game: &Match) -> impl Iterator<Item = [&Team; 2]> {
    let teams = &game.teams;
    (0..teams.len())
        .flat_map(move |at| teams[at + 1..].iter().map(move |other| [&teams[at], other]))
}

fn record<'a>(game: &'a Match, time: Timestamp, log: &mut TeamLog<&'a str>) -> Result<()> {
    let teams = game.teams.iter().map(|it| (it.players.iter().map(String::as_str), game.rank(it)));
    log.record(teams, Conditions::at(time)).map_err(|error| match error {
        Error::RepeatedPlayer { team, member, .. } => {
            anyhow!("{:?} is in this match twice", game.teams[team].players[member])
        }
        error => error.into(),
    })
}

pub fn rate(
    file: &Path,
    options: &TableOptions,
    predictions: Option<&Path>,
    top: usize,
) -> Result<()> {
    let (matches, order) = support::read(file, |input| team_table::read(input, options))?;
    let mut log = TeamLog::new();
    for &(at, time) in &order.matches {
        let game = &matches[at];
        let place =
            || format!("{}, match {:?} from row {}", file.display(), game.id, game.first_row);
        record(game, time, &mut log).with_context(place)?;
    }
    let standings = log.replay(&mut TeamGlicko::default());
    // Each match's forecasts, in the order of the table.
    let mut forecasts: Vec<&[Probability]> = vec![&[]; matches.len()];
    let mut rest = standings.chances();
    for &(at, _) in &order.matches {
        (forecasts[at], rest) = rest.split_at(pairs(&matches[at]).count());
    }

    if let Some(file) = predictions {
        let mut table = CsvWriter::create(file, &["match", "a", "b", "p"])?;
        for (game, chances) in matches.iter().zip(&forecasts) {
            for ([a, b], chance) in pairs(game).zip(*chances) {
                let [id, a, b] = [&game.id, &a.name, &b.name].map(|text| text.as_str().into());
                table.row(&[id, a, b, chance.get().into()])?;
            }
        }
        table.finish()?;
    }

    board::print(&standings.leaderboard(), top, order.is_dated)?;
    say!("\nLog loss of the forecasts for each two teams (lower is better)")?;
    for (from, which) in [
        (0, format!("all {} matches", matches.len())),
        (matches.len() / 2, "the second half".into()),
    ] {
        let losses = order.matches[from..]
            .iter()
            .flat_map(|&(at, _)| pairs(&matches[at]).zip(forecasts[at]))
            .map(|([a, b], chance)| chance.log_loss(score_of(a.score, b.score)));
        let losses: Vec<f64> = losses.collect();
        say!("  {:.4}  {which}", losses.iter().sum::<f64>() / losses.len() as f64)?;
    }
    Ok(say!("  {:.4}  always 50%", std::f64::consts::LN_2)?)
}
