mod extras;
mod header;
mod layout;
mod records;
mod row;
mod time_column;
mod values;

use std::cell::OnceCell;
use std::fmt::{self, Display};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::cell::time::DateFormat;
use crate::{Input, NoteKind, TableOptions};
use header::{Header, Origin};
use layout::Layout;
pub(crate) use layout::normalise;
pub use records::MAX_ROW_BYTES;
use records::{Record, Records};
pub use row::Row;
pub(crate) use values::SKIP;

const NOT_UTF8: &str = "this is not UTF-8 text; save the file as \"CSV UTF-8\", or name its \
                        encoding, as in --encoding windows-1252";
/// How much of a file is searched for its header and its decimal mark.
const OPENING_BYTES: u64 = 1 << 18;
/// So many rows are looked at to tell what a column holds.
const SAMPLE_ROWS: usize = 200;

/// A column of one [`Table`]. The default is a column that the table lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column(Option<usize>);

impl Column {
    /// Whether the table has it.
    pub fn is_present(self) -> bool {
        self.0.is_some()
    }
}

/// A table as people save them, read a row at a time in constant memory.
///
/// Cells are separated by commas, semicolons or tabs. Titles above the header, blank rows and rows
/// of totals are skipped. Every error names the file and, where it has them, the row and the column.
/// Notes go to the table's [`Input`].
pub struct Table {
    source: Source,
    records: Records<Box<dyn Read + Send>>,
    /// For each field that joins several cells, its text in this row.
    joined: Vec<String>,
    /// The fields that need work in every row.
    joining: Vec<usize>,
    skipping: Vec<usize>,
    has_started: bool,
    has_rows: bool,
}

/// What a row needs to read its cells and to say where they are.
#[derive(Debug)]
struct Source {
    input: Input,
    options: TableOptions,
    layout: Layout,
    header: Header,
    last_data_row: OnceCell<u64>,
}

impl Source {
    fn date_format(&self) -> Option<&DateFormat> {
        self.options.date_format.as_ref()
    }

    fn join_cells(&self, record: Record<'_>, joining: &[usize], joined: &mut [String]) {
        for &at in joining {
            let indices = self.header.fields[at].origin.cells();
            let cells: Vec<&str> = indices.iter().map(|&index| record.cell(index)).collect();
            joined[at] = cells.join(" ").trim().into();
        }
    }

    /// A pass of its own over the rows, for as long as `visit` returns true. A fault ends it, and is
    /// reported when its row is reached for real.
    fn scan(&self, mut visit: impl FnMut(Record<'_>, u64) -> bool) {
        let mut records = Records::new(decoded(&self.input, &self.options), self.layout.separator);
        while records.advance().unwrap_or(false)
            && (records.row <= self.layout.header_row || visit(records.record(), records.row))
        {
        }
    }
}

fn decoded(input: &Input, options: &TableOptions) -> Box<dyn Read + Send> {
    let text = DecodeReaderBytesBuilder::new()
        .encoding(options.encoding)
        .bom_override(true)
        .strip_bom(true)
        .utf8_passthru(options.encoding.is_none())
        .build(input.reader());
    Box::new(text)
}

impl Table {
    /// Starts a pass over a table, whose header is found by the `expected` columns.
    pub fn new(input: &Input, expected: &[&str], options: &TableOptions) -> Result<Self> {
        let (file, mut opening) = (input.name(), Vec::new());
        decoded(input, options)
            .take(OPENING_BYTES)
            .read_to_end(&mut opening)
            .with_context(|| format!("cannot read {file}"))?;
        let layout = Layout::find(file, &opening, expected, options)?;
        let header = Header::new(file, &layout, options)?;
        let fields_where = |test: fn(&header::Field) -> bool| -> Vec<usize> {
            (0..header.fields.len()).filter(|&at| test(&header.fields[at])).collect()
        };
        let mut table = Self {
            records: Records::new(decoded(input, options), layout.separator),
            joined: vec![String::new(); header.fields.len()],
            joining: fields_where(|field| matches!(field.origin, Origin::Joined(_))),
            skipping: fields_where(|field| field.values.skips_rows()),
            has_started: false,
            has_rows: false,
            source: Source {
                input: input.clone(),
                options: options.clone(),
                layout,
                header,
                last_data_row: OnceCell::new(),
            },
        };
        while table.records.row < table.source.layout.header_row && table.advance()? {}
        Ok(table)
    }

    /// Opens a file whose notes are of no interest.
    pub fn open(path: impl AsRef<Path>, expected: &[&str], options: &TableOptions) -> Result<Self> {
        Self::new(&Input::file(path)?, expected, options)
    }

    /// Opens text that is built into the program.
    pub fn built_in(name: &str, text: impl Into<Vec<u8>>, expected: &[&str]) -> Result<Self> {
        Self::new(&Input::bytes(name, text), expected, &TableOptions::default())
    }

    /// What errors call this table.
    pub fn file(&self) -> &str {
        self.source.input.name()
    }

    /// The columns' names after mapping, in lower case and with `_` between words.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.source.header.names()
    }

    /// Whether it has all these columns.
    pub fn has(&self, names: &[&str]) -> bool {
        self.source.header.require(names).is_ok()
    }

    /// The column with this name. Fails if there is none, or more than one.
    pub fn column(&self, name: &str) -> Result<Column> {
        self.columns([name]).map(|[column]| column)
    }

