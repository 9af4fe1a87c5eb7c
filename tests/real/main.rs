//! The figures on real data, from the folder `PLAYFIT_DATA`. See docs/results/README.md.
//!
//! `cargo test --release --test real -- --ignored --show-output`

mod arena;
mod entropy;
mod features;
mod knob;
#[path = "../../adaptive-selector/tests/coach/knowledge_tracing.rs"]
mod knowledge_tracing;
mod preferences;
mod ratings;
mod selector;
mod teams;
