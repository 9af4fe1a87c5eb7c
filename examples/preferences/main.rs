//! Learns what is preferred from a table of pairs, and says how well that predicts new judges.

mod advice;
mod judges;
mod pairs;
mod report;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use playfit::SeededRng;
use playfit::neuroevo::{
    Performance, PreferenceModel, SimulatedChildren, Survey, Trainer, Validation,
};
use support::{CsvWriter, Progress, TableOptions, printable, say};

use advice::Advice;
use judges::Judge;
use pairs::{Questions, Source};

/// Learns what is preferred from a table of pairs. Without --predict, it cross-validates.
#[derive(Parser)]
struct Options {
    /// Columns: judge; a_X and b_X for each feature X; preferred (a, b or same); judge_Y for each
    /// feature of the judge. The game a is the one that came first [default: a survey of simulated children]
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
    /// Write a page with the recommended settings, what to test next, and plots of the model
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Simulate this many pairs and fit once, as for measuring time and memory
    #[arg(long, value_name = "N", conflicts_with = "pairs")]
    simulate: Option<usize>,
    /// Keep only the features that forward selection finds useful, and fit once
    #[arg(long)]
    select_features: bool,
    /// Cross-validate on held-out designs too, as it does anyway if there are few
    #[arg(long)]
    hold_out_designs: bool,
    /// Seed for every random choice
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    table: TableOptions,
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
    source: Source,
    notes: Vec<String>,
    scores: Vec<Scores>,
    advice: Option<Advice>,
}

/// A model's results beside the baseline's.
struct Scores {
    method: String,
    results: [(&'static str, Performance); 2],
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
        let trainer =
            if options.hold_out_designs { trainer.with_held_out_designs(true) } else { trainer };
        let scores = |method: String, [model, linear]: [&Performance; 2]| Scores {
            method,
            results: [(name, model.clone()), ("linear baseline", linear.clone())],
        };

        let source = match &options.pairs {
            Some(path) => support::read(path, |input| pairs::read(input, &options.table))?,
            None => simulated(options.simulate.unwrap_or(200), &mut rng)?,
        };
        // Reading this now finds its faults before the long wait.
        let questions = options.predict.as_ref().map(|path| {
            support::read(path, |input| Questions::read(input, &options.table, &source.survey))
        });
        let questions = questions.transpose()?;
        let mut notes = vec![format!("Pairs from {}: {}.", source.name, source.survey.len())];
        notes.extend(source.warnings());
        let mut findings = Findings { source, notes, scores: Vec::new(), advice: None };

        let only_fits = questions.is_some() || options.simulate.is_some();
        if options.select_features {
            let bar = progress_bar("Selecting features");
            let survey = &mut findings.source.survey;
            let selection = trainer.select_features_with_progress(survey, bar, &mut rng)?;
            findings.notes.push(format!("Features kept: {}.", selection.chosen().join(", ")));
            *survey = selection.survey().clone();
        } else if !only_fits && findings.source.survey.pairs().all(|pair| pair.player() == 0) {
            findings.notes.push(
                "Warning: column `judge` names only one, so none can be held out and the model is \
                 untested. Give each sitting its own name, or use --predict."
                    .into(),
            );
        } else if !only_fits {
            let judges = cross_validate(&trainer, &findings.source, &mut rng)?;
            let method = format!(
                "Cross-validation in {} folds, each judge's pairs kept together",
                judges.folds()
            );
            findings.scores.push(scores(method, [judges.model(), judges.linear()]));
            if let Some(designs) = judges.new_designs() {
                let pairs = designs.model().pairs();
                let method = format!("On {pairs} pairs of designs that were held out of the fit");
                findings.scores.push(scores(method, [designs.model(), designs.linear()]));
                findings.notes.extend((designs.model().log_loss() > NEAR_A_COIN).then(|| {
                    "Warning: new designs are predicted little better than by a coin, so take the \
                     best settings as a guess. Survey more designs, or other features."
                        .into()
                }));
            } else if options.hold_out_designs {
                findings.notes.push("The designs are too few to hold any out.".into());
            }
        }

        // A study's model is the default one with personal tastes, so it saves a second fit.
        let survey = &findings.source.survey;
        let only_studies = matches!(options.preset, Preset::Default) && !only_fits;
        if only_studies || options.report.is_some() {
            // On a copy of the generator, so that a report changes no prediction.
            findings.advice = Some(Advice::new(survey, &mut rng.clone())?);
        }
        let studied = findings.advice.as_ref().filter(|_| only_studies);
        let model = match studied {
            Some(advice) => advice.study.model()?,
            None => trainer.fit_with_progress(survey, progress_bar("Fitting"), &mut rng)?,
        };
        findings.notes.extend(order_effect(survey, &model)?);

        let mut predictions = None;
        if let Some(questions) = &questions {
            if let Some(answered) = questions.new_answers() {
                let linear = Trainer::linear().fit(survey, &mut rng)?;
                let results = [model.evaluate(answered)?, linear.evaluate(answered)?];
                let method = format!(
                    "On the {} answered pairs of {}, a fair test only if they are new",
                    results[0].pairs(),
                    questions.file()
                );
                findings.scores.push(scores(method, results.each_ref()));
            }
            findings.notes.extend(questions.warning(survey));
            let chances = questions.chances(&model)?;
            if let Some(path) = &options.predictions {
                let mut writer = CsvWriter::create(path, &["p"])?;
                chances.iter().try_for_each(|chance| writer.row(&[chance.get().into()]))?;
                predictions = Some(writer);
            } else if findings.scores.is_empty() {
                findings.notes.push("Add --predictions OUT to keep each pair's chance.".into());
            }
        }
        let judges = judges::sample(survey, &model, studied)?;
        if let (Some(path), Some(advice)) = (&options.report, &findings.advice) {
            report::build(&findings, advice, &model, &judges)?.write(path)?;
        }
        predictions.map(CsvWriter::finish).transpose()?;
        print(&findings, &judges)
    })
}

