use serde::Serialize;

use crate::fields::Shortfall;

/// An item to put to a learner.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Turn {
    item: String,
    /// The predicted chance of success.
    p: f64,
    shortfall: Option<Shortfall>,
    turn_id: u64,
}

impl From<&playfit::Turn> for Turn {
    fn from(turn: &playfit::Turn) -> Self {
        let shortfall = Shortfall::of(turn.shortfall());
        Self { item: turn.item().into(), p: turn.chance().get(), shortfall, turn_id: turn.id() }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Worksheet {
    pub turns: Vec<Turn>,
}

/// The learner after an answer.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Feedback {
    rating: f64,
    /// The true rating is within two of these about 95 times in 100.
    deviation: f64,
    signals: Vec<Signal>,
    /// Only if `share` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Option<String>>,
}

impl From<playfit::Feedback> for Feedback {
    fn from(feedback: playfit::Feedback) -> Self {
        Self {
            rating: feedback.skill().rating(),
            deviation: feedback.skill().deviation(),
            signals: feedback.signals().filter_map(Signal::of).collect(),
            evidence: None,
        }
    }
}

/// An exceptional run of answers.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Signal {
    Praise,
    Struggling,
    Rushing,
}

impl Signal {
    fn of(signal: playfit::Signal) -> Option<Self> {
        match signal {
            playfit::Signal::Praise => Some(Self::Praise),
            playfit::Signal::Struggling => Some(Self::Struggling),
            playfit::Signal::Rushing => Some(Self::Rushing),
            _ => None,
        }
    }
}

/// How a learner stands.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Report<'a> {
    pub rating: f64,
    pub deviation: f64,
    pub answers: u32,
    /// A number to show to a child.
    pub score: u32,
    pub domains: Vec<RatedDomain<'a>>,
    /// The turns that wait for an answer.
    pub open: Vec<Turn>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedDomain<'a> {
    pub domain: &'a str,
    pub rating: f64,
    pub deviation: f64,
    pub answers: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bank<'a> {
    pub items: Vec<RatedItem<'a>>,
}

/// An item's difficulty, as now estimated.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RatedItem<'a> {
    pub id: &'a str,
    pub rating: f64,
    pub deviation: f64,
    /// Those that it learnt from, which leaves out rushed ones.
    pub answers: u32,
    /// Whether its answer key may be wrong.
    pub suspect: bool,
    pub domains: Vec<&'a str>,
}
