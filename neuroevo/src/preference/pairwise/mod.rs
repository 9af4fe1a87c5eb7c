//! The fitness of a network on a survey.

mod cache;
mod kernel;

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::dispatch;

use self::cache::Cache;
use self::kernel::{Criterion, Kernel};
use super::Survey;
use super::columns::Columns;
use crate::error::check_length;
use crate::evolution::{Descent, Generation, Memo};
use crate::lanes::{self, Block, LANES, MAX_EXPONENT, TO_EXPONENT};
use crate::{Activation, Error, Fitness, Network, Shape};

/// How well a network's outputs rank the games of a [`Survey`], for your own use of the
/// [`GeneticAlgorithm`](crate::GeneticAlgorithm). A [`Trainer`](crate::Trainer) is the easier way to a model.
///
/// The network reads the settings and then the traits, each with its surveyed range mapped to 0..=1,
/// and gives one output `y`. Any other shape scores NaN. For a pair, `d = y(preferred) - y(other)`.
///
/// Sigmoid networks with one hidden layer of up to 31 neurons take a vectorised path, whose sigmoid is
/// within 3e-7 of the true one. Its bits are the same on every processor.
///
/// ```
/// use playfit_neuroevo::{
///     Fitness, GeneticAlgorithm, PairwiseFitness, SeededRng, Shape, SimulatedChildren,
/// };
///
/// let mut rng = SeededRng::new(1);
/// let fitness = PairwiseFitness::paper(&SimulatedChildren::one_hill().survey(56, &mut rng)?)?;
/// let algorithm = GeneticAlgorithm::paper().with_generations(20)?;
/// let champion = algorithm.run(Shape::new(&[3, 10, 1])?, &fitness, &mut rng)?;
/// assert_eq!(fitness.score(champion.network()), champion.fitness());
/// # Ok::<(), playfit_neuroevo::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PairwiseFitness {
    columns: Columns,
    criterion: Criterion,
}

impl PairwiseFitness {
    /// Equation 2 of Yannakakis, Lund and Hallam (2006): the sum of `sigmoid(30 d)` over the pairs
    /// that agree with the player and `sigmoid(5 d)` over the rest.
    ///
    /// # Errors
    /// If no pair has a winner. Ties are left out.
    pub fn paper(survey: &Survey) -> Result<Self, Error> {
        Ok(Self { columns: Columns::new(&survey.decided())?, criterion: Criterion::Paper })
    }

    /// The log-likelihood: the sum of `ln(0.01 + 0.98 sigmoid(10 d))`.
    ///
    /// # Errors
    /// If no pair has a winner. Ties are left out.
    pub fn likelihood(survey: &Survey) -> Result<Self, Error> {
        Ok(Self { columns: Columns::new(&survey.decided())?, criterion: Criterion::Likelihood })
    }

    fn check(&self, shape: Shape) -> Result<(), Error> {
        check_length("the input layer", shape.input_count(), self.columns.features.len())?;
        check_length("the output layer", shape.output_count(), 1)
    }

    /// The vectorised path, if the shape has one.
    fn kernel(&self, generation: Generation<'_>) -> Option<Kernel<'_>> {
        let shape = generation.shape;
        let hidden = shape.neuron_count() - 1;
        let sigmoid = shape.layers().all(|layer| layer.activation == Activation::Sigmoid);
        // Inputs and hidden outputs lie in 0..=1.
        let reach = generation.largest_weight * (hidden.max(shape.input_count()) + 1) as f32;
        let guarded = reach * TO_EXPONENT.abs() > MAX_EXPONENT;
        (sigmoid && shape.sizes().len() == 3 && hidden <= Descent::TRACKED).then_some(Kernel {
            columns: &self.columns,
            criterion: self.criterion,
            hidden,
            guarded,
        })
    }

    fn try_score(&self, network: Network<'_, f32>) -> Result<f64, Error> {
        self.check(network.shape())?;
        let generation = Generation {
            shape: network.shape(),
            genes: network.weights(),
            largest_weight: f32::MAX,
            descents: &[],
            parents: &[],
        };
        let Some(kernel) = self.kernel(generation) else {
            let (leads, pairs) = (self.plain_leads(network)?, self.columns.pairs);
            return Ok(
                dispatch!(lanes::level(), simd => self.criterion.total(simd, &leads, pairs)),
            );
        };
        let mut score = [0.0];
        Cache::new(&kernel, 1, 0).score(lanes::level(), &kernel, generation, &mut score);
        Ok(score[0])
    }

    fn plain_leads(&self, network: Network<'_, f32>) -> Result<Vec<Block>, Error> {
        let mut inputs = vec![0.0; self.columns.features.len()];
        let mut scratch = vec![0.0; network.shape().neuron_count()];
        let mut leads = vec![Block::default(); self.columns.blocks()];
        for pair in 0..self.columns.pairs {
            let mut output = |side: usize| {
                for (input, column) in inputs.iter_mut().zip(&self.columns.features) {
                    *input = column[pair / LANES].0[side].0[pair % LANES];
                }
                network.evaluate(&inputs, &mut scratch).map(|outputs| outputs[0])
            };
            leads[pair / LANES].0[pair % LANES] = output(0)? - output(1)?;
        }
        Ok(leads)
    }
}

impl Fitness for PairwiseFitness {
    fn score(&self, network: Network<'_, f32>) -> f64 {
        self.try_score(network).unwrap_or(f64::NAN)
    }

    fn score_generation(
        &self,
        generation: Generation<'_>,
        memo: &mut Memo,
        scores: &mut [f64],
    ) -> Result<(), Error> {
        self.check(generation.shape)?;
        let Some(kernel) = self.kernel(generation) else {
            for (score, weights) in scores.iter_mut().zip(generation.members()) {
                *score = self.try_score(Network::trusted(generation.shape, weights))?;
            }
            return Ok(());
        };
        let kept = memo.0.take().and_then(|kept| kept.downcast().ok());
        let mut cache =
            kept.unwrap_or_else(|| Box::new(Cache::new(&kernel, scores.len(), cache::MAX_BYTES)));
        cache.score(lanes::level(), &kernel, generation, scores);
        memo.0 = Some(cache);
        Ok(())
    }
}
