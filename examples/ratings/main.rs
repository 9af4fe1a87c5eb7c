//! A leaderboard from a table of matches, with the ladder that fits itself, Elo, Glicko or Glicko-2.
//!
//! `cargo run --release --example ratings -- matches.csv --report ratings.html`

mod board;
mod matches;
mod order;
mod report;
mod results;
mod systems;
mod team_table;
mod teams;

use std::ops::Range;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use playfit::elo::Elo;
use playfit::glicko::{Glicko, Glicko2, History, Ladder};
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
    #[arg(long, value_name = "TABLE", conflicts_with_all = ["matches", "system", "fit_until", "report"])]
    teams: Option<PathBuf>,
    /// The rating system [default: ladder, or glicko with --fit-until]
    #[arg(long, value_enum)]
    system: Option<Name>,
    /// Fit the settings of Elo, Glicko or Glicko-2, advantage included, to the matches before this date
    #[arg(long, value_name = "DATE", allow_negative_numbers = true)]
    fit_until: Option<String>,
    /// Write a's chance in each match to this CSV file, in the table's order. No chance depends on its own match: those
    /// before --fit-until are forecast with the default settings
    #[arg(long, value_name = "OUT")]
    predictions: Option<PathBuf>,
    /// Write the leaderboard, and each listed player's rating over time, to this HTML page
    #[arg(long, value_name = "OUT")]
    report: Option<PathBuf>,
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
    /// It learns its own settings, and its board is from the whole log at once
    Ladder,
    Elo,
    Glicko,
    Glicko2,
}

fn main() -> ExitCode {
    let options = Options::parse();
    support::run(|| {
        support::ensure_apart(
            &[&options.matches, &options.teams],
            &[&options.predictions, &options.report],
        )?;
        if let Some(file) = &options.teams {
            return teams::rate(file, &options.table, options.predictions.as_deref(), options.top);
        }
        let fit_until = options.fit_until.as_deref().map(|text| options.table.parse_time(text));
        let fit_until = fit_until.transpose().context("--fit-until")?;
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
                say!("No table was given, so this is a simulated league.")?;
                matches::simulate(options.seed)
            }
        };
        ensure!(
            matches.is_dated || fit_until.is_none(),
            "--fit-until needs a column `date`; name yours with --column date=YOURS"
        );
        match options.system.unwrap_or(if fit_until.is_some() {
            Name::Glicko
        } else {
            Name::Ladder
        }) {
            Name::Ladder => rate_on_ladder(&matches, &options),
            Name::Elo => rate(&Elo::default(), &matches, fit_until, &options),
            Name::Glicko => rate(&Glicko::default(), &matches, fit_until, &options),
            Name::Glicko2 => rate(&Glicko2::default(), &matches, fit_until, &options),
        }
    })
}

fn rate_on_ladder(
    Matches { all: matches, places, is_dated }: &Matches,
    options: &Options,
) -> Result<()> {
    ensure!(
        options.fit_until.is_none(),
        "the ladder needs no fitting; leave out --fit-until or --system"
    );
    let mut log = MatchLog::new();
    matches.iter().try_for_each(|game| game.add_to(&mut log))?;
    let (standings, history) = (Ladder::new().replay(&log), History::new(&log));
    write_predictions(options, places.iter().map(|&place| standings.chances()[place]))?;
    if let Some(file) = &options.report {
        report::write(file, &history, options.top, *is_dated)?;
    }

    let (advantage, drift) = (history.glicko().advantage(), history.glicko().daily_drift());
    let drift = if *is_dated { format!(", daily drift {drift:.1}") } else { String::new() };
    say!("Ratings from the whole log at once. Learnt: advantage {advantage:.0}{drift}\n")?;
    board::print(&history.standings().leaderboard(), options.top, *is_dated)?;
    say!("\nLog loss of the ladder's forecasts, each made before its match (lower is better)")?;
    let all = 0..matches.len();
    say!("  {:.4}  all {} matches", log_loss(standings.chances(), matches, all.clone()), all.end)?;
    say!("  {:.4}  the second half", log_loss(standings.chances(), matches, all.end / 2..all.end))?;
    Ok(say!("  {:.4}  always 50%", std::f64::consts::LN_2)?)
}

fn write_predictions(
    options: &Options,
    mut chances: impl Iterator<Item = Probability>,
) -> Result<()> {
    let Some(file) = &options.predictions else { return Ok(()) };
    let mut table = CsvWriter::create(file, &["p"])?;
    chances.try_for_each(|chance| table.row(&[chance.get().into()]))?;
    table.finish()
}

fn log_loss(chances: &[Probability], matches: &[Match], rows: Range<usize>) -> f64 {
    rows.clone().map(|row| chances[row].log_loss(matches[row].score)).sum::<f64>()
        / rows.len() as f64
}

fn rate<S: System>(
    default: &S,
    Matches { all: matches, places, is_dated }: &Matches,
    fit_until: Option<Timestamp>,
    options: &Options,
) -> Result<()> {
    ensure!(
        options.report.is_none(),
        "--report plots the ladder; leave out --system and --fit-until"
    );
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

    // The fitted settings have seen the early results, so they may not forecast them.
    let source = |place: usize| if place < early.len() { &unfitted } else { &standings };
    write_predictions(options, places.iter().map(|&place| source(place).chances()[place]))?;

    say!("{}\n", system.describe())?;
    board::print(&standings.leaderboard(), options.top, *is_dated)?;

    let later = early.len()..matches.len();
    if later.is_empty() {
        return Ok(say!(
            "\nEvery match was used for fitting, so none is left to judge the forecasts."
        )?);
    }
    let log_loss = |chances: &[Probability]| log_loss(chances, matches, later.clone());
    let which = if early.is_empty() { "" } else { "later " };
    say!("\nLog loss of the forecasts of {} {which}matches (lower is better)", later.len())?;
    if !early.is_empty() {
        say!("  {:.4}  fitted settings", log_loss(standings.chances()))?;
    }
    say!("  {:.4}  default settings", log_loss(unfitted.chances()))?;
    Ok(say!("  {:.4}  always 50%", std::f64::consts::LN_2)?)
}
