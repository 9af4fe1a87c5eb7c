use std::fmt::Write as _;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use playfit_tables::{guard, guard_formulas};

use crate::output::{Output, cannot_write};

/// One cell to write.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field<'a> {
    /// Text, which no spreadsheet will take for a formula or a number.
    Text(&'a str),
    /// A cell of a user's own table, which is changed only if a spreadsheet would run it.
    Kept(&'a str),
    /// A number, in full precision.
    Number(f64),
    /// Nothing.
    Empty,
}

impl<'a> From<&'a str> for Field<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Field<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Self>> From<Option<T>> for Field<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// Streams a CSV file that appears only on [`finish`](Self::finish), and that
/// [`Table`](crate::Table) reads back unchanged.
#[derive(Debug)]
pub struct CsvWriter {
    path: PathBuf,
    output: Output,
    rows: csv::Writer<File>,
    is_ascii: bool,
    digits: String,
}

impl CsvWriter {
    /// Starts a file with these columns.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn create(path: impl AsRef<Path>, columns: &[&str]) -> Result<Self> {
        let path = path.as_ref();
        let start = || -> Result<Self> {
            let output = Output::open(path)?;
            let mut file = output.scratch()?;
            let mut header = csv::Writer::from_writer(&mut file);
            header.write_record(columns.iter().map(|heading| guard_formulas(heading)))?;
            header.flush()?;
            drop(header);
            let is_ascii = columns.iter().all(|heading| heading.is_ascii());
            let rows = csv::WriterBuilder::new()
                .quote_style(csv::QuoteStyle::NonNumeric)
                .from_writer(file);
            Ok(Self { path: path.to_owned(), output, rows, is_ascii, digits: String::new() })
        };
        start().with_context(|| cannot_write(path))
    }

    /// Adds a row: `writer.row(&[id.into(), rating.into()])`.
    ///
    /// # Errors
    /// If the file cannot be written, or the row is not as long as earlier ones.
    pub fn row(&mut self, fields: &[Field<'_>]) -> Result<()> {
        self.write_row(fields).with_context(|| cannot_write(&self.path))
    }

    fn write_row(&mut self, fields: &[Field<'_>]) -> Result<()> {
        for field in fields {
            match field {
                Field::Text(text) => {
                    self.is_ascii &= text.is_ascii();
                    self.rows.write_field(guard(text))?;
                }
                Field::Kept(cell) => {
                    self.is_ascii &= cell.is_ascii();
                    self.rows.write_field(guard_formulas(cell))?;
                }
                Field::Number(number) => {
                    self.digits.clear();
                    write!(self.digits, "{number}")?;
                    self.rows.write_field(&self.digits)?;
                }
                Field::Empty => self.rows.write_field("")?,
            }
        }
        Ok(self.rows.write_record(None::<&[u8]>)?)
    }

    /// Puts the file in place. A writer dropped without this leaves nothing behind.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn finish(self) -> Result<()> {
        // Excel needs the mark to show accents, but many scripts trip over it, so ASCII has none.
        let mark = if self.is_ascii { "" } else { "\u{feff}" };
        let rows = self.rows.into_inner().map_err(csv::IntoInnerError::into_error);
        let write = |mut rows: File| {
            rows.rewind()?;
            self.output.write(mark.as_bytes().chain(rows))
        };
        rows.and_then(write).with_context(|| cannot_write(&self.path))
    }
}