    /// Several columns at once, so that an error names all that are missing.
    pub fn columns<const N: usize>(&self, names: [&str; N]) -> Result<[Column; N]> {
        self.source.header.require(&names)?;
        self.optional_columns(names)
    }

    /// The column with this name, or one of empty cells. Fails if there is more than one.
    pub fn optional_column(&self, name: &str) -> Result<Column> {
        self.source.header.column(name)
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
        if !std::mem::replace(&mut self.has_started, true) {
            let (kind, usage) =
                self.source.header.usage().with_context(|| self.file().to_owned())?;
            self.source.input.notebook().add(kind, format!("{}: {usage}", self.file()));
        }
        while self.advance()? {
            self.source.join_cells(self.records.record(), &self.joining, &mut self.joined);
            let row = self.row();
            if let Some(index) = self.records.undecodable {
                return Err(row.error_in_cell(index, NOT_UTF8));
            }
            let is_skipped = self.skipping.iter().any(|&at| row.is_skipped(Column(Some(at))));
            let skipped = is_skipped.then_some("left out, as --map says");
            if let Some(treatment) = self.source.extra(row.record, row.position).or(skipped) {
                row.note(treatment);
                continue;
            }
            let width = self.source.layout.names.len();
            if let Some(stray) =
                (width..row.record.len()).find(|&at| !row.record.cell(at).is_empty())
            {
                let advice = "the row has more cells than the header; put quotes round any cell \
                              that holds the separator, as a decimal comma may";
                return Err(row.error_in_cell(stray, advice));
            }
            self.has_rows = true;
            return Ok(Some(self.row()));
        }
        let (file, row) = (self.file(), self.source.layout.header_row);
        ensure!(self.has_rows, "{file} has no rows below its header in row {row}; add some");
        Ok(None)
    }

    /// Says what was done to read the table rightly.
    pub fn note(&self, message: impl Display) {
        let text = format!("{}: {message}", self.file());
        self.source.input.notebook().add(NoteKind::Adjustment, text);
    }

    /// Points out something about a whole column that is allowed, but may be a mistake.
    pub fn warn(&self, column: Column, message: impl Display) {
        let name = self.index(column).map(|index| format!(", column `{}`", self.name_at(index)));
        let text = format!("{}{}: {message}", self.file(), name.unwrap_or_default());
        self.source.input.notebook().add(NoteKind::Warning, text);
    }

    /// The headings as the file has them.
    pub(crate) fn headings(&self) -> &[String] {
        &self.source.layout.headings
    }

    /// The normalised heading at a position in the file.
    pub(crate) fn name_at(&self, index: usize) -> &str {
        &self.source.layout.names[index]
    }

    /// A column's position in the file, if it is read from one cell.
    pub(crate) fn index(&self, column: Column) -> Option<usize> {
        match self.source.header.fields[column.0?].origin {
            Origin::Cell(index) => Some(index),
            _ => None,
        }
    }

    /// The normalised heading that the column `name` is read from, if it is read from one.
    pub fn heading_of(&self, name: &str) -> Option<&str> {
        let position = self.source.header.fields.iter().position(|field| field.name == name);
        self.index(Column(position)).map(|index| self.name_at(index))
    }

    pub(crate) fn is_mapped(&self, name: &str) -> bool {
        self.source.options.mappings.iter().any(|(ours, _)| ours == name)
    }

    /// Whether the user has said to do without the column `name`.
    pub fn is_ignored(&self, name: &str) -> bool {
        self.source.header.is_ignored(name)
    }

    /// The positions in the file of the columns that nothing has asked for, nor said to ignore.
    pub(crate) fn spare_columns(&self) -> Vec<usize> {
        self.source.header.spare()
    }

    /// The cells at a position in the file, with the values that are mapped for the column `name`.
    /// It counts as read after [`keep`](Self::keep).
    pub(crate) fn column_at(&mut self, index: usize, name: &str) -> Column {
        let Source { header, layout, .. } = &mut self.source;
        let column = header.add(name, Origin::Cell(index), None, layout);
        header.fields[header.fields.len() - 1].is_used.set(false);
        column
    }

    pub(crate) fn keep(&self, column: Column) {
        column.0.into_iter().for_each(|at| self.source.header.fields[at].is_used.set(true));
    }

    /// Looks at the rows for as long as `visit` returns true, without moving on.
    pub(crate) fn look_ahead(&self, mut visit: impl FnMut(&Row<'_>) -> bool) {
        let mut joined = self.joined.clone();
        self.source.scan(|record, position| {
            self.source.join_cells(record, &self.joining, &mut joined);
            extras::may_be_extra(record)
                || visit(&Row { source: &self.source, record, joined: &joined, position })
        });
    }

    /// Looks at enough rows to tell what a column holds.
    pub(crate) fn preview(&self, mut visit: impl FnMut(&Row<'_>)) {
        let mut count = 0;
        self.look_ahead(|row| {
            visit(row);
            count += 1;
            count < SAMPLE_ROWS
        });
    }

    #[inline]
    fn row(&self) -> Row<'_> {
        let (record, position) = (self.records.record(), self.records.row);
        Row { source: &self.source, record, joined: &self.joined, position }
    }

    fn advance(&mut self) -> Result<bool> {
        let Source { input, layout, .. } = &self.source;
        self.records.advance().with_context(|| layout.locate(input.name(), self.records.row, None))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("source", &self.source).finish_non_exhaustive()
    }
}
