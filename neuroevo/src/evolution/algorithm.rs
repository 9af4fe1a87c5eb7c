use core::ops::{ControlFlow, RangeInclusive};

use playfit_core::internal::check;
use playfit_core::rand_core::Rng;

use super::{Champion, Crossover, Evolution, Fitness, Selection};
use crate::error::Error;
use crate::internal::{Draws, parallel};
use crate::network::MAX_WEIGHT;
use crate::shape::Shape;

// Both fit the 32 bits in which a save and a `Descent` hold them.
const MAX_POPULATION: usize = check::saturating_usize(1_000_000);
pub(super) const MAX_GENERATIONS: usize = check::saturating_usize(1_000_000_000);

/// The settings of a generational genetic algorithm that evolves a network's `f32` weights.
///
/// Each child copies a selected parent, perhaps crossed with a second, and then each of its weights
/// may get Gaussian noise. Higher fitness is better, and the best network ever seen is the result.
/// [`run`](Self::run) does it all; [`Evolution`] goes a generation at a time and can be saved.
///
/// ```
/// use playfit_neuroevo::{GeneticAlgorithm, Network, SeededRng, Shape};
///
/// let xor = [([0.0, 0.0], 0.0), ([0.0, 1.0], 1.0), ([1.0, 0.0], 1.0), ([1.0, 1.0], 0.0)];
/// let fitness = |network: Network<f32>| {
///     let miss = |(inputs, wanted): &([f32; 2], f32)| {
///         network.evaluate(inputs, &mut [0.0; 5]).map_or(1.0, |out| (out[0] - wanted).powi(2))
///     };
///     -f64::from(xor.iter().map(miss).sum::<f32>())
/// };
///
/// let algorithm = GeneticAlgorithm::default().with_target_fitness(-0.03)?.with_runs(3)?;
/// let champion = algorithm.run(Shape::new(&[2, 4, 1])?, &fitness, &mut SeededRng::new(1))?;
/// assert!(champion.network().evaluate(&[1.0, 0.0], &mut [0.0; 5])?[0] > 0.8);
/// # Ok::<(), playfit_neuroevo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct GeneticAlgorithm {
    pub(super) population: usize,
    pub(super) elites: usize,
    pub(super) selection: Selection,
    pub(super) tournament_size: usize,
    pub(super) crossover: Crossover,
    pub(super) crossover_chance: f64,
    pub(super) mutation_chance: Option<f64>,
    pub(super) mutation_deviation: f32,
    pub(super) bounds: [f32; 2],
    pub(super) generations: usize,
    pub(super) target_fitness: Option<f64>,
    pub(super) patience: Option<usize>,
    pub(super) runs: usize,
}

/// The operators of [`paper`](Self::paper), but 100 networks, tournaments of three, one elite and
/// 500 generations. Tournaments suit a fitness on any scale.
impl Default for GeneticAlgorithm {
    fn default() -> Self {
        Self {
            population: 100,
            elites: 1,
            selection: Selection::Tournament,
            generations: 500,
            ..Self::paper()
        }
    }
}

impl GeneticAlgorithm {
    /// Section V-A of Yannakakis, Lund and Hallam (2006): 1,000 networks with weights from -5 to 5,
    /// proportional selection, Montana-Davis crossover with chance 0.4, one mutation a child on
    /// average, and 10,000 generations.
    ///
    /// The paper leaves open the mutation's deviation (1 here) and elitism (none). Its early stop at
    /// a fitness of 54 belongs to its 56 pairs, so it is not set here.
    pub fn paper() -> Self {
        Self {
            population: 1000,
            elites: 0,
            selection: Selection::Proportional,
            tournament_size: 3,
            crossover: Crossover::MontanaDavis,
            crossover_chance: 0.4,
            mutation_chance: None,
            mutation_deviation: 1.0,
            bounds: [-5.0, 5.0],
            generations: 10_000,
            target_fitness: None,
            patience: None,
            runs: 1,
        }
    }

    /// Sets the number of networks in a generation.
    ///
    /// # Errors
    /// Unless it is from 2 to a million.
    pub fn with_population(self, networks: usize) -> Result<Self, Error> {
        Self { population: networks, ..self }.checked()
    }

    /// Sets how many of the fittest networks pass on unchanged. An evolution starts only if that is
    /// less than the population.
    ///
    /// # Errors
    /// If it is a million or more.
    pub fn with_elites(self, networks: usize) -> Result<Self, Error> {
        Self { elites: networks, ..self }.checked()
    }

