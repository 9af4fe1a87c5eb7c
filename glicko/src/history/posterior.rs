//! The most probable skills, given a Bradley-Terry likelihood and a random walk for each player.
//!
//! The unknowns are in log-odds: each player's skills in order of time, and last the advantage. The log
//! posterior is concave, so Newton's method finds its one maximum. Each step is solved by conjugate gradients.
//! Their preconditioner ignores the ties between players, which leaves a tridiagonal matrix.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::math::{POINTS_PER_LOGIT, dot, logistic};

/// The deviation of the advantage in points, before any match.
const ADVANTAGE_DEVIATION: f64 = 100.0;
/// Newton's method stops once no unknown moves by more than this, which is a fifth of a point.
const TOLERANCE: f64 = 1e-3;
/// Conjugate gradients stop once the squared residual has shrunk by this factor.
const INNER_TOLERANCE: f64 = 1e-3;
/// Real logs need about ten steps of under fifty iterations. These limits bound the time of any other.
const MOST_STEPS: usize = 50;
const MOST_ITERATIONS: usize = 300;
const MOST_HALVINGS: usize = 20;

pub(super) struct Game {
    /// The indices of the two sides' unknowns.
    pub skills: [usize; 2],
    /// 1 if the first side has the advantage, -1 if the second has, and otherwise 0.
    pub holder: f64,
    pub score: f64,
}

impl Game {
    fn lead(&self, values: &[f64]) -> f64 {
        values[self.skills[0]] - values[self.skills[1]] + self.holder * values[values.len() - 1]
    }
}

pub(super) struct Posterior {
    games: Vec<Game>,
    /// The precision with which the prior ties each unknown to 0, and to the one before it.
    to_zero: Vec<f64>,
    to_previous: Vec<f64>,
}

impl Posterior {
    /// `steps` has, for each skill, the variance of its step from the one before, or `None` for a player's
    /// first. That and the `first_deviation` are in points.
    pub fn new(games: Vec<Game>, steps: &[Option<f64>], first_deviation: f64) -> Self {
        let precision = |variance: f64| POINTS_PER_LOGIT * POINTS_PER_LOGIT / variance;
        let ties = steps.iter().map(|step| match step {
            Some(variance) => (0.0, precision(*variance)),
            None => (precision(first_deviation * first_deviation), 0.0),
        });
        let of_advantage = (precision(ADVANTAGE_DEVIATION * ADVANTAGE_DEVIATION), 0.0);
        let (to_zero, to_previous) = ties.chain([of_advantage]).unzip();
        Self { games, to_zero, to_previous }
    }

    pub fn mode(&self) -> Vec<f64> {
        let mut means = vec![0.0; self.to_zero.len()];
        let mut gradient = self.gradient(&means);
        for _ in 0..MOST_STEPS {
            let mut step = self.solve(&self.informations(&means), &gradient);
            let rise = dot(&gradient, &step);
            add(&mut means, 1.0, &step);
            // A step that ends on a steep enough fall has overshot, and half of it is taken back.
            for _ in 0..MOST_HALVINGS {
                gradient = self.gradient(&means);
                if dot(&gradient, &step) >= -0.5 * rise {
                    break;
                }
                step.iter_mut().for_each(|it| *it *= 0.5);
                add(&mut means, -1.0, &step);
            }
            if step.iter().all(|it| it.abs() < TOLERANCE) {
                break;
            }
        }
        means
    }

    /// Each unknown's variance. As in Glicko, a game tells less the less is known of the opponent.
    pub fn variances(&self, means: &[f64]) -> Vec<f64> {
        let informations = self.informations(means);
        let mut variances = vec![0.0; means.len()];
        for _ in 0..2 {
            let own = self.own_precisions(&informations, &variances);
            let (from_past, mut from_future) = (self.filtered(&own), 0.0);
            for at in (0..own.len()).rev() {
                variances[at] = 1.0 / (from_past[at] + from_future);
                from_future = in_series(own[at] + from_future, self.to_previous[at]);
            }
        }
        variances
    }

    fn informations(&self, means: &[f64]) -> Vec<f64> {
        self.games.iter().map(|game| logistic(game.lead(means))).map(|it| it * (1.0 - it)).collect()
    }

