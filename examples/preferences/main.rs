//! Learns what is preferred from a table of pairs, and says how well that predicts new judges.

mod pairs;
mod report;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use playfit::SeededRng;
use playfit::neuroevo::{
    Performance, PreferenceModel, SimulatedChildren, Survey, Trainer, Tuner, Validation,
};
use support::{CsvWriter, Progress, printable, say};

use pairs::Questions;

/// Learns what is preferred from a table of pairs. Without --predict, it cross-validates.
#[derive(Parser)]
struct Options {
    /// Columns: judge; a_X and b_X for each feature X; preferred (a or b); judge_Y for each feature
    /// of the judge [default: a survey of simulated children]
    pairs: Option<PathBuf>,
    /// The kind of model
    #[arg(long, value_enum, default_value_t = Preset::Default)]
    preset: Preset,
    /// Fit once, and score the pairs of this table
    #[arg(long, value_name = "OTHER")]
    predict: Option<PathBuf>,
    /// Write a CSV whose column p is the chance that a is preferred, for each row of OTHER
    #[arg(long, value_name = "OUT", requires = "predict")]
    predictions: Option<PathBuf>,
    /// Write a page with plots of the model
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Simulate this many pairs and fit once, as for measuring time and memory
    #[arg(long, value_name = "N", conflicts_with = "pairs")]
    simulate: Option<usize>,
    /// Keep only the features that forward selection finds useful, and fit once
    #[arg(long)]
    select_features: bool,
    /// Seed for every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// An evolved ensemble that stays linear until the choices show more
    Default,
    /// The one sigmoid network of the Playware paper
    Paper,
    /// Logistic regression
    Linear,
}

