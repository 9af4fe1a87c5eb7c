//! Reads a table with a row for each player of each match.

use anyhow::{Result, bail, ensure};
use playfit::{Score, Timestamp};
use support::{Column, Input, Names, Row, Table, TableOptions};

use crate::order::Order;
use crate::results::{is_bye, is_unplayed, own_result};

const EXPECTED: [&str; 6] = ["match", "date", "team", "player", "score", "place"];
/// The library's limit. It is checked while reading, since comparing teams takes quadratic time.
const MAX_TEAMS: usize = 1000;
const PLACE_HINTS: [&str; 8] =
    ["place", "placing", "pos", "rank", "finish", "standing", "platz", "rang"];
const POINTS_HINTS: [&str; 5] = ["score", "point", "pts", "goal", "win"];
/// Those who started but have no place come behind all who have one.
const UNPLACED: [(&str, ()); 7] =
    [("DNF", ()), ("NC", ()), ("DSQ", ()), ("DQ", ()), ("R", ()), ("Ret", ()), ("retired", ())];
const ABSENT: [(&str, ()); 3] = [("DNS", ()), ("DNQ", ()), ("WD", ())];

pub struct Match {
    pub id: String,
    pub first_row: u64,
    pub teams: Vec<Team>,
    time: Option<Timestamp>,
}

pub struct Team {
    pub name: String,
    /// Higher is better, so a place is negated.
    pub score: f64,
    pub players: Vec<String>,
}

impl Match {
    /// How many teams did better than this one.
    pub fn rank(&self, team: &Team) -> u32 {
        self.teams.iter().filter(|other| other.score > team.score).count() as u32
    }

    /// Whether the scores run 1, 2, 3 and so on, as finishing places do, with or without ties.
    fn has_places_for_scores(&self) -> bool {
        self.teams.iter().all(|team| {
            let lower = self.teams.iter().filter(|other| other.score < team.score).count();
            team.score.fract() == 0.0 && (1.0..=lower as f64 + 1.0).contains(&team.score)
        })
    }

    fn has_only_shared_scores(&self) -> bool {
        let sharers = |team: &Team| self.teams.iter().filter(|it| it.score == team.score).count();
        self.teams.len() > 2 && self.teams.iter().all(|team| sharers(team) > 1)
    }

    /// What it is whatever its id and the order of its rows.
    fn contents(&self) -> Vec<(&str, u32)> {
        let mut players = Vec::new();
        for team in &self.teams {
            let rank = self.rank(team);
            players.extend(team.players.iter().map(|player| (player.as_str(), rank)));
        }
        players.sort_unstable();
        players
    }
}

pub fn is_team_table(table: &Table) -> bool {
    table.has(&["match", "player"]) && !table.has(&["a", "b"])
}

/// The matches in the order of their first rows, and the order in which to rate them.
pub fn read(input: &Input, options: &TableOptions) -> Result<(Vec<Match>, Order)> {
    let mut table = Table::new(input, &EXPECTED, options)?;
    let ([match_id, player], team) =
        (table.columns(["match", "player"])?, table.optional_column("team")?);
    let (result, name_of_result) = result_column(&table)?;
    let date = table.time_column("date")?;
    let (mut ids, mut players) = (Names::ids("matches"), Names::ids("players"));
    let mut team_names = Names::labels("teams");

    let mut matches = Vec::<Match>::new();
    // For each match, the refusal of a row with no result, which stands if another row has one.
    let mut gaps: Vec<Option<anyhow::Error>> = Vec::new();
    let mut byes: Vec<usize> = Vec::new();
    while let Some(row) = table.next_row()? {
        let number = ids.read(&row, match_id)?;
        if number == matches.len() {
            let id = ids.all()[number].clone();
            matches.push(Match { id, first_row: row.position(), teams: Vec::new(), time: None });
            gaps.push(None);
        }
        if is_bye(&row, player) || is_bye(&row, team) {
            row.note("left out, as a bye");
            byes.push(number);
            continue;
        }
        if row.word(result, &ABSENT).is_some() {
            row.note("left out, as not having started");
            continue;
        }
        let score = match if name_of_result == "place" {
            place(&row, result)
        } else {
            row.number(result)
                .or_else(|fault| own_result(&row, result).map(Score::get).ok_or(fault))
        } {
            Err(gap) if is_unplayed(&row, result) => {
                row.note("left out, as having no result");
                gaps[number].get_or_insert(gap);
                continue;
            }
            score => score?,
        };
        let member = players.read(&row, player)?;
        let member = players.all()[member].clone();
        let name = match team.is_present() {
            true => team_names.read(&row, team).map(|number| team_names.all()[number].clone())?,
            false => member.clone(),
        };
        let game = &mut matches[number];
        note_time(game, &row, date)?;
        if game.teams.len() > MAX_TEAMS {
            let message = format_args!("a match may have at most {MAX_TEAMS} teams; check its id");
            return Err(row.error(match_id, message));
        }
        match game.teams.iter_mut().find(|team| team.name == name) {
            None => game.teams.push(Team { name, score, players: vec![member] }),
            Some(team) if team.score == score => team.players.push(member),
            Some(_) => {
                let message = format!(
                    "{name:?} has another {name_of_result} in an earlier row of this match; give each \
                     member the team's, or add --column team= if the players compete alone"
                );
                return Err(row.error(result, message));
            }
        }
    }
    // Teams that have met each other keep their match.
    for number in byes {
        if matches[number].teams.len() == 1 {
            matches[number].teams.clear();
        }
    }
    if let Some(gap) =
        matches.iter().zip(gaps).find_map(|(it, gap)| gap.filter(|_| !it.teams.is_empty()))
    {
        return Err(gap);
    }
    matches.retain(|game| !game.teams.is_empty());
    ensure!(!matches.is_empty(), "{}: no match has a result", table.file());
    if name_of_result == "score" {
        check_direction(&table, result, &mut matches)?;
    }
    let in_teams = matches.iter().filter(|game| game.has_only_shared_scores()).count();
    ensure!(
        team.is_present() || table.is_ignored("team") || 2 * in_teams <= matches.len(),
        "{}: there is no column `team`, but players share their results as team-mates do; add \
         --column team=YOURS, or --column team= if they compete alone",
        table.file()
    );
    let times: Vec<Option<Timestamp>> = matches.iter().map(|game| game.time).collect();
    let order = Order::of(&table, &times, |at| matches[at].contents());
    Ok((matches, order))
}

