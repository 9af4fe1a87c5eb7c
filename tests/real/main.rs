//! The figures on real data, from the folder `PLAYFIT_DATA`. See docs/results/README.md.
//!
//! `cargo test --release --test real -- --ignored --show-output`

mod arena;
mod entropy;
mod knob;
mod preferences;
mod ratings;
mod selector;
mod teams;
