//! The reader, through its public API.

mod forms;

use clap::Parser;
use playfit_tables::TableOptions;

fn options(flags: &[&str]) -> TableOptions {
    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        table: TableOptions,
    }
    Flags::parse_from(["example"].iter().chain(flags)).table
}
