//! What passes between bridges: a value's JSON inside a string, so that no other JSON library
//! rounds its numbers.

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn pack(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)?)
}

/// `what` names the field, and `source` the operation that should have made it.
pub fn unpack<T: DeserializeOwned>(parcel: &str, what: &str, source: &str) -> Result<T> {
    serde_json::from_str(parcel).with_context(|| {
        format!(
            "{what} cannot be read; it must come unchanged from `{source}`, under this --policy"
        )
    })
}
