//! Times playfit beside other libraries: the same work, in one process, with the same build flags.

#[cfg(feature = "evolve")]
mod evolve;
mod harness;
mod ratings;
mod teams;
mod turn;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use clap::Parser;

use harness::{Case, Medians};

/// Times playfit beside other libraries. A speedup is the baseline's median time over ours.
#[derive(Parser)]
struct Options {
    /// The cases to run, by name [default: all]
    cases: Vec<String>,
    /// Print CSV instead of a table
    #[arg(long)]
    csv: bool,
    /// How many times each side is timed
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
}

fn all_cases() -> Vec<Case> {
    let mut cases = ratings::cases();
    cases.extend(teams::cases());
    cases.extend(turn::cases());
    #[cfg(feature = "evolve")]
    cases.extend(evolve::cases());
    cases
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut cases = all_cases();
    let names: Vec<&str> = cases.iter().map(|case| case.name).collect();
    for name in &options.cases {
        ensure!(names.contains(&name.as_str()), "no case `{name}`; there are {}", names.join(", "));
    }
    cases.retain(|case| {
        options.cases.is_empty() || options.cases.iter().any(|name| name == case.name)
    });

    let mut out = io::stdout().lock();
    if options.csv {
        writeln!(out, "case,speedup,ours_ns,baseline_ns,per,baseline")?;
    } else {
        writeln!(
            out,
            "{:<15} {:>8} {:>14} {:>14}  {:<11} baseline",
            "case", "speedup", "ours, ns", "baseline, ns", "per"
        )?;
    }
    for Case { name, unit, baseline: peer, prepare } in cases {
        let Medians { ours, baseline } = prepare()?.run(options.rounds)?;
        let speedup = baseline / ours;
        if options.csv {
            writeln!(out, "{name},{speedup:.4},{ours:.2},{baseline:.2},{unit},{peer}")?;
        } else {
            writeln!(
                out,
                "{name:<15} {speedup:>8.3} {ours:>14.1} {baseline:>14.1}  {unit:<11} {peer}"
            )?;
        }
    }
    Ok(())
}
