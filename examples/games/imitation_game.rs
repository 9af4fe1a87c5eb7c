//! The thesis's imitation game in a terminal. shared/solo.rs has the loop, and shared/imitation.rs
//! the content.

use std::process::ExitCode;

use clap::Parser;
use games::{imitation, solo};

/// Shows arm movements to repeat, chosen so that you get about 70% of the sequences right.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    options: solo::Options,
}

fn main() -> ExitCode {
    support::run(|| solo::play::<imitation::Imitation>(&Args::parse().options))
}
