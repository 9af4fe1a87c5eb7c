//! Benchmarks of the rating systems. benches/peers times them beside another library.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput};
use playfit::elo::Elo;
use playfit::glicko::{Glicko, Glicko2, History};
use playfit::{
    Conditions, Encounter, Estimate, MatchLog, RatingSystem, Real, Score, SeededRng, Side,
    Timestamp,
};

const MATCHES: usize = 4096;

/// Independent matches between players of mixed strength.
struct Round<S: RatingSystem> {
    first: Vec<S::Rating>,
    second: Vec<S::Rating>,
    scores: Vec<Score<S::Float>>,
}

impl<F: Real, S: RatingSystem<Float = F>> Round<S> {
    fn new(system: &S) -> Self {
        let mut rng = SeededRng::new(1);
        let mut player = |_| {
            let (rating, deviation) = (1500.0 + 200.0 * rng.normal(), 50.0 + 300.0 * rng.uniform());
            system.rating_from(Estimate::saturating(F::of(rating), F::of(deviation)))
        };
        Self {
            first: (0..MATCHES).map(&mut player).collect(),
            second: (0..MATCHES).map(&mut player).collect(),
            scores: (0..MATCHES).map(|_| Score::from(rng.uniform() < 0.5)).collect(),
        }
    }
}

fn single_matches<S: RatingSystem>(criterion: &mut Criterion, name: &str, system: &S) {
    let Round { first, second, scores } = Round::new(system);
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(MATCHES as u64));
    group.bench_function("rate", |bencher| {
        bencher.iter(|| {
            for ((a, b), &score) in first.iter().zip(&second).zip(&scores) {
                let _ = black_box(system.rate(a, b, score, Conditions::default()));
            }
        });
    });
    group.bench_function("chance", |bencher| {
        bencher.iter(|| {
            for (a, b) in first.iter().zip(&second) {
                black_box(system.chance(a, b, Conditions::default()));
            }
        });
    });
}

fn many_matches<F: Real>(criterion: &mut Criterion, name: &str, system: &Glicko<F>) {
    let Round { first, second, scores } = Round::new(system);
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(MATCHES as u64));
    group.bench_function("batch", |bencher| {
        bencher.iter_batched_ref(
            || (first.clone(), second.clone()),
            |(first, second)| system.rate_batch(first, second, &scores, Conditions::default()),
            BatchSize::LargeInput,
        );
    });
    group.bench_function("period", |bencher| {
        let period =
            || second.iter().zip(&scores).map(|(&rival, &score)| Encounter::new(rival, score));
        bencher.iter(|| system.rate_period(black_box(&first[0]), period(), Timestamp::ZERO));
    });
}

/// At two sizes, to show that the time grows no faster than the log.
fn whole_logs(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("log");
    group.sample_size(10);
    for matches in [1000, 10_000] {
        let (mut rng, mut log) = (SeededRng::new(2), MatchLog::new());
        for day in 0..matches {
            let (host, step) = (rng.index(50), 1 + rng.index(49));
            let guest = (host + step) % 50;
            let won = host as f64 + 5.0 + 20.0 * rng.normal() > guest as f64;
            let at_home = Conditions::at(Timestamp::from_days(day)).with_advantage(Side::First);
            log.record(host, guest, Score::from(won), at_home).expect("the sides differ");
        }
        group.throughput(Throughput::Elements(log.len() as u64));
        group.bench_function(format!("fit/{matches}"), |bencher| {
            bencher.iter(|| Glicko::default().fit(&log))
        });
        group.bench_function(format!("history/{matches}"), |bencher| {
            bencher.iter(|| History::new(&log))
        });
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    single_matches(&mut criterion, "elo", &Elo::default());
    single_matches(&mut criterion, "elo-fide", &Elo::fide());
    single_matches(&mut criterion, "glicko", &Glicko::default());
    single_matches(&mut criterion, "glicko2", &Glicko2::default());
    many_matches(&mut criterion, "glicko", &Glicko::default());
    many_matches(&mut criterion, "glicko-f32", &Glicko::default().to_f32());
    whole_logs(&mut criterion);
    criterion.final_summary();
}
