//! The replies.

use std::collections::BTreeMap;

use playfit::selector::{Knob, Round};
use playfit::{Shortfall, Signal, Turn};
use serde::Serialize;
use serde_json::Value;

use crate::protocol::{LearnerId, Saved};
use crate::service::Bridge;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply<'a> {
    Error {
        error: String,
    },
    Done {
        ok: bool,
    },
    Turn(Given),
    Worksheet {
        turns: Vec<Given>,
    },
    Feedback(Feedback),
    Shared {
        #[serde(flatten)]
        feedback: Feedback,
        evidence: Option<String>,
    },
    Report {
        rating: f64,
        deviation: f64,
        answers: u32,
        score: u32,
        domains: Vec<RatedDomain<'a>>,
        open: Vec<Given>,
    },
    Exported {
        state: String,
    },
    Absorbed {
        ok: bool,
        absorbed: usize,
    },
    Calibration {
        calibration: String,
    },
    Bank {
        items: Vec<RatedItem<'a>>,
    },
    Setting {
        value: f64,
        p: f64,
        shortfall: Option<&'static str>,
    },
    Round {
        values: BTreeMap<String, Value>,
        p: f64,
        shortfall: Option<&'static str>,
    },
    Pair {
        a: BTreeMap<&'a str, f64>,
        b: BTreeMap<&'a str, f64>,
    },
    Begun {
        ok: bool,
        pairs: usize,
        dropped: usize,
    },
    Best {
        #[serde(flatten)]
        advice: Advice<'a>,
        pairs: usize,
    },
    BestForAll {
        #[serde(flatten)]
        advice: Advice<'a>,
        pairs: usize,
        camps: Vec<CampAdvice<'a>>,
        warnings: Vec<String>,
    },
    State {
        state: Saved<&'a Bridge>,
    },
}

#[derive(Serialize)]
pub struct Given {
    item: String,
    p: f64,
    shortfall: Option<&'static str>,
    turn_id: u64,
}

impl From<&Turn> for Given {
    fn from(turn: &Turn) -> Self {
        let shortfall = turn.shortfall().map(shortfall_name);
        Self { item: turn.item().into(), p: turn.chance().get(), shortfall, turn_id: turn.id() }
    }
}

#[derive(Serialize)]
pub struct Feedback {
    rating: f64,
    deviation: f64,
    signals: Vec<&'static str>,
}

impl From<playfit::Feedback> for Feedback {
    fn from(feedback: playfit::Feedback) -> Self {
        Self {
            rating: feedback.skill().rating(),
            deviation: feedback.skill().deviation(),
            signals: feedback.signals().map(Signal::name).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct RatedDomain<'a> {
    pub domain: &'a str,
    pub rating: f64,
    pub deviation: f64,
    pub answers: u32,
}

#[derive(Serialize)]
pub struct RatedItem<'a> {
    pub id: &'a str,
    pub rating: f64,
    pub deviation: f64,
    pub answers: u32,
    pub suspect: bool,
}

#[derive(Serialize)]
pub struct Advice<'a> {
    pub values: BTreeMap<&'a str, f64>,
    pub ranges: BTreeMap<&'a str, [f64; 2]>,
    pub regret: f64,
    pub settled: bool,
}

#[derive(Serialize)]
pub struct CampAdvice<'a> {
    pub judges: Vec<&'a LearnerId>,
    #[serde(flatten)]
    pub advice: Advice<'a>,
}

impl Reply<'_> {
    pub const DONE: Self = Self::Done { ok: true };

    pub fn round(round: &Round) -> Self {
        // A typed parser may refuse `5.0` for an integer.
        let number = |value: f64| {
            if f64::from(value as i32) == value { (value as i32).into() } else { value.into() }
        };
        let values = round.values().map(|(name, value)| (name.into(), number(value))).collect();
        Self::Round {
            values,
            p: round.chance().get(),
            shortfall: round.shortfall().map(shortfall_name),
        }
    }

    pub fn setting(knob: &Knob) -> Self {
        let shortfall = knob.shortfall().map(shortfall_name);
        Self::Setting { value: knob.setting(), p: knob.chance().get(), shortfall }
    }
}

fn shortfall_name(shortfall: Shortfall) -> &'static str {
    match shortfall {
        Shortfall::NothingEasier => "nothing_easier",
        Shortfall::NothingHarder => "nothing_harder",
        _ => "other",
    }
}
