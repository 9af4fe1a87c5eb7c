use playfit::{Conditions, Side};
use serde::{Deserialize, Serialize};

use crate::fields::{Id, Seconds, UnixTime};

/// A field that is left out stays as it is.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddLadder {
    pub system: Option<RatingSystem>,
    /// What the home side's advantage is worth, in rating points. Without it, the system `ladder` learns that.
    pub advantage: Option<f64>,
    /// The most that a match moves an Elo rating.
    pub k: Option<f64>,
    /// Discards the ratings and the settings.
    pub restart: Option<bool>,
}

/// By default `ladder`, which learns its own settings. It and `glicko` rate teams.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RatingSystem {
    Ladder,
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

/// A match that has been played.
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
    /// Whether the first team has the advantage.
    pub home: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskBoard {
    pub at: UnixTime,
    /// A player is provisional until they have played so many games. By default, 10.
    pub provisional_under: Option<u32>,
    /// A player is inactive after so many seconds with no game. By default, a year.
    pub inactive_after: Option<Seconds>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutPlayer {
    pub player: Id,
    pub at: UnixTime,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Lobby {
    pub players: Vec<Id>,
    /// How many teams to make.
    pub count: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FairTeams {
    pub teams: Vec<Vec<String>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TeamFixture {
    pub teams: Vec<Vec<Id>>,
    pub at: UnixTime,
    /// Whether the first team has the advantage.
    pub home: Option<bool>,
}

/// How a match of teams is expected to go.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TeamChances {
    /// Each team's chance of coming first, were ties broken by lot.
    pub p: Vec<f64>,
    /// How close it should be, from 0 to 1.
    pub quality: f64,
}

/// What has been learnt about the game.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Learnt {
    /// What the home side's advantage is worth, in points.
    pub advantage: f64,
    /// How many points a skill typically moves in a day.
    pub daily_drift: f64,
}

/// How a match is expected to go.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Chance {
    /// The expected score of `a`, in which a draw counts as half.
    pub p: f64,
    /// The chance of a draw. Only the system `ladder` has it.
    pub draw: Option<f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Queue {
    pub waiting: Vec<Waiting>,
    pub at: UnixTime,
    /// The seconds after which a player accepts any opponent. By default, 60.
    pub patience: Option<Seconds>,
}

/// A player who is waiting for a match.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Waiting {
    pub player: Id,
    /// When they joined the queue.
    pub since: UnixTime,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pairs {
    /// Those who should play now, two by two.
    pub pairs: Vec<Vec<String>>,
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
    /// Whether they have played under ten games, or met far fewer players than the others have.
    pub provisional: bool,
    /// Whether they have not played for a year.
    pub inactive: bool,
    /// From 0 for the main group. No chain of matches links players of different groups.
    pub group: u32,
}

impl From<playfit::Standing<'_, Id>> for Standing {
    fn from(line: playfit::Standing<'_, Id>) -> Self {
        Self {
            player: line.player().0.clone(),
            rating: line.rating(),
            deviation: line.deviation(),
            games: line.games(),
            provisional: line.is_provisional(),
            inactive: line.is_inactive(),
            group: line.group(),
        }
    }
}
