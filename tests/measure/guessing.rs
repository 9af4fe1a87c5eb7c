//! The knob against simulated players who guess. docs/results/sitting.md holds the figures.

use playfit::SeededRng;
use playfit::selector::Knob;
use playfit_core::internal::math::{logistic, logit};
use playfit_core::internal::search;

const ROUNDS: usize = 200;
const FIRST_SETTLED_ROUND: usize = 40;
const START: f64 = 0.25;
/// Log-odds of knowing the answer that are lost from the easiest setting to the hardest.
const SLOPES: [f64; 3] = [6.0, 15.0, 40.0];
/// How the sweet spot moves: in all by a trend, at random in each round, and in one jump halfway.
const HABITS: [[f64; 3]; 6] = [
    [0.0, 0.0, 0.0],
    [0.3, 0.0, 0.0],
    [-0.3, 0.0, 0.0],
    [0.0, 0.01, 0.0],
    [0.0, 0.0, 0.25],
    [0.0, 0.0, -0.25],
];

/// A player on a range from 0 to 1. Every method meets the same luck.
struct Player {
    slope: f64,
    /// For each round, where the player meets the target, and a uniform draw.
    rounds: [(f64, f64); ROUNDS],
}

impl Player {
    fn new(slope: f64, [trend, step, jump]: [f64; 3], rng: &mut SeededRng) -> Self {
        let change = trend + jump;
        let mut spot = 0.5 - change / 2.0 + (0.6 - change.abs()) * (rng.uniform() - 0.5);
        let rounds = std::array::from_fn(|round| {
            spot += trend / ROUNDS as f64 + step * rng.normal();
            spot += jump * f64::from(round == ROUNDS / 2);
            (spot.clamp(0.05, 0.95), rng.uniform())
        });
        Self { slope, rounds }
    }
}

fn crowd(slopes: &[f64], habits: &[[f64; 3]], each: usize, seed: u64) -> Vec<Player> {
    let mut rng = SeededRng::new(seed);
    let kinds = slopes.iter().flat_map(|&slope| habits.iter().map(move |&habit| (slope, habit)));
    let all = kinds.flat_map(|kind| std::iter::repeat_n(kind, each));
    all.map(|(slope, habit)| Player::new(slope, habit, &mut rng)).collect()
}

/// Percentages. Only the gap counts the rounds before the settled ones.
#[derive(Default)]
struct Figures {
    guessing: f64,
    rate: f64,
    gap: f64,
}

#[derive(Clone, Copy, Debug)]
struct Task {
    choices: u32,
    target: f64,
}

impl Task {
    /// `next` takes a method, a round's number and its result to the next setting.
    fn play<M: Clone>(
        self,
        players: &[Player],
        method: &M,
        next: impl Fn(&mut M, usize, bool) -> f64,
    ) -> Figures {
        let floor = 1.0 / f64::from(self.choices);
        let at_spot = logit((self.target - floor) / (1.0 - floor));
        let [share, settled_share] = [ROUNDS, ROUNDS - FIRST_SETTLED_ROUND]
            .map(|rounds| 100.0 / (rounds * players.len()) as f64);
        let mut figures = Figures::default();
        for player in players {
            let (mut method, mut setting): (M, f64) = (method.clone(), START);
            for (round, &(spot, luck)) in player.rounds.iter().enumerate() {
                let known = logistic(player.slope * (spot - setting) + at_spot);
                let chance = floor + (1.0 - floor) * known;
                figures.gap += share * (chance - self.target).abs();
                if round >= FIRST_SETTLED_ROUND {
                    figures.guessing += settled_share * f64::from(known < 0.1);
                    figures.rate += settled_share * chance;
                }
                setting = next(&mut method, round, luck < chance);
            }
        }
        figures
    }

    fn knob(self, players: &[Player], is_told: bool) -> Figures {
        let knob: Knob = Knob::linear(0.0, 1.0).unwrap().with_target(self.target).unwrap();
        let knob = if is_told { knob.with_choices(self.choices).unwrap() } else { knob };
        self.play(players, &knob, |knob, _, won| {
            knob.record(knob.setting(), won).unwrap();
            knob.setting()
        })
    }

    fn staircase(self, players: &[Player], [least, first, decay]: [f64; 3]) -> Figures {
        self.play(players, &START, |setting, round, won| {
            let step = least.max(first / (1.0 + decay * round as f64));
            *setting = (*setting + step * (f64::from(won) - self.target)).clamp(0.0, 1.0);
            *setting
        })
    }

    /// The staircase with the least gap on players of every kind.
    fn tuned_staircase(self) -> [f64; 3] {
        let players = crowd(&SLOPES, &HABITS, 40, 1);
        search::minimise([0.05, 0.4, 0.4], [(0.0, 0.3), (0.0, 1.2), (0.0, 1.5)], 16, |&steps| {
            self.staircase(&players, steps).gap
        })
    }

    /// Prints a row, and returns the figures of the knob with choices and of the staircase.
    fn compare(self, name: &str, players: &[Player], steps: [f64; 3]) -> [Figures; 2] {
        let (told, staircase) = (self.knob(players, true), self.staircase(players, steps));
        print!("| {name} |");
        for Figures { guessing, rate, gap } in [&self.knob(players, false), &told, &staircase] {
            print!(" {guessing:.1}, {rate:.1}, {gap:.1} |");
        }
        println!();
        [told, staircase]
    }
}

#[test]
#[ignore = "simulates 3,600 players and tunes a staircase for each row"]
fn a_knob_with_choices_leaves_players_guessing_no_more_than_a_tuned_staircase() {
    println!("guessing, rate and gap: of a knob without choices, one with, and a staircase");
    let players = crowd(&SLOPES, &HABITS, 200, 900);
    let tasks = [(2, 0.65), (2, 0.7), (2, 0.75), (2, 0.85), (3, 0.6), (3, 0.7), (4, 0.5), (4, 0.7)];
    let rows = tasks.map(|(choices, target)| {
        let task = Task { choices, target };
        let name = format!("{choices} | {:.0}%", 100.0 * target);
        (task, task.compare(&name, &players, task.tuned_staircase()))
    });

    let task = Task { choices: 2, target: 0.7 };
    let steps = task.tuned_staircase();
    println!("\n{task:?}, with steps of {steps:.3?}");
    for slope in SLOPES {
        task.compare(&format!("steady, {slope}"), &crowd(&[slope], &HABITS[..1], 600, 901), steps);
    }
    for habit in &HABITS[1..] {
        task.compare(&format!("{habit:?}"), &crowd(&SLOPES, &[*habit], 200, 902), steps);
    }

    for (task, [knob, staircase]) in rows {
        assert!(knob.guessing <= staircase.guessing, "{task:?}");
        assert!((knob.rate - 100.0 * task.target).abs() <= 2.0, "{task:?}");
    }
}
