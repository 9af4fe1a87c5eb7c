use std::io::{self, Read, Take};

use csv::StringRecord;

/// About the longest row that a table may have: 1 MiB.
pub const MAX_ROW_BYTES: usize = 1 << 20;
const MAX_CELLS: usize = 16_384;

/// Rows of cells in bounded memory, numbered as a spreadsheet numbers them.
pub(super) struct Records<R> {
    reader: csv::Reader<Take<Lines<R>>>,
    record: Option<StringRecord>,
    line_ends_in_cells: u64,
    pub(super) row: u64,
    /// The first cell of this row that is not UTF-8.
    pub(super) undecodable: Option<usize>,
}

impl<R: Read> Records<R> {
    pub(super) fn new(input: R, separator: u8) -> Self {
        let lines = Lines { input, last_byte: b'\n', has_ended: false };
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(lines.take(0));
        Self { reader, record: None, line_ends_in_cells: 0, row: 0, undecodable: None }
    }

    /// Moves to the next row that has a visible cell. False at the end.
    pub(super) fn advance(&mut self) -> anyhow::Result<bool> {
        loop {
            let mut bytes = self.record.take().unwrap_or_default().into_byte_record();
            self.reader.get_mut().set_limit(MAX_ROW_BYTES as u64);
            let is_found = self.reader.read_byte_record(&mut bytes)?;
            let input = self.reader.get_ref();
            let (is_cut_off, has_ended) = (input.limit() == 0, input.get_ref().has_ended);
            let line_ends = bytes.as_slice().iter().filter(|&&byte| byte == b'\n').count();
            self.line_ends_in_cells += line_ends as u64;
            let is_whole = !is_cut_off && !has_ended;
            self.row =
                self.reader.position().line() - self.line_ends_in_cells - u64::from(is_whole);
            anyhow::ensure!(
                !is_cut_off && bytes.len() <= MAX_CELLS,
                "the row is longer than {MAX_ROW_BYTES} bytes or {MAX_CELLS} cells; shorten it, or \
                 look for a quote (\") that never closes"
            );
            if !is_found {
                return Ok(false);
            }
            // Every line has its end, so only an open quote runs into the end of the input.
            anyhow::ensure!(!has_ended, "a quote (\") opens and never closes; close or remove it");
            self.undecodable = None;
            let record = StringRecord::from_byte_record(bytes).unwrap_or_else(|error| {
                self.undecodable = Some(error.utf8_error().field());
                StringRecord::from_byte_record_lossy(error.into_byte_record())
            });
            if !self.record.insert(record).as_slice().trim_start().is_empty() {
                return Ok(true);
            }
        }
    }

    pub(super) fn record(&self) -> Record<'_> {
        Record(self.record.as_ref())
    }
}

/// One row's cells, without the spaces around them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record<'a>(Option<&'a StringRecord>);

impl<'a> Record<'a> {
    /// Cells past the row's end are empty.
    #[inline]
    pub(super) fn cell(self, index: usize) -> &'a str {
        self.0.and_then(|record| record.get(index)).unwrap_or_default().trim()
    }

    pub(super) fn len(self) -> usize {
        self.0.map_or(0, StringRecord::len)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = &'a str> {
        self.raw_cells().map(str::trim)
    }

    pub(super) fn raw_cells(self) -> impl Iterator<Item = &'a str> {
        self.0.into_iter().flatten()
    }
}

/// Ends every line with LF, the last one too, since `csv` counts no other line end.
struct Lines<R> {
    input: R,
    last_byte: u8,
    has_ended: bool,
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 && !buffer.is_empty() {
            let length = match self.input.read(buffer)? {
                0 if matches!(self.last_byte, b'\r' | b'\n') => {
                    self.has_ended = true;
                    break;
                }
                0 => b"\n".as_slice().read(buffer)?,
                length => length,
            };
            for at in 0..length {
                let byte = buffer[at];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from((self.last_byte, byte) != (b'\r', b'\n'));
                self.last_byte = byte;
            }
        }
        Ok(kept)
    }
}
