//! The order in which a log's rows happened, for the table reader and the protocol alike.

use alloc::vec::Vec;
use core::time::Duration;

use crate::Timestamp;

/// A log is newest first if time goes back so many times as often as it goes forward.
const CLEARLY: u64 = 4;

/// Counts the steps forward and back along a sequence of times.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steps {
    forward: u64,
    back: u64,
}

impl Steps {
    /// Moves `last` on to `time`.
    #[inline]
    pub fn take<T: Copy + Ord>(&mut self, last: &mut Option<T>, time: T) {
        if let Some(last) = last.replace(time) {
            self.forward += u64::from(time > last);
            self.back += u64::from(time < last);
        }
    }

    /// Whether the steps back are more than a few strays.
    pub fn often_goes_back(self) -> bool {
        CLEARLY * self.back > self.forward
    }
}

/// One record of a log.
pub trait Dated {
    /// Its row, and a number that orders the records of one row.
    fn place(&self) -> (u64, u32);
    /// Whose it is. Learners are numbered from 0, with no gaps.
    fn learner(&self) -> usize;
    /// When it happened.
    fn time(&self) -> Option<Timestamp>;
    /// Gives it a time.
    fn set_time(&mut self, time: Option<Timestamp>);
}

/// A row that holds one record.
#[derive(Clone, Copy, Debug)]
pub struct DatedRow {
    /// Its number, from 0.
    pub row: usize,
    /// As in [`Dated::learner`].
    pub learner: usize,
    /// When it happened.
    pub time: Option<Timestamp>,
}

impl Dated for DatedRow {
    fn place(&self) -> (u64, u32) {
        (self.row as u64, 0)
    }

    fn learner(&self) -> usize {
        self.learner
    }

    fn time(&self) -> Option<Timestamp> {
        self.time
    }

    fn set_time(&mut self, time: Option<Timestamp>) {
        self.time = time;
    }
}

/// What a first pass learns of a log's times.
#[derive(Debug, Default)]
pub struct Chronology {
    /// The first time given.
    pub first: Option<Timestamp>,
    last: Option<Timestamp>,
    last_by_learner: Vec<Option<Timestamp>>,
    /// From each row to the next.
    steps: Steps,
    /// From each row to the same learner's next.
    own_steps: Steps,
    /// How many records have no time.
    pub untimed: u64,
}

impl Chronology {
    /// Makes the first pass over records that are in the log's own order, and then [sorts](Self::sort) them.
    pub fn arrange(records: &mut [impl Dated]) -> Self {
        let mut chronology = Self::default();
        records.iter().for_each(|record| _ = chronology.note(record));
        chronology.sort(records);
        chronology
    }

    /// Returns the time between this record and the same learner's last one, if both have a time.
    #[inline]
    pub fn note(&mut self, record: &impl Dated) -> Option<Duration> {
        let learner = record.learner();
        if learner >= self.last_by_learner.len() {
            self.last_by_learner.resize(learner + 1, None);
        }
        self.untimed += u64::from(record.time().is_none());
        let time = record.time()?;
        let gap = self.last_by_learner[learner].map(|last| time.max(last).since(time.min(last)));
        self.first.get_or_insert(time);
        self.steps.take(&mut self.last, time);
        self.own_steps.take(&mut self.last_by_learner[learner], time);
        gap
    }

    /// Whether time never goes back.
    pub fn is_in_order(&self) -> bool {
        self.steps.back == 0
    }

    /// Each learner's own rows decide, since in a log that is sorted by learner the steps between
    /// learners mean nothing.
    pub fn is_newest_first(&self) -> bool {
        self.own_steps.back > CLEARLY * self.own_steps.forward
            || (self.steps.forward == 0 && self.steps.back > 0)
    }

    /// Sorts the noted records, which are in the log's own order. Equal times keep that order, from the
    /// bottom up if it is newest first.
    ///
    /// A record without a time gets that of the row before. If the log is out of order, it rather gets that
    /// of its learner's record before it, or else of the one after it.
    pub fn sort(&self, records: &mut [impl Dated]) {
        let is_newest_first = self.is_newest_first();
        if is_newest_first {
            records.reverse();
        }
        if self.untimed > 0 {
            let mut own: Vec<Option<Timestamp>> = alloc::vec![None; self.last_by_learner.len()];
            for record in records.iter().rev() {
                own[record.learner()] = record.time().or(own[record.learner()]);
            }
            let mut latest = records.iter().find_map(Dated::time);
            for record in records.iter_mut() {
                let own = &mut own[record.learner()];
                *own = record.time().or(own.filter(|_| !self.is_in_order())).or(latest);
                latest = *own;
                record.set_time(latest);
            }
        }
        records.sort_unstable_by_key(|record| {
            let (row, within) = record.place();
            (record.time(), if is_newest_first { !row } else { row }, within)
        });
    }
}
