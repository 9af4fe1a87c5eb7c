//! The knob, the rival and the head start against simulated players. docs/results/sitting.md holds
//! the figures.

use playfit::selector::Knob;
use playfit::selector::{GameNorms, HeadStart};
use playfit::selector::{MatchResult, Rival};
use playfit::{Estimate, SeededRng};
use playfit_core::internal::math::{logistic, logit};
use playfit_core::internal::search;

const ROUNDS: usize = 60;
/// Log-odds of success lost from the easiest setting to the hardest.
const SLOPES: [f64; 3] = [6.0, 15.0, 40.0];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Habit {
    Steady,
    Improves,
    Tires,
    Wanders,
    JumpsUp,
    JumpsDown,
    StartsFarTooEasy,
    StartsFarTooHard,
    Lapses,
    Guesses,
}
use Habit::*;

const HABITS: [Habit; 10] = [
    Steady,
    Improves,
    Tires,
    Wanders,
    JumpsUp,
    JumpsDown,
    StartsFarTooEasy,
    StartsFarTooHard,
    Lapses,
    Guesses,
];

/// A player on a range from 0 to 1. Every controller meets the same luck.
struct Player {
    slope: f64,
    floor: f64,
    ceiling: f64,
    start: f64,
    /// In each round, the position at which the player succeeds at the target rate.
    spots: [f64; ROUNDS],
    luck: [f64; ROUNDS],
}

impl Player {
    fn new(slope: f64, habit: Habit, rng: &mut SeededRng) -> Self {
        let mut between = |min: f64, max: f64| min + (max - min) * rng.uniform();
        let (mut spot, start) = match habit {
            Improves | JumpsUp => (between(0.2, 0.6), between(0.2, 0.5)),
            Tires | JumpsDown => (between(0.4, 0.8), between(0.2, 0.5)),
            StartsFarTooEasy => (between(0.7, 0.9), 0.0),
            StartsFarTooHard => (between(0.1, 0.3), 0.9),
            _ => (between(0.2, 0.8), between(0.2, 0.5)),
        };
        let jump_round = 20 + rng.index(20);
        let spots = std::array::from_fn(|round| {
            spot += match habit {
                Improves => 0.3 / ROUNDS as f64,
                Tires => -0.3 / ROUNDS as f64,
                Wanders => 0.015 * rng.normal(),
                JumpsUp if round == jump_round => 0.25,
                JumpsDown if round == jump_round => -0.25,
                _ => 0.0,
            };
            spot.clamp(0.05, 0.95)
        });
        Self {
            slope,
            floor: if habit == Guesses { 0.33 } else { 0.0 },
            ceiling: if habit == Lapses { 0.92 } else { 1.0 },
            start,
            spots,
            luck: std::array::from_fn(|_| rng.uniform()),
        }
    }

    /// Plays every round. `next` takes a round's number, position and result to the next position.
    fn play(&self, target: f64, mut next: impl FnMut(usize, f64, bool) -> f64) -> Miss {
        let room = self.ceiling - self.floor;
        let at_spot = logit((target - self.floor) / room);
        let (mut position, mut miss) = (self.start, Miss::default());
        for (round, (spot, luck)) in self.spots.iter().zip(self.luck).enumerate() {
            let chance = self.floor + room * logistic(self.slope * (spot - position) + at_spot);
            miss.gap += 100.0 * (chance - target).abs() / ROUNDS as f64;
            miss.bias += 100.0 * (chance - target) / ROUNDS as f64;
            position = next(round, position, luck < chance);
        }
        miss
    }
}

/// True chance minus target, in points: its mean size and its mean.
#[derive(Clone, Copy, Default)]
struct Miss {
    gap: f64,
    bias: f64,
}

fn mean_miss(misses: impl ExactSizeIterator<Item = Miss>) -> Miss {
    let count = misses.len() as f64;
    misses.fold(Miss::default(), |sum, miss| Miss {
        gap: sum.gap + miss.gap / count,
        bias: sum.bias + miss.bias / count,
    })
}

fn worst_bias(kinds: &[Miss]) -> f64 {
    kinds.iter().map(|kind| kind.bias.abs()).fold(0.0, f64::max)
}

/// The players of each kind, by slope and then by habit.
fn crowd(each: usize, seed: u64) -> Vec<Vec<Player>> {
    let mut rng = SeededRng::new(seed);
    let kinds = SLOPES.into_iter().flat_map(|slope| HABITS.map(|habit| (slope, habit)));
    kinds
        .map(|(slope, habit)| (0..each).map(|_| Player::new(slope, habit, &mut rng)).collect())
        .collect()
}

