//! Rating a whole list of matches at once.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use playfit::{MatchLog, Score, glicko};
use serde::{Deserialize, Serialize};

use super::messages::{Match, Standing, conditions};
use crate::fields::UnixTime;
use crate::reading::Unread;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MatchList {
    /// They may be in any order. Give votes that have no dates all one time.
    matches: Vec<Unread<Match>>,
}

/// Ratings from earlier and later matches alike.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct History {
    /// The leaderboard at the latest match.
    players: Vec<Standing>,
    /// Each player's skill on each day that they played, oldest first.
    curves: BTreeMap<String, Vec<DatedRating>>,
    /// What the home side's advantage is worth, in points.
    advantage: f64,
    /// How many points a skill typically moves in a day.
    daily_drift: f64,
}

/// A player's skill on one day.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DatedRating {
    at: UnixTime,
    rating: f64,
    deviation: f64,
}

pub fn history(request: &MatchList, is_strict: bool) -> Result<History> {
    ensure!(!request.matches.is_empty(), "`matches` is empty; send at least one");
    let mut log = MatchLog::new();
    for (number, Match { a, b, score, at, home }) in
        Unread::each(&request.matches, "matches", is_strict)?.into_iter().enumerate()
    {
        let recorded =
            Score::new(score).and_then(|score| log.record(a, b, score, conditions(at, home)));
        recorded.with_context(|| format!("`matches[{number}]`"))?;
    }
    let history = glicko::History::new(&log);
    let dated = |&(time, skill): &(_, playfit::Estimate)| DatedRating {
        at: UnixTime(time),
        rating: skill.rating(),
        deviation: skill.deviation(),
    };
    Ok(History {
        players: history.standings().leaderboard().into_iter().map(Into::into).collect(),
        curves: log
            .players()
            .map(|(id, _)| (id.0.clone(), history.curve(id).iter().map(dated).collect()))
            .collect(),
        advantage: history.glicko().advantage(),
        daily_drift: history.glicko().daily_drift(),
    })
}
