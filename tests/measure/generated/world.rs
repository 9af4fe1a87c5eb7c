//! Generators of levels whose true difficulty is a known function of six raw features.

use playfit::selector::simulation::SimulatedLearner;
use playfit::{Item, SeededRng};

pub const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
pub const CANDIDATES: usize = 30;
pub const CHILDREN: usize = 25;
pub const SITTING: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The features' effects are straight, logarithmic, curved and stepped. One is useless.
    Usual,
    /// Each level also has an error of 120 points, where it is usually 50.
    Noisy,
    /// Two features also multiply, which no additive model can follow.
    Interacting,
    /// One feature is hardest in the middle of its range.
    Humped,
    /// The children are 450 points stronger than the typical level, grow quickly, guess and slip.
    Lopsided,
    /// One player gives all the answers.
    Solo,
    /// The levels also have 20 useless features, a constant one and a copy of a useful one.
    Cluttered,
    /// Each value is left out one time in ten, and one in a thousand is a million times too large.
    Damaged,
}

pub struct Level {
    pub values: [f64; 6],
    /// The difficulty that the features give, and the true one.
    pub explained: f64,
    pub difficulty: f64,
}

pub struct World {
    pub kind: Kind,
    /// The standard deviation of each feature's effect, in points, with its sign.
    pub weights: [f64; 6],
    /// The mean and standard deviation of each feature's shape.
    moments: [(f64, f64); 6],
    pub rng: SeededRng,
}

/// A size, a skewed length, a share, a flag, a count that goes with the size, and a time in milliseconds.
fn draw(rng: &mut SeededRng) -> [f64; 6] {
    let size = (3 + rng.index(18)) as f64;
    let count = (size * (0.2 + 0.5 * rng.uniform())).round();
    let flag = f64::from(rng.uniform() < 0.3);
    [size, 40.0 * (0.9 * rng.normal()).exp(), 0.4 * rng.uniform(), flag, count, 9e3 * rng.uniform()]
}

fn shapes(kind: Kind, [size, length, share, flag, count, time]: [f64; 6]) -> [f64; 6] {
    let share = if kind == Kind::Humped { -(share - 0.2).powi(2) } else { share * share };
    [size, length.ln(), share, flag, count.clamp(4.0, 8.0), time]
}

impl World {
    pub fn new(kind: Kind, seed: u64) -> Self {
        let mut rng = SeededRng::new(seed);
        let sample: Vec<[f64; 6]> = (0..2000).map(|_| shapes(kind, draw(&mut rng))).collect();
        let mean = |of: &dyn Fn(&[f64; 6]) -> f64| sample.iter().map(of).sum::<f64>() / 2000.0;
        let moments = std::array::from_fn(|at| {
            let middle = mean(&|shapes| shapes[at]);
            (middle, mean(&|shapes| (shapes[at] - middle).powi(2)).sqrt())
        });
        let sign = |rng: &mut SeededRng| if rng.uniform() < 0.7 { 1.0 } else { -1.0 };
        let mut weights = std::array::from_fn(|_| sign(&mut rng) * (70.0 + 130.0 * rng.uniform()));
        weights[5] = 0.0;
        Self { kind, weights, moments, rng }
    }

    /// The points that each unit of a feature adds, for the size and the flag, whose effects are straight.
    pub fn true_slopes(&self) -> [(&'static str, f64); 2] {
        [0, 3].map(|at| (NAMES[at], self.weights[at] / self.moments[at].1))
    }

    pub fn children(&mut self) -> Vec<SimulatedLearner> {
        let child = |_| {
            let is_lopsided = self.kind == Kind::Lopsided;
            let (mean, growth, luck) =
                if is_lopsided { (1950.0, 1.0, 0.05) } else { (1600.0, 0.0, 0.0) };
            let child = SimulatedLearner::new(mean + 170.0 * self.rng.normal())?;
            child.with_growth(growth)?.with_guessing(luck)?.with_slips(luck)
        };
        (0..CHILDREN).map(child).collect::<Result<_, _>>().unwrap()
    }

    /// The child who gives the answer with this number.
    pub fn child_at(&self, answer: usize) -> usize {
        if self.kind == Kind::Solo { 0 } else { answer / SITTING % CHILDREN }
    }

    pub fn level(&mut self) -> Level {
        let values = draw(&mut self.rng);
        let shapes = shapes(self.kind, values);
        let z: [f64; 6] =
            std::array::from_fn(|at| (shapes[at] - self.moments[at].0) / self.moments[at].1);
        let product = if self.kind == Kind::Interacting { 70.0 * z[0] * z[2] } else { 0.0 };
        let explained = 1500.0 + product + (0..6).map(|at| self.weights[at] * z[at]).sum::<f64>();
        let error = if self.kind == Kind::Noisy { 120.0 } else { 50.0 };
        Level { values, explained, difficulty: explained + error * self.rng.normal() }
    }

    pub fn levels(&mut self) -> Vec<Level> {
        (0..CANDIDATES).map(|_| self.level()).collect()
    }

    /// The features as the game reports them.
    pub fn reported(&mut self, level: &Level) -> Vec<(String, f64)> {
        let mut features: Vec<(String, f64)> =
            NAMES.map(String::from).into_iter().zip(level.values).collect();
        if self.kind == Kind::Cluttered {
            features.extend((0..20).map(|at| (format!("noise {at}"), self.rng.normal())));
            features.extend([("constant".into(), 7.0), ("copy".into(), 2.54 * level.values[0])]);
        }
        if self.kind == Kind::Damaged {
            features.retain(|_| self.rng.uniform() > 0.1);
            features.iter_mut().filter(|_| self.rng.uniform() < 0.001).for_each(|it| it.1 *= 1e6);
        }
        features
    }

    pub fn item(&mut self, level: &Level) -> Item {
        Item::new("level").with_features(self.reported(level))
    }
}
