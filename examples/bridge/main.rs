//! playfit for games in any language: one JSON request a line on standard input, and one reply a
//! line on standard output. docs/bridge.md lists the operations.

mod lines;
mod parcel;
mod playtest;
mod protocol;
mod reply;
mod roster;
mod service;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use crate::service::{Bridge, PolicyName};

/// Serves playfit over standard input and output, one JSON object a line, until input ends.
///
/// Operations: items, learner, session, next, worksheet, answer, report, bank; knob, setting, played;
/// arena, round, outcome; study, pair, prefer, best; save, load; and, between bridges, export,
/// import, absorb, calibration, adopt.
/// docs/bridge.md has their fields. Try:
///
///   {"op":"knob","learner":"mia","min":1,"max":20,"start":4}
///   {"op":"played","learner":"mia","value":4,"correct":true}
#[derive(Parser)]
#[command(verbatim_doc_comment)]
struct Args {
    /// The rate of success to hold. With `--policy bands` it applies to knobs only.
    #[arg(long, value_name = "P", default_value_t = 0.7, allow_negative_numbers = true)]
    target: f64,
    /// How items are chosen.
    #[arg(long, value_enum, default_value = "default")]
    policy: PolicyName,
    /// Seeds the choice between equally good items.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Longer lines are refused. Raise it to load a very large state.
    #[arg(long, value_name = "BYTES", default_value_t = 64 << 20)]
    max_line: u32,
}

fn main() -> ExitCode {
    support::run(|| {
        let args = Args::parse();
        let mut bridge = Bridge::new(args.policy, args.target, args.seed)?;
        Ok(lines::serve(&mut bridge, io::stdin(), io::stdout(), args.max_line)?)
    })
}
