//! Calibrates items from a log of answers, predicting each answer before learning from it.
//!
//! The log is streamed, so memory grows with learners and items and not with rows.

mod class;
mod demo;
mod log;
mod pupil;
mod report;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use playfit::elo::Elo;
use playfit::glicko::Glicko;
use playfit::selector::{
    AnswerLog, Evaluation, Layer, Layered, LearnerModel, SignalRules, Steering,
};
use playfit::{Bank, Coach, Item};
use shared::bank;
use support::{CsvWriter, Progress, Report, Table, TableOptions, say};

use class::Class;
use log::Log;
use pupil::Pupil;
use report::History;

/// The most items and domains that a learner can remember.
const MEMORY: usize = 65_535;

/// Calibrates items from a log of answers, and says how well each answer was predicted.
#[derive(Parser)]
struct Options {
    /// A table with the columns learner, item and correct [default: a simulated log]
    log: Option<PathBuf>,
    /// The learner model. Glicko and Elo rate only learner and item
    #[arg(long, value_enum, default_value = "layered")]
    model: Model,
    /// A bank table with what is known of the items beforehand
    #[arg(long, value_name = "FILE")]
    bank: Option<PathBuf>,
    /// Write a CSV with one column, p: the predicted chance for each row of the log, in order
    #[arg(long, value_name = "OUT")]
    predictions: Option<PathBuf>,
    /// Write the calibrated items as a bank table
    #[arg(long, value_name = "OUT")]
    bank_out: Option<PathBuf>,
    /// Write a page for a teacher: what to do, the domains, each pupil and the suspect items
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Learn from the first N answers without scoring them
    #[arg(long, value_name = "N", default_value_t = 0)]
    warm_up: usize,
    /// Fit the layered model's priors to the warm-up answers first
    #[arg(long, requires = "warm_up")]
    fit: bool,
    /// Where the random numbers of anything simulated start
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    table: TableOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Model {
    Layered,
    Glicko,
    Elo,
}

impl Options {
    fn open_log(&self) -> Result<Table<'static>> {
        match &self.log {
            Some(path) => Table::open(path, &log::REQUIRED, &self.table),
            None => Table::built_in("the simulated log", demo::log(self.seed)?, &log::REQUIRED),
        }
    }
}

fn main() -> ExitCode {
    support::run(|| {
        let options = Options::parse();
        // A bank may be brought up to date in place.
        let Options { log, bank, predictions, bank_out, report, .. } = &options;
        support::ensure_apart(&[log], &[predictions, bank_out, report])?;
        support::ensure_apart(&[bank], &[predictions, report])?;
        ensure!(!options.fit || options.model == Model::Layered, "--fit is for the layered model");
        let bank = match &options.bank {
            Some(path) => bank::open(path, &options.table.for_second_table())?,
            None => Bank::default(),
        };
        match options.model {
            Model::Layered if options.fit => replay(&options, fitted(&options, &bank)?, bank),
            Model::Layered => replay(&options, Layered::default(), bank),
            Model::Glicko => replay(&options, Glicko::<f64>::thesis(), bank),
            Model::Elo => replay(&options, Elo::<f64>::default(), bank),
        }
    })
}

