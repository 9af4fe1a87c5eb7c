//! One to three players who meet the same items for thousands of answers. Only the declared ratings
//! can then tell their skill from the items' difficulty and from the help of repeats.

use playfit_adaptive_selector::{Bank, Coach, SeededRng, Timestamp};

use crate::{levelled, mean, true_chance};

/// The players' mean rating after each of `days`, with a sitting of 20 a day. `truth` gives their chance
/// on an item from its declared rating.
fn ratings<const N: usize>(
    (items, players): (usize, usize),
    days: [i64; N],
    seed: u64,
    truth: impl Fn(f64) -> f64,
) -> [f64; N] {
    let mut coach = Coach::new(Bank::new(levelled(items, items.min(25))).unwrap());
    let declared: Vec<f64> = coach.items().map(|item| item.difficulty().rating()).collect();
    let mut learners = vec![coach.new_learner(); players];
    let (rng, mut today) = (&mut SeededRng::new(seed), 0);
    days.map(|last_day| {
        for day in std::mem::replace(&mut today, last_day)..last_day {
            let now = Timestamp::from_days(day);
            for learner in &mut learners {
                for _ in 0..20 {
                    let turn = coach.next(learner, now, rng).unwrap();
                    let is_right = rng.uniform() < truth(declared[turn.index()]);
                    coach.record(learner, turn, is_right, now).unwrap();
                }
            }
        }
        let now = Timestamp::from_days(last_day);
        mean(learners.iter().map(|learner| coach.skill(learner, now).rating()))
    })
}

#[test]
fn steady_players_are_rated_at_their_skill() {
    for game in [(8, 1), (25, 1), (8, 2), (25, 3)] {
        let runs: Vec<[f64; 2]> = (1000..1020)
            .map(|seed| ratings(game, [25, 100], seed, |item| true_chance(1600.0, item)))
            .collect();
        // Single runs are off by about 75 points, so their mean is off by about 17.
        let errors = [0, 1].map(|at| mean(runs.iter().map(|run| run[at] - 1600.0)));
        println!("items and players {game:?}: off by {errors:.0?} after 500 and 2,000 answers");
        assert!(errors.iter().all(|error| error.abs() < 60.0), "{game:?}: {errors:?}");
    }
}

/// Every item is as hard for them as any other, so nothing can put them above the middle of the bank.
#[test]
fn players_who_flip_a_coin_do_not_climb_the_scale() {
    for game in [(8, 1), (25, 1), (300, 1), (8, 3)] {
        let rating = mean((1000..1005).map(|seed| ratings(game, [200], seed, |_| 0.5)[0]));
        println!("items and players {game:?}: a coin is rated {rating:.0}");
        assert!(rating < 1500.0 + 300.0, "{game:?}: {rating}");
    }
}
