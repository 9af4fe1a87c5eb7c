//! Whether adapting beats the best fixed setting, by the example's own code, over many surveys.
//! The children are simulated.

use anyhow::Result;
use games::bug_smasher::study::{self, Trial};
use playfit::SeededRng;
use playfit::neuroevo::{SimulatedChildren, Trainer};

/// Lower seeds were used to choose the survey's design.
const FIRST_SEED: u64 = 500;

/// Prints the mean true fun under each way of setting the game, and returns adapting's mean lead
/// over the fixed setting from the survey, and over that from the true fun.
fn leads(name: &str, tastes: &SimulatedChildren, surveys: u64) -> Result<[f64; 2]> {
    let mut trials = Vec::new();
    for seed in FIRST_SEED..FIRST_SEED + surveys {
        let mut rng = SeededRng::new(seed);
        let survey = study::survey(tastes, 300, &mut rng)?;
        let model = Trainer::default().fit(&survey, &mut rng)?;
        trials.push(study::trial(tastes, &survey, &model, &mut rng)?);
    }
    let adaptive = trials.iter().map(|trial| trial.adaptive).sum::<f64>() / surveys as f64;
    println!("{name}: adapting {adaptive:.3}");
    let baseline = |source: &str, fun: fn(&Trial) -> f64| {
        let mean = trials.iter().map(fun).sum::<f64>() / surveys as f64;
        let wins = trials.iter().filter(|trial| trial.adaptive > fun(trial)).count();
        println!("  best fixed by {source} {mean:.3}, beaten after {wins} of {surveys} surveys");
        mean
    };
    let surveyed = baseline("the survey", |trial| trial.surveyed.fun);
    Ok([adaptive - surveyed, adaptive - baseline("the true fun", |trial| trial.hindsight.fun)])
}

#[test]
#[ignore = "a measurement"]
fn adapting_beats_the_best_fixed_setting() -> Result<()> {
    let leads = leads("one hill", &SimulatedChildren::one_hill(), 10)?;
    assert!(leads.iter().all(|&lead| lead > 0.0));
    Ok(())
}

/// A survey of this size may settle on the lower hill, which a designer who knew the truth would not.
#[test]
#[ignore = "a measurement"]
fn on_two_hills_adapting_beats_only_the_surveys_fixed_setting() -> Result<()> {
    let [over_survey, over_truth] = leads("two hills", &SimulatedChildren::two_hills(), 8)?;
    assert!(over_survey > 0.0 && over_truth > -0.05);
    Ok(())
}
