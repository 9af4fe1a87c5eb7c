//! Prints the microseconds of one native `next` and `record`, on the items of a bank table that is
//! given on standard input. The packages' benchmarks do the same work, and divide by this.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result};
use playfit::{Bank, Coach, SeededRng, Timestamp};

const LEARNERS: usize = 100;
const TURNS: usize = 30;

fn main() -> Result<()> {
    let mut items = Vec::new();
    for (row, line) in std::io::stdin().lines().skip(1).enumerate() {
        items
            .push((row.to_string(), line?.split(',').nth(1).context("no rating")?.parse::<f64>()?));
    }
    let mut coach = Coach::new(Bank::from_ratings(items)?);
    let (mut rng, mut luck) = (SeededRng::new(1), SeededRng::new(2));
    let mut class = || -> Result<f64> {
        let start = Instant::now();
        for _ in 0..LEARNERS {
            let mut learner = coach.new_learner();
            for at in (0..TURNS as i64).map(|turn| Timestamp::from_secs(5 * turn)) {
                let turn = coach.next(&mut learner, at, &mut rng)?;
                let is_right = luck.happens(turn.chance());
                black_box(coach.record(&mut learner, turn, is_right, at)?);
            }
        }
        Ok(1e6 * start.elapsed().as_secs_f64() / (LEARNERS * TURNS) as f64)
    };
    let mut times = (0..9).map(|_| class()).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    println!("{}", times[times.len() / 2]);
    Ok(())
}
