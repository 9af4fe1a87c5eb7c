//! The thesis's maths game in a terminal. shared/solo.rs has the loop, and shared/sums.rs the content.

use std::process::ExitCode;

use clap::Parser;
use games::{solo, sums};

/// Asks sums, chosen so that you get about 70% of them right.
#[derive(Parser)]
struct Args {
    #[command(flatten)]
    options: solo::Options,
}

fn main() -> ExitCode {
    support::run(|| solo::play::<sums::Sums>(&Args::parse().options))
}