#[derive(Clone, Copy)]
struct Setup {
    target: f64,
    levels: Option<usize>,
}

impl Setup {
    fn knob(self, player: &Player) -> Miss {
        let mut knob = Knob::linear(0.0, 1.0).unwrap().with_target(self.target).unwrap();
        if let Some(levels) = self.levels {
            knob = knob.with_levels(levels).unwrap();
        }
        knob = knob.with_start(player.start).unwrap();
        player.play(self.target, |_, position, won| {
            knob.record(position, won).unwrap();
            knob.setting()
        })
    }

    /// `position += max(least, first / (1 + decay round)) (outcome - target)`
    fn staircase(self, player: &Player, [least, first, decay]: [f64; 3]) -> Miss {
        let mut exact = player.start;
        player.play(self.target, |round, _, won| {
            let step = least.max(first / (1.0 + decay * round as f64));
            exact = (exact + step * (f64::from(won) - self.target)).clamp(0.0, 1.0);
            let gaps = self.levels.map(|levels| (levels - 1) as f64);
            gaps.map_or(exact, |gaps| (exact * gaps).round() / gaps)
        })
    }

    /// The staircase with the least mean gap on these players.
    fn tuned_staircase(self, kinds: &[Vec<Player>]) -> [f64; 3] {
        search::minimise([0.05, 0.4, 0.4], [(0.0, 0.3), (0.0, 1.2), (0.0, 1.5)], 16, |&steps| {
            kinds.iter().flatten().map(|player| self.staircase(player, steps).gap).sum()
        })
    }
}

fn by_kind(kinds: &[Vec<Player>], play: impl Fn(&Player) -> Miss) -> Vec<Miss> {
    kinds.iter().map(|players| mean_miss(players.iter().map(&play))).collect()
}

#[test]
#[ignore = "simulates 9,000 players and tunes a staircase for each row"]
fn the_knob_beats_a_staircase_tuned_on_the_same_kinds_of_player() {
    let (tuning, players) = (crowd(60, 1), crowd(300, 12));
    let continuous = [0.7, 0.5, 0.6, 0.8].map(|target| Setup { target, levels: None });
    let ladders = [10, 30].map(|levels| Setup { target: 0.7, levels: Some(levels) });
    let mut rows = Vec::new();
    println!("target levels | knob gap, worst bias | staircase gap, worst bias | its steps");
    for setup in continuous.into_iter().chain(ladders) {
        let steps = setup.tuned_staircase(&tuning);
        let knob = by_kind(&players, |player| setup.knob(player));
        let staircase = by_kind(&players, |player| setup.staircase(player, steps));
        let [gap, stair_gap] =
            [&knob, &staircase].map(|kinds| mean_miss(kinds.iter().copied()).gap);
        println!(
            "{:6} {:>6} | {gap:8.2} {:11.1} | {stair_gap:13.2} {:11.1} | {steps:.3?}",
            setup.target,
            setup.levels.map_or("-".into(), |levels| levels.to_string()),
            worst_bias(&knob),
            worst_bias(&staircase),
        );
        rows.push((gap < stair_gap, knob, staircase));
    }

    let (_, knob, staircase) = &rows[0];
    println!("\nat 70%: gap and bias of the knob (and the staircase) for slopes {SLOPES:?}");
    for (index, habit) in HABITS.iter().enumerate() {
        print!("{:17}", format!("{habit:?}"));
        for (ours, theirs) in knob.iter().zip(staircase).skip(index).step_by(HABITS.len()) {
            print!(
                "| {:4.1} {:+.1} ({:4.1} {:+5.1}) ",
                ours.gap, ours.bias, theirs.gap, theirs.bias
            );
        }
        println!();
    }

    println!("\nat 70%, against a staircase that is told the slope");
    let groups = tuning.chunks(HABITS.len()).zip(players.chunks(HABITS.len()));
    for ((slope, knob), (tuning, players)) in
        SLOPES.iter().zip(knob.chunks(HABITS.len())).zip(groups)
    {
        let steps = continuous[0].tuned_staircase(tuning);
        let told = by_kind(players, |player| continuous[0].staircase(player, steps));
        let [gap, told_gap] = [knob, &told].map(|kinds| mean_miss(kinds.iter().copied()).gap);
        let (bias, told_bias) = (worst_bias(knob), worst_bias(&told));
        println!(
            "slope {slope:2}: knob {gap:.2}, {bias:.1}; staircase {told_gap:.2}, {told_bias:.1}"
        );
    }

    for (row, (is_closer, knob, _)) in rows.iter().enumerate() {
        assert!(*is_closer && worst_bias(knob) <= 5.0, "row {row}");
    }
}

