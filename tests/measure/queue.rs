//! Pairing a simulated queue, beside the two usual rules.

use std::time::Duration;

use playfit::glicko::{Ladder, LadderRating};
use playfit::{Estimate, SeededRng, Timestamp};

const SEED: u64 = 700;
const PATIENCE: Duration = Duration::from_secs(60);

type Queue = [(LadderRating, Timestamp)];

/// Pairs each player in turn with the nearest whose gap is within a window, which widens by so many points a second.
fn widening_window(queue: &Queue, now: Timestamp, speed: f64) -> Vec<[usize; 2]> {
    let (mut is_paired, mut pairs) = (vec![false; queue.len()], Vec::new());
    for (at, (player, since)) in queue.iter().enumerate() {
        let gap = |other: usize| (queue[other].0.rating() - player.rating()).abs();
        let others =
            (0..queue.len()).filter(|&other| other != at && !is_paired[other] && !is_paired[at]);
        let window = speed * (1.0 + now.since(*since).as_secs_f64());
        if let Some(other) =
            others.min_by(|&a, &b| gap(a).total_cmp(&gap(b))).filter(|&it| gap(it) <= window)
        {
            (is_paired[at], is_paired[other]) = (true, true);
            pairs.push([at, other]);
        }
    }
    pairs
}

/// The mean and the longest wait in seconds, and the mean chance of the favourite.
fn figures(arrivals: f64, pair: impl Fn(&Queue, Timestamp) -> Vec<[usize; 2]>) -> [f64; 3] {
    let (rng, mut queue) = (&mut SeededRng::new(SEED), Vec::new());
    let [mut waited, mut longest, mut favourite, mut players] = [0.0_f64; 4];
    for now in (0..100_000).map(Timestamp::from_secs) {
        if rng.uniform() < arrivals {
            queue.push((Estimate::saturating(1500.0 + 250.0 * rng.normal(), 60.0).into(), now));
        }
        let pairs = pair(&queue, now);
        for &[first, second] in &pairs {
            let gap = (queue[first].0.rating() - queue[second].0.rating()).abs();
            let waits = [first, second].map(|at| now.since(queue[at].1).as_secs_f64());
            (waited, longest) = (waited + waits[0] + waits[1], longest.max(waits[0]));
            (favourite, players) =
                (favourite + 200.0 / (1.0 + 10_f64.powf(-gap / 400.0)), players + 2.0);
        }
        let mut places = 0..;
        queue.retain(|_| places.next().is_some_and(|at| !pairs.as_flattened().contains(&at)));
    }
    [waited / players, longest, favourite / players]
}

#[test]
#[ignore = "a measurement"]
fn a_queue_is_paired_as_well_as_by_a_tuned_window() {
    let ladder = Ladder::new();
    for arrivals in [0.1, 1.0] {
        let ours = figures(arrivals, |queue, now| ladder.pair(queue, now, PATIENCE));
        let in_order =
            figures(arrivals, |queue, _| Vec::from_iter((queue.len() > 1).then_some([0, 1])));
        let windows = [3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 13.0, 16.0, 20.0, 25.0]
            .map(|speed| figures(arrivals, |queue, now| widening_window(queue, now, speed)));
        let miss = |window: &[f64; 3]| (window[0] - ours[0]).abs();
        let window = windows.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
        println!("| {arrivals} | {ours:.1?} | {window:.1?} | {in_order:.1?} |");
        assert!(ours[2] < window[2] + 1.5 && ours[2] < in_order[2] - 10.0);
    }
}
