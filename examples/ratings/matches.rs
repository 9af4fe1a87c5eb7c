//! Where the matches come from: a table, or a simulation.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use playfit::{Conditions, InvalidValue, MatchLog, Score, SeededRng, Side, Timestamp};
use support::{Row, Table, printable};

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

pub fn read(file: &Path) -> Result<Vec<Match>> {
    let mut table = Table::open(file, &["date", "a", "b", "score"])?;
    let (date, score) = (table.column("date")?, table.column("score")?);
    let (a, b) = (table.column("a")?, table.column("b")?);
    let neutral = table.optional_column("neutral")?;

    let mut matches: Vec<Match> = Vec::new();
    let mut first_out_of_order = None;
    while let Some(row) = table.next_row()? {
        let mut conditions = Conditions::at(row.time(date)?);
        if row.optional(neutral, Row::flag)? != Some(true) {
            conditions = conditions.with_advantage(Side::First);
        }
        let game = Match {
            a: row.text(a)?.to_owned(),
            b: row.text(b)?.to_owned(),
            score: row.score(score)?,
            conditions,
        };
        if game.a == game.b {
            return Err(row.error(b, "a and b are the same player; correct one of them"));
        }
        if matches.last().is_some_and(|previous| game.time() < previous.time()) {
            first_out_of_order.get_or_insert(row.position());
        }
        matches.push(game);
    }
    let names = matches.iter().flat_map(|game| [game.a.as_str(), &game.b]);
    warn(table.file(), first_out_of_order, names);
    Ok(matches)
}

/// Points out what is allowed, but probably a mistake.
pub fn warn<'a>(file: &str, first_out_of_order: Option<u64>, names: impl Iterator<Item = &'a str>) {
    if let Some(row) = first_out_of_order {
        eprintln!(
            "warning: {}, row {row}: this date is before the one above it. Matches are rated in \
             file order, so put the oldest first.",
            printable(file)
        );
    }
    if let Some([one, other]) = lookalikes(names) {
        eprintln!(
            "warning: {}: {one:?} and {other:?} are rated as two players. If they are one, spell \
             the name one way.",
            printable(file)
        );
    }
}

/// The first two names that differ only in case, spaces or punctuation.
fn lookalikes<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<[&'a str; 2]> {
    let mut spellings: HashMap<String, &str> = HashMap::new();
    names.find_map(|name| {
        let letters = name.to_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "");
        let earlier = *spellings.entry(letters).or_insert(name);
        (earlier != name).then_some([earlier, name])
    })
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
