use playfit::{Conditions, Side};
use serde::{Deserialize, Serialize};

use crate::fields::{Id, UnixTime};

/// A field that is left out stays as it is.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddLadder {
    pub system: Option<System>,
    /// What the home side's advantage is worth, in rating points.
    pub advantage: Option<f64>,
    /// The most that a match moves an Elo rating.
    pub k: Option<f64>,
    /// Discards the ratings and the settings.
    pub restart: Option<bool>,
}

/// By default `glicko`, which alone rates teams.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum System {
    Elo,
    Glicko,
    Glicko2,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Entrant {
    pub player: Id,
    pub rating: f64,
    /// Elo has none.
    pub deviation: Option<f64>,
    /// Sets the rating even if they have played.
    pub replace: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fixture {
    pub a: Id,
    pub b: Id,
    pub at: UnixTime,
    /// Whether `a` has the advantage.
    pub home: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Match {
    pub a: Id,
    pub b: Id,
    /// That of `a`: 1 for a win, 0.5 for a draw, 0 for a loss.
    pub score: f64,
    pub at: UnixTime,
    /// Whether `a` has the advantage.
    pub home: Option<bool>,
}

pub fn conditions(at: UnixTime, home: Option<bool>) -> Conditions {
    let conditions = Conditions::at(at.0);
    if home == Some(true) { conditions.with_advantage(Side::First) } else { conditions }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TeamMatch {
    pub teams: Vec<Vec<Id>>,
    /// Each team's place, where lower is better and equal is a tie.
    pub ranks: Vec<u32>,
    pub at: UnixTime,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskBoard {
    pub at: UnixTime,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Chance {
    /// The expected score of `a`.
    pub p: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rating {
    pub rating: f64,
    /// Elo has none.
    pub deviation: Option<f64>,
}

/// Both players after a match.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedMatch {
    /// The score that was expected of `a`.
    pub p: f64,
    pub a: Rating,
    pub b: Rating,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedTeams {
    pub teams: Vec<Vec<Rating>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Leaderboard {
    pub players: Vec<Standing>,
}

/// A line of a leaderboard.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Standing {
    pub player: String,
    pub rating: f64,
    pub deviation: Option<f64>,
    pub games: u32,
    /// Whether they have played under ten games.
    pub provisional: bool,
    /// Whether they have not played for a year.
    pub inactive: bool,
}
