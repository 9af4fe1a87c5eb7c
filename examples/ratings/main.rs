//! A leaderboard from a table of matches, with Elo, Glicko or Glicko-2.
//!
//! `cargo run --release --example ratings -- matches.csv --fit-until 2020-01-01`

mod board;
mod matches;
mod order;
mod results;
mod systems;
mod team_table;
mod teams;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use playfit::elo::Elo;
use playfit::glicko::{Glicko, Glicko2};
use playfit::{MatchLog, Probability, Timestamp};
use support::{CsvWriter, TableOptions, say};

use matches::{Match, Matches};
use systems::System;

/// Rates the players of a table of matches, and says how well the ratings forecast them.
#[derive(Parser)]
#[command(name = "ratings")]
struct Options {
    /// A table with the columns a, b, score (a's, from 0 to 1) and optionally date and neutral (1 if
    /// a has no advantage). In place of score it may have winner, or a_points and b_points; and in
    /// place of a, b and score, winner and loser [default: a simulated league]
    matches: Option<PathBuf>,
    /// The column that names each match's winner
    #[arg(long, value_name = "COLUMN", requires_all = ["loser", "matches"])]
    winner: Option<String>,
    /// The column that names each match's loser
    #[arg(long, value_name = "COLUMN", requires = "winner")]
    loser: Option<String>,
    /// Rate teams or free-for-alls with Glicko, from a table with a row for each player of each match: match,
    /// player, the team's score (higher is better) or place (lower is better), and optionally team and date
    #[arg(long, value_name = "TABLE", conflicts_with_all = ["matches", "system", "fit_until"])]
    teams: Option<PathBuf>,
    /// The rating system
    #[arg(long, value_enum, default_value_t = Name::Glicko)]
    system: Name,
    /// Fit the system's settings, advantage included, to the matches before this date
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    fit_until: Option<String>,
    /// Write a's chance in each match to this CSV file, in the table's order. No chance depends on its own match: those
    /// before --fit-until are forecast with the default settings
    #[arg(long, value_name = "OUT")]
    predictions: Option<PathBuf>,
    /// How many players to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    /// The seed of the simulated league
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    table: TableOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    Elo,
    Glicko,
    Glicko2,
}

fn main() -> ExitCode {
    let options = Options::parse();
    support::run(|| {
        support::ensure_apart(&[&options.matches, &options.teams], &[&options.predictions])?;
        if let Some(file) = &options.teams {
            return teams::rate(file, &options.table, options.predictions.as_deref(), options.top);
        }
        let fit_until = options.fit_until.as_deref().map(|text| options.table.parse_time(text));
        let mut fit_until = fit_until.transpose().context("--fit-until")?;
        let mut table = options.table.clone();
        if let (Some(winner), Some(loser)) = (&options.winner, &options.loser) {
            table = table
                .with_column("winner", winner)
                .with_column("loser", loser)
                .with_column("a", "");
        }
        let matches = match &options.matches {
            Some(file) => support::read(file, |input| matches::read(input, &table))?,
            None => {
                say!(
                    "No table was given, so this is a simulated league, fitted on its first half."
                )?;
                let league = matches::simulate(options.seed);
                fit_until.get_or_insert(league.all[league.all.len() / 2].time());
                league
            }
        };
        ensure!(
            matches.is_dated || fit_until.is_none(),
            "--fit-until needs a column `date`; name yours with --column date=YOURS"
        );
        match options.system {
            Name::Elo => rate(&Elo::default(), &matches, fit_until, &options),
            Name::Glicko => rate(&Glicko::default(), &matches, fit_until, &options),
            Name::Glicko2 => rate(&Glicko2::default(), &matches, fit_until, &options),
        }
    })
}

fn rate<S: System>(
    default: &S,
    Matches { all: matches, places, is_dated }: &Matches,
    fit_until: Option<Timestamp>,
    options: &Options,
) -> Result<()> {
    let is_for_fitting = |game: &Match| fit_until.is_some_and(|end| game.time() < end);
    let (mut all, mut early) = (MatchLog::new(), MatchLog::new());
    for game in matches {
        game.add_to(&mut all)?;
        if is_for_fitting(game) {
            game.add_to(&mut early)?;
        }
    }

    let mut system = default.clone();
    if fit_until.is_some() {
        ensure!(!early.is_empty(), "no match is dated before --fit-until; give a later date");
        eprintln!("Fitting to {} of {} matches...", early.len(), all.len());
        system = system.fitted(&early)?;
    }
    let (standings, unfitted) = (all.replay(&system), all.replay(default));

    if let Some(file) = &options.predictions {
        let mut table = CsvWriter::create(file, &["p"])?;
        for &place in places {
            // The fitted settings have seen the early results, so they may not forecast them.
            let source = if is_for_fitting(&matches[place]) { &unfitted } else { &standings };
            table.row(&[source.chances()[place].get().into()])?;
        }
        table.finish()?;
    }

    say!("{}\n", system.describe())?;
    board::print(&standings.leaderboard(), options.top, *is_dated)?;

    let later: Vec<usize> =
        (0..matches.len()).filter(|&row| !is_for_fitting(&matches[row])).collect();
    if later.is_empty() {
        return Ok(say!(
            "\nEvery match was used for fitting, so none is left to judge the forecasts."
        )?);
    }
    let log_loss = |chances: &[Probability]| {
        let losses = later.iter().map(|&row| chances[row].log_loss(matches[row].score));
        losses.sum::<f64>() / later.len() as f64
    };
    let which = if early.is_empty() { "" } else { "later " };
    say!("\nLog loss of the forecasts of {} {which}matches (lower is better)", later.len())?;
    if !early.is_empty() {
        say!("  {:.4}  fitted settings", log_loss(standings.chances()))?;
    }
    say!("  {:.4}  default settings", log_loss(unfitted.chances()))?;
    Ok(say!("  {:.4}  always 50%", std::f64::consts::LN_2)?)
}
