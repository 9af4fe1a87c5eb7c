//! Tests of the shared vocabulary.

#[cfg(all(feature = "alloc", feature = "serde"))]
mod codec;
#[cfg(feature = "alloc")]
mod match_log;
mod math;
mod values;