/// What is printed, and repeated in the report.
struct Findings {
    notes: Vec<String>,
    /// How the scores were found, and each model's.
    scores: Option<(String, [(&'static str, Performance); 2])>,
}

fn main() -> ExitCode {
    support::run(|| {
        let options = Options::parse();
        support::ensure_apart(
            &[&options.pairs, &options.predict],
            &[&options.predictions, &options.report],
        )?;
        let mut rng = SeededRng::new(options.seed);
        let (name, trainer) = match options.preset {
            Preset::Default => ("default model", Trainer::default()),
            Preset::Paper => ("paper's network", Trainer::paper()),
            Preset::Linear => ("linear model", Trainer::linear()),
        };

        let (mut survey, source) = match &options.pairs {
            Some(path) => (pairs::read_survey(path)?, path.display().to_string()),
            None => {
                let pairs = options.simulate.unwrap_or(200);
                (
                    SimulatedChildren::one_hill().survey(pairs, &mut rng)?,
                    "simulated children".into(),
                )
            }
        };
        // Reading this now finds its faults before the long wait.
        let questions =
            options.predict.as_ref().map(|path| Questions::read(path, &survey)).transpose()?;
        let mut findings = Findings {
            notes: vec![format!("Pairs from {source}: {}.", survey.len())],
            scores: None,
        };
        findings
            .notes
            .extend(survey.warnings().iter().map(|warning| format!("Warning: {warning}.")));

        if options.select_features {
            let bar = progress_bar("Selecting features");
            let selection = trainer.select_features_with_progress(&survey, bar, &mut rng)?;
            findings.notes.push(format!("Features kept: {}.", selection.chosen().join(", ")));
            survey = selection.survey().clone();
        } else if questions.is_none() && options.simulate.is_none() {
            let validation = cross_validate(&trainer, &survey, &source, &mut rng)?;
            findings.scores = Some((
                format!(
                    "Cross-validation in {} folds, each judge's pairs kept together",
                    validation.folds()
                ),
                [(name, validation.model().clone()), (BASELINE, validation.linear().clone())],
            ));
        }
        let model = trainer.fit_with_progress(&survey, progress_bar("Fitting"), &mut rng)?;

        let mut predictions = None;
        if let Some(questions) = &questions {
            if let Some(answered) = questions.new_answers() {
                let linear = Trainer::linear().fit(&survey, &mut rng)?;
                findings.scores = Some((
                    format!(
                        "On the {} answered pairs of {}, a fair test only if they are new",
                        answered.len(),
                        questions.file()
                    ),
                    [(name, model.evaluate(answered)?), (BASELINE, linear.evaluate(answered)?)],
                ));
            }
            let chances = questions.chances(&model)?;
            if let Some(path) = &options.predictions {
                let mut writer = CsvWriter::create(path, &["p"])?;
                chances.iter().try_for_each(|chance| writer.row(&[chance.get().into()]))?;
                predictions = Some(writer);
            } else if findings.scores.is_none() {
                findings.notes.push("Add --predictions OUT to keep each pair's chance.".into());
            }
        }
        if let Some(path) = &options.report {
            report::build(&findings, &survey, &model)?.write(path)?;
        }
        predictions.map(CsvWriter::finish).transpose()?;
        print(&findings, &survey, &model)
    })
}

const BASELINE: &str = "linear baseline";
const SCORE_COLUMNS: [&str; 4] = ["", "accuracy, %", "confidence, %", "log loss"];

fn cross_validate(
    trainer: &Trainer,
    survey: &Survey,
    source: &str,
    rng: &mut SeededRng,
) -> Result<Validation> {
    ensure!(
        survey.pairs().any(|pair| pair.player() > 0),
        "{source}: cross-validation holds out whole judges, but column `judge` names only one; \
         give each sitting its own name, or use --predict"
    );
    Ok(trainer.cross_validate_with_progress(survey, progress_bar("Cross-validating"), rng)?)
}

fn progress_bar(label: &str) -> impl Fn(f64) -> ControlFlow<()> + Sync {
    const STEPS: f64 = 1e9;
    let bar = Progress::new(label, STEPS as u64);
    move |share| {
        bar.advance((share * STEPS) as u64);
        ControlFlow::Continue(())
    }
}

fn print(findings: &Findings, survey: &Survey, model: &PreferenceModel) -> Result<()> {
    for note in &findings.notes {
        say!("{}", printable(note))?;
    }
    if let Some((method, scores)) = &findings.scores {
        say!("\n{}:", printable(method))?;
        let rows =
            [SCORE_COLUMNS.map(String::from)].into_iter().chain(scores.iter().map(score_row));
        for [name, accuracy, confidence, loss] in rows {
            say!("  {name:<16} {accuracy:>12} {confidence:>14} {loss:>9}")?;
        }
    }
    say!("\nThe model's best settings, within the surveyed ranges:")?;
    for judge in sample_judges(survey) {
        let settings = best_settings(model, &judge.traits)?;
        let named = model.setting_names().iter().zip(settings);
        let list: Vec<String> =
            named.map(|(name, value)| format!("{name} {}", short(value))).collect();
        say!("  {}", printable(&format!("{}: {}", judge.label, list.join(", "))))?;
    }
    Ok(())
}

fn score_row((name, performance): &(&str, Performance)) -> [String; 4] {
    [
        name.to_string(),
        format!("{:.1}", 100.0 * performance.accuracy()),
        format!("{:.1}", 100.0 * performance.confidence()),
        format!("{:.4}", performance.log_loss()),
    ]
}

struct Judge {
    label: String,
    traits: Vec<f64>,
}

/// Judges from low to high in the first trait, and at the median of the others.
fn sample_judges(survey: &Survey) -> Vec<Judge> {
    let quantile = |at: usize, share: f64| {
        let mut values: Vec<f64> = survey.pairs().map(|pair| pair.traits()[at]).collect();
        values.sort_by(f64::total_cmp);
        values[(share * (values.len() - 1) as f64).round() as usize]
    };
    let Some(name) = survey.trait_names().first() else {
        return vec![Judge { label: "any judge".into(), traits: Vec::new() }];
    };
    let mut levels = [0.05, 0.35, 0.65, 0.95].map(|share| quantile(0, share)).to_vec();
    levels.dedup();
    let judge = |level: f64| {
        let others = (1..survey.trait_names().len()).map(|at| quantile(at, 0.5));
        Judge {
            label: format!("{name} {}", short(level)),
            traits: [level].into_iter().chain(others).collect(),
        }
    };
    levels.into_iter().map(judge).collect()
}

fn best_settings(model: &PreferenceModel, traits: &[f64]) -> Result<Vec<f64>> {
    let mut settings = vec![0.0; model.setting_names().len()];
    Tuner::default().best(model.surface(), &mut settings, traits)?;
    Ok(settings)
}

/// Three significant digits, or all the whole ones.
fn short(value: f64) -> String {
    let decimals = if value == 0.0 { 0.0 } else { 2.0 - value.abs().log10().floor() };
    format!("{value:.*}", decimals.clamp(0.0, 12.0) as usize)
}
