//! The bodies of requests and replies.

use serde::{Deserialize, Serialize};

pub const MAX_BODY_BYTES: usize = 4 << 20;
pub const MAX_ANSWERS: usize = 1000;
const MAX_ID_BYTES: usize = 256;

/// Text that PostgreSQL can hold and index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(String);

impl Id {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if (1..=MAX_ID_BYTES).contains(&text.len()) && !text.contains('\0') {
            Ok(Self(text))
        } else {
            Err(format!("an id must have from 1 to {MAX_ID_BYTES} bytes, and no NUL"))
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewBank {
    pub items: Vec<NewItem>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewItem {
    pub id: Id,
    pub rating: Option<f64>,
    #[serde(default)]
    pub domains: Vec<String>,
    pub choices: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enrolment {
    pub cohort: Option<String>,
}

/// What a token that plays may do. A field that is left out sets no limit.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grant {
    /// The device that all of its answers come from. Without one, it cannot send evidence.
    pub device: Option<Id>,
    pub pupils: Option<Vec<Id>>,
    /// Unix seconds.
    pub expires: Option<f64>,
}

/// Ends every token so far that names this device or one of these pupils.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Revocation {
    pub device: Option<Id>,
    pub pupils: Option<Vec<Id>>,
}

#[derive(Serialize, Deserialize)]
pub struct Granted {
    pub token: String,
}

#[derive(Serialize, Deserialize)]
pub struct Question {
    pub turn_id: u64,
    pub item: String,
    pub chance: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answers {
    /// Set if they were given offline. The device then sends its evidence too.
    pub device: Option<Id>,
    pub answers: Vec<Submission>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Submission {
    /// Chosen by the client, and the same in every retry.
    pub id: Id,
    /// That of the question, if the server asked it.
    pub turn_id: Option<u64>,
    pub item: Id,
    pub score: f64,
    pub seconds: Option<f64>,
    /// Unix seconds. The default is now.
    pub at: Option<f64>,
    pub evidence: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Graded {
    /// One for each answer, in order.
    pub outcomes: Vec<Outcome>,
    pub rating: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub status: Status,
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Counted,
    CountedBefore,
    Refused,
}

#[derive(Serialize, Deserialize)]
pub struct Standing {
    pub rating: f64,
    pub deviation: f64,
    pub answers: u32,
    /// The saved learner, for a tablet.
    pub state: String,
}

#[derive(Serialize, Deserialize)]
pub struct SavedCoach {
    pub coach: String,
}

#[derive(Serialize, Deserialize)]
pub struct Health {
    pub is_absorbing: bool,
    /// Of the calibration that this server uses.
    pub version: i64,
    pub pending_evidence: i64,
    /// Each cause, and how many pieces it holds back.
    pub refused_evidence: Vec<(String, i64)>,
}
