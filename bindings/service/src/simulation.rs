//! A simulated class on the coach's items.

use anyhow::{Result, ensure};
use playfit::selector::simulation::{Classroom, Served};
use playfit::{Bank, SeededRng};
use serde::{Deserialize, Serialize};

/// The reply has a number for each.
const MAX_ANSWERS: u64 = 1_000_000;
const DEFAULT_LEARNERS: u32 = 22;
const DEFAULT_SITTINGS: [u32; 2] = [20, 20];

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Simulate {
    selector: Option<Selector>,
    /// By default, 22.
    learners: Option<u32>,
    /// The number of answers in each sitting. By default, 20 and 20.
    sittings: Option<Vec<u32>>,
    /// The rating that the selector is told that the children have. By default it is told none.
    rating: Option<f64>,
    /// How much stronger they truly are than that, or else than the middle of the bank.
    offset: Option<f64>,
    /// One seed gives every selector the same class.
    seed: Option<u64>,
}

/// playfit's own, the thesis's band rule, Glicko aimed at the target, or a staircase.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Selector {
    Default,
    Bands,
    Glicko,
    Staircase,
}

/// What a simulated class met.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Simulation {
    /// For each child, their true chance on each item that they were given.
    chances: Vec<Vec<f64>>,
    /// The share of right answers.
    success: f64,
    /// The mean true chance, less the target.
    bias: f64,
    /// How far one item's true chance is from the target, as a mean.
    gap: f64,
    /// The share of items whose true chance was over 0.3 under the target.
    harsh: f64,
}

pub fn run(bank: &Bank, target: f64, class_seed: u64, request: &Simulate) -> Result<Simulation> {
    let learners = request.learners.unwrap_or(DEFAULT_LEARNERS);
    let sittings = request.sittings.as_deref().unwrap_or(&DEFAULT_SITTINGS);
    let answers =
        sittings.iter().copied().map(u64::from).sum::<u64>().saturating_mul(learners.into());
    let is_sound = (1..=MAX_ANSWERS).contains(&answers);
    ensure!(is_sound, "the class must give at least one answer, and at most {MAX_ANSWERS}");
    let class = Classroom::new(learners as usize)?
        .with_sittings(&Vec::from_iter(sittings.iter().map(|&count| count as usize)))?
        .with_declared_ratings(request.rating.as_slice())?
        .with_offset(request.offset.unwrap_or(0.0))?;
    let selector = match request.selector {
        None | Some(Selector::Default) => playfit::comparison::Selector::Default,
        Some(Selector::Bands) => playfit::comparison::Selector::ThesisBands,
        Some(Selector::Glicko) => playfit::comparison::Selector::AimedGlicko,
        Some(Selector::Staircase) => playfit::comparison::Selector::Staircase,
    };
    let mut rng = SeededRng::new(request.seed.unwrap_or(class_seed));
    let run = selector.run(&class, bank, target, &mut rng)?;
    let (trial, measures) = (run.trial(), run.trial().measures());
    let chances = |path: &[Served]| path.iter().map(|turn| turn.true_chance.get()).collect();
    Ok(Simulation {
        chances: trial.learners().map(chances).collect(),
        success: trial.success_rate().get(),
        bias: measures.bias(),
        gap: measures.item_gap(),
        harsh: measures.harsh(),
    })
}
