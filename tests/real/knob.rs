//! The knob on simulated players who have real people's psychometric curves. docs/results/sitting.md
//! holds the figures.

use anyhow::Result;
use playfit::{Knob, SeededRng};
use playfit_core::internal::math::logistic;
use playfit_core::internal::search;

use crate::arena::{Answers, DELAYS, people};

const ROUNDS: usize = 200;
const FIRST_SETTLED_ROUND: usize = 40;
const START: f64 = 0.25;

/// Where a delay lies on a log scale, from 0 at the longest to 1 at the shortest.
fn position(delay: f64) -> f64 {
    (delay / DELAYS[0]).ln() / (DELAYS[4] / DELAYS[0]).ln()
}

/// The chance of seeing the pattern, for a curve's midpoint, slope and rate of lapses.
fn seen([midpoint, slope, lapses]: [f64; 3], position: f64) -> f64 {
    (1.0 - lapses) * logistic(slope * (midpoint - position))
}

/// The most likely curve, for a person who guesses half of the rest right.
fn fit(answers: &Answers) -> [f64; 3] {
    search::minimise([0.5, 10.0, 0.02], [(-0.5, 1.5), (1.0, 60.0), (1e-4, 0.3)], 60, |&curve| {
        let loss = |(delay, answers): (f64, &Vec<bool>)| {
            let chance = 0.5 + 0.5 * seen(curve, position(delay));
            let right = answers.iter().filter(|&&is_right| is_right).count() as f64;
            -right * chance.ln() - (answers.len() as f64 - right) * (1.0 - chance).ln()
        };
        DELAYS.into_iter().zip(answers).map(loss).sum()
    })
}

/// In percent: the settled rounds that were pure guessing, their mean chance, and the gap over all
/// rounds. `next` takes a method, a round's number and its result to the next position.
fn play<M: Clone>(
    (curves, target, seeds): (&[[f64; 3]], f64, std::ops::Range<u64>),
    method: &M,
    next: impl Fn(&mut M, usize, bool) -> f64,
) -> [f64; 3] {
    let players = (seeds.clone().count() * curves.len()) as f64;
    let (mut guessing, mut chances, mut gaps) = (0.0, 0.0, 0.0);
    for mut rng in seeds.map(SeededRng::new) {
        for &curve in curves {
            let (mut method, mut position): (M, f64) = (method.clone(), START);
            for round in 0..ROUNDS {
                let seen = seen(curve, position);
                let chance = 0.5 + 0.5 * seen;
                gaps += (chance - target).abs();
                if round >= FIRST_SETTLED_ROUND {
                    guessing += f64::from(seen < 0.1);
                    chances += chance;
                }
                position = next(&mut method, round, rng.uniform() < chance);
            }
        }
    }
    let settled = (ROUNDS - FIRST_SETTLED_ROUND) as f64;
    [guessing / settled, chances / settled, gaps / ROUNDS as f64].map(|sum| 100.0 * sum / players)
}

#[test]
#[ignore = "needs trials_masking.csv"]
fn players_with_real_curves_guess_less_under_a_knob_with_choices() -> Result<()> {
    let curves: Vec<[f64; 3]> = people()?.iter().map(fit).collect();
    let slopes = || curves.iter().map(|curve| curve[1]);
    let (least, most) = (slopes().fold(f64::MAX, f64::min), slopes().fold(0.0, f64::max));
    println!("{} curves, with slopes from {least:.1} to {most:.1}", curves.len());
    println!("guessing, rate and gap: of a knob without choices, one with, and two staircases");
    for target in [0.65, 0.7, 0.75, 0.85] {
        let staircase = |seeds: std::ops::Range<u64>, [least, first, decay]: [f64; 3]| {
            play((&curves, target, seeds), &START, |position, round, won| {
                let step = least.max(first / (1.0 + decay * round as f64));
                *position = (*position + step * (f64::from(won) - target)).clamp(0.0, 1.0);
                *position
            })
        };
        let (usual, limits) = ([0.05, 0.4, 0.1], [(0.0, 0.3), (0.0, 1.2), (0.0, 1.5)]);
        let tuned = search::minimise(usual, limits, 16, |&steps| staircase(0..20, steps)[2]);
        let knob: Knob = Knob::linear(0.0, 1.0)?.with_target(target)?;
        let [plain, told] = [knob.clone(), knob.with_choices(2)?].map(|knob| {
            play((&curves, target, 700..800), &knob, |knob, _, won| {
                knob.record(knob.setting(), won).unwrap();
                knob.setting()
            })
        });
        let [usual, best] = [usual, tuned].map(|steps| staircase(700..800, steps));
        println!(
            "{target}: {plain:.1?} {told:.1?} {usual:.1?} {best:.1?}, with steps of {tuned:.3?}"
        );
        assert!(told[0] <= plain[0] && (told[1] - 100.0 * target).abs() <= 2.0);
    }
    Ok(())
}
