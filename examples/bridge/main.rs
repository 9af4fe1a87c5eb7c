//! playfit for games in any language: one JSON request a line on standard input, and one reply a
//! line on standard output. docs/bridge.md lists the operations.

use std::io;
use std::process::ExitCode;

use anyhow::ensure;
use clap::{ArgAction, Parser};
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
    /// Makes the replies repeatable. By default the seed is random.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Whether to refuse unknown fields. `--strict=false` lets them pass.
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_value_t = true, default_missing_value = "true", action = ArgAction::Set)]
    strict: bool,
    /// Refuses longer lines. By default there is no limit, since a saved state is one line.
    #[arg(long, value_name = "BYTES")]
    max_line: Option<u64>,
}

fn main() -> ExitCode {
    support::run(|| {
        let Args { target, policy, seed, strict, max_line } = Args::parse();
        ensure!(target.is_finite(), "--target is {target}, but must be from 0.01 to 0.99");
        let start = json!({"op": "start", "target": target, "policy": policy, "seed": seed, "strict": strict});
        let mut service = Service::default();
        service.call(start.to_string())?;
        Ok(bridge::serve(&mut service, io::stdin(), io::stdout(), max_line.unwrap_or(u64::MAX))?)
    })
}
