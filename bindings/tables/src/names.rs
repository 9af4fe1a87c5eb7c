use std::collections::HashMap;

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;

use crate::cell::number::is_digits;
use crate::cell::words;
use crate::{Column, NoteKind, Row, quoted};

/// Soft hyphens, zero-width spaces, direction marks, byte-order marks and the padding of
/// fixed-width exports.
const INVISIBLE: [char; 7] =
    ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}', '\0'];

/// Numbers the names of one kind in order of appearance.
///
/// Spellings that differ only in how the same text is encoded or typeset are one name.
#[derive(Debug)]
pub struct Names {
    kind: &'static str,
    ignores_case: fn(&str) -> bool,
    /// Whether `7.0` is the name `7`, as it is where a data frame has held a column with gaps.
    mends_floats: bool,
    names: Vec<String>,
    /// By every spelling that has been met, and by every key.
    numbers: HashMap<String, usize>,
    /// The first name with each outline.
    outlines: HashMap<String, usize>,
}

impl Names {
    /// Names whose case matters, such as those of learners. `kind` is that plural.
    pub fn ids(kind: &'static str) -> Self {
        Self::new(kind, |_| false)
    }

    /// Names whose case does not matter, such as those of domains.
    pub fn labels(kind: &'static str) -> Self {
        Self::new(kind, |_| true)
    }

    /// Names that may be either. Those with a digit are taken for ids.
    pub fn labels_or_ids(kind: &'static str) -> Self {
        Self::new(kind, |name| !name.contains(|symbol: char| symbol.is_ascii_digit()))
    }

    fn new(kind: &'static str, ignores_case: fn(&str) -> bool) -> Self {
        let (numbers, outlines) = Default::default();
        Self { kind, ignores_case, mends_floats: true, names: Vec::new(), numbers, outlines }
    }

    /// For a table in which each row declares a name, so that `7` and `7.0` are two.
    pub(crate) fn declared(self) -> Self {
        Self { mends_floats: false, ..self }
    }

    /// The number of a name from elsewhere, which keeps its spelling. If it is new, it gets the next
    /// number even if it looks like another.
    pub(crate) fn add_known(&mut self, name: &str) -> usize {
        let next = self.names.len();
        match self.numbers.get(name) {
            Some(&number) if self.names[number] == name => return number,
            _ => self.numbers.insert(name.into(), next),
        };
        self.numbers.entry(self.key(name)).or_insert(next);
        self.outlines.entry(outline(name)).or_insert(next);
        self.names.push(name.into());
        next
    }

    /// The names by number, each as it was first spelt, in Unicode's composed form.
    pub fn all(&self) -> &[String] {
        &self.names
    }

    /// The number of the name in this cell. A new name gets the next one.
    ///
    /// # Errors
    /// If the cell is empty, or a spreadsheet has destroyed the name.
    #[inline]
    pub fn read(&mut self, row: &Row<'_>, column: Column) -> Result<usize> {
        self.number(&row.text(column)?, row, column)
    }

    /// As [`read`](Self::read), for a name that is a part of the cell.
    #[inline]
    pub(crate) fn number(&mut self, name: &str, row: &Row<'_>, column: Column) -> Result<usize> {
        match self.numbers.get(name) {
            Some(&number) => Ok(number),
            None => self.number_new_spelling(name, row, column),
        }
    }

    fn number_new_spelling(&mut self, name: &str, row: &Row<'_>, column: Column) -> Result<usize> {
        if let Some(damage) = damage(row.cell(column)) {
            return Err(row.error(column, format_args!("{} {damage}", quoted(name))));
        }
        let spelling = name;
        let name = &restored(name, row.holds_whole_floats(column) && row.cell(column) == name);
        let (key, kind) = (self.key(name), self.kind);
        if key.is_empty() {
            return Err(row.error(column, "the name is invisible; fill it in or remove the row"));
        }
        let twin = || self.numbers.get(&float_twin(&key).filter(|_| self.mends_floats)?);
        if let Some(&number) = self.numbers.get(&key).or_else(twin) {
            if *name != self.names[number] {
                let message =
                    format!("{} is read as {}", quoted(name), quoted(&self.names[number]));
                row.remark(NoteKind::Adjustment, column, "spellings", message);
            }
            self.numbers.insert(spelling.into(), number);
            return Ok(number);
        }
        if words::is_missing_text(name) {
            let message = format_args!(
                "{name:?} is read as a name; if it marks a missing value, leave its rows out with --map"
            );
            row.remark(NoteKind::Warning, column, "odd names", message);
        }
        let number = self.names.len();
        self.names.push(name.clone());
        let first = *self.outlines.entry(outline(name)).or_insert(number);
        if first != number {
            let [name, first] = [quoted(name), quoted(&self.names[first])];
            let cure = "if they are one, spell it one way or join them with --map";
            let message = format_args!("{name} and {first} count as two {kind}; {cure}");
            row.remark(NoteKind::Warning, column, kind, message);
        }
        self.numbers.extend([(spelling.into(), number), (key, number)]);
        Ok(number)
    }

