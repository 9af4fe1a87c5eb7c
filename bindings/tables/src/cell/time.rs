use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use jiff::civil::{Date, Time};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::{Offset, TimeZone};
use playfit_core::Timestamp;

use super::number::{self, Notation};
use crate::{TableOptions, quoted};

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

pub(crate) const NUMBERED_DATE: &str = "is ambiguous: it may be Unix seconds in 1970, but looks \
    like a date; add --date-format with %Y%m%d, %Y, `spreadsheet` for day numbers, or %s for seconds";

const AMBIGUOUS_ORDER: &str = "is ambiguous: day, month and year could be in more than one order; \
    add --date-format with a pattern such as %m/%d/%Y, %d/%m/%y or '%d/%m/%Y %H:%M'";
const NOT_A_TIME: &str = "is not a time; write Unix seconds or a real date as YYYY-MM-DD hh:mm:ss, \
    or name its form with --date-format";

/// How a user says that times are written.
#[derive(Clone, Debug)]
pub(crate) enum DateFormat {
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
    pub(crate) fn parse(&self, cell: &str, notation: Notation) -> Result<Timestamp, &'static str> {
        let number = || number::parse(cell, notation).ok();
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
        let (text, notation) = (text.trim(), Notation::default());
        let usual = match may_be_numbered_date(text) {
            true => Err("is ambiguous; write it as YYYY-MM-DD"),
            false => parse(text, notation, || DayOrder::of(text)),
        };
        let named = self.date_format.as_ref().and_then(|format| format.parse(text, notation).ok());
        named.map_or(usual, Ok).map_err(|fault| anyhow!("{} {fault}", quoted(text)))
    }
}

/// Whether a number may be a date of our times, written as a year, as a spreadsheet's count of days
/// or as YYYYMMDD.
pub(crate) fn may_be_numbered_date(cell: &str) -> bool {
    let ranges = [1800.0..2200.0, 20_000.0..60_000.0, 1800e4..2200e4];
    let number = number::parse(cell, Notation::default());
    number.is_ok_and(|number| ranges.iter().any(|range| range.contains(&number)))
}

/// The day in UTC, as YYYY-MM-DD.
pub fn format_date(time: Timestamp) -> String {
    let instant = jiff::Timestamp::from_millisecond(time.as_millis());
    instant
        .map_or_else(|_| "????-??-??".into(), |at| Offset::UTC.to_datetime(at).date().to_string())
}

/// Which comes first in a date such as `03/04/2019`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DayOrder {
    DayFirst,
    MonthFirst,
}

impl DayOrder {
    /// The order of a date that has a day after the 12th.
    pub(crate) fn of(cell: &str) -> Option<Self> {
        match year_last(cell)?.0 {
            [13..=31, 1..=12] => Some(Self::DayFirst),
            [1..=12, 13..=31] => Some(Self::MonthFirst),
            _ => None,
        }
    }
}

/// The first two numbers of a date such as `14/10/2019 9:30`, its year, and what follows.
fn year_last(cell: &str) -> Option<([u8; 2], &str, &str)> {
    let mut parts = cell.splitn(3, ['/', '-']);
    let numbers = [parts.next()?.parse().ok()?, parts.next()?.parse().ok()?];
    let (year, rest) = parts.next()?.split_at_checked(4)?;
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    (year.chars().all(is_digit) && !rest.starts_with(is_digit)).then_some((numbers, year, rest))
}

/// Whether a column's heading and its first cells show that it says when each row happened.
pub(crate) fn holds_times(heading: &str, cells: &[String]) -> bool {
    let says = |hints: &[&str]| hints.iter().any(|hint| heading.contains(hint));
    let is_named_so = says(&["date", "time", "stamp", "_at"]) || heading == "ts";
    let is_time = |cell: &String| match number::parse(cell, Notation::default()) {
        // Unix seconds or milliseconds since 1995, or a numbered date.
        Ok(number) => {
            (is_named_so && number > 8e8) || (says(&["date"]) && may_be_numbered_date(cell))
        }
        Err(_) => {
            let parsed = parse(cell, Notation::default(), || None);
            parsed.is_ok() || (is_named_so && parsed == Err(AMBIGUOUS_ORDER)) || is_like_date(cell)
        }
    };
    let times = cells.iter().filter(|cell| is_time(cell)).count();
    2 * times > cells.len() && !says(&["birth", "born", "dob", "geburt", "naissance"])
}

