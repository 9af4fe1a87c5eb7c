//! The simulated figures of docs/results/entropy.md.

use playfit::SeededRng;
use playfit::entropy::{Board, Transitions, Walk, Window, corrected_tile_entropy, tile_entropy};

/// Lower seeds were used to choose the walk's constants.
const SEEDS: std::ops::Range<u64> = 5000..5200;
const TARGETS: [f64; 8] = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95];

/// The entropy of every run of 100 steps.
fn entropies(path: &[usize]) -> Vec<f64> {
    let entropy = |steps: &[usize]| {
        let mut counts = [0; 36];
        steps.iter().for_each(|&tile| counts[tile] += 1);
        tile_entropy(&counts).unwrap()
    };
    path.windows(100).map(entropy).collect()
}

fn worst_miss(path: &[usize], target: f64) -> f64 {
    entropies(path).iter().map(|entropy| (entropy - target).abs()).fold(0.0, f64::max)
}

fn transition_entropy(path: &[usize]) -> f64 {
    let mut transitions = Transitions::new(36).unwrap();
    path.iter().for_each(|&tile| transitions.record(tile).unwrap());
    transitions.entropy().unwrap()
}

/// The baseline: an even draw among the 36^target tiles nearest the centre, within the radius.
fn patch_path(target: f64, steps: usize, rng: &mut SeededRng) -> Vec<usize> {
    let board = Board::paper();
    let distance = |from: usize, to: usize| board.distance(from, to).unwrap();
    let mut patch: Vec<usize> = (0..36).collect();
    patch.sort_by(|&a, &b| distance(14, a).total_cmp(&distance(14, b)));
    patch.truncate(36f64.powf(target).round() as usize);
    let step = |&from: &usize| {
        let near: Vec<usize> =
            patch.iter().copied().filter(|&to| to != from && distance(from, to) <= 3.0).collect();
        Some(near[rng.index(near.len())])
    };
    std::iter::successors(Some(14), step).take(steps).collect()
}

fn walk_path(
    walk: &mut Walk<playfit::entropy::Fixed<36>>,
    steps: usize,
    rng: &mut SeededRng,
) -> Vec<usize> {
    (0..steps).map(|_| walk.next(rng)).collect()
}

#[test]
#[ignore = "a measurement"]
fn the_walk_holds_its_target_over_every_hundred_steps() {
    println!("target | worst miss: walk, patch | transition entropy: walk, patch");
    for target in TARGETS {
        let (mut misses, mut transitions) = ([0.0f64; 2], [0.0; 2]);
        for seed in SEEDS {
            let mut rng = SeededRng::new(seed);
            let walked = walk_path(&mut Walk::paper(target).unwrap(), 500, &mut rng);
            for (index, path) in [walked, patch_path(target, 500, &mut rng)].iter().enumerate() {
                misses[index] = misses[index].max(worst_miss(path, target));
                transitions[index] += transition_entropy(&path[..100]) / SEEDS.count() as f64;
            }
        }
        println!("{target:.2} | {misses:.3?} | {transitions:.2?}");
        assert!(misses[0] <= 0.03);
    }
}

#[test]
#[ignore = "a measurement"]
fn the_walk_follows_a_changed_target() {
    let (mut after_jumps, mut after_nudges) = (0.0f64, 0.0f64);
    for (seed, from) in SEEDS.flat_map(|seed| TARGETS.map(|from| (seed, from))) {
        let mut rng = SeededRng::new(seed);
        let mut before = Walk::paper(from).unwrap();
        walk_path(&mut before, 50 + rng.index(100), &mut rng);
        let mut miss_at = |to: f64| {
            let mut walk = before.clone();
            walk.set_target(to).unwrap();
            worst_miss(&walk_path(&mut walk, 150, &mut rng), to)
        };
        after_jumps = TARGETS.map(&mut miss_at).into_iter().fold(after_jumps, f64::max);
        let nudges = [from - 0.049, from + 0.049].map(|to| to.clamp(0.3, 0.95));
        after_nudges = nudges.map(&mut miss_at).into_iter().fold(after_nudges, f64::max);
    }
    println!(
        "worst miss from the first step after a change: jumps {after_jumps:.3}, nudges {after_nudges:.3}"
    );
    assert!(after_jumps.max(after_nudges) <= 0.03);
}

#[test]
#[ignore = "a measurement"]
fn the_correction_removes_most_of_the_bias_of_a_short_game() {
    const GAMES: usize = 4000;
    let mut rng = SeededRng::new(SEEDS.start);
    println!("shares, visits | bias: plain, Miller-Madow, ours | root mean square error: the same");
    for (name, decay) in
        [("even", 1.0f64), ("each 0.9 of the last", 0.9), ("each 0.7 of the last", 0.7)]
    {
        let total: f64 = (0..36).map(|tile| decay.powi(tile)).sum();
        let shares: Vec<f64> = (0..36).map(|tile| decay.powi(tile) / total).collect();
        let truth = -shares.iter().map(|share| share * share.log(36.0)).sum::<f64>();
        for visits in [30, 90] {
            let (mut bias, mut squared) = ([0.0; 3], [0.0; 3]);
            for _ in 0..GAMES {
                let mut counts = [0; 36];
                (0..visits).for_each(|_| counts[draw(&shares, &mut rng)] += 1);
                let plain = tile_entropy(&counts).unwrap();
                let seen = counts.iter().filter(|&&count| count > 0).count() as f64;
                let miller_madow =
                    (plain + (seen - 1.0) / (2.0 * f64::from(visits) * 36f64.ln())).min(1.0);
                for (index, estimate) in
                    [plain, miller_madow, corrected_tile_entropy(&counts).unwrap()]
                        .iter()
                        .enumerate()
                {
                    bias[index] += (estimate - truth) / GAMES as f64;
                    squared[index] += (estimate - truth).powi(2) / GAMES as f64;
                }
            }
            println!("{name}, {visits} | {bias:+.3?} | {:.3?}", squared.map(f64::sqrt));
            assert!(bias[2].abs() < bias[0].abs() / 3.0 && squared[2] < squared[0]);
        }
    }
}

fn draw(shares: &[f64], rng: &mut SeededRng) -> usize {
    let mut left = rng.uniform();
    let is_drawn = |share: &f64| {
        left -= share;
        left < 0.0
    };
    shares.iter().position(is_drawn).unwrap_or(0)
}

/// `PLAYFIT_VISITS=1000000000` makes it a billion, which takes a minute or two.
#[test]
#[ignore = "a measurement"]
fn a_window_does_not_drift() {
    let visits: u64 =
        std::env::var("PLAYFIT_VISITS").map_or(50_000_000, |text| text.parse().unwrap());
    let mut rng = SeededRng::new(SEEDS.start);
    let mut old = Window::new(36, 100).unwrap();
    for _ in 0..visits {
        old.record(rng.index(36)).unwrap();
    }
    let mut counts = [0; 36];
    for _ in 0..100 {
        let tile = rng.index(36);
        old.record(tile).unwrap();
        counts[tile] += 1;
    }
    println!(
        "after {visits} visits {:?}; counted afresh {:?}",
        old.entropy(),
        tile_entropy(&counts)
    );
    assert_eq!(old.entropy(), tile_entropy(&counts));
}
