//! The knob and the arena, through their public API.

#[cfg(feature = "alloc")]
mod arena;
#[cfg(feature = "alloc")]
mod circumstances;
mod knob;
#[cfg(feature = "alloc")]
mod real_time;
#[cfg(feature = "alloc")]
mod redeclaring;
#[cfg(feature = "serde")]
mod saves;
#[cfg(feature = "serde")]
mod saving;
#[cfg(feature = "alloc")]
mod steering;

use proptest::test_runner::{Config, RngSeed};

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

#[cfg(feature = "alloc")]
fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}
