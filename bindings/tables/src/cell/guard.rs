//! An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date. The writer
//! adds it and the reader takes it off.

use std::borrow::Cow;

use super::words::is_total;

/// A spreadsheet that expects another separator starts a new cell after these, even inside quotes.
const CELL_ENDS: [char; 4] = [';', '\t', '\n', '\r'];
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Spreadsheets keep so many digits.
const DIGITS_KEPT: usize = 15;

/// Both tests look past apostrophes, so that text which seems guarded already reads back unchanged.
fn needs_guard(part: &str, is_whole_cell: bool) -> bool {
    let start = part.trim_start_matches(|it: char| it.is_whitespace() || "'\"".contains(it));
    let bare = part.trim_start_matches('\'');
    start.starts_with(FORMULA_SIGNS)
        || (is_whole_cell && (would_change(bare) || is_total(bare) || bare.starts_with("```")))
}

/// Whether it is like `007`, `1.50`, `2e3`, `1/2` or `3-4`. A plain number comes back as it was.
fn would_change(text: &str) -> bool {
    let is_plain = text.parse::<f64>().is_ok_and(|number| number.to_string() == text);
    text.starts_with(|it: char| it.is_ascii_digit() || it == '.')
        && text.chars().all(|it| it.is_ascii_digit() || ".,/-:%eE".contains(it))
        && !(is_plain && text.len() <= DIGITS_KEPT)
}

/// A cell from a user's table, to be written back. It gets an apostrophe only where a spreadsheet
/// would run it.
pub fn guard_formulas(cell: &str) -> String {
    if cell.trim().replace(',', ".").parse::<f64>().is_ok() || cell.trim() == "-" {
        return cell.into();
    }
    let guarded = |part: &str| {
        let is_formula = needs_guard(part, false) && !part.starts_with('\'');
        [if is_formula { "'" } else { "" }, part].concat()
    };
    cell.split_inclusive(CELL_ENDS).map(guarded).collect()
}

/// Text to be written to a table, with an apostrophe wherever a spreadsheet would run or change it,
/// or [`Table`](crate::Table) would take it for the label of a total. The reader takes them off.
pub fn guard(text: &str) -> String {
    let is_whole_cell = !text.contains(CELL_ENDS);
    let guarded = |part| [if needs_guard(part, is_whole_cell) { "'" } else { "" }, part];
    text.split_inclusive(CELL_ENDS).flat_map(guarded).collect()
}

pub(crate) fn unguard(text: &str) -> Cow<'_, str> {
    if !text.contains('\'') {
        return text.into();
    }
    let is_whole_cell = !text.contains(CELL_ENDS);
    let parts = text.split_inclusive(CELL_ENDS).map(|part| {
        part.strip_prefix('\'').filter(|rest| needs_guard(rest, is_whole_cell)).unwrap_or(part)
    });
    parts.collect::<String>().into()
}
