//! Where the matches come from: a table, or a simulation.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use playfit::{Conditions, InvalidValue, MatchLog, Score, SeededRng, Side, Timestamp};
use support::{Column, Input, Names, Row, Table, TableOptions};

use crate::order::Order;
use crate::results::{Outcome, Results, is_bye};
use crate::team_table;

const EXPECTED: [&str; 6] = ["date", "a", "b", "score", "winner", "loser"];
/// One side wins all but one in this many only if the table was sorted by the result.
const LOPSIDED: usize = 20;

/// Matches in the order of rating.
pub struct Matches {
    pub all: Vec<Match>,
    /// For each match of the table in turn, its position in `all`.
    pub places: Vec<usize>,
    pub is_dated: bool,
}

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

/// A match as its row has it.
struct Listed {
    sides: [usize; 2],
    outcome: Outcome,
    is_neutral: bool,
}

pub fn read(input: &Input, options: &TableOptions) -> Result<Matches> {
    let mut table = Table::new(input, &EXPECTED, options)?;
    ensure!(
        !team_table::is_team_table(&table),
        "{} has a row for each player of a match; put --teams before its name",
        table.file()
    );
    let (results, [a, b]) = Results::find(&table)?;
    let neutral = match results {
        Results::WinnerFirst { .. } => None,
        _ => Some(table.optional_column("neutral")?),
    };
    let winner = match results {
        Results::Score(_) | Results::Points(_) => table.optional_column("winner")?,
        _ => Column::default(),
    };
    let date = table.time_column("date")?;

    let (mut listed, mut times, mut meaning_of_a) = (Vec::new(), Vec::new(), None);
    let mut players = Names::labels_or_ids("players");
    // The refusal of a `2` or an `X` stands, unless all results are 1, X or 2 and some are X.
    let (mut refusal, mut are_all_pools, mut has_x) = (None, true, false);
    while let Some(row) = table.next_row()? {
        if is_bye(&row, a) || is_bye(&row, b) {
            row.note("left out, as a bye");
            continue;
        }
        let in_pools = results.as_in_pools(&row);
        let outcome = match (results.read(&row, [a, b]), in_pools) {
            (Ok(Some(outcome)), _) => outcome,
            (Ok(None), _) => {
                row.note("left out, as having no result");
                continue;
            }
            (Err(fault), Some(score)) if are_all_pools => {
                refusal.get_or_insert(fault);
                Outcome::Known(score)
            }
            (Err(fault), _) => return Err(fault),
        };
        are_all_pools &= in_pools.is_some();
        has_x |= in_pools == Some(Score::DRAW);
        results.confirm(&row, [a, b], winner, outcome)?;
        let sides = [players.read(&row, a)?, players.read(&row, b)?];
        if sides[0] == sides[1] {
            return Err(row.error(b, "both sides are the same player; correct one of them"));
        }
        let is_neutral = match neutral {
            Some(neutral) => row.optional(neutral, Row::flag)? == Some(true),
            None => true,
        };
        meaning_of_a = meaning_of_a.or_else(|| results.meaning_of_a(&row));
        listed.push(Listed { sides, outcome, is_neutral });
        times.push(row.optional(date, Row::time)?);
    }
    if let Some(refusal) = refusal.filter(|_| !(are_all_pools && has_x)) {
        return Err(refusal);
    }
    ensure!(!listed.is_empty(), "{}: no match has a result", table.file());

    let score = |game: &Listed| match game.outcome {
        Outcome::Known(score) => Ok(score),
        Outcome::LetterA => meaning_of_a.with_context(|| {
            format!(
                "{}: the result `A` may mean the side a or the away side; say which with --map, \
                 as in score:A=home or score:A=away",
                table.file()
            )
        }),
    };
    let scores: Vec<Score> = listed.iter().map(score).collect::<Result<_>>()?;
    ensure_listed_once(&table, &listed, &scores, &times)?;
    // A table that says which matches were on neutral ground has the home side first, whoever won.
    let has_advantage =
        neutral.is_some_and(|it| it.is_present() || !is_sorted_by_result(&scores, &table));
    let names = |at: usize| listed[at].sides.map(|number| &players.all()[number]);
    let order = Order::of(&table, &times, |at| {
        let ([a, b], score) = (names(at), scores[at].get());
        let contents =
            if a < b { (a, b, score.to_bits()) } else { (b, a, (1.0 - score).to_bits()) };
        (contents, a < b, listed[at].is_neutral)
    });
    let game = |&(at, time): &(usize, Timestamp)| {
        let ([a, b], mut conditions) = (names(at).map(String::clone), Conditions::at(time));
        if has_advantage && !listed[at].is_neutral {
            conditions = conditions.with_advantage(Side::First);
        }
        Match { a, b, score: scores[at], conditions }
    };
    let all = order.matches.iter().map(game).collect();
    Ok(Matches { all, places: order.places(), is_dated: order.is_dated })
}

/// Refuses a table that has nearly every match again, with the sides changed. The copies are not
/// simply dropped, since nothing tells which of the two has the home side first.
fn ensure_listed_once(
    table: &Table,
    listed: &[Listed],
    scores: &[Score],
    times: &[Option<Timestamp>],
) -> Result<()> {
    let mut counts: HashMap<_, [usize; 2]> = HashMap::new();
    for ((&Listed { sides: [a, b], .. }, score), time) in listed.iter().zip(scores).zip(times) {
        let of_earlier = if a < b { score.get() } else { 1.0 - score.get() };
        let key = (a.min(b), a.max(b), of_earlier.total_cmp(&0.5), time);
        counts.entry(key).or_default()[usize::from(a < b)] += 1;
    }
    let twice: usize = counts.values().filter(|it| it[0] == it[1]).map(|it| it[0]).sum();
    // Without dates, a few return matches may well all end as the first ones did.
    let by_chance = if times.iter().any(Option::is_some) { 3 } else { 10 };
    ensure!(
        twice <= by_chance || 10 * 2 * twice < 9 * listed.len(),
        "{}: {twice} matches seem to be listed twice, once from each side; keep one row of each, as \
         with --map venue:away=skip, or give each its own time in `date` if they are two",
        table.file()
    );
    Ok(())
}

/// Where the winner is always listed on one side, a learnt advantage would explain every result.
fn is_sorted_by_result(scores: &[Score], table: &Table) -> bool {
    let won = scores.iter().filter(|score| score.get() > 0.5).count();
    let lost = scores.iter().filter(|score| score.get() < 0.5).count();
    let is_sorted = won + lost > 1 && LOPSIDED * won.min(lost) < won + lost;
    if is_sorted {
        let (side, wins) = if won > lost { ("a", won) } else { ("b", lost) };
        table.note(format_args!(
            "{side} wins {wins} of {} matches, as in a list that names the winner in that place, \
             so neither side is given an advantage",
            scores.len()
        ));
    }
    is_sorted
}

/// Ten years of a league with a match every day. Form drifts, and playing at home is worth 70 points.
pub fn simulate(seed: u64) -> Matches {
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
    let all: Vec<Match> = (0..3650).map(play).collect();
    Matches { places: (0..all.len()).collect(), all, is_dated: true }
}
