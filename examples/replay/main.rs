//! Calibrates items from a log of answers, predicting each answer before learning from it.
//!
//! Answers are learnt in time order. A log that is already in order is streamed, so that memory grows
//! with learners and items and not with rows.

mod class;
mod demo;
mod domains;
mod growth;
mod outputs;
mod pupil;
mod report;
mod words;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use playfit::elo::Elo;
use playfit::glicko::Glicko;
use playfit::selector::{
    AnswerLog, Evaluation, Layer, Layered, LearnerModel, SignalRules, Steering,
};
use playfit::{Bank, Coach, Item, Learner};
use support::{BankTable, CsvWriter, Entry, Input, Log, Progress, Report, TableOptions, say};

use class::Class;
use outputs::Predictions;
use pupil::Pupil;
use report::History;
use words::counted;

/// The most items and domains that a learner can remember.
const MEMORY: usize = 65_535;

/// Calibrates items from a log of answers, and says how well each answer was predicted.
#[derive(Parser)]
struct Options {
    /// A table with the columns learner, item and correct; or attempts and wins in place of correct;
    /// or a column for each question. Columns feature_X describe the items [default: a simulated log]
    log: Option<PathBuf>,
    /// The log has a row for each learner and a column for each question, among other columns
    #[arg(long)]
    wide: bool,
    /// The learner model. Glicko and Elo rate only learner and item
    #[arg(long, value_enum, default_value = "layered")]
    model: Model,
    /// A bank table with what is known of the items beforehand
    #[arg(long, value_name = "FILE")]
    bank: Option<PathBuf>,
    /// Write a CSV with one column, p: the predicted chance for each row of the log, in order
    #[arg(long, value_name = "OUT")]
    predictions: Option<PathBuf>,
    /// Write the calibrated items as a bank table, with any other columns of --bank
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
    fn source(&self) -> String {
        self.log.as_ref().map_or("a simulated log".into(), |path| path.display().to_string())
    }

    fn read_tables(&self) -> Result<(BankTable, Log)> {
        let (mut bank, mut table) = (BankTable::default(), self.table.clone().with_wide(self.wide));
        if let Some(path) = &self.bank {
            bank = support::read(path, |input| BankTable::read(input, &table.for_second_table()))?;
            bank.to_bank()?;
            table = table.without_columns(&BankTable::OWN_COLUMNS);
        }
        let log = match &self.log {
            Some(path) => support::read(path, |input| Log::open(input, &table, bank.items()))?,
            None => {
                let input = Input::bytes(&self.source(), demo::log(self.seed)?);
                Log::open(&input, &TableOptions::default(), bank.items())?
            }
        };
        Ok((bank, log))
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
        let (bank, mut log) = options.read_tables()?;
        match options.model {
            Model::Layered if options.fit => {
                replay(&options, fitted(&options, &bank, &mut log)?, &bank, log)
            }
            Model::Layered => replay(&options, Layered::default(), &bank, log),
            Model::Glicko => replay(&options, Glicko::<f64>::thesis(), &bank, log),
            Model::Elo => replay(&options, Elo::<f64>::default(), &bank, log),
        }
    })
}

