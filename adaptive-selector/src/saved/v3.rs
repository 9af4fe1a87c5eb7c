//! Format 3 of a bank, a learner and a calibration. Each is its format 2, and what was added.

use alloc::vec::Vec;

use playfit_core::Timestamp;
use serde::{Deserialize, Serialize};

use super::plain::Key;
use super::v1::Recent;
use super::v2;

#[derive(Serialize, Deserialize)]
pub struct Bank {
    pub bank: v2::Bank,
    /// The levels that were taken for mistakes, in rising order.
    pub outliers: Vec<i32>,
}

#[derive(Serialize, Deserialize)]
pub struct Learner<S, L> {
    pub learner: v2::Learner<S, L, Usage>,
    /// For each set of domains that was requested, a count that says whose turn is next.
    pub rotas: Recent<Key, u32>,
    /// How many of the latest response times in a row seem to be in milliseconds.
    pub doubtful_times: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Usage {
    /// Each placement test's answers, and the time of the latest.
    pub tests: Recent<Key, (u32, Timestamp)>,
    /// The learner's number of answers just after their latest to each item that they are known to have met.
    pub met: Recent<Key, u32>,
    pub cards: Recent<Key, Card>,
}

/// The latest answer, the interval in days, and the misses in a row.
pub type Card = (Timestamp, f32, u8);

#[derive(Serialize, Deserialize)]
pub struct Calibration<S, I> {
    pub calibration: v2::Calibration<S, I>,
    /// The position in `effects` of each item's batch.
    pub batches: Vec<Option<u32>>,
    /// The latest batch, its number of items, and whether any item has been answered since it began.
    pub intake: (Option<Key>, u32, bool),
    pub level_range: Option<(i32, i32)>,
    /// The evidence that the levels are in the wrong order.
    pub order: f32,
}
