use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::row::is_missing;
use super::{Column, Row, quoted};

/// Soft hyphens, zero-width spaces, direction marks and byte-order marks.
const INVISIBLE: [char; 8] =
    ['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];
const TOTALS: [&str; 4] = ["total", "totals", "total:", "grandtotal"];

/// Numbers the names of one kind in order of appearance. Each spelling is a name of its own, with a
/// warning if it looks like another.
#[derive(Debug)]
pub struct Names {
    kind: &'static str,
    numbers: HashMap<String, usize>,
    /// The first spelling of each outline.
    spellings: HashMap<String, String>,
}

impl Names {
    /// `kind` is a plural, such as `learners`.
    pub fn new(kind: &'static str) -> Self {
        Self { kind, numbers: HashMap::new(), spellings: HashMap::new() }
    }

    /// Starts with names from elsewhere.
    #[must_use]
    pub fn with_known<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        for name in names {
            let next = self.numbers.len();
            self.numbers.entry(name.into()).or_insert(next);
            self.spellings.entry(outline(name)).or_insert_with(|| name.into());
        }
        self
    }

    /// The number of a name that stands in this cell. A new name gets the next one.
    pub fn number(&mut self, name: &str, row: &Row<'_>, column: Column) -> usize {
        if let Some(&number) = self.numbers.get(name) {
            return number;
        }
        let outline = outline(name);
        if let Some(doubt) = doubt_about(name, &outline) {
            row.warn(
                column,
                "odd names",
                format_args!("{} is read as a name, but {doubt}", quoted(name)),
            );
        }
        let first = self.spellings.entry(outline).or_insert_with(|| name.into());
        if first != name {
            let (kind, [name, first]) = (self.kind, [name, first].map(quoted));
            let cure = "if they are one, spell it one way";
            row.warn(column, kind, format_args!("{name} and {first} count as two {kind}; {cure}"));
        }
        self.numbers.insert(name.into(), self.numbers.len());
        self.numbers.len() - 1
    }
}

fn doubt_about(name: &str, outline: &str) -> Option<&'static str> {
    if TOTALS.contains(&outline) {
        Some("may begin a row of totals; if so, remove it")
    } else if is_missing(name)
        || name == "NaN"
        || (name.starts_with('#') && name.ends_with(['!', '?']))
    {
        Some("may mark a missing value; if so, empty the cell or remove the row")
    } else if name.contains("E+") && name.parse::<f64>().is_ok() {
        Some("looks like a long id that a spreadsheet has rounded; export the column as text")
    } else {
        name.starts_with("```").then_some("looks like the edge of a code block; if so, remove it")
    }
}

/// What is left of a name without its case, its spaces and the way that its accents are encoded.
fn outline(name: &str) -> String {
    // Beside digits, `-` and `.` are signs that tell sums apart.
    let is_words = !name.contains(|symbol: char| symbol.is_ascii_digit());
    let matters = |symbol: &char| {
        let is_punctuation = is_words && ".,'\u{2019}-_".contains(*symbol);
        !(symbol.is_whitespace() || INVISIBLE.contains(symbol) || is_punctuation)
    };
    // Data frames turn the id 7 into 7.0 in a column with gaps.
    name.strip_suffix(".0")
        .unwrap_or(name)
        .nfkc()
        .flat_map(char::to_lowercase)
        .filter(matters)
        .collect()
}
