//! The reader, through its public API.

mod banks;
mod forms;
mod logs;

use clap::Parser;
use playfit_tables::{Input, TableOptions};

fn options(flags: &[&str]) -> TableOptions {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        table: TableOptions,
    }
    Flags::parse_from(["example"].iter().chain(flags)).table
}

fn notes(input: &Input) -> String {
    input.notes().iter().map(|note| format!("{note}\n")).collect()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