/// A log loss. A coin's is 0.693.
const NEAR_A_COIN: f64 = 0.66;
const SCORE_COLUMNS: [&str; 4] = ["", "accuracy, %", "confidence, %", "log loss"];

fn simulated(pairs: usize, rng: &mut SeededRng) -> Result<Source> {
    let survey = SimulatedChildren::one_hill().survey(pairs, rng)?;
    Ok(Source { survey, name: "simulated children".into(), judges: Vec::new(), rows: Vec::new() })
}

fn cross_validate(trainer: &Trainer, source: &Source, rng: &mut SeededRng) -> Result<Validation> {
    let Source { survey, name, .. } = source;
    let bar = progress_bar("Cross-validating");
    trainer.cross_validate_with_progress(survey, bar, rng).with_context(|| name.clone())
}

fn order_effect(survey: &Survey, model: &PreferenceModel) -> Result<Option<String>> {
    let Some(pair) = survey.pairs().next() else { return Ok(None) };
    let first = model.chance_of_first(pair.other(), pair.other(), pair.traits())?.get();
    Ok((first != 0.5).then(|| {
        let percent = 100.0 * first;
        format!(
            "Order matters: between equal games, `a` wins {percent:.0}%. The model allows for it."
        )
    }))
}

fn progress_bar(label: &str) -> impl Fn(f64) -> ControlFlow<()> + Sync {
    const STEPS: f64 = 1e9;
    let bar = Progress::new(label, STEPS as u64);
    move |share| {
        bar.advance((share * STEPS) as u64);
        ControlFlow::Continue(())
    }
}

fn print(findings: &Findings, judges: &[Judge]) -> Result<()> {
    for note in &findings.notes {
        say!("{}", printable(note))?;
    }
    for Scores { method, results } in &findings.scores {
        say!("\n{}:", printable(method))?;
        let rows =
            [SCORE_COLUMNS.map(String::from)].into_iter().chain(results.iter().map(score_row));
        for [name, accuracy, confidence, loss] in rows {
            say!("  {name:<16} {accuracy:>12} {confidence:>14} {loss:>9}")?;
        }
    }
    let print_game = |label: &str, game: &[f64]| {
        let named = findings.source.survey.setting_names().iter().zip(game);
        let list: Vec<_> = named.map(|(name, &value)| format!("{name} {}", short(value))).collect();
        say!("  {}", printable(&format!("{label}: {}", list.join(", "))))
    };
    say!("\nThe model's best settings, within the surveyed ranges:")?;
    judges.iter().try_for_each(|judge| print_game(&judge.label, &judge.best))?;

    let Some(advice) = &findings.advice else { return Ok(()) };
    say!("\nFor all the judges together, allowing for each one's own taste:")?;
    for [name, best, likely, _] in advice.rows() {
        say!("  {} {best}, likely {likely}", printable(&name))?;
    }
    advice.verdict().iter().try_for_each(|sentence| say!("{sentence}"))?;
    for (camp, number) in advice.camps.iter().zip(1..) {
        let label = format!("camp {number}, {} judges", camp.testers().len());
        print_game(&label, camp.best().settings())?;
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

/// Three significant digits, or all the whole ones.
fn short(value: f64) -> String {
    let decimals = if value == 0.0 { 0.0 } else { 2.0 - value.abs().log10().floor() };
    format!("{value:.*}", decimals.clamp(0.0, 12.0) as usize)
}
