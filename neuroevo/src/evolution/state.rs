use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow;

use playfit_core::internal::check;
use playfit_core::rand_core::Rng;

use super::breeding::Breeder;
use super::{Champion, Descent, Fitness, Generation, GeneticAlgorithm, Memo};
use crate::error::{Error, check_length};
use crate::internal::Draws;
use crate::network::Network;
use crate::shape::Shape;

/// One run of a [`GeneticAlgorithm`], a generation at a time: [`ask`](Self::ask) for the networks,
/// try them however you like, and [`tell`](Self::tell) their fitnesses.
///
/// It takes one seed from your generator and keeps it, so it can be saved between any two calls and
/// goes on as if it had never stopped.
///
/// ```
/// use playfit_neuroevo::{Evolution, GeneticAlgorithm, SeededRng, Shape};
///
/// let algorithm = GeneticAlgorithm::default().with_generations(20)?;
/// let mut evolution = Evolution::new(&algorithm, Shape::new(&[1, 1])?, &mut SeededRng::new(1))?;
/// while !evolution.is_finished() {
///     let mut fitnesses = Vec::new();
///     for network in evolution.ask() {
///         let output = network.evaluate(&[1.0], &mut [0.0])?[0];
///         fitnesses.push(-f64::from(output - 0.25).abs());
///     }
///     evolution.tell(&fitnesses)?;
/// }
/// assert!(evolution.champion().is_some_and(|best| best.fitness() > -0.01));
/// # Ok::<(), playfit_neuroevo::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Evolution {
    pub(super) state: State,
    breeder: Breeder,
    next_genes: Vec<f32>,
    descents: Vec<Descent>,
}

/// All that decides an evolution's future.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    pub algorithm: GeneticAlgorithm,
    pub shape: Shape,
    pub seed: u64,
    pub generation: usize,
    pub genes: Vec<f32>,
    pub champion: Option<Champion>,
}

impl PartialEq for Evolution {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Evolution {
    /// Starts with random networks.
    ///
    /// # Errors
    /// If the population is not larger than the number of elites, or has more than 67,108,864
    /// weights in all.
    pub fn new<R: Rng + ?Sized>(
        algorithm: &GeneticAlgorithm,
        shape: Shape,
        rng: &mut R,
    ) -> Result<Self, Error> {
        algorithm.check_fits(shape)?;
        Ok(Self::seeded(algorithm, shape, rng.next_u64()))
    }

    pub(super) fn seeded(algorithm: &GeneticAlgorithm, shape: Shape, seed: u64) -> Self {
        let ([least, greatest], mut draws) = (algorithm.bounds, Draws::new(seed));
        let gene = |_| (least + (greatest - least) * draws.unit()).clamp(least, greatest);
        let genes = (0..algorithm.population * shape.weight_count()).map(gene).collect();
        let algorithm = algorithm.clone();
        Self::resume(State { algorithm, shape, seed, generation: 0, genes, champion: None })
    }

    pub(super) fn resume(state: State) -> Self {
        Self {
            breeder: Breeder::new(&state.algorithm, state.shape),
            next_genes: vec![0.0; state.genes.len()],
            descents: vec![Descent::default(); state.algorithm.population],
            state,
        }
    }

    /// The networks that wait for a fitness. Asking again gives the same ones; a finished evolution
    /// gives none.
    pub fn ask(&self) -> impl ExactSizeIterator<Item = Network<'_, f32>> {
        let shape = self.state.shape;
        let genes = if self.is_finished() { &[] } else { self.state.genes.as_slice() };
        genes
            .chunks_exact(shape.weight_count())
            .map(move |weights| Network::trusted(shape, weights))
    }

    /// Takes a fitness for each network of [`ask`](Self::ask), in order, and breeds the next generation.
    ///
    /// # Errors
    /// If there are too few or too many, one is not finite, or the evolution has finished.
    pub fn tell(&mut self, fitnesses: &[f64]) -> Result<(), Error> {
        if self.is_finished() {
            return Err(Error::Finished);
        }
        let state = &mut self.state;
        check_length("fitnesses", fitnesses.len(), state.algorithm.population)?;
        let (mut best, mut fitness) = (0, fitnesses[0]);
        for (member, &rival) in fitnesses.iter().enumerate() {
            if check::finite("a fitness", rival)? > fitness {
                (best, fitness) = (member, rival);
            }
        }

        state.generation += 1;
        if state.champion.as_ref().is_none_or(|champion| fitness > champion.fitness) {
            let (shape, generation) = (state.shape, state.generation);
            let weights = state.genes[best * shape.weight_count()..][..shape.weight_count()].into();
            state.champion = Some(Champion { shape, weights, fitness, generation });
        }
        self.breeder.breed(
            &state.algorithm,
            (&state.genes, fitnesses),
            (&mut self.next_genes, &mut self.descents),
            Draws::new(state.seed.wrapping_add(state.generation as u64)),
        );
        core::mem::swap(&mut state.genes, &mut self.next_genes);
        Ok(())
    }

    /// Asks and tells until the evolution finishes, and returns its champion.
    ///
    /// # Errors
    /// If a fitness is not finite. The generations before that one are kept.
    pub fn run(&mut self, fitness: &(impl Fitness + ?Sized)) -> Result<Champion, Error> {
        self.run_with_progress(fitness, |_| ControlFlow::Continue(()))
    }

    /// Like [`run`](Self::run), but calls `progress` after each generation. A break pauses the
    /// evolution and returns the best so far.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress(
        &mut self,
        fitness: &(impl Fitness + ?Sized),
        mut progress: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<Champion, Error> {
        let (mut memo, [least, greatest]) = (Memo::default(), self.state.algorithm.bounds);
        let mut scores = vec![0.0; self.state.algorithm.population];
        let mut has_parents = false;
        while !self.is_finished() {
            let State { shape, ref genes, .. } = self.state;
            let generation = Generation {
                shape,
                genes,
                weight_bound: greatest.max(-least),
                descents: if has_parents { &self.descents } else { &[] },
                parent_genes: &self.next_genes,
            };
            fitness.score_generation(generation, &mut memo, &mut scores)?;
            self.tell(&scores)?;
            has_parents = true;
            if progress(self).is_break() {
                break;
            }
        }
        self.state.champion.clone().ok_or(Error::Finished)
    }

    /// How many generations have been scored.
    pub fn generation(&self) -> usize {
        self.state.generation
    }

    /// The fittest network so far, once a generation has been scored.
    pub fn champion(&self) -> Option<&Champion> {
        self.state.champion.as_ref()
    }

    /// Whether a stopping rule has been met.
    pub fn is_finished(&self) -> bool {
        let State { algorithm, generation, champion, .. } = &self.state;
        champion.as_ref().is_some_and(|best| {
            *generation >= algorithm.generations
                || algorithm.target_fitness.is_some_and(|target| best.fitness >= target)
                || algorithm.patience.is_some_and(|most| generation - best.generation >= most)
        })
    }
}
