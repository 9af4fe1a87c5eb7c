//! The fitness of a network on a survey.

mod cache;
mod kernel;

use alloc::vec;

use fearless_simd::dispatch;
use playfit_neuroevo::{
    Activation, Descent, Error as NetworkError, Fitness, Generation, Memo, Network, Shape,
};

use self::cache::Cache;
use self::kernel::{Criterion, Kernel};
use crate::columns::Columns;
use crate::error::Error;
use crate::lanes;
use crate::lanes::{LANES, MAX_EXPONENT, Sides, TO_EXPONENT, lanes_mut};
use crate::survey::Survey;

/// How well a network's outputs rank the games of a [`Survey`], for your own use of the
/// [`GeneticAlgorithm`](playfit_neuroevo::GeneticAlgorithm). A [`Trainer`](crate::Trainer) is the easier way to a model.
///
/// The network reads the settings and then the traits, each with its surveyed range mapped to 0..=1,
/// and gives one output `y`. Any other shape scores NaN. For a pair, `d = y(preferred) - y(other)`.
///
/// Sigmoid networks with one hidden layer of up to 31 neurons take a vectorised path, whose sigmoid is
/// within 3e-7 of the true one. Its bits are the same on every processor.
///
/// ```
/// use playfit_neuroevo::{Fitness, GeneticAlgorithm, Shape};
/// use playfit_preference::{PairwiseFitness, SeededRng, SimulatedChildren};
///
/// let mut rng = SeededRng::new(1);
/// let fitness = PairwiseFitness::paper(&SimulatedChildren::one_hill().survey(56, &mut rng)?)?;
/// let algorithm = GeneticAlgorithm::paper().with_generations(20)?;
/// let champion = algorithm.run(Shape::new(&[3, 10, 1])?, &fitness, &mut rng)?;
/// assert_eq!(fitness.score(champion.network()), champion.fitness());
/// # Ok::<(), playfit_preference::Error>(())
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

    fn check(&self, shape: Shape) -> Result<(), NetworkError> {
        let inputs = ("the input layer", shape.input_count(), self.columns.features.len());
        for (name, found, expected) in [inputs, ("the output layer", shape.output_count(), 1)] {
            if found != expected {
                return Err(NetworkError::WrongLength { name, expected, found });
            }
        }
        Ok(())
    }

    /// The vectorised path, if the shape has one. No weight is further from zero than the bound.
    fn kernel(&self, shape: Shape, weight_bound: f32) -> Option<Kernel<'_>> {
        let hidden = shape.neuron_count() - 1;
        let is_supported = shape.sizes().len() == 3
            && hidden <= Descent::TRACKED_NEURONS
            && [shape.hidden_activation(), shape.output_activation()] == [Activation::Sigmoid; 2];
        // Inputs and hidden outputs lie in 0..=1.
        let largest_sum = weight_bound * (hidden.max(shape.input_count()) + 1) as f32;
        let guarded = largest_sum * TO_EXPONENT.abs() > MAX_EXPONENT;
        let (columns, criterion) = (&self.columns, self.criterion);
        is_supported.then_some(Kernel { columns, criterion, hidden, guarded })
    }

    fn try_score(&self, network: Network<'_, f32>) -> Result<f64, NetworkError> {
        self.check(network.shape())?;
        let (level, mut leads) = (lanes::level(), self.columns.zeros());
        if let Some(kernel) = self.kernel(network.shape(), f32::MAX) {
            let mut outputs = vec![Sides::default(); kernel.hidden * leads.len()];
            kernel.fresh_leads(level, network.weights(), &mut outputs, &mut leads);
        } else {
            let mut inputs = vec![0.0; self.columns.features.len()];
            let mut scratch = vec![0.0; network.shape().neuron_count()];
            for (pair, lead) in lanes_mut(&mut leads).take(self.columns.pairs).enumerate() {
                let mut output = |side: usize| {
                    for (input, column) in inputs.iter_mut().zip(&self.columns.features) {
                        *input = column[pair / LANES].0[side].0[pair % LANES];
                    }
                    network.evaluate(&inputs, &mut scratch).map(|outputs| outputs[0])
                };
                *lead = output(0)? - output(1)?;
            }
        }
        Ok(dispatch!(level, simd => self.criterion.total(simd, &leads, self.columns.pairs)))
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
    ) -> Result<(), NetworkError> {
        self.check(generation.shape())?;
        let Some(kernel) = self.kernel(generation.shape(), generation.weight_bound()) else {
            for (score, network) in scores.iter_mut().zip(generation.networks()) {
                *score = self.try_score(network)?;
            }
            return Ok(());
        };
        let cache = memo.get_or_insert_with(|| Cache::new(&kernel, scores.len(), cache::MAX_BYTES));
        cache.score(lanes::level(), &kernel, generation, scores);
        Ok(())
    }
}
