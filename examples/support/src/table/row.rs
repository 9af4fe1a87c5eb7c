use std::borrow::Cow;
use std::fmt::Display;
use std::time::Duration;

use anyhow::{Result, anyhow};
use playfit_core::{Score, Timestamp};

use super::number::{self, DecimalMark};
use super::records::Record;
use super::{Column, Source, quoted, time};
use crate::text_guard::unguard;

/// How R, databases and spreadsheets write that a value is missing.
const MISSING: [&str; 4] = ["NA", "N/A", "#N/A", "null"];
/// With the words that Excel writes in some of its languages.
const YES: [&str; 8] = ["true", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"];
const NO: [&str; 6] = ["false", "no", "falsch", "faux", "falso", "onwaar"];

/// One row of a [`Table`](crate::Table).
///
/// Each typed getter fails, naming the file, the row and the column, if its cell is empty or holds
/// something else. Wrap it in [`optional`](Self::optional) where a cell may be empty.
#[derive(Clone, Copy, Debug)]
pub struct Row<'t> {
    pub(super) source: &'t Source,
    pub(super) record: Record<'t>,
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
        self.parse(column, number::parse)
    }

    /// A whole number, zero or more.
    pub fn count(&self, column: Column) -> Result<u32> {
        self.parse(column, |cell, mark| {
            let number = number::parse(cell, mark)?;
            let count = number as u32;
            (f64::from(count) == number)
                .then_some(count)
                .ok_or("must be a whole number from 0 to 4294967295")
        })
    }

    /// 1 or 0, true or false, yes or no.
    #[inline]
    pub fn flag(&self, column: Column) -> Result<bool> {
        self.parse(column, |cell, mark| match score(cell, mark) {
            Some(1.0) => Ok(true),
            Some(0.0) => Ok(false),
            _ => Err("must be 1 or 0, true or false, or yes or no"),
        })
    }

    /// A number from 0 to 1, or a [`flag`](Self::flag).
    #[inline]
    pub fn score(&self, column: Column) -> Result<Score> {
        self.parse(column, |cell, mark| {
            score(cell, mark)
                .and_then(|score| Score::new(score).ok())
                .ok_or("must be a number from 0 to 1, true or false, or yes or no")
        })
    }

    /// A number of seconds, zero or more.
    #[inline]
    pub fn duration(&self, column: Column) -> Result<Duration> {
        self.parse(column, |cell, mark| {
            Duration::try_from_secs_f64(number::parse(cell, mark)?).map_err(
                |_| "must be a number of seconds from 0 to 10^19; empty the cell if it is unknown",
            )
        })
    }

    /// A time as `--date-format` says, or else Unix seconds or a date that can be read only one way.
    pub fn time(&self, column: Column) -> Result<Timestamp> {
        if let Some(format) = &self.source.date_format {
            return self.parse(column, |cell, mark| format.parse(cell, mark));
        }
        let style = column.0.and_then(|index| self.source.layout.styles.get(index));
        let is_suspect = style.is_some_and(|style| style.only_numbered_dates);
        self.parse(column, |cell, mark| {
            if is_suspect && time::may_be_numbered_date(cell) {
                Err(time::NUMBERED_DATE)
            } else {
                time::parse(cell, mark)
            }
        })
    }

    /// The value that goes with the cell's word, whatever its case:
    /// `row.one_of(preferred, &[("a", true), ("b", false)])`.
    pub fn one_of<T: Copy>(&self, column: Column, words: &[(&str, T)]) -> Result<T> {
        let cell = &*self.text(column)?;
        let found = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(cell));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
            self.error(column, format_args!("{} must be `{}`", quoted(cell), words.join("` or `")))
        })
    }

    /// `None` if the column is absent or the cell is empty, and otherwise what `read` makes of it:
    /// `row.optional(rating, Row::number)`. `NA` and `null` count as empty, except as text.
    #[inline]
    pub fn optional<T>(
        &self,
        column: Column,
        read: impl FnOnce(&Self, Column) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.cell(column) {
            "" => Ok(None),
            cell => match read(self, column) {
                Err(_) if is_missing(cell) => Ok(None),
                value => value.map(Some),
            },
        }
    }

    /// An error of your own about a cell, led by its file, row and column.
    #[cold]
    pub fn error(&self, column: Column, message: impl Display) -> anyhow::Error {
        anyhow!("{}: {message}", self.locate(column))
    }

    /// Points out a cell that is allowed, but may be a mistake. Only a few warnings on each topic
    /// are shown.
    #[cold]
    pub fn warn(&self, column: Column, topic: &'static str, message: impl Display) {
        self.source.notes.warn(|| self.locate(column), topic, message);
    }

    fn locate(&self, column: Column) -> String {
        self.source.layout.locate(&self.source.file, self.position, column.0)
    }

    /// Adds a cell's place to a library's refusal: `row.check(rating, Estimate::new(r, d))`.
    #[inline]
    pub fn check<T>(&self, column: Column, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|refusal| self.error(column, refusal))
    }

    #[inline]
    fn cell(&self, column: Column) -> &'t str {
        column.0.map_or("", |index| self.record.cell(index))
    }

    #[inline]
    fn parse<T>(
        &self,
        column: Column,
        parse: impl FnOnce(&'t str, DecimalMark) -> Result<T, &'static str>,
    ) -> Result<T> {
        let cell = self.cell(column);
        match column.0.and_then(|index| self.source.layout.styles.get(index)) {
            Some(style) if !cell.is_empty() => parse(cell, style.decimal_mark).map_err(|fault| {
                let gap = "marks a missing value; fill it in or remove the row";
                let fault = if is_missing(cell) { gap } else { fault };
                self.error(column, format_args!("{} {fault}", quoted(cell)))
            }),
            _ => Err(self.error(column, "the cell is empty; fill it in or remove the row")),
        }
    }
}

pub(super) fn is_missing(cell: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

#[inline]
fn score(cell: &str, mark: DecimalMark) -> Option<f64> {
    let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    if cell == "1" || is_any(&YES) {
        Some(1.0)
    } else if cell == "0" || is_any(&NO) {
        Some(0.0)
    } else {
        number::parse(cell, mark).ok()
    }
}
