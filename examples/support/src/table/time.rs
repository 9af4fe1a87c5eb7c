use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use jiff::civil::{Date, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use playfit_core::Timestamp;

use super::TableOptions;
use super::number::{self, DecimalMark};

/// As seconds this is the year 5138, and as milliseconds 1973.
const MAX_UNIX_SECONDS: f64 = 1e11;
/// What spreadsheets call 1 January 1970.
const EPOCH_DAY_NUMBER: f64 = 25_569.0;

/// The dates that can be read only one way. Dots mean that the day comes first.
const DATES: [&str; 11] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d %b %Y",
    "%d-%b-%Y",
    "%d %B %Y",
    "%b %d %Y",
    "%B %d %Y",
    "%a %b %d %Y",
    "%a %d %b %Y",
];
const CLOCKS: [&str; 5] = ["", " %H:%M", " %H:%M:%S%.f", " %I:%M %p", " %I:%M:%S%.f %p"];
const ZONES: [&str; 7] = ["", " UTC", " GMT", "Z", " %z", " %:z", " %:::z"];

pub(super) const NUMBERED_DATE: &str = "is ambiguous: it may be Unix seconds in 1970, but looks \
    like a date; add --date-format with %Y%m%d, %Y, `spreadsheet` for day numbers, or %s for seconds";

/// How a user says that times are written.
#[derive(Clone, Debug)]
pub(super) enum DateFormat {
    Milliseconds,
    Spreadsheet,
    Pattern(String),
}

impl FromStr for DateFormat {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text {
            "milliseconds" => Self::Milliseconds,
            "spreadsheet" => Self::Spreadsheet,
            pattern => {
                ensure!(
                    pattern.contains('%'),
                    "write %Y for the year, %m for the month and %d for the day, as in %m/%d/%Y; \
                     or `milliseconds`, or `spreadsheet`"
                );
                Self::Pattern(pattern.into())
            }
        })
    }
}

impl DateFormat {
    pub(super) fn parse(&self, cell: &str, mark: DecimalMark) -> Result<Timestamp, &'static str> {
        let number = || number::parse(cell, mark).ok();
        match self {
            Self::Milliseconds => number().and_then(|count| unix(count / 1e3)),
            Self::Spreadsheet => number().and_then(|day| unix((day - EPOCH_DAY_NUMBER) * 86_400.0)),
            Self::Pattern(pattern) => {
                let fields = BrokenDownTime::parse(pattern, cell).ok();
                if fields.as_ref().is_some_and(has_short_year) {
                    return Err(
                        "has a year of under four digits; for two, write %y in --date-format",
                    );
                }
                fields.and_then(instant)
            }
        }
        .ok_or("is not a real time in the form that --date-format names")
    }
}

impl TableOptions {
    /// Reads a time from the command line: as `--date-format` says, or else in any usual form.
    ///
    /// # Errors
    /// If `text` is neither.
    pub fn parse_time(&self, text: &str) -> Result<Timestamp> {
        let (text, mark) = (text.trim(), DecimalMark::Point);
        let usual = match may_be_numbered_date(text) {
            true => Err("is ambiguous; write it as YYYY-MM-DD"),
            false => parse(text, mark),
        };
        let named = self.date_format.as_ref().and_then(|format| format.parse(text, mark).ok());
        named.map_or(usual, Ok).map_err(|fault| anyhow!("{} {fault}", super::quoted(text)))
    }
}

/// Whether a number may be a date of our times, written as a year, as a spreadsheet's count of days
/// or as YYYYMMDD.
pub(super) fn may_be_numbered_date(cell: &str) -> bool {
    let ranges = [1800.0..2200.0, 20_000.0..60_000.0, 1800e4..2200e4];
    let number = number::parse(cell, DecimalMark::Point);
    number.is_ok_and(|number| ranges.iter().any(|range| range.contains(&number)))
}

