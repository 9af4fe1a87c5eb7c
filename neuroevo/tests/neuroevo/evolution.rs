use std::ops::ControlFlow;

use playfit_neuroevo::{
    Crossover, Error, Evolution, Fitness, Generation, GeneticAlgorithm, Memo, Network, SeededRng,
    Shape,
};

use crate::{assert_near, paper_shape, small_algorithm, weight_sum};

fn start(algorithm: &GeneticAlgorithm, seed: u64) -> Evolution {
    Evolution::new(algorithm, paper_shape(), &mut SeededRng::new(seed)).unwrap()
}

fn genomes(evolution: &Evolution) -> Vec<Vec<f32>> {
    evolution.ask().map(|network| network.weights().to_vec()).collect()
}

fn step(evolution: &mut Evolution, fitness: &impl Fitness) {
    let fitnesses: Vec<f64> = evolution.ask().map(|network| fitness.score(network)).collect();
    evolution.tell(&fitnesses).unwrap();
}

/// The parents and their children, when all are equally fit.
fn one_generation(algorithm: GeneticAlgorithm) -> [Vec<Vec<f32>>; 2] {
    let mut evolution = start(&algorithm, 1);
    let parents = genomes(&evolution);
    step(&mut evolution, &|_: Network<f32>| 1.0);
    [parents, genomes(&evolution)]
}

#[test]
fn zero_equal_or_negative_fitnesses_breed_and_nan_changes_nothing() {
    let mut evolution = start(&small_algorithm(9), 1);
    for fitness in [0.0, 3.0, -3.0] {
        evolution.tell(&[fitness; 30]).unwrap();
    }
    let before = evolution.clone();
    for bad in [f64::NAN, f64::INFINITY] {
        let mut fitnesses = [9.0; 30];
        fitnesses[17] = bad;
        assert!(matches!(evolution.tell(&fitnesses), Err(Error::InvalidValue(_))));
        assert!(evolution.run(&|_: Network<f32>| bad).is_err());
    }
    assert!(matches!(evolution.tell(&[9.0; 29]), Err(Error::WrongLength { .. })));
    assert_eq!(evolution, before);
}

#[test]
fn a_long_run_with_huge_mutations_stays_in_bounds() {
    let algorithm = small_algorithm(1000).with_mutation_deviation(1e6).unwrap();
    let mut evolution = start(&algorithm.with_bounds(-0.3..=0.7).unwrap(), 1);
    while !evolution.is_finished() {
        assert!(genomes(&evolution).concat().iter().all(|gene| (-0.3..=0.7).contains(gene)));
        step(&mut evolution, &weight_sum);
    }
}

#[test]
fn montana_davis_keeps_neurons_whole_and_uniform_crossover_does_not() {
    for (crossover, whole) in [(Crossover::MontanaDavis, true), (Crossover::Uniform, false)] {
        let algorithm = small_algorithm(2).with_crossover(crossover).with_mutation_chance(0.0);
        let [parents, children] =
            one_generation(algorithm.unwrap().with_crossover_chance(1.0).unwrap());
        let inherited = |genes: std::ops::Range<usize>| {
            let known = |child: &Vec<f32>| {
                parents.iter().any(|parent| parent[genes.clone()] == child[genes.clone()])
            };
            children.iter().all(known)
        };
        assert!((0..51).all(|gene| inherited(gene..gene + 1)) && !inherited(0..51));
        assert_eq!((0..10).all(|at| inherited(4 * at..4 * at + 4)) && inherited(40..51), whole);
    }
}

#[test]
fn each_gene_mutates_with_the_set_chance_by_a_normal_amount() {
    let algorithm = GeneticAlgorithm::paper().with_crossover_chance(0.0).unwrap();
    let algorithm = algorithm.with_bounds(-1e3..=1e3).unwrap().with_mutation_chance(0.2).unwrap();
    let algorithm = algorithm.with_population(3000).unwrap();
    let [parents, children] = one_generation(algorithm.with_mutation_deviation(2.0).unwrap());
    let mut changes = vec![Vec::new(); 51];
    for child in &children {
        let near = |parent: &&Vec<f32>| parent.iter().zip(child).all(|(a, b)| (a - b).abs() < 20.0);
        let parent = parents.iter().find(near).unwrap();
        for gene in (0..51).filter(|&gene| child[gene] != parent[gene]) {
            changes[gene].push(f64::from(child[gene] - parent[gene]));
        }
    }
    // A count is binomial, and may be five standard deviations from its mean.
    let assert_count = |count: usize, genes: f64| {
        assert_near(count as f64, 0.2 * genes, 5.0 * (0.2 * 0.8 * genes).sqrt());
    };
    changes.iter().for_each(|changes| assert_count(changes.len(), 3000.0));
    let changes = changes.concat();
    assert_count(changes.len(), 51.0 * 3000.0);
    let moment =
        |power| changes.iter().map(|x| (x / 2.0).powi(power)).sum::<f64>() / changes.len() as f64;
    assert_near(moment(1), 0.0, 0.04);
    assert_near(moment(2), 1.0, 0.05);
    assert_near(moment(4), 3.0, 0.3);
}

#[test]
fn elites_pass_on_unchanged() {
    let algorithm = small_algorithm(2).with_elites(2).unwrap().with_mutation_chance(1.0).unwrap();
    let mut evolution = start(&algorithm, 1);
    let parents = genomes(&evolution);
    let mut fitnesses = [0.0; 30];
    (fitnesses[20], fitnesses[5]) = (2.0, 1.0);
    evolution.tell(&fitnesses).unwrap();
    let children = genomes(&evolution);
    assert_eq!([&children[0], &children[1]], [&parents[20], &parents[5]]);
    assert!(!parents.contains(&children[2]));
}

