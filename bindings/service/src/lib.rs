#![doc = include_str!("../README.md")]
//!
//! [The manual](https://docs.rs/playfit/latest/playfit/guide/protocol/index.html) lists every request.

#[cfg(feature = "whole")]
mod action;
mod coach;
#[cfg(feature = "whole")]
mod entropy;
mod error;
mod fields;
#[cfg(feature = "whole")]
mod ladder;
mod operations;
mod parts;
#[cfg(feature = "whole")]
mod playtest;
mod reading;
mod roster;
#[cfg(feature = "schema")]
mod schema;
mod service;
#[cfg(feature = "whole")]
mod simulation;
mod state;
#[cfg(feature = "whole")]
mod tiles;
#[cfg(not(feature = "whole"))]
mod tree;

pub use error::{Error, ErrorKind};
#[cfg(feature = "schema")]
pub use operations::schema;
pub use service::Service;
