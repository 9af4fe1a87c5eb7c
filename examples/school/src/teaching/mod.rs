//! What a server asks of playfit: saved state goes in, and saved state comes out.

mod allowance;
mod bank;
mod grading;
mod pupil;

use axum::http::StatusCode;
use playfit::SeededRng;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::allowance::Allowance;
pub use self::bank::{absorb, coach, first_bank, with_bank};
pub use self::grading::grade;
pub use self::pupil::{newcomer, next, standing};
use crate::refusal::Refusal;

/// Each request has its own, so that no two processes draw the same ids.
fn generator() -> Result<SeededRng, Refusal> {
    getrandom::u64().map(SeededRng::new).map_err(failure)
}

pub fn json(value: &impl Serialize) -> Result<String, Refusal> {
    serde_json::to_string(value).map_err(failure)
}

fn save(value: &impl Serialize) -> Result<Vec<u8>, Refusal> {
    postcard::to_allocvec(value).map_err(failure)
}

/// What cannot be read is never overwritten: a newer server may have written it.
fn load<T: DeserializeOwned>(bytes: &[u8], what: &str) -> Result<T, Refusal> {
    postcard::from_bytes(bytes).map_err(|_| unreadable(what))
}

fn unreadable(what: &str) -> Refusal {
    failure(format!("{what} is damaged, or was saved by a newer release"))
}

fn failure(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
}
