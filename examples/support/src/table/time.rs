use anyhow::{Result, anyhow};
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use playfit_core::Timestamp;

use super::number::{self, DecimalMark};

/// As seconds this is the year 5138, and as milliseconds 1973.
const MAX_UNIX_SECONDS: f64 = 1e11;

pub(super) const NUMBERED_DATE: &str = "is ambiguous: it may be Unix seconds in 1970, but looks \
    like a year, YYYYMMDD or a spreadsheet's day number; write dates as YYYY-MM-DD";

/// Whether a number may be a date of our times, written as a year, as a spreadsheet's count of days
/// or as YYYYMMDD.
pub(super) fn may_be_numbered_date(cell: &str) -> bool {
    let ranges = [1800.0..2200.0, 20_000.0..60_000.0, 1800e4..2200e4];
    let number = number::parse(cell, DecimalMark::Point);
    number.is_ok_and(|number| ranges.iter().any(|range| range.contains(&number)))
}

/// Reads a time as a table's cell is read: Unix seconds, an ISO date or a day-first dotted date,
/// with or without a time of day, which is UTC unless it has an offset. Suits clap's `value_parser`.
///
/// # Errors
/// If `text` is none of those.
pub fn parse_time(text: &str) -> Result<Timestamp> {
    let text = text.trim();
    let time = if may_be_numbered_date(text) {
        Err(NUMBERED_DATE)
    } else {
        parse(text, DecimalMark::Point)
    };
    time.map_err(|fault| anyhow!("{} {fault}", super::quoted(text)))
}

/// The day in UTC, as YYYY-MM-DD.
pub fn format_date(time: Timestamp) -> String {
    let instant = jiff::Timestamp::from_millisecond(time.as_millis());
    instant
        .map_or_else(|_| "????-??-??".into(), |at| Offset::UTC.to_datetime(at).date().to_string())
}

pub(super) fn parse(cell: &str, mark: DecimalMark) -> Result<Timestamp, &'static str> {
    if let Some(instant) = iso(cell) {
        return Ok(instant);
    }
    if let Ok(seconds) = number::parse(cell, mark) {
        return Timestamp::from_secs_f64(seconds)
            .ok()
            .filter(|_| seconds.abs() < MAX_UNIX_SECONDS)
            .ok_or("is too large for Unix seconds; if it is in milliseconds, divide it by 1000");
    }
    let (date, clock) = cell.split_once([' ', 'T']).unwrap_or((cell, "0:00"));
    let four_digits = |year: Option<&str>| year.is_some_and(|year| year.len() == 4);
    let formats: &[&str] = if four_digits(date.split(['-', '/', '.']).next()) {
        &["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"]
    } else if four_digits(date.rsplit('.').next()) {
        &["%d.%m.%Y"]
    } else if date.matches(['-', '/', '.']).count() == 2 {
        return Err("is ambiguous: day, month and year could be in more than one order; write \
                    dates as YYYY-MM-DD");
    } else {
        &[]
    };
    // Spreadsheets drop the zero from 09:30.
    let clock = clock.trim_start();
    let padding = if clock.find(':') == Some(1) { "0" } else { "" };
    formats
        .iter()
        .find_map(|format| Date::strptime(format, date).ok())
        .and_then(|date| iso(&format!("{date}T{padding}{clock}")))
        .ok_or("is not a time; write Unix seconds, or a real date as YYYY-MM-DD or YYYY-MM-DD hh:mm:ss")
}

fn iso(text: &str) -> Option<Timestamp> {
    // Without its hyphens, a date could not be told from Unix seconds.
    if text.as_bytes().get(4) != Some(&b'-') {
        return None;
    }
    let instant = text
        .parse::<jiff::Timestamp>()
        .or_else(|_| Offset::UTC.to_timestamp(text.trim_end_matches(" UTC").parse::<DateTime>()?));
    Some(Timestamp::from_millis(instant.ok()?.as_millisecond()))
}
