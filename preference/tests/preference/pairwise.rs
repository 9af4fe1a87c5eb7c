use std::ops::ControlFlow;

use playfit_neuroevo::{
    Activation, Crossover, Evolution, Fitness, GeneticAlgorithm, Network, Selection, Shape,
};
use playfit_preference::{PairwiseFitness, SeededRng};
use proptest::prelude::*;

use crate::{assert_near, paper_shape, seeded, small_algorithm, survey};

fn start(algorithm: &GeneticAlgorithm, seed: u64) -> Evolution {
    Evolution::new(algorithm, paper_shape(), &mut SeededRng::new(seed)).unwrap()
}

fn step(evolution: &mut Evolution, fitness: &impl Fitness) {
    let fitnesses: Vec<f64> = evolution.ask().map(|network| fitness.score(network)).collect();
    evolution.tell(&fitnesses).unwrap();
}

proptest! {
    #![proptest_config(seeded(24))]

    /// `run` reuses inherited neurons; `ask` and `tell` score each network from nothing.
    #[test]
    fn running_equals_asking_and_telling_and_the_champion_scores_its_fitness(
        pairs in 1_usize..130,
        hidden in prop::sample::select(vec![vec![], vec![1], vec![10], vec![31], vec![32], vec![3, 2]]),
        elites in 0_usize..3,
        bound in prop::sample::select(vec![1.0_f32, 5.0, 1e6]),
        [uniform, tournament, likelihood]: [bool; 3],
        seed: u64,
    ) {
        let shape = Shape::new(&[vec![3], hidden, vec![1]].concat())?;
        let algorithm = small_algorithm(8)
            .with_elites(elites)?
            .with_bounds(-bound..=bound)?
            .with_crossover(if uniform { Crossover::Uniform } else { Crossover::MontanaDavis })
            .with_selection(if tournament { Selection::Tournament } else { Selection::Proportional });
        let fitness = if likelihood { PairwiseFitness::likelihood } else { PairwiseFitness::paper };
        let fitness = fitness(&survey(pairs, seed))?;
        let mut run = Evolution::new(&algorithm, shape, &mut SeededRng::new(seed))?;
        let mut stepped = run.clone();
        let champion = run.run(&fitness)?;
        while !stepped.is_finished() {
            step(&mut stepped, &fitness);
        }
        prop_assert!(run == stepped);
        prop_assert_eq!(fitness.score(champion.network()), champion.fitness());
    }

    #[test]
    fn pairwise_fitnesses_match_their_formulas(pairs in 3_usize..200, tanh: bool, seed: u64) {
        let (survey, mut rng) = (survey(pairs, seed), SeededRng::new(seed));
        let shape = paper_shape().with_hidden_activation(if tanh { Activation::Tanh } else { Activation::Sigmoid });
        let weights: [f32; 51] = std::array::from_fn(|_| (10.0 * rng.uniform() - 5.0) as f32);
        let exact = weights.map(f64::from);
        let games: Vec<Vec<f64>> = survey
            .pairs()
            .flat_map(|pair| [pair.preferred(), pair.other()].map(|game| [game, pair.traits()].concat()))
            .collect();
        let output = |game: &[f64]| {
            let inputs: [f64; 3] = std::array::from_fn(|at| {
                let values = || games.iter().map(|game| game[at]);
                let least = values().fold(1.0, f64::min);
                (game[at] - least) / (values().fold(0.0, f64::max) - least)
            });
            Network::new(shape, &exact).unwrap().evaluate(&inputs, &mut [0.0; 11]).unwrap()[0]
        };
        let sigmoid = |x: f64| 1.0 / (1.0 + (-x).exp());
        let (mut paper, mut likelihood) = (0.0, 0.0);
        for lead in games.chunks(2).map(|pair| output(&pair[0]) - output(&pair[1])) {
            paper += sigmoid(lead * if lead > 0.0 { 30.0 } else { 5.0 });
            likelihood += (0.01 + 0.98 * sigmoid(10.0 * lead)).ln();
        }
        let (network, tolerance) = (Network::new(shape, &weights)?, 2e-6 * pairs as f64 + 1e-5);
        assert_near(PairwiseFitness::paper(&survey)?.score(network), paper, tolerance);
        assert_near(PairwiseFitness::likelihood(&survey)?.score(network), likelihood, tolerance);
    }
}

#[test]
fn two_interleaved_evolutions_equal_two_plain_ones() {
    let fitness = PairwiseFitness::paper(&survey(56, 1)).unwrap();
    let mut interleaved = [1, 2].map(|seed| start(&small_algorithm(30), seed));
    let mut plain = interleaved.clone();
    for turn in 0..20 {
        let every_third = |now: &Evolution| match now.generation() % 3 {
            0 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        interleaved[turn % 2].run_with_progress(&fitness, every_third).unwrap();
    }
    plain.iter_mut().for_each(|evolution| drop(evolution.run(&fitness).unwrap()));
    assert_eq!(interleaved, plain);
    assert_ne!(plain[0].champion(), plain[1].champion());
}

#[cfg(feature = "rayon")]
#[test]
fn one_thread_and_two_give_the_same_bits() {
    let survey = survey(56, 1);
    let work = || {
        let (trainer, mut rng) = (&crate::trainers()[0], SeededRng::new(1));
        let (algorithm, fitness) =
            (small_algorithm(30).with_runs(5), PairwiseFitness::paper(&survey));
        let champion = algorithm.unwrap().run(paper_shape(), &fitness.unwrap(), &mut rng).unwrap();
        (
            champion,
            trainer.fit(&survey, &mut rng).unwrap(),
            trainer.cross_validate(&survey, &mut rng).unwrap(),
        )
    };
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
    };
    assert_eq!(on(1), on(2));
}

#[test]
fn a_shape_that_does_not_fit_the_survey_is_refused() {
    let (algorithm, mut rng) = (GeneticAlgorithm::default, SeededRng::new(1));
    let fitness = PairwiseFitness::paper(&survey(9, 1)).unwrap();
    let refusal =
        algorithm().run(Shape::new(&[2, 10, 1]).unwrap(), &fitness, &mut rng).unwrap_err();
    assert_eq!(refusal.to_string(), "the input layer has 2 values, but needs 3");
}
