use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, anyhow};
use playfit_core::{Score, Timestamp};

use super::header::{Field, Origin};
use super::records::Record;
use super::{Column, SKIP, Source};
use crate::cell::guard::unguard;
use crate::cell::number::{self, Notation};
use crate::cell::time::{self, DayOrder};
use crate::cell::words;
use crate::{NoteKind, quoted};

/// One row of a [`Table`](crate::Table).
///
/// Each typed getter fails, naming the file, the row and the column, if its cell is empty or holds
/// something else. Wrap it in [`optional`](Self::optional) where a cell may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Row<'t> {
    pub(super) source: &'t Source,
    pub(super) record: Record<'t>,
    pub(super) joined: &'t [String],
    pub(super) position: u64,
}

impl<'t> Row<'t> {
    /// The row's number as a spreadsheet shows it, counting titles, header and blank rows.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Text, without the spaces around it.
    #[inline]
    pub fn text(&self, column: Column) -> Result<Cow<'t, str>> {
        self.parse(column, |cell, _| Ok(unguard(cell)))
    }

    /// A finite number.
    #[inline]
    pub fn number(&self, column: Column) -> Result<f64> {
        self.parse(column, |cell, field| number::parse(cell, field.style.notation))
    }

    /// A whole number, zero or more.
    pub fn count(&self, column: Column) -> Result<u32> {
        self.parse(column, |cell, field| {
            // A whole number has no decimals, so the mark of `1,500` sets off thousands.
            let number =
                number::parse(cell, Notation { has_thousands: true, ..field.style.notation })?;
            let count = number as u32;
            (f64::from(count) == number)
                .then_some(count)
                .ok_or("must be a whole number from 0 to 4294967295")
        })
    }

    /// 1 or 0, or a word such as true or false, yes or no, correct or incorrect.
    #[inline]
    pub fn flag(&self, column: Column) -> Result<bool> {
        self.parse(column, |cell, field| match words::score(cell, field.style.notation) {
            Some(1.0) => Ok(true),
            Some(0.0) => Ok(false),
            _ => Err("must be 1 or 0, true or false, or yes or no"),
        })
    }

    /// A number from 0 to 1, a percentage, or a [`flag`](Self::flag).
    #[inline]
    pub fn score(&self, column: Column) -> Result<Score> {
        self.parse(column, |cell, field| {
            words::score(cell, field.style.notation)
                .and_then(|score| Score::new(score).ok())
                .ok_or("must be a number from 0 to 1, true or false, or yes or no")
        })
    }

    /// A number of seconds, or a clock's `m:ss` or `h:mm:ss`.
    #[inline]
    pub fn duration(&self, column: Column) -> Result<Duration> {
        self.parse(column, |cell, field| {
            let seconds = number::parse(cell, field.style.notation);
            let seconds = seconds.or_else(|fault| time::clock_seconds(cell).ok_or(fault))?;
            Duration::try_from_secs_f64(seconds).map_err(
                |_| "must be a length of time from 0 to 10^19; empty the cell if it is unknown",
            )
        })
    }

    /// A time as `--date-format` says, or else Unix seconds or a date that its column lets be read
    /// only one way.
    pub fn time(&self, column: Column) -> Result<Timestamp> {
        let read = |cell: &str, field: &Field| match self.source.date_format() {
            Some(format) => format.parse(cell, field.style.notation),
            None if field.style.only_numbered_dates && time::may_be_numbered_date(cell) => {
                Err(time::NUMBERED_DATE)
            }
            None => time::parse(cell, field.style.notation, || self.day_order(cell, field)),
        };
        self.parse_with(column, read, false)
    }

    /// The order of day and month that the column's first unambiguous date shows.
    fn day_order(&self, cell: &str, field: &Field) -> Option<DayOrder> {
        *field.day_order.get_or_init(|| {
            let Some(&index) = field.origin.cells().first() else { return DayOrder::of(cell) };
            let mut order = None;
            self.source.scan(|record, _| {
                order = DayOrder::of(record.cell(index));
                order.is_none()
            });
            order
        })
    }

    /// The value that goes with the cell's word, whatever its case:
    /// `row.one_of(preferred, &[("a", true), ("b", false)])`.
    pub fn one_of<T: Copy>(&self, column: Column, words: &[(&str, T)]) -> Result<T> {
        let cell = &*self.text(column)?;
        self.word(column, words).ok_or_else(|| {
            let words: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
            let (words, cure) = (words.join("` or `"), self.cure(column));
            self.error(column, format_args!("{} must be `{words}`{cure}", quoted(cell)))
        })
    }

    /// As [`one_of`](Self::one_of), with `None` for any other cell.
    pub fn word<T: Copy>(&self, column: Column, words: &[(&str, T)]) -> Option<T> {
        let cell = self.cell(column);
        words.iter().find(|(word, _)| word.eq_ignore_ascii_case(cell)).map(|&(_, value)| value)
    }

    /// Whether the cell is empty, or marks a missing value as `NA` and `-` do.
    pub fn is_missing(&self, column: Column) -> bool {
        let cell = self.cell(column);
        cell.is_empty() || words::is_missing(cell)
    }

    /// `None` if the column is absent or the value is missing, and otherwise what `read` makes of
    /// it: `row.optional(rating, Row::number)`.
    #[inline]
    pub fn optional<T>(
        &self,
        column: Column,
        read: impl FnOnce(&Self, Column) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.cell(column) {
            "" => Ok(None),
            cell if words::is_missing_text(cell) => Ok(None),
            cell => match read(self, column) {
                Err(_) if words::is_missing(cell) => Ok(None),
                value => value.map(Some),
            },
        }
    }

    /// An error of your own about a cell, led by its file, row and column.
    #[cold]
    pub fn error(&self, column: Column, message: impl Display) -> anyhow::Error {
        anyhow!("{}: {message}", self.locate(column))
    }

    /// Adds a cell's place to a library's refusal: `row.check(rating, Estimate::new(r, d))`.
    #[inline]
    pub fn check<T>(&self, column: Column, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|refusal| self.error(column, refusal))
    }

    /// Says what was done with this row, such as "left out, as unplayed". Rows with the same
    /// treatment share one note.
    #[cold]
    pub fn note(&self, treatment: &'static str) {
        self.source.input.notebook().tally(treatment, self.position);
    }

    /// Says something about a cell. Only a few messages on each topic are kept.
    #[cold]
    pub(crate) fn remark(
        &self,
        kind: NoteKind,
        column: Column,
        topic: &'static str,
        message: impl Display,
    ) {
        self.source.input.notebook().add_on_topic(kind, topic, || self.locate(column), message);
    }

    pub(super) fn error_in_cell(&self, index: usize, message: &str) -> anyhow::Error {
        let Source { input, layout, .. } = self.source;
        anyhow!("{}: {message}", layout.locate(input.name(), self.position, Some(index)))
    }

    fn locate(&self, column: Column) -> String {
        let Source { input, layout, .. } = self.source;
        match self.field(column) {
            Some(Field { name, origin: Origin::Constant(_), .. }) => {
                format!("{}, --constant {name}", input.name())
            }
            field => {
                let index = field.and_then(|field| field.origin.cells().first());
                layout.locate(input.name(), self.position, index.copied())
            }
        }
    }

    /// The flag that would have a refused value read as another.
    fn cure(&self, column: Column) -> String {
        let name = self.field(column).map_or("NAME", |field| &field.name);
        let value: String = self.unmapped(column).chars().take(40).collect();
        format!(
            ". To read it as another value, add --map '{name}:{value}=VALUE'; `{SKIP}` leaves such rows out"
        )
    }

    #[inline]
    fn field(&self, column: Column) -> Option<&'t Field> {
        self.source.header.fields.get(column.0?)
    }

    /// The cells as the file has them, with their spaces.
    pub(crate) fn raw_cells(&self) -> impl Iterator<Item = &'t str> {
        self.record.raw_cells()
    }

    pub(crate) fn holds_whole_floats(&self, column: Column) -> bool {
        self.field(column).is_some_and(|field| field.style.only_whole_floats)
    }

    pub(crate) fn is_skipped(&self, column: Column) -> bool {
        let cell = self.unmapped(column);
        self.field(column).and_then(|field| field.values.get(cell, field.style.notation))
            == Some(SKIP)
    }

    #[inline]
    fn unmapped(&self, column: Column) -> &'t str {
        let Some(at) = column.0 else { return "" };
        match self.field(column).map(|field| &field.origin) {
            Some(&Origin::Cell(index)) => self.record.cell(index),
            Some(Origin::Joined(_)) => &self.joined[at],
            Some(Origin::Constant(value)) => value,
            None => "",
        }
    }

    /// The cell's text after mapping, with any apostrophe that guards it.
    #[inline]
    pub(crate) fn cell(&self, column: Column) -> &'t str {
        let cell = self.unmapped(column);
        let mapped = self.field(column).and_then(|it| it.values.get(cell, it.style.notation));
        mapped.unwrap_or(cell)
    }

    #[inline]
    fn parse<T>(
        &self,
        column: Column,
        parse: impl FnOnce(&'t str, &'t Field) -> Result<T, &'static str>,
    ) -> Result<T> {
        self.parse_with(column, parse, true)
    }

    #[inline]
    fn parse_with<T>(
        &self,
        column: Column,
        parse: impl FnOnce(&'t str, &'t Field) -> Result<T, &'static str>,
        suggests_map: bool,
    ) -> Result<T> {
        let cell = self.cell(column);
        let parsed = match self.field(column) {
            Some(field) if !cell.is_empty() => parse(cell, field),
            _ => Err("the cell is empty; fill it in or remove the row"),
        };
        parsed.map_err(|fault| {
            let gap = "marks a missing value; fill it in or remove the row";
            let fault = if words::is_missing(cell) { gap } else { fault };
            let subject = if cell.is_empty() { String::new() } else { quoted(cell) + " " };
            let cure = if suggests_map { self.cure(column) } else { String::new() };
            self.error(column, format_args!("{subject}{fault}{cure}"))
        })
    }
}
