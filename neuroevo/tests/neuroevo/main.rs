//! The crate as its users see it.
#![cfg(feature = "alloc")]

mod evolution;
mod network;
#[cfg(feature = "serde")]
mod saving;

use playfit_neuroevo::{GeneticAlgorithm, Network, Shape};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn paper_shape() -> Shape {
    Shape::new(&[3, 10, 1]).unwrap()
}

fn small_algorithm(generations: usize) -> GeneticAlgorithm {
    GeneticAlgorithm::paper().with_population(30).unwrap().with_generations(generations).unwrap()
}

fn weight_sum(network: Network<f32>) -> f64 {
    network.weights().iter().sum::<f32>().into()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
