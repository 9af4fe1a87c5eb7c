//! What playfit's examples share: reading tables, writing files and reports, and ending well.
//!
//! ```
//! use support::{Row, Table, say};
//!
//! fn main() -> std::process::ExitCode {
//!     support::run(|| {
//!         let log = "Item;Correct;Seconds\n1 + 1;yes;2,5\n7 x 8;no;\n";
//!         let mut table = Table::built_in("log.csv", log, &["item", "correct"])?;
//!         let [item, correct] = table.columns(["item", "correct"])?;
//!         let seconds = table.optional_column("seconds")?;
//!         while let Some(row) = table.next_row()? {
//!             let took = row.optional(seconds, Row::duration)?;
//!             say!("{}: {} in {took:?}", row.text(item)?, row.flag(correct)?)?;
//!         }
//!         Ok(())
//!     })
//! }
//! ```

mod chart;
mod csv_writer;
mod exit;
mod heat_map;
mod inputs;
mod output;
mod progress;
mod report;
mod save_file;
mod sparkline;

use std::path::{Path, PathBuf};

pub use chart::Chart;
pub use csv_writer::{CsvWriter, Field};
pub use exit::{printable, run};
pub use heat_map::HeatMap;
pub use inputs::read;
pub use output::{ensure_apart, write_atomically};
pub use playfit_tables::{
    BankRow, BankTable, Column, DOMAIN_SEPARATOR, Entry, FEATURE_PREFIX, Input, Log, Names, Row,
    Table, TableOptions, format_date, in_time_order,
};
pub use progress::Progress;
pub use report::Report;
pub use save_file::SaveFile;
pub use sparkline::Sparkline;

/// The folder of real data sets: `PLAYFIT_DATA`, or else `../shared/data` beside the checkout.
pub fn data_dir() -> PathBuf {
    match std::env::var_os("PLAYFIT_DATA") {
        Some(folder) => folder.into(),
        None => Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data"),
    }
}
