//! The saved forms of a shape, an algorithm, a champion and an evolution.

use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::saved::saved_as;
use serde::{Deserialize, Serialize};

use super::algorithm::MAX_GENERATIONS;
use super::state::State;
use super::{Champion, Crossover, Evolution, GeneticAlgorithm, Selection};
use crate::activation::Activation;
use crate::error::{Error, check_length};
use crate::network::Network;
use crate::shape::Shape;

#[derive(Serialize, Deserialize)]
struct ShapeWire {
    sizes: Vec<u32>,
    hidden: Activation,
    output: Activation,
}

impl From<&Shape> for ShapeWire {
    fn from(shape: &Shape) -> Self {
        Self {
            sizes: shape.sizes().map(|size| size as u32).collect(),
            hidden: shape.hidden_activation(),
            output: shape.output_activation(),
        }
    }
}

impl TryFrom<ShapeWire> for Shape {
    type Error = Error;

    fn try_from(wire: ShapeWire) -> Result<Self, Error> {
        let sizes: Vec<usize> = wire.sizes.iter().map(|&size| size as usize).collect();
        Ok(Self::new(&sizes)?
            .with_hidden_activation(wire.hidden)
            .with_output_activation(wire.output))
    }
}

#[derive(Serialize, Deserialize)]
struct AlgorithmWire {
    population: u32,
    elites: u32,
    selection: Selection,
    tournament_size: u32,
    crossover: Crossover,
    crossover_chance: f64,
    mutation_chance: Option<f64>,
    mutation_deviation: f64,
    bounds: [f64; 2],
    generations: u32,
    target_fitness: Option<f64>,
    patience: Option<u32>,
    runs: u32,
}

impl From<&GeneticAlgorithm> for AlgorithmWire {
    fn from(algorithm: &GeneticAlgorithm) -> Self {
        Self {
            population: algorithm.population as u32,
            elites: algorithm.elites as u32,
            selection: algorithm.selection,
            tournament_size: algorithm.tournament_size as u32,
            crossover: algorithm.crossover,
            crossover_chance: algorithm.crossover_chance,
            mutation_chance: algorithm.mutation_chance,
            mutation_deviation: algorithm.mutation_deviation.into(),
            bounds: algorithm.bounds.map(f64::from),
            generations: algorithm.generations as u32,
            target_fitness: algorithm.target_fitness,
            patience: algorithm.patience.map(|generations| generations as u32),
            runs: algorithm.runs as u32,
        }
    }
}

impl TryFrom<AlgorithmWire> for GeneticAlgorithm {
    type Error = Error;

    fn try_from(wire: AlgorithmWire) -> Result<Self, Error> {
        Self {
            population: wire.population as usize,
            elites: wire.elites as usize,
            selection: wire.selection,
            tournament_size: wire.tournament_size as usize,
            crossover: wire.crossover,
            crossover_chance: wire.crossover_chance,
            mutation_chance: wire.mutation_chance,
            mutation_deviation: wire.mutation_deviation as f32,
            bounds: wire.bounds.map(|bound| bound as f32),
            generations: wire.generations as usize,
            target_fitness: wire.target_fitness,
            patience: wire.patience.map(|generations| generations as usize),
            runs: wire.runs as usize,
        }
        .checked()
    }
}

#[derive(Serialize, Deserialize)]
struct ChampionWire {
    shape: ShapeWire,
    weights: Vec<f64>,
    fitness: f64,
    generation: u32,
}

impl From<&Champion> for ChampionWire {
    fn from(champion: &Champion) -> Self {
        Self {
            shape: (&champion.shape).into(),
            weights: widened(&champion.weights),
            fitness: champion.fitness,
            generation: champion.generation as u32,
        }
    }
}

impl TryFrom<ChampionWire> for Champion {
    type Error = Error;

    fn try_from(wire: ChampionWire) -> Result<Self, Error> {
        let (shape, weights) = (wire.shape.try_into()?, narrowed(&wire.weights));
        Network::new(shape, &weights)?;
        let generation =
            check::count("a generation", wire.generation as usize, 1, MAX_GENERATIONS)?;
        Ok(Self { shape, weights, fitness: check::finite("a fitness", wire.fitness)?, generation })
    }
}

#[derive(Serialize, Deserialize)]
struct EvolutionWire {
    algorithm: AlgorithmWire,
    shape: ShapeWire,
    /// The high half, then the low.
    seed: [u32; 2],
    generation: u32,
    genes: Vec<f64>,
    champion: Option<ChampionWire>,
}

impl From<&Evolution> for EvolutionWire {
    fn from(Evolution { state, .. }: &Evolution) -> Self {
        Self {
            algorithm: (&state.algorithm).into(),
            shape: (&state.shape).into(),
            seed: [(state.seed >> 32) as u32, state.seed as u32],
            generation: state.generation as u32,
            genes: widened(&state.genes),
            champion: state.champion.as_ref().map(Into::into),
        }
    }
}

impl TryFrom<EvolutionWire> for Evolution {
    type Error = Error;

    fn try_from(wire: EvolutionWire) -> Result<Self, Error> {
        let (algorithm, shape) =
            (GeneticAlgorithm::try_from(wire.algorithm)?, wire.shape.try_into()?);
        algorithm.check_fits(shape)?;
        check_length("genes", wire.genes.len(), algorithm.population * shape.weight_count())?;
        let genes = narrowed(&wire.genes);
        let champion = wire.champion.map(Champion::try_from).transpose()?;

        let generation = wire.generation as usize;
        let (earliest, latest) =
            champion.as_ref().map_or((0, 0), |best| (best.generation, algorithm.generations));
        check::count("the generation", generation, earliest, latest)?;
        if let Some(best) = &champion {
            let weights = best.weights.len() as f64;
            let allowed = "that of the population, in the same shape";
            check::that("the champion's number of weights", weights, best.shape == shape, allowed)?;
        }
        let [least, greatest] = algorithm.bounds.map(f64::from);
        for &gene in genes.iter().chain(champion.iter().flat_map(|best| &best.weights)) {
            check::within("a weight", gene, least, greatest)?;
        }
        let seed = u64::from(wire.seed[0]) << 32 | u64::from(wire.seed[1]);
        Ok(Self::resume(State { algorithm, shape, seed, generation, genes, champion }))
    }
}

fn narrowed(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).collect()
}

fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

saved_as!([] Shape => ShapeWire);
saved_as!([] GeneticAlgorithm => AlgorithmWire);
saved_as!([] Champion => ChampionWire);
saved_as!([] Evolution => EvolutionWire);