    /// The gradient of the log posterior.
    fn gradient(&self, means: &[f64]) -> Vec<f64> {
        let mut gradient = self.pull(means, |_, game| logistic(game.lead(means)) - game.score);
        gradient.iter_mut().for_each(|it| *it = -*it);
        gradient
    }

    /// The prior's precision matrix times `values`, plus each game's `force` on its lead.
    fn pull(&self, values: &[f64], force: impl Fn(usize, &Game) -> f64) -> Vec<f64> {
        let mut sums: Vec<f64> =
            values.iter().zip(&self.to_zero).map(|(it, tie)| it * tie).collect();
        for at in 1..values.len() {
            let tension = self.to_previous[at] * (values[at] - values[at - 1]);
            (sums[at], sums[at - 1]) = (sums[at] + tension, sums[at - 1] - tension);
        }
        let mut on_advantage = 0.0;
        for (number, game) in self.games.iter().enumerate() {
            let force = force(number, game);
            sums[game.skills[0]] += force;
            sums[game.skills[1]] -= force;
            on_advantage += game.holder * force;
        }
        sums[values.len() - 1] += on_advantage;
        sums
    }

    /// The precision that each unknown has from its own games, against opponents with these variances.
    fn own_precisions(&self, informations: &[f64], variances: &[f64]) -> Vec<f64> {
        let (mut own, last) = (self.to_zero.clone(), variances.len() - 1);
        for (&Game { skills: [first, second], holder, .. }, information) in
            self.games.iter().zip(informations)
        {
            own[first] += information / (1.0 + information * variances[second]);
            own[second] += information / (1.0 + information * variances[first]);
            own[last] += holder * holder * information;
        }
        own
    }

    /// The precision of each unknown, given its own and those of the player's earlier days.
    fn filtered(&self, own: &[f64]) -> Vec<f64> {
        let filter = |before: &mut f64, (own, &tie): (&f64, &f64)| {
            *before = own + in_series(*before, tie);
            Some(*before)
        };
        own.iter().zip(&self.to_previous).scan(0.0, filter).collect()
    }

    /// The Newton step for this gradient.
    fn solve(&self, informations: &[f64], gradient: &[f64]) -> Vec<f64> {
        let (mut step, mut residual) = (vec![0.0; gradient.len()], gradient.to_vec());
        let filtered = self.filtered(&self.own_precisions(informations, &step));
        let to_next = self.to_previous[1..].iter().chain([&0.0]);
        let (pivots, shares): (Vec<f64>, Vec<f64>) = filtered
            .iter()
            .zip(to_next)
            .map(|(own, tie)| (1.0 / (own + tie), tie / (own + tie)))
            .unzip();
        // Thomas's algorithm for a tridiagonal system.
        let precondition = |residual: &[f64]| {
            let (mut values, mut carried) = (residual.to_vec(), 0.0);
            for (value, share) in values.iter_mut().zip(&shares) {
                *value += carried;
                carried = share * *value;
            }
            for ((value, share), pivot) in values.iter_mut().zip(&shares).zip(&pivots).rev() {
                carried = pivot * *value + share * carried;
                *value = carried;
            }
            values
        };

        let mut direction = precondition(&residual);
        let mut size = dot(&residual, &direction);
        let enough = (INNER_TOLERANCE * size).max(1e-20);
        for _ in 0..MOST_ITERATIONS {
            if size <= enough {
                break;
            }
            let product =
                self.pull(&direction, |number, game| informations[number] * game.lead(&direction));
            let length = size / dot(&direction, &product);
            add(&mut step, length, &direction);
            add(&mut residual, -length, &product);
            let (mut next, before) = (precondition(&residual), size);
            size = dot(&residual, &next);
            add(&mut next, size / before, &direction);
            direction = next;
        }
        step
    }
}

/// The precision that passes through two ties in turn.
fn in_series(one: f64, other: f64) -> f64 {
    if other == 0.0 { 0.0 } else { one * other / (one + other) }
}

fn add(to: &mut [f64], factor: f64, step: &[f64]) {
    to.iter_mut().zip(step).for_each(|(value, step)| *value += factor * step);
}
