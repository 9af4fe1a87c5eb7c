//! The crate as its users see it.
#![cfg(feature = "alloc")]

mod answers;
mod pairwise;
mod redeclaring;
#[cfg(feature = "serde")]
mod saving;
mod searching;
mod statistics;
mod study;
mod surface;
mod training;
mod tuner;

use std::sync::LazyLock;

use playfit_neuroevo::{GeneticAlgorithm, Shape};
use playfit_preference::{PreferenceModel, SeededRng, SimulatedChildren, Survey, Trainer};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn survey(pairs: usize, seed: u64) -> Survey {
    SimulatedChildren::one_hill().survey(pairs, &mut SeededRng::new(seed)).unwrap()
}

fn paper_shape() -> Shape {
    Shape::new(&[3, 10, 1]).unwrap()
}

fn small_algorithm(generations: usize) -> GeneticAlgorithm {
    GeneticAlgorithm::paper().with_population(30).unwrap().with_generations(generations).unwrap()
}

/// A quick trainer of each kind: default, paper, linear.
fn trainers() -> [Trainer; 3] {
    let default = Trainer::default().with_members(4).unwrap();
    [default, Trainer::single_network(small_algorithm(100)), Trainer::linear()]
}

/// A model of each kind, fitted to 200 pairs on one hill.
static MODELS: LazyLock<[PreferenceModel; 3]> = LazyLock::new(|| {
    trainers().map(|trainer| trainer.fit(&survey(200, 1), &mut SeededRng::new(1)).unwrap())
});

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
