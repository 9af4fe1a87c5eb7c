mod layout;
mod number;
mod records;
mod row;
mod time;

use std::fmt;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::Progress;
use layout::{Layout, normalise};
pub use records::MAX_ROW_BYTES;
use records::{Records, SAVE_AS_UTF8};
pub use row::Row;
pub use time::{format_date, parse_time};

/// How much of a file is searched for its header and its decimal mark.
const OPENING_BYTES: u64 = 1 << 18;
/// Files from this size take long enough to deserve a progress bar.
const LONG_FILE_BYTES: u64 = 1 << 22;

/// A column of one [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(Option<usize>);

impl Column {
    /// False for an optional column that the table does not have.
    pub fn is_present(self) -> bool {
        self.0.is_some()
    }
}

/// A table as people save them, read a row at a time in constant memory.
///
/// Cells are separated by commas, semicolons or tabs. Titles above the header and blank rows are
/// skipped. Every error names the file and, where it has them, the row and the column.
pub struct Table<'a> {
    file: String,
    layout: Layout,
    records: Records<Box<dyn Read + 'a>>,
    has_rows: bool,
}

impl<'a> Table<'a> {
    /// Opens a file. Its header is the first row that names all the `required` columns. A long
    /// file shows a progress bar while it is read.
    pub fn open(path: impl AsRef<Path>, required: &[&str]) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        match file.metadata().map_or(0, |metadata| metadata.len()) {
            ..LONG_FILE_BYTES => Self::from_reader(&name, file, required),
            size => Self::from_reader(&name, Progress::new(&name, size).watch(file), required),
        }
    }

    /// As [`open`](Self::open), from any reader or `&[u8]`. Errors call it `file`.
    pub fn from_reader(file: &str, mut reader: impl Read + 'a, required: &[&str]) -> Result<Self> {
        let mut opening = Vec::new();
        (&mut reader)
            .take(OPENING_BYTES)
            .read_to_end(&mut opening)
            .with_context(|| format!("cannot read {file}"))?;
        let layout = Layout::find(file, &opening, required)?;
        let whole: Box<dyn Read> = Box::new(Cursor::new(opening).chain(reader));
        let records = Records::new(whole, layout.separator);
        let mut table = Self { file: file.to_owned(), layout, records, has_rows: false };
        while table.records.row < table.layout.header_row && table.advance()? {}
        Ok(table)
    }

    /// What errors call this table.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The columns' names in order, in lower case and with `_` between words.
    pub fn names(&self) -> &[String] {
        &self.layout.names
    }

    /// The column with this name. Fails if there is none, or more than one.
    pub fn column(&self, name: &str) -> Result<Column> {
        let column = self.optional_column(name)?;
        ensure!(column.is_present(), self.layout.lacks(&self.file, name));
        Ok(column)
    }

    /// The column with this name, or one of empty cells. Fails if there is more than one.
    pub fn optional_column(&self, name: &str) -> Result<Column> {
        let name = normalise(name);
        let first = self.names().iter().position(|found| *found == name);
        ensure!(
            first == self.names().iter().rposition(|found| *found == name),
            "{}, row {}: more than one column is called `{name}`; rename or remove the others",
            self.file,
            self.layout.header_row
        );
        Ok(Column(first))
    }

    /// The next row, or `None` after the last. A table with no rows at all is an error.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>> {
        let found = self.advance()?;
        let (file, layout, position) = (self.file.as_str(), &self.layout, self.records.row);
        if !found {
            ensure!(
                self.has_rows,
                "{file} has no rows below its header in row {}; add some",
                layout.header_row
            );
            return Ok(None);
        }
        self.has_rows = true;
        let record = match self.records.record() {
            Ok(record) => record,
            Err(index) => {
                bail!("{}: this {SAVE_AS_UTF8}", layout.locate(file, position, Some(index)))
            }
        };
        let row = Row { file, layout, record, position };
        if let Some(stray) =
            (layout.names.len()..record.len()).find(|&index| !record.cell(index).is_empty())
        {
            let advice = "the row has more cells than the header; put quotes round any cell that \
                          holds the separator, as a decimal comma may";
            return Err(row.error(Column(Some(stray)), advice));
        }
        Ok(Some(row))
    }

    fn advance(&mut self) -> Result<bool> {
        self.records
            .advance()
            .with_context(|| self.layout.locate(&self.file, self.records.row, None))
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("file", &self.file)
            .field("layout", &self.layout)
            .finish_non_exhaustive()
    }
}

/// A user's text, short enough for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
