use std::cmp::Reverse;

use anyhow::{Result, bail};

use super::NOT_UTF8;
use super::extras::may_be_extra;
use super::records::Records;
use crate::TableOptions;
use crate::cell::number::{DecimalMark, MarksSeen, Notation, is_digits};
use crate::cell::time::may_be_numbered_date;
use crate::cell::words::is_missing;
use crate::names::tidied;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// How many rows of titles and notes may stand above the header.
const MAX_TITLE_ROWS: usize = 50;

/// How a table is laid out, as its opening shows.
#[derive(Debug)]
pub(super) struct Layout {
    pub(super) separator: u8,
    pub(super) header_row: u64,
    /// As the file has them, and normalised.
    pub(super) headings: Vec<String>,
    pub(super) names: Vec<String>,
    pub(super) styles: Vec<Style>,
}

/// What the opening rows show of how a column's cells are written.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub(super) notation: Notation,
    pub(super) is_always_filled: bool,
    pub(super) only_numbered_dates: bool,
    /// Whether every cell is like `7.0`, as a data frame writes whole numbers in a column with gaps.
    pub(super) only_whole_floats: bool,
}

/// A column's name without its case, and with `_` between words.
pub(crate) fn normalise(name: &str) -> String {
    tidied(name).split_whitespace().collect::<Vec<_>>().join("_").to_lowercase()
}

impl Layout {
    /// The header is the first row that, under some separator, names most of the expected columns.
    /// If no row does, it is the first of the widest.
    pub(super) fn find(
        file: &str,
        opening: &[u8],
        expected: &[&str],
        options: &TableOptions,
    ) -> Result<Self> {
        let (mut candidates, mut fault) = (Vec::new(), None);
        for separator in SEPARATORS {
            let mut records = Records::new(opening, separator);
            for _ in 0..=MAX_TITLE_ROWS {
                // A wrong separator can make nonsense of quotes, which only rules it out.
                let is_found = records.advance().unwrap_or_else(|error| {
                    fault.get_or_insert((records.row, error));
                    false
                });
                if !is_found {
                    break;
                }
                let names = records.record().cells().map(normalise).collect();
                let headings = records.record().cells().map(String::from).collect();
                let layout = Self {
                    separator,
                    header_row: records.row,
                    headings,
                    names,
                    styles: Vec::new(),
                };
                let is_text = layout.headings.iter().all(|name| !name.contains('\0'));
                candidates.push((layout, is_text && records.undecodable.is_none()));
            }
        }
        let mut wanted: Vec<String> = expected.iter().copied().map(normalise).collect();
        wanted.extend(options.mappings.iter().map(|(_, heading)| heading.clone()));
        wanted.retain(|name| !name.is_empty());
        let best = candidates.into_iter().rev().max_by_key(|(layout, _)| {
            // A spreadsheet pads its titles with empty cells. The first column may have no heading.
            let width = layout.names.iter().skip(1).filter(|name| !name.is_empty()).count();
            let row = layout.header_row;
            match wanted.iter().filter(|name| layout.names.contains(name)).count() {
                // One match may be a player who is called `A`.
                found if found < expected.len().clamp(1, 2) => (0, width, Reverse(row), 0),
                found => (found, 0, Reverse(row), width),
            }
        });
        match (best, fault) {
            (Some((layout, true)), _) => Ok(layout.with_styles(opening)),
            (Some((layout, false)), _) => bail!("{file}, row {}: {NOT_UTF8}", layout.header_row),
            (None, Some((row, fault))) => bail!("{file}, row {row}: {fault}"),
            (None, None) => bail!("{file} is empty: it has no header and no rows"),
        }
    }

    pub(super) fn locate(&self, file: &str, row: u64, column: Option<usize>) -> String {
        match column.map(|index| (index + 1, self.names.get(index))) {
            Some((_, Some(name))) if !name.is_empty() => {
                format!("{file}, row {row}, column `{name}`")
            }
            Some((number, _)) => format!("{file}, row {row}, column {number}"),
            None => format!("{file}, row {row}"),
        }
    }

    /// Learns from the opening rows how each column is written.
    fn with_styles(mut self, mut opening: &[u8]) -> Self {
        if opening.len() as u64 == super::OPENING_BYTES {
            // The last line is cut short, and half a number would mislead.
            opening =
                &opening[..opening.iter().rposition(|byte| b"\r\n".contains(byte)).unwrap_or(0)];
        }
        let mut in_table = MarksSeen::default();
        let mut in_column = vec![MarksSeen::default(); self.names.len()];
        let at_first = Style {
            notation: Notation::default(),
            is_always_filled: true,
            only_numbered_dates: true,
            only_whole_floats: true,
        };
        self.styles = vec![at_first; self.names.len()];
        let mut records = Records::new(opening, self.separator);
        // Faults are reported when their row is reached for real.
        while records.advance().unwrap_or(false) {
            let record = records.record();
            if records.row <= self.header_row || may_be_extra(record) {
                continue;
            }
            for (index, style) in self.styles.iter_mut().enumerate() {
                let cell = record.cell(index);
                style.is_always_filled &= !cell.is_empty();
                if !cell.is_empty() && !is_missing(cell) {
                    style.only_numbered_dates =
                        style.only_numbered_dates && may_be_numbered_date(cell);
                    style.only_whole_floats &= cell.strip_suffix(".0").is_some_and(is_digits);
                    in_column[index].note(cell);
                    in_table.note(cell);
                }
            }
        }
        let custom = if self.separator == b';' { DecimalMark::Comma } else { DecimalMark::Point };
        for (style, seen) in self.styles.iter_mut().zip(in_column) {
            style.notation = seen.notation(in_table, custom);
        }
        self
    }
}
