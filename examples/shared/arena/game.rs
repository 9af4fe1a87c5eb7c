//! Simulated action games with three settings from 0 to 1. None follows the arena's own model.

use playfit::{Outcome, SeededRng};

pub const NAMES: [&str; 3] = ["speed", "enemies", "accuracy"];
pub type Values = [f64; 3];

#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    /// The mean and the deviation of skills, in the settings' unit.
    skill: (f64, f64),
    /// The log-odds lost from the easiest game to the hardest.
    slope: f64,
    /// How much each setting matters to the typical player.
    weights: Values,
    /// Difficulty is the weighted mean of the settings, to this power.
    power: f64,
    /// The skill that a player gains in the end, on average; half of it in 20 rounds.
    growth: f64,
    /// The deviation of form, which lasts about ten rounds.
    form: f64,
    /// The chance in each round that skill jumps for good, by 0.2 towards the mean.
    jumps: f64,
    /// The share of rounds that are a coin's toss.
    flukes: f64,
}

const USUAL: Kind = Kind {
    name: "usual",
    skill: (0.62, 0.1),
    slope: 12.0,
    weights: [1.0; 3],
    power: 1.0,
    growth: 0.0,
    form: 0.0,
    jumps: 0.0,
    flukes: 0.0,
};

pub const KINDS: [Kind; 8] = [
    USUAL,
    Kind { name: "gentle", slope: 6.0, ..USUAL },
    Kind { name: "steep, weak players", slope: 30.0, skill: (0.35, 0.07), ..USUAL },
    Kind { name: "one setting matters most", weights: [6.0, 1.0, 0.2], ..USUAL },
    Kind { name: "curved", power: 2.0, skill: (0.45, 0.12), ..USUAL },
    Kind { name: "learning", growth: 0.2, skill: (0.45, 0.1), ..USUAL },
    Kind { name: "moody, with flukes", form: 0.03, flukes: 0.06, ..USUAL },
    Kind { name: "jumpy", jumps: 0.03, skill: (0.5, 0.1), ..USUAL },
];

#[derive(Clone)]
pub struct Bot {
    kind: Kind,
    pub skill: f64,
    weights: Values,
    growth: f64,
    form: f64,
    rounds: f64,
}

impl Bot {
    pub fn new(kind: Kind, rng: &mut SeededRng) -> Self {
        let weights = kind.weights.map(|weight| weight * (0.6 * rng.normal()).exp());
        let total: f64 = weights.iter().sum();
        Self {
            kind,
            skill: kind.skill.0 + kind.skill.1 * rng.normal(),
            weights: weights.map(|weight| weight / total),
            growth: 2.0 * kind.growth * rng.uniform(),
            form: kind.form * rng.normal(),
            rounds: 0.0,
        }
    }

    /// In log-odds.
    pub fn lead(&self, values: Values) -> f64 {
        let difficulty: f64 =
            self.weights.iter().zip(values).map(|(weight, value)| weight * value).sum();
        let skill = self.skill + self.form + self.growth * self.rounds / (self.rounds + 20.0);
        self.kind.slope * (skill - difficulty.powf(self.kind.power))
    }

    pub fn chance(&self, lead: f64) -> f64 {
        0.5 * self.kind.flukes + (1.0 - self.kind.flukes) / (1.0 + (-lead).exp())
    }

    /// Plays a round with this lead. It is won if the result is above 0.
    pub fn play(&mut self, lead: f64, rng: &mut SeededRng) -> f64 {
        self.rounds += 1.0;
        self.form = 0.9 * self.form + 0.19_f64.sqrt() * self.kind.form * rng.normal();
        if rng.uniform() < self.kind.jumps {
            self.skill += if self.skill > self.kind.skill.0 { -0.2 } else { 0.2 };
        }
        let (is_fluke, luck) = (rng.uniform() < self.kind.flukes, rng.uniform().max(1e-12));
        (luck / (1.0 - luck)).ln() + if is_fluke { 0.0 } else { lead }
    }
}

/// What a game makes of a result's distance from 0.
pub type Margin = fn(f64, &mut SeededRng) -> Option<f64>;

pub const NO_MARGIN: Margin = |_, _| None;
/// Such as health left, which levels off.
pub const HEALTH: Margin = |clearness, _| Some(100.0 * clearness / (clearness + 2.0));

pub fn outcome(result: f64, margin: Margin, rng: &mut SeededRng) -> anyhow::Result<Outcome> {
    let bare = Outcome::from(result > 0.0);
    Ok(margin(result.abs(), rng).map_or(Ok(bare), |margin| bare.by(margin))?)
}
