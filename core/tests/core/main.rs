//! Tests of the shared vocabulary.

#[cfg(feature = "alloc")]
mod codec;
mod match_log;
mod math;
mod values;
