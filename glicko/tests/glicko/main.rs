//! Tests of playfit-glicko.

mod batch;
mod bounds;
mod cases;
#[cfg(feature = "alloc")]
mod fit;
#[cfg(feature = "alloc")]
mod history;
#[cfg(feature = "alloc")]
mod ladder;
mod peer;
mod properties;
#[cfg(feature = "serde")]
mod saved;
#[cfg(feature = "alloc")]
mod teams;

use playfit_glicko::{Glicko2Rating, GlickoRating};
use proptest::test_runner::{Config, RngSeed};

fn player(rating: f64, deviation: f64) -> GlickoRating {
    GlickoRating::new(rating, deviation).unwrap()
}

/// With Glickman's volatility of 0.06.
fn player2(rating: f64, deviation: f64) -> Glicko2Rating {
    Glicko2Rating::new(rating, deviation, 0.06).unwrap()
}

/// The expected score of a player who is so many points ahead.
#[cfg(feature = "alloc")]
fn expected(lead: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-lead / 400.0))
}

/// Two different numbers under `count`.
#[cfg(feature = "alloc")]
fn any_two(count: usize, rng: &mut playfit_core::SeededRng) -> [usize; 2] {
    let first = rng.index(count);
    [first, (first + 1 + rng.index(count - 1)) % count]
}

fn seeded() -> Config {
    Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], tolerance: f64) {
    let near =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(near, "found {found:?}, expected {expected:?}");
}
