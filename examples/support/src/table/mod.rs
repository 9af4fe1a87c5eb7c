mod header;
mod layout;
mod names;
mod notes;
mod number;
mod options;
mod records;
mod row;
mod time;

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Progress;
use header::Header;
use layout::Layout;
pub use names::Names;
use notes::Notes;
pub use options::TableOptions;
pub use records::MAX_ROW_BYTES;
use records::Records;
pub use row::Row;
use time::DateFormat;
pub use time::format_date;

const NOT_UTF8: &str = "this is not UTF-8 text; save the file as \"CSV UTF-8\", or name its \
                        encoding, as in --encoding windows-1252";
/// How much of a file is searched for its header and its decimal mark.
const OPENING_BYTES: u64 = 1 << 18;
/// Files from this size take long enough to deserve a progress bar.
const LONG_FILE_BYTES: u64 = 1 << 22;

/// A column of one [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(Option<usize>);

/// A table as people save them, read a row at a time in constant memory.
///
/// Cells are separated by commas, semicolons or tabs. Titles above the header and blank rows are
/// skipped. Every error names the file and, where it has them, the row and the column.
pub struct Table<'a> {
    source: Source,
    header: Header,
    records: Records<Box<dyn Read + 'a>>,
    has_rows: bool,
}

/// What a row needs to read its cells and to say where they are.
#[derive(Debug)]
struct Source {
    file: String,
    layout: Layout,
    date_format: Option<DateFormat>,
    notes: Notes,
}

impl<'a> Table<'a> {
    /// Opens a user's file, whose header is found by the `expected` columns. It says on standard
    /// error which columns are used, and shows its warnings and, if it is long, a progress bar.
    pub fn open(path: impl AsRef<Path>, expected: &[&str], options: &TableOptions) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let reader: Box<dyn Read> = match file.metadata().map_or(0, |metadata| metadata.len()) {
            ..LONG_FILE_BYTES => Box::new(file),
            size => Box::new(Progress::new(&name, size).watch(file)),
        };
        let mut table = Self::from_reader(&name, reader, expected, options)?;
        table.source.notes.is_shown = true;
        Ok(table)
    }

    /// Opens text that is built into the program.
    pub fn built_in(name: &str, text: impl AsRef<[u8]> + 'a, expected: &[&str]) -> Result<Self> {
        Self::from_reader(name, Cursor::new(text), expected, &TableOptions::default())
    }

    /// As [`open`](Self::open), from any reader, and in silence. Errors call it `file`.
    pub fn from_reader(
        file: &str,
        reader: impl Read + 'a,
        expected: &[&str],
        options: &TableOptions,
    ) -> Result<Self> {
        let mut text = DecodeReaderBytesBuilder::new()
            .encoding(options.encoding)
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(options.encoding.is_none())
            .build(reader);
        let mut opening = Vec::new();
        (&mut text)
            .take(OPENING_BYTES)
            .read_to_end(&mut opening)
            .with_context(|| format!("cannot read {file}"))?;
        let layout = Layout::find(file, &opening, expected, options)?;
        let header = Header::new(file, &layout, options)?;
        let whole: Box<dyn Read> = Box::new(Cursor::new(opening).chain(text));
        let records = Records::new(whole, layout.separator);
        let date_format = options.date_format.clone();
        let source = Source { file: file.to_owned(), layout, date_format, notes: Notes::default() };
        let mut table = Self { source, header, records, has_rows: false };
        while table.records.row < table.source.layout.header_row && table.advance()? {}
        Ok(table)
    }

    /// For a file that is read twice.
    #[must_use]
    pub fn silenced(mut self) -> Self {
        self.source.notes.is_shown = false;
        self
    }

    /// What errors call this table.
    pub fn file(&self) -> &str {
        &self.source.file
    }

    /// The columns' names after mapping, in lower case and with `_` between words.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.header.names()
    }

    /// Whether it has all these columns.
    pub fn has(&self, names: &[&str]) -> bool {
        self.header.require(names).is_ok()
    }

    /// The column with this name. Fails if there is none, or more than one.
    pub fn column(&self, name: &str) -> Result<Column> {
        self.columns([name]).map(|[column]| column)
    }

    /// Several columns at once, so that an error names all that are missing.
    pub fn columns<const N: usize>(&self, names: [&str; N]) -> Result<[Column; N]> {
        self.header.require(&names)?;
        self.optional_columns(names)
    }

    /// The column with this name, or one of empty cells. Fails if there is more than one.
    pub fn optional_column(&self, name: &str) -> Result<Column> {
        self.header.column(name)
    }

    /// Several optional columns.
    pub fn optional_columns<const N: usize>(&self, names: [&str; N]) -> Result<[Column; N]> {
        let mut columns = [Column(None); N];
        for (column, name) in columns.iter_mut().zip(names) {
            *column = self.optional_column(name)?;
        }
        Ok(columns)
    }

    /// The next row, or `None` after the last. A table with no rows at all is an error. Ask for
    /// every column before this.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        let is_found = self.advance()?;
        let source @ Source { file, layout, notes, .. } = &self.source;
        if !std::mem::replace(&mut self.has_rows, true) {
            let row = layout.header_row;
            ensure!(is_found, "{file} has no rows below its header in row {row}; add some");
            let usage = self.header.usage().with_context(|| file.clone())?;
            notes.say(&format!("{file}: {usage}"));
        }
        let row = Row { source, record: self.records.record(), position: self.records.row };
        if let Some(index) = self.records.undecodable.filter(|_| is_found) {
            return Err(row.error(Column(Some(index)), NOT_UTF8));
        }
        let mut beyond = row.record.cells().enumerate().skip(layout.names.len());
        if let Some((stray, _)) = beyond.find(|(_, cell)| !cell.is_empty()) {
            let advice = "the row has more cells than the header; put quotes round any cell that \
                          holds the separator, as a decimal comma may";
            return Err(row.error(Column(Some(stray)), advice));
        }
        Ok(is_found.then_some(row))
    }

    /// Points out something about a whole column that is allowed, but may be a mistake.
    pub fn warn(&self, column: Column, message: impl Display) {
        let Source { file, layout, notes, .. } = &self.source;
        let name = column.0.map(|index| format!(", column `{}`", layout.names[index]));
        notes.say(&format!("warning: {file}{}: {message}", name.unwrap_or_default()));
    }

    fn advance(&mut self) -> Result<bool> {
        let Source { file, layout, .. } = &self.source;
        self.records.advance().with_context(|| layout.locate(file, self.records.row, None))
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("source", &self.source).finish_non_exhaustive()
    }
}

/// A user's text, short enough for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
