//! A leaderboard from a table of matches between teams.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use playfit::glicko::{Error, TeamGlicko, TeamLog};
use playfit::{Conditions, Score, Timestamp};
use support::{CsvWriter, Table, printable, say};

use crate::{board, matches};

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

pub fn rate(file: &Path, predictions: Option<&Path>, top: usize) -> Result<()> {
    let (matches, mut log) = (read(file)?, TeamLog::new());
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
        let losses = pairs().filter(|((at, ..), _)| *at >= from).map(|((.., [a, b]), chance)| {
            chance.log_loss(if a.score == b.score {
                Score::DRAW
            } else {
                (a.score > b.score).into()
            })
        });
        let losses: Vec<f64> = losses.collect();
        say!("  {:.4}  {which}", losses.iter().sum::<f64>() / losses.len() as f64)?;
    }
    Ok(say!("  {:.4}  always 50%", std::f64::consts::LN_2)?)
}

/// Matches come in the order of their first rows, which also give their dates.
fn read(file: &Path) -> Result<Vec<Match>> {
    const COLUMNS: [&str; 5] = ["match", "date", "team", "player", "score"];
    let mut table = Table::open(file, &COLUMNS)?;
    let [id, date, team, player, score] = COLUMNS.map(|name| table.column(name));
    let (id, date, team, player, score) = (id?, date?, team?, player?, score?);

    let (mut matches, mut numbers) = (Vec::<Match>::new(), HashMap::new());
    while let Some(row) = table.next_row()? {
        let (id, time, name, points) =
            (row.text(id)?, row.time(date)?, row.text(team)?, row.number(score)?);
        let number = *numbers.entry(id.to_owned()).or_insert_with(|| {
            matches.push(Match {
                id: id.into(),
                first_row: row.position(),
                time,
                teams: Vec::new(),
            });
            matches.len() - 1
        });
        let Match { first_row, time: began, .. } = matches[number];
        if time.days_since(began).max(began.days_since(time)) >= 1.0 {
            let message = format!(
                "match {id:?} has another date in row {first_row}; give each match its own id"
            );
            return Err(row.error(date, message));
        }
        let (teams, member) = (&mut matches[number].teams, row.text(player)?.to_owned());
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
    let out_of_order = matches.windows(2).find(|pair| pair[1].time < pair[0].time);
    let names = matches.iter().flat_map(|game| &game.teams).flat_map(|team| &team.players);
    matches::warn(
        table.file(),
        out_of_order.map(|pair| pair[1].first_row),
        names.map(String::as_str),
    );
    Ok(matches)
}
