//! One pass over a log's rows, in file order.

use std::time::Duration;

use anyhow::Result;
use playfit_core::Timestamp;
use playfit_core::internal::chronology::Dated;

use super::columns::{Columns, EXPECTED, Shape};
use super::wide::is_about_class;
use crate::{Column, Input, Names, Row, Table, TableOptions};

/// Each try is learnt in turn, so one short row must not stand for hours of work.
const MAX_ATTEMPTS: u32 = 100_000;
/// The name of the learner in a log that names none.
const ONLY_LEARNER: &str = "the learner";
const NO_TIME: i64 = i64::MIN;

/// An answer, or a count of tries. It is small, since a log that is out of order is held as these.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub(super) row: u64,
    pub(super) position: u32,
    pub(super) learner: u32,
    pub(super) item: u32,
    pub(super) attempts: u32,
    /// The sum of the attempts' scores.
    pub(super) wins: f64,
    /// NaN if it is unknown.
    seconds: f64,
    millis: i64,
}

impl Dated for Record {
    fn place(&self) -> (u64, u32) {
        (self.row, self.position)
    }

    fn learner(&self) -> usize {
        self.learner as usize
    }

    fn time(&self) -> Option<Timestamp> {
        (self.millis != NO_TIME).then(|| Timestamp::from_millis(self.millis))
    }

    fn set_time(&mut self, time: Option<Timestamp>) {
        self.millis = time.map_or(NO_TIME, Timestamp::as_millis);
    }
}

impl Record {
    pub(super) fn took(&self) -> Option<Duration> {
        Duration::try_from_secs_f64(self.seconds).ok()
    }
}

/// The names of a log, which outlast a pass.
#[derive(Debug)]
pub(super) struct Roster {
    pub(super) learners: Names,
    pub(super) items: Names,
}

#[derive(Debug)]
pub(super) struct Rows {
    pub(super) table: Table,
    pub(super) columns: Columns,
    count: u32,
}

impl Rows {
    pub(super) fn new(input: &Input, options: &TableOptions) -> Result<Self> {
        let mut table = Table::new(input, &EXPECTED, options)?;
        Ok(Self { columns: Columns::find(&mut table, options.is_wide)?, table, count: 0 })
    }

    /// Hands each record of the next row to `take`, with the column that names its item. Returns
    /// false after the last row.
    #[inline]
    pub(super) fn read(
        &mut self,
        roster: &mut Roster,
        mut take: impl FnMut(Record, &Row<'_>, Column, &Roster) -> Result<()>,
    ) -> Result<bool> {
        let Some(row) = self.table.next_row()? else { return Ok(false) };
        let Columns { learner, time, shape, .. } = &self.columns;
        if matches!(shape, Shape::Wide { .. }) && is_about_class(&row) {
            row.note("left out, as not being a pupil's");
            return Ok(true);
        }
        let learner = match shape {
            _ if learner.is_present() => roster.learners.read(&row, *learner)?,
            Shape::Wide { .. } => roster.learners.add_known(&format!("row {}", row.position())),
            _ => roster.learners.add_known(ONLY_LEARNER),
        };
        let millis = row.optional(*time, Row::time)?.map_or(NO_TIME, Timestamp::as_millis);
        let mut add = |roster: &Roster, item: usize, column, (attempts, wins), seconds| {
            let (position, learner, item) = (self.count, learner as u32, item as u32);
            let next = position.checked_add(1).ok_or("a log holds at most 4294967295 answers");
            self.count = row.check(column, next)?;
            let row_number = row.position();
            let record = Record {
                row: row_number,
                position,
                learner,
                item,
                attempts,
                wins,
                seconds,
                millis,
            };
            take(record, &row, column, roster)
        };
        match *shape {
            Shape::Answers { item, correct, seconds, milliseconds } => {
                let number = roster.items.read(&row, item)?;
                let score = row.score(correct)?.get();
                let took = match row.optional(milliseconds, Row::duration)? {
                    Some(count) => Some(count.as_secs_f64() / 1e3),
                    None => row.optional(seconds, Row::duration)?.map(|it| it.as_secs_f64()),
                };
                add(roster, number, item, (1, score), took.unwrap_or(f64::NAN))?;
            }
            Shape::Counts { item, attempts, wins } => match counts(&row, attempts, wins)? {
                (0, _) => row.note("left out, as having no attempts"),
                counts => {
                    let number = roster.items.read(&row, item)?;
                    add(roster, number, item, counts, f64::NAN)?;
                }
            },
            Shape::Wide { ref questions } => {
                for (column, id) in questions.iter().filter(|(it, _)| !row.is_skipped(*it)) {
                    if let Some(score) = row.optional(*column, Row::score)? {
                        let number = roster.items.number(id, &row, *column)?;
                        add(roster, number, *column, (1, score.get()), f64::NAN)?;
                    }
                }
            }
        }
        Ok(true)
    }
}

fn counts(row: &Row<'_>, attempts: Column, wins: Column) -> Result<(u32, f64)> {
    match (row.count(attempts)?, row.count(wins)?) {
        (tries, _) if tries > MAX_ATTEMPTS => Err(row.error(
            attempts,
            format_args!("a row may count at most {MAX_ATTEMPTS} attempts; split it"),
        )),
        (tries, won) if won > tries => Err(row.error(
            wins,
            format_args!(
                "{won} wins are more than the {tries} attempts; `attempts` counts the wins too"
            ),
        )),
        (tries, won) => Ok((tries, won.into())),
    }
}
