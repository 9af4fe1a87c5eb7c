//! Benchmarks of networks, evolution and preference fitting.
#![allow(missing_docs, reason = "criterion's macros make a public function")]

use std::hint::black_box;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use playfit::SeededRng;
use playfit::neuroevo::{
    Choice, GeneticAlgorithm, Network, PairwiseFitness, Shape, SimulatedChildren, Study, Survey,
    Trainer, Tuner,
};

fn survey(pairs: usize) -> Survey {
    SimulatedChildren::one_hill().survey(pairs, &mut SeededRng::new(1)).unwrap()
}

fn inference(criterion: &mut Criterion) {
    let mut rng = SeededRng::new(1);
    let weights: [f32; 51] = std::array::from_fn(|_| rng.normal() as f32);
    let network = Network::new(Shape::new(&[3, 10, 1]).unwrap(), &weights).unwrap();
    let model = Trainer::default().fit(&survey(300), &mut rng).unwrap();

    let mut group = criterion.benchmark_group("inference");
    group.bench_function("network", |bencher| {
        bencher.iter(|| network.evaluate(black_box(&[0.2, 0.5, 0.7]), &mut [0.0; 11]).unwrap()[0]);
    });
    group.bench_function("chance", |bencher| {
        bencher.iter(|| model.chance(black_box(&[0.2, 0.5]), &[0.6, 0.4], &[0.4]).unwrap());
    });
    group.bench_function("tuner-step", |bencher| {
        let tuner = Tuner::default();
        bencher.iter(|| tuner.step(model.surface(), &mut black_box([0.2, 0.8]), &[0.4]).unwrap());
    });
}

/// Throughput is in generations of the paper's algorithm.
fn evolution(criterion: &mut Criterion) {
    const GENERATIONS: usize = 200;
    let algorithm = GeneticAlgorithm::paper().with_generations(GENERATIONS).unwrap();
    let (shape, fitness) =
        (Shape::new(&[3, 10, 1]).unwrap(), PairwiseFitness::paper(&survey(56)).unwrap());
    let mut group = criterion.benchmark_group("evolve");
    group.sample_size(20).throughput(Throughput::Elements(GENERATIONS as u64));
    group.bench_function("paper", |bencher| {
        bencher.iter(|| algorithm.run(shape, &fitness, &mut SeededRng::new(1)).unwrap());
    });
}

/// Throughput is in pairs, so it does not fall with size if time is linear.
fn fitting(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("fit");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, trainer, pairs) in [
        ("paper", Trainer::paper(), 56),
        ("default", Trainer::default(), 56),
        ("default", Trainer::default(), 300),
        ("default", Trainer::default(), 3000),
    ] {
        group.throughput(Throughput::Elements(pairs as u64));
        group.bench_with_input(BenchmarkId::new(name, pairs), &survey(pairs), |bencher, survey| {
            bencher.iter(|| trainer.fit(survey, &mut SeededRng::new(1)).unwrap());
        });
    }
}

/// Twenty testers make eight comparisons each over five settings. `next` and `record` are the
/// mean over the whole study, and `fit` is the default model's fit to its answers.
fn study(criterion: &mut Criterion) {
    const PAIRS: u32 = 160;
    let mut rng = SeededRng::new(1);
    let settings = ["a", "b", "c", "d", "e"].map(|name| (name, 0.0..=1.0));
    let fun = |game: &[f64]| (-game.iter().map(|x| (x - 0.4).powi(2)).sum::<f64>() / 0.18).exp();
    let mut study = Study::new(settings, &mut rng).unwrap();
    let mut steps = Vec::new();
    for tester in (0..PAIRS).map(|at| at / 8) {
        let pair = study.next(tester, &mut rng).unwrap();
        let first_wins = fun(pair.first()) - fun(pair.second()) > 0.17 * rng.normal();
        let choice = if first_wins { Choice::First } else { Choice::Second };
        let before = study.clone();
        study.record(tester, pair.first(), pair.second(), choice, &mut rng).unwrap();
        steps.push((before, tester, pair, choice));
    }

    let mut group = criterion.benchmark_group("study");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    // A stride that shares no factor with the number of steps spreads any few over the whole study.
    let mut steps = steps.iter().cycle().step_by(61);
    group.bench_function("next", |bencher| {
        bencher.iter(|| steps.next().map(|(study, tester, ..)| study.next(*tester, &mut rng)));
    });
    group.bench_function("record", |bencher| {
        bencher.iter(|| {
            let (mut study, tester, pair, choice) = steps.next().unwrap().clone();
            study.record(tester, pair.first(), pair.second(), choice, &mut rng).map(|()| study)
        });
    });
    group.bench_function("fit", |bencher| {
        bencher.iter(|| Trainer::default().fit(study.survey(), &mut rng).unwrap());
    });
}

criterion_group!(benches, inference, evolution, fitting, study);
criterion_main!(benches);
