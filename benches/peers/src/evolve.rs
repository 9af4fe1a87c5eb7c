//! The Playware paper's genetic algorithm: 1,000 networks of 3-10-1 on 56 pairs.
//!
//! radiate gets the same operators and rates, no survivors to select, no ageing, its own skipping of
//! unchanged children, and a fitness in plain `f32` with fixed array sizes. The work differs in two
//! ways: its mutation deviation is fixed at a quarter of the range, and its Montana-Davis crossover,
//! written here, changes both parents and so runs at half the rate.

use anyhow::{Result, ensure};
use playfit::neuroevo::{
    Fitness, GeneticAlgorithm, Network, PairwiseFitness, SeededRng, Shape, SimulatedChildren,
    Survey,
};
use radiate::{
    AlterContext, Chromosome, Crossover, Engine, FloatChromosome, FloatCodec, GaussianMutator,
    GeneticEngine, RateSet, RouletteSelector, random_provider,
};
use rayon::ThreadPoolBuilder;

use crate::harness::{Case, Contender, Contest, timed};

const INPUTS: usize = 3;
const HIDDEN: usize = 10;
const HIDDEN_GENES: usize = HIDDEN * (INPUTS + 1);
const GENES: usize = HIDDEN_GENES + HIDDEN + 1;
/// Both sides start from random networks, and are timed over as many generations.
const GENERATIONS: usize = 200;
const RUNS: usize = 10;

/// The inputs of the preferred game and of the other.
type ScaledPair = [[f32; INPUTS]; 2];

pub fn cases() -> Vec<Case> {
    vec![
        Case { name: "evolve", unit: "generation", baseline: "radiate", prepare: against_radiate },
        Case {
            name: "evolve-closure",
            unit: "generation",
            baseline: "radiate with the same closure",
            prepare: with_the_same_closure,
        },
        Case {
            name: "evolve-threads",
            unit: "generation",
            baseline: "playfit on one thread",
            prepare: against_one_thread,
        },
    ]
}

fn against_radiate() -> Result<Contest> {
    let survey = survey()?;
    let pairs = scaled_pairs(&survey);
    check_same_fitness(&survey, &pairs)?;
    Ok(Contest { ours: ours(PairwiseFitness::paper(&survey)?, 1, 1)?, baseline: radiate(pairs) })
}

/// Leaves out our fitness kernel, and so compares the algorithms alone.
fn with_the_same_closure() -> Result<Contest> {
    let pairs = scaled_pairs(&survey()?);
    let baseline = radiate(pairs.clone());
    let fitness = move |network: Network<'_, f32>| plain_fitness(network.weights(), &pairs).into();
    Ok(Contest { ours: ours(fitness, 1, 1)?, baseline })
}

fn radiate(pairs: Vec<ScaledPair>) -> Contender {
    Contender::new(GENERATIONS, move || {
        random_provider::seed(1);
        let pairs = pairs.clone();
        let mut engine = GeneticEngine::builder()
            .codec(FloatCodec::vector(GENES, -5.0_f32..5.0))
            .population_size(1000)
            .offspring_fraction(1.0)
            .max_age(usize::MAX)
            .offspring_selector(RouletteSelector::new())
            .crossover(MontanaDavis)
            .mutator(GaussianMutator::new(1.0 / GENES as f32))
            .fitness_fn(move |genes: Vec<f32>| plain_fitness(&genes, &pairs))
            .build();
        timed(|| (0..GENERATIONS).try_for_each(|_| Ok(engine.step()?)))
    })
}

fn against_one_thread() -> Result<Contest> {
    let on = |threads| ours(PairwiseFitness::paper(&survey()?)?, RUNS, threads);
    Ok(Contest { ours: on(2)?, baseline: on(1)? })
}

fn ours(fitness: impl Fitness + Sync + 'static, runs: usize, threads: usize) -> Result<Contender> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    let shape = shape()?;
    let algorithm = GeneticAlgorithm::paper().with_generations(GENERATIONS)?.with_runs(runs)?;
    Ok(Contender::new(runs * GENERATIONS, move || {
        pool.install(|| timed(|| Ok(algorithm.run(shape, &fitness, &mut SeededRng::new(1))?)))
    }))
}

fn shape() -> Result<Shape> {
    Ok(Shape::new(&[INPUTS, HIDDEN, 1])?)
}

fn survey() -> Result<Survey> {
    Ok(SimulatedChildren::one_hill().survey(56, &mut SeededRng::new(1))?)
}

/// Maps each input's range to 0..=1, as `PairwiseFitness` does.
fn scaled_pairs(survey: &Survey) -> Vec<ScaledPair> {
    let raw: Vec<[[f64; INPUTS]; 2]> = survey
        .pairs()
        .map(|pair| {
            [pair.preferred(), pair.other()].map(|game| [game[0], game[1], pair.traits()[0]])
        })
        .collect();
    let scale = |game: [f64; INPUTS]| {
        std::array::from_fn(|input| {
            let values = || raw.iter().flatten().map(|game| game[input]);
            let (least, greatest) = (values().fold(1.0, f64::min), values().fold(0.0, f64::max));
            ((game[input] - least) / (greatest - least)) as f32
        })
    };
    raw.iter().map(|pair| pair.map(scale)).collect()
}

fn check_same_fitness(survey: &Survey, pairs: &[ScaledPair]) -> Result<()> {
    let mut rng = SeededRng::new(2);
    let genes: [f32; GENES] = std::array::from_fn(|_| rng.normal() as f32);
    let ours = PairwiseFitness::paper(survey)?.score(Network::new(shape()?, &genes)?);
    let theirs = f64::from(plain_fitness(&genes, pairs));
    ensure!((ours - theirs).abs() < 1e-3, "the fitnesses differ: {ours} and {theirs}");
    Ok(())
}

/// Not inlined, so that both sides run the very same code.
#[inline(never)]
fn plain_fitness(genes: &[f32], pairs: &[ScaledPair]) -> f32 {
    let sigmoid = |sum: f32| 1.0 / (1.0 + (-sum).exp());
    let (hidden, output) = genes[..GENES].split_at(HIDDEN_GENES);
    let fun = |[speed, entropy, response]: [f32; INPUTS]| {
        let neurons = hidden.as_chunks().0.iter().zip(output);
        sigmoid(neurons.fold(output[HIDDEN], |sum, ([a, b, c, bias], weight)| {
            sum + weight * sigmoid(bias + a * speed + b * entropy + c * response)
        }))
    };
    let merit = |&[preferred, other]: &ScaledPair| {
        let lead = fun(preferred) - fun(other);
        sigmoid(lead * if lead > 0.0 { 30.0 } else { 5.0 })
    };
    pairs.iter().map(merit).sum()
}

struct MontanaDavis;

impl Crossover<FloatChromosome<f32>> for MontanaDavis {
    fn rates(&self) -> RateSet {
        RateSet::new(0.2_f32)
    }

    fn cross_chromosomes(
        &self,
        one: &mut FloatChromosome<f32>,
        two: &mut FloatChromosome<f32>,
        _: &mut AlterContext,
    ) -> usize {
        let coins = random_provider::range(0..1_u32 << (HIDDEN + 1));
        let mut swapped = 0;
        for gene in (0..GENES).filter(|gene| coins >> (gene / (INPUTS + 1)).min(HIDDEN) & 1 == 1) {
            if let (Some(one), Some(two)) = (one.get_mut(gene), two.get_mut(gene)) {
                std::mem::swap(one, two);
                swapped += 1;
            }
        }
        swapped
    }
}
