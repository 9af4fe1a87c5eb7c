//! What several operations have in their requests and replies.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use playfit::Timestamp;
use serde::{Deserialize, Serialize};

const MAX_ID_BYTES: usize = 4096;

#[derive(Clone, Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(try_from = "String")]
pub struct Id(pub String);

impl TryFrom<String> for Id {
    type Error = anyhow::Error;

    fn try_from(id: String) -> Result<Self> {
        let is_sound = (1..=MAX_ID_BYTES).contains(&id.len());
        ensure!(is_sound, "an id must have from 1 to {MAX_ID_BYTES} bytes");
        Ok(Self(id))
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, with = "f64", extend("x-unix-time" = true)))]
#[serde(try_from = "f64", into = "f64")]
pub struct UnixTime(pub Timestamp);

impl From<UnixTime> for f64 {
    fn from(UnixTime(time): UnixTime) -> Self {
        time.as_millis() as f64 / 1000.0
    }
}

impl TryFrom<f64> for UnixTime {
    type Error = anyhow::Error;

    fn try_from(seconds: f64) -> Result<Self> {
        ensure!(seconds >= 0.0, "{seconds:?} must be Unix seconds, from 0");
        ensure!(seconds < 1e12, "{seconds:?} must be in seconds, not milliseconds");
        Ok(Self(Timestamp::from_secs_f64(seconds)?))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, with = "f64"))]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = anyhow::Error;

    fn try_from(seconds: f64) -> Result<Self> {
        let duration = Duration::try_from_secs_f64(seconds).ok();
        duration.map(Self).with_context(|| format!("{seconds:?} is no number of seconds"))
    }
}

/// A number in rating points, and how far off it may be.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Estimate {
    rating: f64,
    /// The true number is within two of these about 95 times in 100.
    deviation: f64,
}

impl From<playfit::Estimate> for Estimate {
    fn from(estimate: playfit::Estimate) -> Self {
        Self { rating: estimate.rating(), deviation: estimate.deviation() }
    }
}

#[cfg(feature = "whole")]
pub fn ensure_ascending(min: f64, max: f64) -> Result<()> {
    ensure!(min < max, "`min` is {min:?}, but must be under `max`, which is {max:?}");
    Ok(())
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Nothing {}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Done {
    ok: bool,
}

impl Done {
    pub const OK: Self = Self { ok: true };
}

/// Why the target cannot be met.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Shortfall {
    NothingEasier,
    NothingHarder,
}

impl Shortfall {
    pub fn of(shortfall: Option<playfit::Shortfall>) -> Option<Self> {
        match shortfall? {
            playfit::Shortfall::NothingEasier => Some(Self::NothingEasier),
            playfit::Shortfall::NothingHarder => Some(Self::NothingHarder),
            _ => None,
        }
    }
}
