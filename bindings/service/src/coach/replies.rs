use playfit::selector;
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
    /// The chance that was aimed at.
    aim: f64,
    reason: Reason,
}

/// Why an item was chosen.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    NearestToAim,
    Calibrating,
    WeakestDomain,
    DomainMix,
    Repeated,
    MostTelling,
    Review,
}

impl From<selector::Reason> for Reason {
    fn from(reason: selector::Reason) -> Self {
        match reason {
            selector::Reason::Calibrating => Self::Calibrating,
            selector::Reason::WeakestDomain => Self::WeakestDomain,
            selector::Reason::DomainMix => Self::DomainMix,
            selector::Reason::Repeated => Self::Repeated,
            selector::Reason::MostTelling => Self::MostTelling,
            selector::Reason::Review => Self::Review,
            _ => Self::NearestToAim,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Placement {
    /// The next item of the test, or null once it is over.
    pub turn: Option<Turn>,
}

impl From<&playfit::Turn> for Turn {
    fn from(turn: &playfit::Turn) -> Self {
        let shortfall = Shortfall::of(turn.shortfall());
        Self {
            item: turn.item().into(),
            p: turn.chance().get(),
            shortfall,
            turn_id: turn.id(),
            aim: turn.aim().get(),
            reason: turn.reason().into(),
        }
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