/// The day in UTC, as YYYY-MM-DD.
pub fn format_date(time: Timestamp) -> String {
    let instant = jiff::Timestamp::from_millisecond(time.as_millis());
    instant
        .map_or_else(|_| "????-??-??".into(), |at| Offset::UTC.to_datetime(at).date().to_string())
}

/// Unix seconds, or a date that can be read only one way.
pub(super) fn parse(cell: &str, mark: DecimalMark) -> Result<Timestamp, &'static str> {
    if let Ok(seconds) = number::parse(cell, mark) {
        return unix(seconds).ok_or(
            "is too large for Unix seconds; add --date-format with `milliseconds` or a pattern",
        );
    }
    iso(cell).or_else(|| spelt_out(cell)).ok_or_else(|| {
        let date = cell.split_whitespace().next().unwrap_or_default();
        let parts: Vec<&str> = date.split(['-', '/', '.']).collect();
        match parts[..] {
            [first, _, last] if first.len() < 4 && (last.len() < 4 || !date.contains('.')) => {
                "is ambiguous: day, month and year could be in more than one order; add \
                 --date-format with a pattern such as %m/%d/%Y, %d/%m/%y or '%d/%m/%Y %H:%M'"
            }
            _ => {
                "is not a time; write Unix seconds or a real date as YYYY-MM-DD hh:mm:ss, or name \
                 its form with --date-format"
            }
        }
    })
}

fn unix(seconds: f64) -> Option<Timestamp> {
    Timestamp::from_secs_f64(seconds).ok().filter(|_| seconds.abs() < MAX_UNIX_SECONDS)
}

fn iso(text: &str) -> Option<Timestamp> {
    let pieces = Pieces::parse(text).ok()?;
    let zone = match pieces.to_numeric_offset() {
        Some(offset) => TimeZone::fixed(offset),
        None => pieces.to_time_zone().ok()?.unwrap_or(TimeZone::UTC),
    };
    in_zone(pieces.date(), pieces.time().unwrap_or_default(), &zone)
}

fn spelt_out(cell: &str) -> Option<Timestamp> {
    let text = cell.split([',', ' ', '\u{a0}', '\u{202f}']).collect::<Vec<_>>().join(" ");
    let fits = |date: &&str| {
        let start = BrokenDownTime::parse_prefix(date, &text);
        start.is_ok_and(|(fields, _)| !has_short_year(&fields))
    };
    let date = DATES.into_iter().find(fits)?;
    let clocks = CLOCKS.into_iter().chain(["T%H:%M", "T%H:%M:%S%.f"]);
    let mut patterns = clocks.flat_map(|clock| ZONES.map(|zone| [date, clock, zone].concat()));
    patterns.find_map(|pattern| BrokenDownTime::parse(pattern, &text).ok()).and_then(instant)
}

/// `%Y` also takes the 24 of 3/4/24, for a year in Roman times.
fn has_short_year(fields: &BrokenDownTime) -> bool {
    fields.year().is_some_and(|year| year < 1000)
}

/// A pattern may stop short of the day, or have only a time of day, which is then in 1970.
fn instant(fields: BrokenDownTime) -> Option<Timestamp> {
    if let Some(instant) = fields.timestamp() {
        return Some(Timestamp::from_millis(instant.as_millisecond()));
    }
    let date = fields.to_date().ok().or_else(|| {
        let start = Date::new(fields.year().unwrap_or(1970), fields.month().unwrap_or(1), 1);
        start.ok().filter(|_| fields.day().is_none() && fields.day_of_year().is_none())
    })?;
    let zone = match (fields.offset(), fields.iana_time_zone()) {
        (Some(offset), _) => TimeZone::fixed(offset),
        (None, Some(name)) => TimeZone::get(name).ok()?,
        (None, None) => TimeZone::UTC,
    };
    in_zone(date, fields.to_time().ok()?, &zone)
}

fn in_zone(date: Date, time: Time, zone: &TimeZone) -> Option<Timestamp> {
    let instant = zone.to_timestamp(date.to_datetime(time)).ok()?;
    Some(Timestamp::from_millis(instant.as_millisecond()))
}
