//! The figures on simulated players. Each test prints its own and asserts their targets.
//!
//! `cargo test --release --test measure -- --ignored --show-output`

mod arena;
mod bug_smasher;
mod entropy;
mod generated;
mod guessing;
mod preferences;
mod queue;
mod runners;
mod selector;
mod sharing;
mod sitting;
mod study;
mod teaching;
mod teams;
mod unlocking;
mod years;
