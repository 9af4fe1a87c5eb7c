#![doc = include_str!("../README.md")]

mod bank;
mod cell;
mod domains;
mod features;
mod input;
mod log;
mod names;
mod notes;
mod options;
mod order;
mod table;

pub use bank::{BankRow, BankTable};
pub use cell::guard::{guard, guard_formulas};
pub use cell::time::format_date;
pub use domains::DOMAIN_SEPARATOR;
pub use features::FEATURE_PREFIX;
pub use input::Input;
pub use log::{Entry, Log};
pub use names::Names;
pub use notes::{Note, NoteKind};
pub use options::TableOptions;
pub use order::in_time_order;
pub use table::{Column, MAX_ROW_BYTES, Row, Table};

/// A user's text, short enough for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
