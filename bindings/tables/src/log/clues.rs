//! Notices columns that are not read, but show that a log's rows are out of order.

use std::collections::HashMap;

use anyhow::{Result, bail};
use playfit_core::internal::chronology::Steps;

use super::columns::{Columns, Shape};
use crate::cell::number::is_digits;
use crate::cell::time::numbers_in;
use crate::{Column, Row, Table};

/// Headings of numbers that count up as time passes.
#[rustfmt::skip]
const COUNTERS: [&str; 16] = [
    "week", "wk", "day", "month", "term", "session", "lesson", "round", "trial", "order",
    "sequence", "woche", "kw", "semaine", "semana", "sitzung",
];
/// Below this, `5:30` is more likely the minutes and seconds that an answer took.
const EARLY_MORNING: u32 = 6 * 3600;

/// Refuses a log that would be learnt in an order which another of its columns contradicts.
pub(super) fn check(table: &mut Table, columns: &Columns) -> Result<()> {
    if let Some(index) = table.overlooked_times("timestamp", columns.time)
        && !is_oldest_first(table, index)
    {
        return Err(table.refuse_overlooked_times("timestamp", index));
    }
    let has_a_row_each =
        matches!(columns.shape, Shape::Wide { .. }) && !columns.learner.is_present();
    if table.is_ignored("timestamp") || has_a_row_each {
        return Ok(());
    }
    let date = table.index(columns.time).map(|index| table.name_at(index).to_owned());
    let spare = table.spare_columns();
    for (&index, cells) in spare.iter().zip(table.sample(&spare)) {
        let heading = table.name_at(index).to_owned();
        let stem = heading.trim_end_matches("number").trim_end_matches("no");
        let clocks = cells.iter().filter(|it| time_of_day(it) >= Some(EARLY_MORNING)).count();
        let is_clock = 2 * clocks > cells.len();
        let is_counter = COUNTERS.contains(&stem.trim_end_matches(['_', '#']));
        let (read, joined): (fn(&str) -> Option<u32>, String) = match &date {
            Some(date) if is_clock => (time_of_day, format!("{date}+{heading}")),
            _ if columns.time.is_present() => continue,
            _ if is_clock => (time_of_day, heading.clone()),
            _ if is_counter => (|cell| numbers_in(cell).next(), heading.clone()),
            _ => continue,
        };
        let column = table.column_at(index, "");
        if steps(table, columns, column, read).often_goes_back() {
            bail!(
                "{}: going by `{heading}`, the rows are not oldest first; add --column \
                 timestamp={joined} to learn them in its order, or --column {heading}= to ignore it",
                table.file()
            );
        }
    }
    Ok(())
}

/// The steps of `column` from each row to the same learner's next, where no time parts them.
fn steps(table: &Table, columns: &Columns, column: Column, read: fn(&str) -> Option<u32>) -> Steps {
    let (mut steps, mut latest) =
        (Steps::default(), HashMap::<String, (String, Option<u32>)>::new());
    table.look_ahead(|row| {
        let date = row.cell(columns.time);
        let (last_date, last) = latest.entry(row.cell(columns.learner).into()).or_default();
        if last_date != date {
            (*last_date, *last) = (date.into(), None);
        }
        read(row.cell(column)).into_iter().for_each(|value| steps.take(last, value));
        let is_exact = date.contains(':') || (date.len() > "YYYYMMDD".len() && is_digits(date));
        !is_exact
    });
    steps
}

/// The seconds since midnight in `13:29`, `13:29:51` or `1:29 PM`.
fn time_of_day(cell: &str) -> Option<u32> {
    let cell = cell.to_ascii_lowercase();
    let (hour, rest) = cell.split_once(':')?;
    let hour: u32 = hour.parse().ok().filter(|&hour| hour < 24)?;
    let hour = match rest.trim_start_matches(|symbol: char| !symbol.is_alphabetic()) {
        "am" => hour % 12,
        "pm" => hour % 12 + 12,
        "" => hour,
        _ => return None,
    };
    let mut parts = numbers_in(rest).take_while(|&part| part < 60);
    Some(3600 * hour + 60 * parts.next()? + parts.next().unwrap_or(0))
}

/// Whether the times at a position in the file show that the rows are in order already.
fn is_oldest_first(table: &mut Table, index: usize) -> bool {
    let column = table.column_at(index, "");
    let (mut latest, mut is_in_order) = (f64::MIN, true);
    table.look_ahead(|row| {
        let time = |row: &Row<'_>, column| {
            row.number(column).or_else(|_| row.time(column).map(|it| it.as_millis() as f64))
        };
        is_in_order = row
            .optional(column, time)
            .is_ok_and(|time| time.is_none_or(|time| std::mem::replace(&mut latest, time) <= time));
        is_in_order
    });
    is_in_order
}
