use alloc::vec::Vec;

use crate::network::Network;
use crate::shape::Shape;

/// The fittest network that an evolution has seen. It owns its weights, and can be saved.
#[derive(Clone, Debug, PartialEq)]
pub struct Champion {
    pub(super) shape: Shape,
    pub(super) weights: Vec<f32>,
    pub(super) fitness: f64,
    pub(super) generation: usize,
}

impl Champion {
    /// The network.
    pub fn network(&self) -> Network<'_, f32> {
        Network::trusted(self.shape, &self.weights)
    }

    /// The fitness that it was given. On training data, that says little about new data.
    pub fn fitness(&self) -> f64 {
        self.fitness
    }

    /// The generation in which it first appeared, counting from 1.
    pub fn generation(&self) -> usize {
        self.generation
    }
}
