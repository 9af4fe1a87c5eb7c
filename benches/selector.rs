//! A turn of the default coach as the bank grows, and among candidates.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use workload::{Arcade, School};

fn turns(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("turn");
    for items in [310, 100_000, 1_000_000] {
        let mut school = None;
        group.bench_function(BenchmarkId::from_parameter(items), |bencher| {
            let school = school.get_or_insert_with(|| School::new(items).expect("a valid bank"));
            bencher.iter(|| school.turn().expect("an item to serve"));
        });
    }
    let mut school = None;
    group.bench_function("one domain of 1000", |bencher| {
        let school = school.get_or_insert_with(|| School::in_domains(1000).expect("a valid bank"));
        bencher.iter(|| school.turn().expect("an item to serve"));
    });
    let mut arcade = None;
    group.bench_function("30 candidates with 10 features", |bencher| {
        let arcade = arcade.get_or_insert_with(|| Arcade::new().expect("valid candidates"));
        bencher.iter(|| arcade.turn().expect("a candidate to serve"));
    });
    group.finish();
}

criterion_group!(benches, turns);
criterion_main!(benches);