    /// Sets how parents are picked.
    #[must_use]
    pub fn with_selection(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Picks parents by tournaments of this size. Larger ones favour the fittest more.
    ///
    /// # Errors
    /// Unless it is from 1 to 1,000.
    pub fn with_tournament_size(self, networks: usize) -> Result<Self, Error> {
        Self { tournament_size: networks, selection: Selection::Tournament, ..self }.checked()
    }

    /// Sets how two parents are mixed.
    #[must_use]
    pub fn with_crossover(self, crossover: Crossover) -> Self {
        Self { crossover, ..self }
    }

    /// Sets the chance that a child has two parents.
    ///
    /// # Errors
    /// Unless it is from 0 to 1.
    pub fn with_crossover_chance(self, chance: f64) -> Result<Self, Error> {
        Self { crossover_chance: chance, ..self }.checked()
    }

    /// Sets each weight's chance of mutating. Unless set, it is one over the number of weights.
    ///
    /// # Errors
    /// Unless it is from 0 to 1.
    pub fn with_mutation_chance(self, chance: f64) -> Result<Self, Error> {
        Self { mutation_chance: Some(chance), ..self }.checked()
    }

    /// Sets the standard deviation of a mutation.
    ///
    /// # Errors
    /// Unless it is from 0 to a million.
    pub fn with_mutation_deviation(self, deviation: f32) -> Result<Self, Error> {
        Self { mutation_deviation: deviation, ..self }.checked()
    }

    /// Sets the range in which weights start, evenly spread, and stay.
    ///
    /// # Errors
    /// If it is empty or reaches past a million to either side.
    pub fn with_bounds(self, weights: RangeInclusive<f32>) -> Result<Self, Error> {
        Self { bounds: weights.into_inner().into(), ..self }.checked()
    }

    /// Stops after scoring so many generations.
    ///
    /// # Errors
    /// Unless it is from 1 to a billion.
    pub fn with_generations(self, most: usize) -> Result<Self, Error> {
        Self { generations: most, ..self }.checked()
    }

    /// Stops early once a network is at least this fit.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn with_target_fitness(self, fitness: f64) -> Result<Self, Error> {
        Self { target_fitness: Some(fitness), ..self }.checked()
    }

    /// Stops early after so many generations without a new best.
    ///
    /// # Errors
    /// Unless it is from 1 to a billion.
    pub fn with_patience(self, generations: usize) -> Result<Self, Error> {
        Self { patience: Some(generations), ..self }.checked()
    }

    /// Makes [`run`](Self::run) restart from new random networks until it has made so many runs.
    /// With the `rayon` feature they share the cores, with the same result.
    ///
    /// # Errors
    /// Unless it is from 1 to 10,000.
    pub fn with_runs(self, runs: usize) -> Result<Self, Error> {
        Self { runs, ..self }.checked()
    }

    /// The number of networks in a generation.
    pub fn population(&self) -> usize {
        self.population
    }

    /// How many of the fittest networks pass on unchanged.
    pub fn elites(&self) -> usize {
        self.elites
    }

    /// The most generations in one run.
    pub fn generations(&self) -> usize {
        self.generations
    }

    /// The fitness at which a run stops early, if any.
    pub fn target_fitness(&self) -> Option<f64> {
        self.target_fitness
    }

    /// The number of independent runs.
    pub fn runs(&self) -> usize {
        self.runs
    }

    /// Evolves networks of this shape, and returns the fittest of all runs.
    ///
    /// # Errors
    /// As for [`Evolution::new`] and [`Evolution::tell`].
    pub fn run<R: Rng + ?Sized>(
        &self,
        shape: Shape,
        fitness: &(impl Fitness + Sync + ?Sized),
        rng: &mut R,
    ) -> Result<Champion, Error> {
        self.run_with_progress(shape, fitness, |_| ControlFlow::Continue(()), rng)
    }

    /// Like [`run`](Self::run), but shows `progress` each run after each generation. A break ends
    /// that run and keeps its best so far; to cancel every run, keep breaking.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_with_progress<R: Rng + ?Sized>(
        &self,
        shape: Shape,
        fitness: &(impl Fitness + Sync + ?Sized),
        progress: impl Fn(&Evolution) -> ControlFlow<()> + Sync,
        rng: &mut R,
    ) -> Result<Champion, Error> {
        self.check_fits(shape)?;
        let mut draws = Draws::new(rng.next_u64());
        let seeds = (0..self.runs).map(|_| draws.seed()).collect();
        let champions = parallel::map(seeds, |seed| {
            Evolution::seeded(self, shape, seed).run_with_progress(fitness, &progress)
        });
        let fitter = |best: Result<Champion, Error>, next: Result<Champion, Error>| {
            let (best, next) = (best?, next?);
            Ok(if next.fitness() > best.fitness() { next } else { best })
        };
        champions.into_iter().reduce(fitter).unwrap_or(Err(Error::Finished))
    }

    /// Checks each setting alone. Loading does too, so these ranges are frozen and may only grow.
    pub(super) fn checked(self) -> Result<Self, Error> {
        check::count("the population", self.population, 2, MAX_POPULATION)?;
        check::count("the number of elites", self.elites, 0, MAX_POPULATION - 1)?;
        check::count("the tournament size", self.tournament_size, 1, 1000)?;
        check::within("the crossover chance", self.crossover_chance, 0.0, 1.0)?;
        check::within("the mutation chance", self.mutation_chance.unwrap_or(0.0), 0.0, 1.0)?;
        check::within("the mutation deviation", self.mutation_deviation, 0.0, MAX_WEIGHT)?;
        let least = check::within("the least weight", self.bounds[0], -MAX_WEIGHT, MAX_WEIGHT)?;
        check::within("the greatest weight", self.bounds[1], least, MAX_WEIGHT)?;
        check::count("the number of generations", self.generations, 1, MAX_GENERATIONS)?;
        check::finite("the target fitness", self.target_fitness.unwrap_or(0.0))?;
        check::count("the patience", self.patience.unwrap_or(1), 1, MAX_GENERATIONS)?;
        check::count("the number of runs", self.runs, 1, 10_000)?;
        Ok(self)
    }

    /// The checks that need the shape, or two settings at once.
    pub(super) fn check_fits(&self, shape: Shape) -> Result<(), Error> {
        // A generation then takes at most 256 MiB.
        const MAX_GENES: usize = check::saturating_usize(1 << 26);
        check::count("the population", self.population, 2, MAX_GENES / shape.weight_count())?;
        check::count("the number of elites", self.elites, 0, self.population - 1)?;
        Ok(())
    }
}
