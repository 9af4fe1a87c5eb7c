//! The knob, the rival, the head start and the director, through their public API.

#[cfg(feature = "alloc")]
mod arena;
mod director;
mod head_start;
mod knob;
mod rival;
#[cfg(feature = "serde")]
mod saving;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}
