//! Simulated testers whose fun is known. No surface here has the form of the model's hills.

use std::f64::consts::TAU;

use playfit::SeededRng;
use playfit::neuroevo::Choice;

pub const TESTERS: u32 = 20;
pub const COMPARISONS: u32 = 8;
/// On the difference between two games' fun.
pub const NOISE: f64 = 0.17;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    FiveSettings,
    TwoCamps,
    /// The second camp arrives only after the whole of the first.
    LateCamp,
    SlantedRidge,
    Slope,
    ThreeCamps,
    /// Three settings, and each tester has an ideal of their own.
    Spectrum,
    /// Five settings. Testers favour the second game, and call close ones the same.
    Biased,
}

pub struct World {
    kind: Kind,
    /// Each tester's.
    ideals: Vec<Vec<f64>>,
    /// A unit vector across the ridge, or up the slope.
    direction: Vec<f64>,
}

impl World {
    pub fn new(kind: Kind, rng: &mut SeededRng) -> Self {
        let settings = match kind {
            Kind::FiveSettings | Kind::Slope | Kind::Biased => 5,
            Kind::SlantedRidge | Kind::Spectrum => 3,
            Kind::TwoCamps | Kind::LateCamp | Kind::ThreeCamps => 2,
        };
        let centre: Vec<f64> = (0..settings).map(|_| 0.2 + 0.6 * rng.uniform()).collect();
        let mut direction: Vec<f64> =
            (0..settings).map(|_| (0.5 + rng.uniform()).copysign(rng.normal())).collect();
        let length = dot(&direction, &direction).sqrt();
        direction.iter_mut().for_each(|part| *part /= length);
        // `TwoCamps` stand in fixed places, and other camps at even steps round a circle.
        let turn = TAU * rng.uniform();
        let camp = |number: u32, of: u32| {
            let (sin, cos) = (turn + TAU * f64::from(number) / f64::from(of)).sin_cos();
            vec![0.5 + 0.33 * cos, 0.5 + 0.33 * sin]
        };
        let ideal = |tester: u32| match kind {
            Kind::TwoCamps => [[0.25, 0.7], [0.75, 0.3]][tester as usize % 2].into(),
            Kind::LateCamp => camp(2 * tester / TESTERS, 2),
            Kind::ThreeCamps => camp(tester, 3),
            Kind::Spectrum => {
                centre.iter().map(|at| (at + 0.15 * rng.normal()).clamp(0.0, 1.0)).collect()
            }
            Kind::Slope => direction.iter().map(|&up| f64::from(up > 0.0)).collect(),
            _ => centre.clone(),
        };
        Self { kind, ideals: (0..TESTERS).map(ideal).collect(), direction }
    }

    pub fn settings(&self) -> usize {
        self.direction.len()
    }

    pub fn ideal(&self, tester: u32) -> &[f64] {
        &self.ideals[(tester % TESTERS) as usize]
    }

    /// From 0 to 1, which the tester's ideal gives.
    pub fn fun(&self, tester: u32, game: &[f64]) -> f64 {
        let away: Vec<f64> = game.iter().zip(self.ideal(tester)).map(|(x, at)| x - at).collect();
        let (distance, across) = (dot(&away, &away), dot(&away, &self.direction));
        match self.kind {
            Kind::FiveSettings | Kind::Biased | Kind::Spectrum => (-distance / 0.18).exp(),
            Kind::TwoCamps | Kind::LateCamp | Kind::ThreeCamps => (-distance / 0.125).exp(),
            Kind::SlantedRidge => (-distance / 0.5 - across * across / 0.04).exp(),
            Kind::Slope => 1.0 + across / self.direction.iter().map(|up| up.abs()).sum::<f64>(),
        }
    }

    pub fn choose(
        &self,
        tester: u32,
        first: &[f64],
        second: &[f64],
        rng: &mut SeededRng,
    ) -> Choice {
        let (bias, indifference) = if self.kind == Kind::Biased { (0.15, 0.1) } else { (0.0, 0.0) };
        let lead = self.fun(tester, first) - self.fun(tester, second) - bias + NOISE * rng.normal();
        match lead {
            _ if lead.abs() < indifference => Choice::Same,
            0.0.. => Choice::First,
            _ => Choice::Second,
        }
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
