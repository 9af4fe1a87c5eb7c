use std::time::Duration;

use playfit::entropy::PlayFeatures;
use playfit::tiles::TileRules;
use serde::{Deserialize, Serialize};

/// Earlier games count as at most this many hits, so that the game follows a player who improves.
const MEMORY_IN_HITS: f64 = 200.0;

/// What the game remembers of a player.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Player {
    pub games: u32,
    pub best_hits: u64,
    hits: u64,
    response_seconds: f64,
}

impl Player {
    /// The mean response time in seconds, once there has been a hit.
    pub fn response_seconds(&self) -> Option<f64> {
        (self.hits > 0).then_some(self.response_seconds)
    }

    /// The rules, set to start at a speed that suits this player.
    pub fn fit<'a>(&self, rules: TileRules<'a>) -> TileRules<'a> {
        let known = self.response_seconds().and_then(|time| Duration::try_from_secs_f64(time).ok());
        known.map_or(rules, |time| rules.with_response_time(time))
    }

    /// The player after a game with these features.
    pub fn after(&self, features: &PlayFeatures) -> Self {
        let (earlier, latest) = ((self.hits as f64).min(MEMORY_IN_HITS), features.hits() as f64);
        let change = features.mean_response_time().map_or(0.0, |time| {
            (time.as_secs_f64() - self.response_seconds) * latest / (earlier + latest)
        });
        Self {
            games: self.games.saturating_add(1),
            best_hits: self.best_hits.max(features.hits()),
            hits: self.hits.saturating_add(features.hits()),
            response_seconds: self.response_seconds + change,
        }
    }
}
