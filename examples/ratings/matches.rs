//! Where the matches come from: a table, or a simulation.

use std::path::Path;

use anyhow::{Result, ensure};
use playfit::{Conditions, InvalidValue, MatchLog, Score, SeededRng, Side, Timestamp};
use support::{Column, Names, Row, Table, TableOptions};

use crate::teams;

/// One side wins all but one in this many only if the table was sorted by the result.
const LOPSIDED: usize = 20;

/// Results in words, from a's side.
#[rustfmt::skip]
const WORDS: [(&str, Score); 12] = [
    ("1-0", Score::WIN), ("0-1", Score::LOSS), ("1/2-1/2", Score::DRAW), ("½-½", Score::DRAW),
    ("white", Score::WIN), ("black", Score::LOSS), ("draw", Score::DRAW),
    ("win", Score::WIN), ("loss", Score::LOSS),
    ("W", Score::WIN), ("L", Score::LOSS), ("D", Score::DRAW),
];

pub struct Match {
    pub a: String,
    pub b: String,
    pub score: Score,
    pub conditions: Conditions,
}

impl Match {
    pub fn time(&self) -> Timestamp {
        self.conditions.time()
    }

    pub fn add_to<'a>(&'a self, log: &mut MatchLog<&'a str>) -> Result<(), InvalidValue> {
        log.record(&self.a, &self.b, self.score, self.conditions)
    }
}

/// How a table says who won.
#[derive(Clone, Copy)]
enum Results {
    Score(Column),
    Points([Column; 2]),
    WinnerFirst,
}

impl Results {
    /// With the columns of the date and the two players.
    fn find(table: &Table<'_>) -> Result<(Self, [Column; 3])> {
        if table.has(&["a", "b", "a_points", "b_points"]) && !table.has(&["score"]) {
            let points = table.columns(["a_points", "b_points"])?;
            return Ok((Self::Points(points), table.columns(["date", "a", "b"])?));
        }
        if table.has(&["winner", "loser"]) && !table.has(&["a", "b", "score"]) {
            return Ok((Self::WinnerFirst, table.columns(["date", "winner", "loser"])?));
        }
        let [date, a, b, score] =
            table.columns(["date", "a", "b", "score"]).map_err(|missing| {
                anyhow::anyhow!(
                    "{missing}. In place of a, b and score, you may name a --winner and a --loser \
                 column; in place of score, `a_points` and `b_points`"
                )
            })?;
        Ok((Self::Score(score), [date, a, b]))
    }

    fn score(self, row: &Row<'_>) -> Result<Score> {
        Ok(match self {
            Self::Score(column) => {
                row.score(column).or_else(|fault| row.one_of(column, &WORDS).map_err(|_| fault))?
            }
            Self::Points([a, b]) => score_of(row.number(a)?, row.number(b)?),
            Self::WinnerFirst => Score::WIN,
        })
    }
}

/// The first side's score, if more points win.
pub fn score_of(first: f64, second: f64) -> Score {
    if first == second { Score::DRAW } else { (first > second).into() }
}

pub fn read(file: &Path, options: &TableOptions) -> Result<Vec<Match>> {
    let mut table = Table::open(file, &["date", "a", "b", "score", "winner", "loser"], options)?;
    ensure!(
        table.has(&["a", "b"]) || !table.has(&teams::COLUMNS),
        "{} has a row for each player of a team; put --teams before its name",
        table.file()
    );
    let (results, [date, a, b]) = Results::find(&table)?;
    let neutral = match results {
        Results::WinnerFirst => None,
        _ => Some(table.optional_column("neutral")?),
    };

    let (mut matches, mut players) = (Vec::<Match>::new(), Names::new("players"));
    while let Some(row) = table.next_row()? {
        let mut conditions = Conditions::at(row.time(date)?);
        if let Some(neutral) = neutral
            && row.optional(neutral, Row::flag)? != Some(true)
        {
            conditions = conditions.with_advantage(Side::First);
        }
        let (first, second) = (row.text(a)?.into_owned(), row.text(b)?.into_owned());
        if players.number(&first, &row, a) == players.number(&second, &row, b) {
            return Err(row.error(b, "both sides are the same player; correct one of them"));
        }
        check_order(matches.last().map(Match::time), conditions.time(), &row, date);
        matches.push(Match { a: first, b: second, score: results.score(&row)?, conditions });
    }
    if let Results::Score(column) | Results::Points([column, _]) = results {
        drop_false_advantage(&mut matches, &table, column);
    }
    Ok(matches)
}

pub fn check_order(previous: Option<Timestamp>, time: Timestamp, row: &Row<'_>, date: Column) {
    if previous > Some(time) {
        let message = "this is before the date above it; matches are rated in file order, so put \
                       the oldest first";
        row.warn(date, "order", message);
    }
}

/// Where the winner is always listed first, a fitted advantage would explain every result.
fn drop_false_advantage(matches: &mut [Match], table: &Table<'_>, results: Column) {
    let won = matches.iter().filter(|game| game.score.get() > 0.5).count();
    let lost = matches.iter().filter(|game| game.score.get() < 0.5).count();
    if won + lost > 1 && LOPSIDED * won.min(lost) < won + lost {
        let (side, wins) = if won > lost { ("a", won) } else { ("b", lost) };
        table.warn(
            results,
            format_args!(
                "{side} wins {wins} of {} matches, as in a list that names the winner in that \
                 place, so neither side is given an advantage",
                matches.len()
            ),
        );
        matches.iter_mut().for_each(|game| game.conditions = Conditions::at(game.time()));
    }
}

/// Ten years of a league with a match every day. Form drifts, and playing at home is worth 70 points.
pub fn simulate(seed: u64) -> Vec<Match> {
    const TEAMS: [&str; 12] = [
        "Badgers", "Cranes", "Foxes", "Hares", "Herons", "Lynxes", "Moles", "Otters", "Owls",
        "Ravens", "Stoats", "Wolves",
    ];
    let mut rng = SeededRng::new(seed);
    let mut skills = TEAMS.map(|_| 120.0 * rng.normal());
    let play = |day| {
        skills = skills.map(|skill| skill + 2.0 * rng.normal());
        let host = rng.index(TEAMS.len());
        let guest = (host + 1 + rng.index(TEAMS.len() - 1)) % TEAMS.len();
        let odds = 10_f64.powf((skills[host] + 70.0 - skills[guest]) / 400.0);
        Match {
            a: TEAMS[host].to_owned(),
            b: TEAMS[guest].to_owned(),
            score: Score::from(rng.uniform() < odds / (1.0 + odds)),
            conditions: Conditions::at(Timestamp::from_days(day)).with_advantage(Side::First),
        }
    };
    (0..3650).map(play).collect()
}