/// A column that a flag names wins over one that is there by its heading.
fn result_column(table: &Table) -> Result<(Column, &'static str)> {
    let present = || ["score", "place", "points"].into_iter().filter(|name| table.has(&[name]));
    let name = present().find(|name| table.heading_of(name) != Some(name)).or(present().next());
    match table.column(name.unwrap_or("score")) {
        Ok(column) => Ok((column, name.unwrap_or("score"))),
        Err(missing) if name.is_none() => bail!(
            "{missing}. A higher `score` is better; for finishing places, where lower is better, \
             add --column place=YOURS"
        ),
        Err(other) => Err(other),
    }
}

/// A place such as `3`, `3rd`, `T3` or `=3`, negated.
fn place(row: &Row<'_>, column: Column) -> Result<f64> {
    if row.word(column, &UNPLACED).is_some() {
        return Ok(f64::NEG_INFINITY);
    }
    let place = row.number(column).or_else(|fault| {
        let text = row.text(column)?;
        let text = text.trim_start_matches(['T', '=', '#']).trim_end_matches('=');
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| text.strip_suffix(ending));
        digits.unwrap_or(text).parse::<u32>().map(f64::from).map_err(|_| fault)
    })?;
    Ok(-place)
}

/// A match is dated by its earliest row.
fn note_time(game: &mut Match, row: &Row<'_>, date: Column) -> Result<()> {
    let Some(time) = row.optional(date, Row::time)? else { return Ok(()) };
    let began = game.time.unwrap_or(time);
    if time.days_since(began).max(began.days_since(time)) >= 1.0 {
        let Match { id, first_row, .. } = game;
        let message = format!(
            "match {id:?} has another date in row {first_row}; give each match its own id, or join \
             two columns, as in --column match=date+match"
        );
        return Err(row.error(date, message));
    }
    game.time = Some(began.min(time));
    Ok(())
}

/// Finishing places that are read as scores would rank the last first.
fn check_direction(table: &Table, column: Column, matches: &mut [Match]) -> Result<()> {
    let heading = table.heading_of("score").unwrap_or("score");
    let says = |hints: &[&str]| hints.iter().any(|hint| heading.contains(hint));
    let ranked = matches.iter().filter(|game| game.has_places_for_scores()).count();
    let looks_like_places = 4 * ranked > 3 * matches.len();
    match (says(&PLACE_HINTS), looks_like_places) {
        (true, true) if !says(&POINTS_HINTS) => {
            table.note(format_args!("`{heading}` holds finishing places, so lower is better"));
            matches.iter_mut().flat_map(|it| &mut it.teams).for_each(|it| it.score = -it.score);
        }
        (false, false) => {}
        (_, true) if says(&POINTS_HINTS) => table.warn(
            column,
            format_args!(
                "higher is better; if these are finishing places, add --column place={heading}"
            ),
        ),
        _ if says(&POINTS_HINTS) => {}
        _ => bail!(
            "{}: `{heading}` may hold finishing places; name it with --column place={heading} if \
             lower is better, or with --column points={heading} if higher is",
            table.file()
        ),
    }
    Ok(())
}
