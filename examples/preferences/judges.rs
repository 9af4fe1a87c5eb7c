//! The typical judges whose best settings are shown.

use anyhow::Result;
use playfit::neuroevo::{PreferenceModel, Survey, Tuner};

use crate::advice::Advice;
use crate::short;

pub struct Judge {
    pub label: String,
    pub traits: Vec<f64>,
    pub best: Vec<f64>,
}

/// Judges from low to high in the first trait, and at the median of the others. Pass `advice` if
/// the model is that study's.
pub fn sample(
    survey: &Survey,
    model: &PreferenceModel,
    advice: Option<&Advice>,
) -> Result<Vec<Judge>> {
    let judge = |label: String, traits: Vec<f64>| {
        let mut best = vec![0.0; model.setting_names().len()];
        match advice {
            Some(advice) if traits.is_empty() => best.copy_from_slice(advice.best.settings()),
            _ => drop(Tuner::default().best(model.surface(), &mut best, &traits)?),
        }
        Ok(Judge { label, traits, best })
    };
    let Some(name) = survey.trait_names().first() else {
        return Ok(vec![judge("any judge".into(), Vec::new())?]);
    };
    let quantile = |at: usize, share: f64| {
        let mut values: Vec<f64> = survey.pairs().map(|pair| pair.traits()[at]).collect();
        values.sort_by(f64::total_cmp);
        values[(share * (values.len() - 1) as f64).round() as usize]
    };
    let mut levels = [0.05, 0.35, 0.65, 0.95].map(|share| quantile(0, share)).to_vec();
    levels.dedup();
    let at_level = |level: f64| {
        let others = (1..survey.trait_names().len()).map(|at| quantile(at, 0.5));
        judge(format!("{name} {}", short(level)), [level].into_iter().chain(others).collect())
    };
    levels.into_iter().map(at_level).collect()
}