fn replay<M: LearnerModel>(
    options: &Options,
    model: M,
    bank: &BankTable,
    mut log: Log,
) -> Result<()> {
    let layered = options.model == Model::Layered;
    // The log may give the bank's items more domains and features, which only the layered model takes.
    let known = if layered { &log.items()[..bank.items().len()] } else { bank.items() };
    let mut coach = Coach::from_parts(Bank::new(known.to_vec())?, model, Steering::default());
    coach.set_memory(MEMORY, MEMORY)?;
    if !layered {
        coach.set_signal_rules(SignalRules::Thesis);
    }
    let mut pupils = Vec::new();
    let (mut evaluation, mut history, mut answers) = (Evaluation::default(), History::default(), 0);
    let mut predictions =
        options.predictions.as_ref().map(|path| Predictions::create(path, &log)).transpose()?;

    let (source, progress) = (options.source(), Progress::new("learning", log.positions() as u64));
    while let Some(entry) = log.next_entry()? {
        let place = || format!("{source}, row {}", entry.row);
        introduce(&entry, &mut coach, layered).with_context(place)?;
        history.note_new_items(&coach);
        if entry.learner_number == pupils.len() {
            pupils
                .push(Pupil::new(entry.learner, new_learner(&entry, &coach).with_context(place)?));
        }
        let (pupil, id) = (&mut pupils[entry.learner_number], entry.item.id());
        let feedback = coach
            .record_item(&mut pupil.learner, id, entry.answer, entry.at.unwrap_or_default())
            .with_context(place)?;
        answers += 1;
        if answers % 4096 == 0 {
            progress.set(answers as u64);
        }
        if answers > options.warm_up {
            evaluation.record(feedback.chance(), entry.answer.score());
            history.squares += entry.answer.score().get().powi(2);
        }
        if let Some(predictions) = &mut predictions {
            predictions.add(&entry, feedback.chance())?;
        }
        if options.report.is_some() {
            history.note_answer(pupil, entry.item, entry.answer, &feedback);
        }
    }
    progress.finish();
    ensure!(
        evaluation.count() > 0,
        "--warm-up leaves none of the log's {answers} answers to score"
    );

    let summary = format!(
        "{source}: {}, {}, {}",
        counted(answers, "answer"),
        counted(pupils.len(), "learner"),
        counted(coach.bank().len(), "item")
    );
    let bank_out = options
        .bank_out
        .as_ref()
        .map(|path| outputs::bank_table(path, &coach, bank, log.items()))
        .transpose()?;
    let class = options.report.is_some().then(|| Class::new(&coach, &pupils, &history, layered));
    if let Some((path, class)) = options.report.as_ref().zip(class.as_ref()) {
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
    let predictions = predictions.map(Predictions::into_writer).transpose()?;
    predictions.into_iter().chain(bank_out).try_for_each(CsvWriter::finish)?;
    print_scores(&summary, &evaluation, &history)?;
    if !coach.feature_reports().is_empty() {
        say!("\nWhat makes an item hard, in rating points with 95% intervals:")?;
        for report in coach.feature_reports() {
            say!("  {}", support::printable(&report.to_string()))?;
        }
    }
    if let Some(class) = &class {
        say!("\n{}", class.verdict())?;
    }
    Ok(())
}

/// Gives the coach an entry's item, if it is new. Only the layered model takes domains and features.
fn introduce<M: LearnerModel>(
    entry: &Entry<'_>,
    coach: &mut Coach<M>,
    is_layered: bool,
) -> Result<()> {
    if coach.bank().get(entry.item.id()).is_none() {
        coach.add_items([if is_layered {
            entry.item.clone()
        } else {
            Item::new(entry.item.id())
        }])?;
    }
    Ok(())
}

fn new_learner<M: LearnerModel>(entry: &Entry<'_>, coach: &Coach<M>) -> Result<Learner<M>> {
    let Some(cohort) = entry.cohort else { return Ok(coach.new_learner()) };
    Ok(coach.new_learner_in(cohort, None)?)
}

fn fitted(options: &Options, bank: &BankTable, log: &mut Log) -> Result<Layered> {
    // Only a coach takes more items, and this one is used for nothing else.
    let mut items = Coach::new(Bank::new(log.items()[..bank.items().len()].to_vec())?);
    let mut answers = AnswerLog::new();
    for _ in 0..options.warm_up {
        let entry = log.next_entry()?.context("--warm-up is longer than the log")?;
        answers.record(entry.learner, entry.item.id(), entry.answer, entry.at.unwrap_or_default());
        introduce(&entry, &mut items, true)?;
    }
    log.rewind()?;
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

fn print_scores(summary: &str, evaluation: &Evaluation, history: &History) -> Result<()> {
    say!("{}", support::printable(summary))?;
    let scored = counted(evaluation.count() as usize, "answer");
    say!("{scored} scored, each predicted before it was seen.\n")?;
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
