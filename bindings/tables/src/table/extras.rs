//! The rows below a header that hold no data.

use super::Source;
use super::layout::normalise;
use super::records::Record;
use crate::cell::words;

impl Source {
    /// Why a row is left out, if it is.
    #[inline]
    pub(super) fn extra(&self, record: Record<'_>, row: u64) -> Option<&'static str> {
        let label = record.cells().find(|cell| !cell.is_empty())?;
        if label.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            None
        } else if is_fence(record) {
            Some("left out, as the edge of a code block")
        } else if self.repeats_header(record) {
            Some("left out, as a repeat of the header")
        } else if may_be_footnote(record) && self.has_gap(record) {
            Some("left out, as a footnote")
        } else if may_be_totals(record) && (self.has_gap(record) || row > self.last_data_row()) {
            Some("left out, as totals")
        } else {
            None
        }
    }

    /// Files that are joined end to end have this. In a table of one column, it may be a name.
    fn repeats_header(&self, record: Record<'_>) -> bool {
        let Self { layout, .. } = self;
        layout.names.len() > 1
            && record.cell(1) == layout.headings[1]
            && record.cells().map(normalise).eq(layout.names.iter().map(String::as_str))
    }

    /// Whether a cell is empty that the table's other rows all fill.
    fn has_gap(&self, record: Record<'_>) -> bool {
        let mut styles = self.layout.styles.iter().enumerate();
        styles.any(|(index, style)| style.is_always_filled && record.cell(index).is_empty())
    }

    fn last_data_row(&self) -> u64 {
        *self.last_data_row.get_or_init(|| {
            let mut last = 0;
            self.scan(|record, row| {
                if !may_be_extra(record) {
                    last = row;
                }
                true
            });
            // A table of nothing but totals is one of names that look like them.
            if last == 0 { u64::MAX } else { last }
        })
    }
}

/// Whether a row is left out, or would be in some places.
pub(super) fn may_be_extra(record: Record<'_>) -> bool {
    may_be_totals(record) || may_be_footnote(record) || is_fence(record)
}

/// Whether a row is one cell like `Source: the school office` or `(12 rows)`.
fn may_be_footnote(record: Record<'_>) -> bool {
    const STARTS: [&str; 6] =
        ["source:", "note:", "notes:", "exported ", "exported:", "generated "];
    let text = record.cell(0);
    let starts_with = |it: &&str| text.get(..it.len()).is_some_and(|s| s.eq_ignore_ascii_case(it));
    record.cells().skip(1).all(str::is_empty)
        && (STARTS.iter().any(starts_with) || text.ends_with(" rows)"))
}

/// Whether a row has a label such as `Total`, and no other words. Where it stands decides whether
/// it is one of totals, since an item may be called that too.
fn may_be_totals(record: Record<'_>) -> bool {
    let mut filled = record.cells().filter(|cell| !cell.is_empty());
    let is_figure = |cell: &str| {
        !cell.contains(char::is_alphabetic) || words::is_missing(cell) || cell.starts_with('=')
    };
    filled.next().is_some_and(words::is_total) && filled.all(is_figure)
}

fn is_fence(record: Record<'_>) -> bool {
    let language = record.cell(0).strip_prefix("```");
    language.is_some_and(|it| it.chars().all(char::is_alphanumeric))
        && record.cells().skip(1).all(str::is_empty)
}