fn replay<M: LearnerModel>(options: &Options, model: M, bank: Bank) -> Result<()> {
    let layered = options.model == Model::Layered;
    let mut log = Log::new(options.open_log()?, &bank)?;
    let mut coach = Coach::from_parts(bank, model, Steering::default());
    coach.set_memory(MEMORY, MEMORY)?;
    if !layered {
        coach.set_signal_rules(SignalRules::Thesis);
    }
    let mut pupils = Vec::new();
    let (mut evaluation, mut history, mut answers) = (Evaluation::default(), History::default(), 0);
    let mut predictions =
        options.predictions.as_ref().map(|path| CsvWriter::create(path, &["p"])).transpose()?;

    log.read(usize::MAX, |entry| {
        entry.introduce(&mut coach, layered)?;
        history.note_new_items(&coach);
        if entry.learner_number == pupils.len() {
            pupils.push(Pupil::new(entry.learner, entry.new_learner(&coach)?));
        }
        let (pupil, id) = (&mut pupils[entry.learner_number], entry.item.id());
        let feedback = coach.record_item(&mut pupil.learner, id, entry.answer, entry.at)?;
        answers += 1;
        if answers > options.warm_up {
            evaluation.record(feedback.chance(), entry.answer.score());
            history.squares += entry.answer.score().get().powi(2);
        }
        if let Some(writer) = &mut predictions {
            writer.row(&[feedback.chance().get().into()])?;
        }
        if options.report.is_some() {
            history.note_answer(id, pupil.learner.answers(), entry.answer.score());
            pupil.note(entry.answer.score(), feedback.skill());
        }
        Ok(())
    })?;
    ensure!(
        evaluation.count() > 0,
        "--warm-up leaves none of the log's {answers} answers to score"
    );

    let source =
        options.log.as_ref().map_or("a simulated log".into(), |path| path.display().to_string());
    let summary = format!(
        "{source}: {answers} answers, {} learners, {} items",
        pupils.len(),
        coach.bank().len()
    );
    let bank_out =
        options.bank_out.as_ref().map(|path| bank_table(path, &coach, log.items())).transpose()?;
    if let Some(path) = &options.report {
        let class = Class::new(&coach, &pupils, &history, layered)?;
        let verdict = format!(
            "{} {} {}",
            report::success(&evaluation),
            class.verdict(),
            report::verdict(&evaluation)
        );
        let mut page = Report::new("A replayed log", verdict);
        class.write(page.paragraph(format!("From {summary}.")));
        report::write_statistics(&mut page, &coach, &evaluation, &history, options.seed)?;
        page.write(path)?;
    }
    predictions.into_iter().chain(bank_out).try_for_each(CsvWriter::finish)?;
    print_scores(&summary, &evaluation, &history)
}

fn fitted(options: &Options, bank: &Bank) -> Result<Layered> {
    // Only a coach takes more items, and this one is used for nothing else.
    let (mut items, mut answers) = (Coach::new(bank.clone()), AnswerLog::new());
    let count = Log::new(options.open_log()?.silenced(), bank)?.read(options.warm_up, |entry| {
        answers.record(entry.learner, entry.item.id(), entry.answer, entry.at);
        entry.introduce(&mut items, true)
    })?;
    ensure!(count == options.warm_up, "--warm-up is longer than the log");
    let progress = Progress::new("fitting", 10_000);
    let model = Layered::default().fit_with_progress(items.bank(), &answers, |share| {
        progress.advance((1e4 * share) as u64);
        ControlFlow::Continue(())
    })?;
    progress.finish();
    say!("Priors fitted to {} answers, in rating points:", answers.len())?;
    for &layer in Layer::ALL.iter().filter(|&&layer| model.prior(layer) > 0.0) {
        say!("  {:<16} {:>6.1}", format!("{layer:?}"), model.prior(layer))?;
    }
    Ok(model)
}

fn bank_table<M: LearnerModel>(
    path: &Path,
    coach: &Coach<M>,
    declared: &[Item],
) -> Result<CsvWriter> {
    let header = [
        "item",
        "rating",
        "deviation",
        "domain",
        "choices",
        "answers",
        "domains",
        "time_limit",
        "template",
        "suspect",
    ];
    let mut writer = CsvWriter::create(path, &header)?;
    for (report, item) in coach.items().zip(declared) {
        let domains: Vec<&str> = item.domains().collect();
        let several = (domains.len() > 1).then(|| domains.join(bank::DOMAIN_SEPARATOR));
        writer.row(&[
            item.id().into(),
            report.difficulty().rating().into(),
            report.difficulty().deviation().into(),
            item.domain().into(),
            item.choices().map(f64::from).into(),
            f64::from(report.answers()).into(),
            several.as_deref().into(),
            item.time_limit().map(|limit| limit.as_secs_f64()).into(),
            f64::from(item.is_template()).into(),
            f64::from(report.is_suspect()).into(),
        ])?;
    }
    Ok(writer)
}

fn print_scores(summary: &str, evaluation: &Evaluation, history: &History) -> Result<()> {
    say!("{}", support::printable(summary))?;
    say!("{} answers scored, each predicted before it was seen.\n", evaluation.count())?;
    say!("{:<18} {:>8} {:>18}", "", "model", "constant forecast")?;
    for [name, ours, baseline] in report::scores(evaluation, history) {
        say!("{name:<18} {ours:>8} {baseline:>18}")?;
    }
    say!("\npredicted %  observed %   answers")?;
    for bin in evaluation.calibration() {
        let (predicted, observed) = (100.0 * bin.predicted().get(), 100.0 * bin.observed().get());
        say!("{predicted:>11.1} {observed:>11.1} {:>9}", bin.count())?;
    }
    Ok(())
}