#[test]
#[ignore = "simulates 140,000 matches"]
fn the_learner_wins_the_target_share_of_matches() {
    const LEARNERS: usize = 500;
    const MATCHES: usize = 20;
    let mut rng = SeededRng::new(3);
    println!(
        "rounds right target | won, drawn, rival right, margin | won the first | won against 50%"
    );
    let usual =
        [5, 10, 20].into_iter().flat_map(|rounds| [0.35, 0.5, 0.7, 0.9].map(|p| (rounds, p, 0.7)));
    for (rounds, right, target) in usual.chain([(10, 0.5, 0.5), (10, 0.5, 0.85)]) {
        let [mut won, mut drawn, mut rival_points, mut margins, mut won_first, mut won_fixed] =
            [0; 6];
        for _ in 0..LEARNERS {
            let mut rival = Rival::new(rounds).unwrap().with_target(target).unwrap();
            for number in 0..MATCHES {
                let played = (0..rounds).map(|_| rival.play(rng.uniform() < right, &mut rng));
                let last = played.collect::<Vec<_>>().pop().unwrap();
                let has_won = last.result() == Some(MatchResult::LearnerWon);
                won += usize::from(has_won);
                won_first += usize::from(has_won && number == 0);
                drawn += usize::from(last.result() == Some(MatchResult::Drawn));
                rival_points += last.rival_points();
                margins += last.learner_points().abs_diff(last.rival_points());
                let coin_points = (0..rounds).filter(|_| rng.uniform() < 0.5).count();
                won_fixed += usize::from(last.learner_points() > coin_points);
            }
        }
        let per_match = |count: usize| count as f64 / (LEARNERS * MATCHES) as f64;
        println!(
            "{rounds:6} {right:5} {target:6} | {:.1} {:6.1} {:12.1} {:7.1} | {:13.1} | {:.1}",
            100.0 * per_match(won),
            100.0 * per_match(drawn),
            100.0 * per_match(rival_points) / rounds as f64,
            per_match(margins),
            100.0 * per_match(won_first * MATCHES),
            100.0 * per_match(won_fixed),
        );
        assert!((per_match(won) - target).abs() <= 0.03);
    }
}

#[test]
#[ignore = "prints the figures of docs/results/sitting.md"]
fn age_and_another_game_make_a_better_first_rating() {
    const CHILDREN: usize = 100_000;
    let sums = GameNorms::new(2400.0, 250.0).unwrap().with_age_trend(10.0, 300.0).unwrap();
    let imitation = GameNorms::new(1350.0, 200.0).unwrap().with_age_trend(10.0, 100.0).unwrap();
    let mut rng = SeededRng::new(4);
    println!("true correlation | error of: the mean, age, age and sums | inside the 95% interval");
    for correlation in [0.2_f64, 0.54, 0.8] {
        let (mut squares, mut covered) = ([0.0; 3], 0);
        for _ in 0..CHILDREN {
            let (years, standing) = (4.0 * rng.uniform() - 2.0, rng.normal());
            let own = (1.0 - correlation * correlation).sqrt() * rng.normal();
            let truth = 1350.0 + 100.0 * years + 200.0 * (correlation * standing + own);
            let measured = 2400.0 + 300.0 * years + 250.0 * standing + 90.0 * rng.normal();
            let by_age = HeadStart::new(imitation).with_age(10.0 + years).unwrap();
            let by_both = by_age.estimate([(sums, Estimate::new(measured, 90.0).unwrap())]);
            let guesses = [1350.0, by_age.estimate([]).rating(), by_both.rating()];
            for (square, guess) in squares.iter_mut().zip(guesses) {
                *square += (guess - truth) * (guess - truth) / CHILDREN as f64;
            }
            covered += usize::from(by_both.interval().contains(&truth));
        }
        let errors = squares.map(f64::sqrt);
        println!(
            "{correlation:16} | {errors:.0?} | {:.1}%",
            100.0 * covered as f64 / CHILDREN as f64
        );
        assert!(errors[1] < errors[0] && (correlation < 0.5 || errors[2] < errors[1]));
    }
}
