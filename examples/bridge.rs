//! playfit for games in any language: one JSON request a line on standard input, and one reply a
//! line on standard output. docs/bridge.md lists the operations.

use std::io;
use std::process::ExitCode;

use anyhow::ensure;
use clap::Parser;
use playfit_service::Service;
use serde_json::json;

/// Serves playfit over standard input and output, one JSON object a line, until input ends.
///
/// docs/protocol.md lists the operations. Try:
///
///   {"op":"knob","learner":"mia","min":1,"max":20,"start":4}
///   {"op":"played","learner":"mia","value":4,"correct":true}
#[derive(Parser)]
#[command(verbatim_doc_comment)]
struct Args {
    /// The rate of success to hold. With `--policy bands` it does not apply to items.
    #[arg(long, value_name = "P", default_value_t = 0.7, allow_negative_numbers = true)]
    target: f64,
    /// How items are chosen: by the layered model, or by the thesis's Glicko and three bands.
    #[arg(long, value_parser = ["default", "bands"], default_value = "default")]
    policy: String,
    /// Seeds the choice between equally good items.
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Refuse unknown fields, which are otherwise ignored.
    #[arg(long)]
    strict: bool,
    /// Longer lines are refused. Raise it to load a very large state.
    #[arg(long, value_name = "BYTES", default_value_t = 64 << 20)]
    max_line: u32,
}

fn main() -> ExitCode {
    support::run(|| {
        let Args { target, policy, seed, strict, max_line } = Args::parse();
        ensure!(target.is_finite(), "--target is {target}, but must be from 0.01 to 0.99");
        let start = json!({"op": "start", "target": target, "policy": policy, "seed": seed, "strict": strict});
        let mut service = Service::default();
        service.call(start.to_string())?;
        Ok(shared::bridge::serve(&mut service, io::stdin(), io::stdout(), max_line)?)
    })
}
