#![doc = include_str!("../README.md")]
//!
//! [The manual](https://docs.rs/playfit/latest/playfit/guide/protocol/index.html) lists every request.

mod action;
mod coach;
mod entropy;
mod error;
mod fields;
mod ladder;
mod operations;
mod playtest;
mod reading;
mod roster;
#[cfg(feature = "schema")]
mod schema;
mod service;
mod simulation;
mod state;
mod tiles;

pub use error::{Error, ErrorKind};
#[cfg(feature = "schema")]
pub use operations::schema;
pub use service::Service;