    fn key(&self, name: &str) -> String {
        if (self.ignores_case)(name) { folded(name) } else { plain(name) }
    }
}

/// What a spreadsheet has done to a name, if it no longer tells one from another.
fn damage(cell: &str) -> Option<&'static str> {
    const ERRORS: [&str; 6] = ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!"];
    let is_rounded = cell.split_once("E+").is_some_and(|(digits, power)| {
        digits.replace(',', ".").parse::<f64>().is_ok()
            && power.parse::<u8>().is_ok_and(|power| power >= 11)
    });
    if is_rounded {
        Some("is a long id that a spreadsheet has rounded; export the column as text")
    } else {
        let error = "is a spreadsheet's error; mend the cell, or leave its rows out with --map";
        ERRORS.contains(&cell).then_some(error)
    }
}

/// A name as it was before it was typeset, or held as a float.
fn restored(name: &str, is_float: bool) -> String {
    if name.chars().all(|symbol| ('０'..='９').contains(&symbol)) {
        return name.nfkc().collect();
    }
    tidied(name.strip_suffix(".0").filter(|_| is_float).unwrap_or(name))
}

/// `7.0` for `7`, and `7` for `7.0`.
fn float_twin(name: &str) -> Option<String> {
    let whole = name.strip_suffix(".0").unwrap_or(name);
    let is_whole = is_digits(whole);
    is_whole.then(|| if whole == name { format!("{name}.0") } else { whole.into() })
}

/// In Unicode's composed form, with ordinary spaces and nothing invisible.
pub(crate) fn tidied(name: &str) -> String {
    let visible = name.chars().filter(|symbol| !INVISIBLE.contains(symbol));
    let spaced = visible.map(|it| if it.is_whitespace() && !it.is_ascii() { ' ' } else { it });
    spaced.nfc().collect::<String>().trim().into()
}

/// Also without the differences of typesetting. Superscripts and the like stay, since `x²` is not `x2`.
fn plain(name: &str) -> String {
    let mut text = String::with_capacity(name.len());
    for symbol in tidied(name).chars() {
        match symbol {
            '‘' | '’' | 'ʼ' => text.push('\''),
            '“' | '”' => text.push('"'),
            '‐' | '‑' | '–' | '−' => text.push('-'),
            // Ligatures, and full-width and half-width forms.
            'ﬀ'..='ﬆ' | '\u{ff00}'..='\u{ffef}' => text.extend(symbol.nfkc()),
            _ => text.push(symbol),
        }
    }
    // Between words, a run of spaces is a slip. In a board drawn as text, it is not.
    let is_prose = text.chars().all(|it| it.is_alphanumeric() || " .,'-".contains(it));
    if is_prose && text.contains("  ") {
        text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    text.nfc().collect()
}

/// Also without its case. Going through capitals makes `ß` and `SS` alike.
pub(crate) fn folded(name: &str) -> String {
    plain(name).to_uppercase().to_lowercase()
}

/// What is left of a name without its case, its spaces and its punctuation.
fn outline(name: &str) -> String {
    // Beside digits, `-` and `.` are signs that tell sums apart.
    let is_words = !name.contains(|symbol: char| symbol.is_ascii_digit());
    let matters = |it: &char| !(it.is_whitespace() || (is_words && ".,'-_".contains(*it)));
    folded(name).chars().filter(matters).collect()
}
