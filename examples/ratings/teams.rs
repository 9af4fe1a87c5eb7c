//! A leaderboard from a table of matches between teams.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use playfit::glicko::{Error, TeamGlicko, TeamLog};
use playfit::{Conditions, Timestamp};
use support::{CsvWriter, Names, Table, TableOptions, printable, say};

use crate::{board, matches};

pub const COLUMNS: [&str; 5] = ["match", "date", "team", "player", "score"];

struct Match {
    id: String,
    first_row: u64,
    time: Timestamp,
    teams: Vec<Team>,
}

struct Team {
    name: String,
    score: f64,
    players: Vec<String>,
}

impl Match {
    /// In the order of the forecasts.
    fn pairs(&self) -> impl Iterator<Item = [&Team; 2]> {
        let teams = &self.teams;
        (0..teams.len())
            .flat_map(move |at| teams[at + 1..].iter().map(move |other| [&teams[at], other]))
    }

    fn add_to<'a>(&'a self, log: &mut TeamLog<&'a str>) -> Result<()> {
        let rank =
            |team: &Team| self.teams.iter().filter(|other| other.score > team.score).count() as u32;
        let teams =
            self.teams.iter().map(|team| (team.players.iter().map(String::as_str), rank(team)));
        log.record(teams, Conditions::at(self.time)).map_err(|error| match error {
            Error::RepeatedPlayer { team, member, .. } => {
                anyhow!("{:?} is in this match twice", self.teams[team].players[member])
            }
            error => error.into(),
        })
    }
}

pub fn rate(
    file: &Path,
    options: &TableOptions,
    predictions: Option<&Path>,
    top: usize,
) -> Result<()> {
    let (matches, mut log) = (read(file, options)?, TeamLog::new());
    for game in &matches {
        let place =
            || format!("{}, match {:?} from row {}", file.display(), game.id, game.first_row);
        game.add_to(&mut log).with_context(place)?;
    }
    let standings = log.replay(&mut TeamGlicko::default());
    let pairs = || {
        let numbered = matches.iter().enumerate();
        numbered
            .flat_map(|(at, game)| game.pairs().map(move |pair| (at, game, pair)))
            .zip(standings.chances())
    };

    if let Some(file) = predictions {
        let mut table = CsvWriter::create(file, &["match", "a", "b", "p"])?;
        for ((_, game, [a, b]), chance) in pairs() {
            table.row(&[
                game.id.as_str().into(),
                a.name.as_str().into(),
                b.name.as_str().into(),
                chance.get().into(),
            ])?;
        }
        table.finish()?;
    }

    board::print(&standings.leaderboard(), top)?;
    say!("\nLog loss of the forecasts for each two teams (lower is better)")?;
    for (from, which) in [
        (0, format!("all {} matches", matches.len())),
        (matches.len() / 2, "the second half".into()),
    ] {
        let losses = pairs()
            .filter(|((at, ..), _)| *at >= from)
            .map(|((.., [a, b]), chance)| chance.log_loss(matches::score_of(a.score, b.score)));
        let losses: Vec<f64> = losses.collect();
        say!("  {:.4}  {which}", losses.iter().sum::<f64>() / losses.len() as f64)?;
    }
    Ok(say!("  {:.4}  always 50%", std::f64::consts::LN_2)?)
}

/// Matches come in the order of their first rows, which also give their dates.
fn read(file: &Path, options: &TableOptions) -> Result<Vec<Match>> {
    let mut table = Table::open(file, &COLUMNS, options)?;
    let [match_id, date, team, player, score] = table.columns(COLUMNS)?;
    let [mut ids, mut team_names, mut players] = ["matches", "teams", "players"].map(Names::new);

    let mut matches = Vec::<Match>::new();
    while let Some(row) = table.next_row()? {
        let (id, name, member) = (&*row.text(match_id)?, &*row.text(team)?, row.text(player)?);
        let (time, points) = (row.time(date)?, row.number(score)?);
        let number = ids.number(id, &row, match_id);
        if number == matches.len() {
            matches::check_order(matches.last().map(|last| last.time), time, &row, date);
            matches.push(Match {
                id: id.into(),
                first_row: row.position(),
                time,
                teams: Vec::new(),
            });
        }
        team_names.number(name, &row, team);
        players.number(&member, &row, player);
        let Match { first_row, time: began, .. } = matches[number];
        if time.days_since(began).max(began.days_since(time)) >= 1.0 {
            let message = format!(
                "match {id:?} has another date in row {first_row}; give each match its own id"
            );
            return Err(row.error(date, message));
        }
        let (teams, member) = (&mut matches[number].teams, member.into_owned());
        if let Some(twin) =
            teams.iter().find(|it| it.name != name && it.name.to_lowercase() == name.to_lowercase())
        {
            return Err(row.error(
                team,
                format!("this match also has a team {:?}; spell it one way", twin.name),
            ));
        }
        match teams.iter_mut().find(|team| team.name == name) {
            None => teams.push(Team { name: name.into(), score: points, players: vec![member] }),
            Some(team) if team.score == points => team.players.push(member),
            Some(team) => {
                let (name, earlier) = (printable(name), team.score);
                let message = format!(
                    "team {name} has {earlier} in an earlier row; give each member the team's score"
                );
                return Err(row.error(score, message));
            }
        }
    }
    Ok(matches)
}