#[test]
fn each_stopping_rule_stops() {
    let stops_after = |algorithm: GeneticAlgorithm| {
        let mut evolution = start(&algorithm, 1);
        while !evolution.is_finished() {
            evolution.tell(&[(evolution.generation() + 1).min(5) as f64; 30]).unwrap();
        }
        assert_eq!(evolution.ask().len(), 0);
        assert_eq!(evolution.tell(&[0.0; 30]), Err(Error::Finished));
        evolution.generation()
    };
    assert_eq!(stops_after(small_algorithm(20)), 20);
    assert_eq!(stops_after(small_algorithm(20).with_target_fitness(3.0).unwrap()), 3);
    assert_eq!(stops_after(small_algorithm(20).with_patience(4).unwrap()), 9);
}

#[test]
fn restarts_keep_the_best_run_and_can_be_cancelled() {
    let bests = std::sync::Mutex::new(Vec::new());
    let cancel = |run: &Evolution| {
        bests.lock().unwrap().push(run.champion().unwrap().fitness());
        ControlFlow::Break(())
    };
    let algorithm = small_algorithm(1_000_000_000).with_runs(6).unwrap();
    let champion =
        algorithm.run_with_progress(paper_shape(), &weight_sum, cancel, &mut SeededRng::new(1));
    let mut bests = bests.into_inner().unwrap();
    bests.sort_by(f64::total_cmp);
    bests.dedup();
    assert_eq!((bests.len(), champion.unwrap().fitness()), (6, bests[5]));
}

#[test]
fn sizes_past_the_limits_are_refused_before_allocating() {
    let (algorithm, mut rng) = (GeneticAlgorithm::default, SeededRng::new(1));
    assert!(
        algorithm().with_population(1).is_err() && algorithm().with_population(usize::MAX).is_err()
    );
    assert!(algorithm().with_bounds(1.0..=0.0).is_err() && algorithm().with_runs(0).is_err());
    let crowd = algorithm().with_population(1_000_000).unwrap();
    assert!(Evolution::new(&crowd, Shape::new(&[2000, 2000]).unwrap(), &mut rng).is_err());
    assert!(
        Evolution::new(&algorithm().with_elites(100).unwrap(), paper_shape(), &mut rng).is_err()
    );
}

#[test]
fn unchanged_children_are_not_scored_again_unless_the_fitness_is_noisy() {
    let algorithm = GeneticAlgorithm::default().with_generations(30).unwrap();
    let shape = Shape::new(&[2, 3, 1]).unwrap();
    for (noise, calls_allowed) in [(0.0, 2000..=2500), (1e-3, 3000..=3000)] {
        let calls = std::cell::Cell::new(0);
        let fitness = |network: Network<'_, f32>| {
            calls.set(calls.get() + 1);
            f64::from(network.weights().iter().sum::<f32>()).sin() + noise * f64::from(calls.get())
        };
        let mut asked = Evolution::new(&algorithm, shape, &mut SeededRng::new(1)).unwrap();
        let mut run = asked.clone();
        while !asked.is_finished() {
            asked.tell(&asked.ask().map(fitness).collect::<Vec<_>>()).unwrap();
        }
        assert_eq!(calls.replace(0), 3000);
        run.run(&fitness).unwrap();
        assert_eq!(run, asked);
        // A child escapes crossover and mutation with a chance of 0.6 x (12/13)^13 = 0.21.
        assert!(calls_allowed.contains(&calls.get()), "{}", calls.get());
    }
}

/// Checks what each descent claims against the weights of the generation before.
struct Auditor {
    inherited_neurons: std::cell::Cell<usize>,
}

impl Fitness for Auditor {
    fn score(&self, network: Network<f32>) -> f64 {
        weight_sum(network)
    }

    fn score_generation(
        &self,
        generation: Generation,
        memo: &mut Memo,
        scores: &mut [f64],
    ) -> Result<(), Error> {
        let parents: &mut Vec<Vec<f32>> = memo.get_or_insert_with(Vec::new);
        assert_eq!(generation.descents().len(), parents.len());
        for (network, descent) in generation.networks().zip(generation.descents()) {
            let [first, second] = descent.parents().map(|at| &parents[at]);
            assert!(!descent.is_copy() || network.weights() == first);
            // Each neuron has one weight and a bias.
            for (neuron, weights) in network.weights().chunks(2).enumerate().take(31) {
                let has = |mask: u32| mask >> neuron & 1 == 1;
                let parent = if has(descent.second_parent_mask()) { second } else { first };
                if !has(descent.changed_mask()) {
                    assert_eq!(weights, &parent[2 * neuron..][..2]);
                    self.inherited_neurons.update(|count| count + 1);
                }
            }
        }
        *parents = generation.networks().map(|network| network.weights().into()).collect();
        scores.iter_mut().zip(generation.networks()).for_each(|(to, it)| *to = self.score(it));
        Ok(())
    }
}

#[test]
fn descents_tell_a_fitness_where_each_neuron_came_from_also_after_a_pause() {
    for crossover in [Crossover::MontanaDavis, Crossover::Uniform] {
        for neurons in [3, 32, 70] {
            let algorithm = small_algorithm(12).with_crossover(crossover);
            let shape = Shape::new(&[1, neurons]).unwrap();
            let mut evolution = Evolution::new(&algorithm, shape, &mut SeededRng::new(1)).unwrap();
            let auditor = Auditor { inherited_neurons: 0.into() };
            evolution.run_with_progress(&auditor, |_| ControlFlow::Break(())).unwrap();
            evolution.run(&auditor).unwrap();
            assert!(auditor.inherited_neurons.get() > 100);
        }
    }
}
