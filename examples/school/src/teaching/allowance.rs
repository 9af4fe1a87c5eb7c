//! The limit on what one source, a device or a pupil online, teaches the bank.

use std::time::{Duration, SystemTime};

const DAY: Duration = Duration::from_secs(86_400);
const LONGEST_WAIT: Duration = Duration::from_secs(7 * 86_400);

/// How many pieces of evidence are absorbed from one source in a day. It is at least 1.
#[derive(Clone, Copy)]
pub struct Allowance(pub u32);

impl Allowance {
    /// Books one piece's share of a day in its source's time, and returns when the piece is due.
    ///
    /// That is a day before its share ends, so a day's worth is due at once. A piece that would wait
    /// too long is never due, and books nothing.
    pub(super) fn book(self, booked_until: &mut Option<SystemTime>) -> Option<SystemTime> {
        let now = SystemTime::now();
        let until = booked_until.map_or(now, |until| until.max(now)) + DAY / self.0;
        (until - DAY <= now + LONGEST_WAIT).then(|| *booked_until.insert(until) - DAY)
    }
}
