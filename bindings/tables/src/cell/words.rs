//! The words that stand for yes, no, a missing value and a total.

use super::number::{self, Notation};

/// With the words that Excel writes in some of its languages.
#[rustfmt::skip]
const YES: [&str; 20] = [
    "true", "yes", "correct", "right", "pass", "passed", "success", "solved", "win", "won", "y",
    "✓", "✔", "ja", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar",
];
#[rustfmt::skip]
const NO: [&str; 18] = [
    "false", "no", "incorrect", "wrong", "fail", "failed", "failure", "unsolved", "loss", "lost",
    "n", "✗", "✘", "nein", "falsch", "faux", "falso", "onwaar",
];
/// How R, pandas, databases and spreadsheets write that a value is missing.
const MISSING: [&str; 11] =
    ["NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "null", "NULL", "\\N"];
/// What people type for a missing value. As text, each could be a name.
const BLANKS: [&str; 6] = ["none", "-", "--", "–", "—", "?"];
const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "totaal", "totale"];
/// In lower case these are more likely the items of a vocabulary test.
const SUMMARIES: [&str; 6] = ["sum", "average", "mean", "summe", "gesamt", "gesamtergebnis"];

fn is_any(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether a cell marks a missing value even where text is expected.
#[inline]
pub(crate) fn is_missing_text(cell: &str) -> bool {
    MISSING.contains(&cell)
}

/// Whether a cell marks a missing value where a number or a time is expected.
pub(crate) fn is_missing(cell: &str) -> bool {
    is_any(cell, &MISSING) || is_any(cell, &BLANKS)
}

/// A number, a percentage as a share, or 1 and 0 for the words for yes and no.
#[inline]
pub(crate) fn score(cell: &str, notation: Notation) -> Option<f64> {
    match cell {
        "1" => Some(1.0),
        "0" => Some(0.0),
        _ if is_any(cell, &YES) => Some(1.0),
        _ if is_any(cell, &NO) => Some(0.0),
        _ => match cell.strip_suffix('%') {
            Some(percent) => number::parse(percent.trim_end(), notation).ok().map(|it| it / 100.0),
            None => number::parse(cell, notation).ok(),
        },
    }
}

/// Whether the label of a gradebook's row is like `Points Possible` or `Mittelwert`, not a name.
pub(crate) fn is_summary(label: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 13] = [
        "possible", "points", "maximum", "average", "avg", "median", "mittelwert", "durchschnitt",
        "punkte", "punktzahl", "moyenne", "promedio", "gemiddelde",
    ];
    const PHRASES: [&str; 6] =
        ["answer key", "out of", "max marks", "max score", "full marks", "% correct"];
    let lower = label.to_lowercase();
    is_total(label)
        || lower.split([' ', '(', ')', ':', '.']).any(|word| WORDS.contains(&word))
        || PHRASES.contains(&lower.trim_end_matches(':'))
}

/// Whether a cell is like `Total`, `Grand total:`, `Total (12 items)` or `Average`.
pub(crate) fn is_total(cell: &str) -> bool {
    let label = cell.split([':', '(']).next().unwrap_or_default().trim_end();
    let last = label.split_once(' ').filter(|(first, _)| is_any(first, &["grand", "class"]));
    let last = last.map_or(label, |(_, last)| last);
    is_any(last, &TOTALS) || (is_any(last, &SUMMARIES) && cell.starts_with(char::is_uppercase))
}