/// Whether a cell has the shape of a date in any order or language, as `31.03.25`, `31-Mar-25`,
/// `31 mars 2025` and `31 mars 12:56` have.
fn is_like_date(cell: &str) -> bool {
    let is_day = |part: &str| part.len() <= 2 && matches!(part.parse(), Ok(1..=31_u8));
    let first_word = cell.split([' ', ',']).next().unwrap_or_default();
    if let [day, month, year] = first_word.split(['-', '/', '.']).collect::<Vec<_>>()[..] {
        let is_month = is_day(month) || (month.len() > 2 && month.chars().all(char::is_alphabetic));
        if is_day(day) && is_month && [2, 4].contains(&year.len()) && number::is_digits(year) {
            return true;
        }
    }
    let words = cell.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()).count();
    let has_year = numbers_in(cell).any(|it| (1990..2100).contains(&it));
    let has_clock = cell.split(' ').any(|word| clock_seconds(word).is_some());
    (1..=5).contains(&words)
        && cell
            .split_whitespace()
            .chain(cell.split(char::is_alphabetic))
            .any(|part| is_day(part.trim_matches(['.', ','])))
        && (has_year || has_clock)
}

/// Each run of digits.
pub(crate) fn numbers_in(cell: &str) -> impl Iterator<Item = u32> {
    cell.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

/// The seconds in `m:ss` or `h:mm:ss`, where the seconds may have a fraction.
pub(crate) fn clock_seconds(cell: &str) -> Option<f64> {
    let (rest, seconds) = cell.rsplit_once(':')?;
    let (hours, minutes) = rest.split_once(':').unwrap_or(("0", rest));
    let seconds =
        seconds.replace(',', ".").parse::<f64>().ok().filter(|it| (0.0..60.0).contains(it))?;
    let [hours, minutes] = [hours, minutes].map(|part| part.parse::<u32>().ok().map(f64::from));
    Some(3600.0 * hours? + 60.0 * minutes? + seconds)
}

/// Unix seconds, or a date that can be read only one way. `day_order` is that of its column.
pub(crate) fn parse(
    cell: &str,
    notation: Notation,
    day_order: impl FnOnce() -> Option<DayOrder>,
) -> Result<Timestamp, &'static str> {
    if let Ok(seconds) = number::parse(cell, notation) {
        return unix(seconds).ok_or(
            "is too large for Unix seconds; add --date-format with `milliseconds` or a pattern",
        );
    }
    if let Some(([first, second], year, rest)) = year_last(cell) {
        let order = day_order();
        if order.zip(DayOrder::of(cell)).is_some_and(|(usual, own)| usual != own) {
            return Err(
                "has its day and month in another order than the column's first dates; write them all one way",
            );
        }
        let (day, month) = match order {
            Some(DayOrder::DayFirst) => (first, second),
            None if first != second => return Err(AMBIGUOUS_ORDER),
            _ => (second, first),
        };
        return spelt_out(&format!("{year}-{month}-{day}{rest}")).ok_or(NOT_A_TIME);
    }
    iso(cell).or_else(|| spelt_out(cell)).ok_or_else(|| {
        let date = cell.split_whitespace().next().unwrap_or_default();
        let parts: Vec<&str> = date.split(['-', '/', '.']).collect();
        match parts[..] {
            [first, _, last] if first.len() < 4 && (last.len() < 4 || !date.contains('.')) => {
                AMBIGUOUS_ORDER
            }
            _ => NOT_A_TIME,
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
