//! A simulated class plays a bank under the default selector and three simpler ones.
//!
//! The coach is told what the thesis's author knew: guessed item ratings, and starting ratings that
//! are far off. Only the simulator knows the truth, and judges each selector by it.

mod report;
mod years;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use playfit::selector::Steering;
use playfit::selector::simulation::Classroom;
use shared::bank;
use shared::classroom::comparison::{self, Comparison, Summary};
use shared::classroom::kinds::{self, Kind};
use support::{Progress, TableOptions, say};

use years::Years;

/// A simulated class plays a bank of items under each selector, side by side.
#[derive(Parser)]
struct Options {
    /// A bank table to play in place of the thesis's 310 sums
    #[arg(long, value_name = "FILE")]
    bank: Option<PathBuf>,
    /// The success rate wanted, from 0.01 to 0.99
    #[arg(long, value_name = "P", default_value_t = 0.7)]
    target: f64,
    /// Write a page of plots
    #[arg(long, value_name = "OUT.html")]
    report: Option<PathBuf>,
    /// Write the first plot alone
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    /// How many classes of each kind to average over
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..=1000))]
    classes: u16,
    /// Instead, follow one school for N years (or 5) of 200,000 answers, to see if its ratings stay true
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "5", conflicts_with_all = ["bank", "classes"], value_parser = clap::value_parser!(u16).range(1..=100))]
    years: Option<u16>,
    /// Where the random numbers start
    #[arg(long, value_name = "N", default_value_t = 2012)]
    seed: u64,
    #[command(flatten)]
    table: TableOptions,
}

fn main() -> ExitCode {
    support::run(|| run(&Options::parse()))
}

fn run(options: &Options) -> Result<()> {
    support::ensure_apart(&[&options.bank], &[&options.report, &options.plot])?;
    let target = options.target;
    Steering::new(target)?;
    if let Some(years) = options.years {
        return run_years(options, years);
    }
    let kind = match &options.bank {
        None => {
            let name = "22 children, 447 points stronger than declared, 36 answers each";
            Kind { name, classroom: Classroom::thesis_maths(), bank: kinds::sums()?, target }
        }
        Some(path) => {
            let name = "22 children with no starting ratings, 40 answers each";
            let bank = bank::open(path, &options.table)?;
            Kind { name, classroom: Classroom::new(22)?, bank, target }
        }
    };
    let comparison = Comparison::run(&kind, options.classes, options.seed)?;
    if let Some(path) = &options.report {
        report::page(&kind, &comparison)?.write(path)?;
    }
    if let Some(path) = &options.plot {
        support::write_atomically(path, report::success(&kind, &comparison).svg()?)?;
    }

    say!("Simulated players: {}.", kind.name)?;
    say!(
        "{} items, target {:.0}%, mean of {} classes.\n",
        kind.bank.len(),
        100.0 * target,
        options.classes
    )?;
    print_table(&comparison::HEADER, comparison.rows())?;
    if options.bank.is_none() {
        print_kinds(
            options,
            "kinds of simulated classroom, at 70% unless named",
            &kinds::classrooms()?,
        )?;
        print_kinds(options, "awkward kinds of bank, at 70%", &kinds::awkward_banks()?)?;
    }
    Ok(say!("\n{}", comparison::LEGEND)?)
}

fn run_years(options: &Options, years: u16) -> Result<()> {
    let years = Years::run(years, options.target, options.seed)?;
    if let Some(path) = &options.report {
        years.page()?.write(path)?;
    }
    if let Some(path) = &options.plot {
        support::write_atomically(path, years.scale().svg()?)?;
    }
    say!("{}\n", years::SETTING)?;
    print_table(&years::HEADER, years.rows())?;
    say!("\n{}", years::LEGEND)?;
    if options.report.is_none() {
        say!("Add `--report years.html` for plots of all three.")?;
    }
    Ok(())
}

fn print_kinds(options: &Options, title: &str, kinds: &[Kind]) -> Result<()> {
    let progress = Progress::new("other worlds", kinds.len() as u64);
    let summary = Summary::run(kinds, options.classes, options.seed, || progress.advance(1))?;
    progress.finish();
    say!("\nBias in {} {title}:\n", kinds.len())?;
    let names =
        Vec::from_iter(playfit::comparison::Selector::ALL.iter().map(|selector| selector.name()));
    print_table(&[&["classroom"], &names[..]].concat(), summary.rows(kinds))
}

fn print_table(header: &[&str], rows: Vec<Vec<String>>) -> Result<()> {
    let header = header.iter().map(ToString::to_string).collect::<Vec<_>>();
    for row in std::iter::once(&header).chain(&rows) {
        let padded = |(cell, title): (&String, &String)| format!("{cell:>0$}", title.len() + 2);
        let figures: String = row.iter().zip(&header).skip(1).map(padded).collect();
        say!("{:<20}{figures}", row[0])?;
    }
    Ok(())
}
