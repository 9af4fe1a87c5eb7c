//! Finds whether a log is in time order, and sorts it if not.

use std::time::Duration;

use playfit_core::Timestamp;

use super::rows::Record;
use crate::order::Steps;

/// What a first pass learns of a log's times.
#[derive(Debug, Default)]
pub(super) struct Chronology {
    pub(super) first: Option<Timestamp>,
    last: Option<Timestamp>,
    last_by_learner: Vec<Option<Timestamp>>,
    /// From each row to the next.
    steps: Steps,
    /// From each row to the same learner's next.
    own_steps: Steps,
    pub(super) untimed: u64,
}

impl Chronology {
    /// Returns the time between this record and the same learner's last one, if both have a time.
    #[inline]
    pub(super) fn note(&mut self, record: &Record) -> Option<Duration> {
        let learner = record.learner as usize;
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

    pub(super) fn is_in_order(&self) -> bool {
        self.steps.back == 0
    }

    /// Each learner's own rows decide, since in a log that is sorted by learner the steps between
    /// learners mean nothing.
    pub(super) fn is_newest_first(&self) -> bool {
        self.own_steps.is_newest_first()
            || (self.own_steps.forward == 0 && self.steps.forward == 0 && self.steps.back > 0)
    }

    /// Sorts records that are in file order. One without a time gets that of its learner's answer
    /// before it, or else of the one after it, or else of the row before.
    pub(super) fn sort(&self, records: &mut [Record]) {
        let is_newest_first = self.is_newest_first();
        let rank = |it: &Record| (if is_newest_first { !it.row } else { it.row }, it.position);
        if self.untimed > 0 {
            records.sort_unstable_by_key(rank);
            let mut own: Vec<Option<Timestamp>> = vec![None; self.last_by_learner.len()];
            for record in records.iter().rev() {
                own[record.learner as usize] = record.time().or(own[record.learner as usize]);
            }
            let mut latest = records.iter().find_map(Record::time);
            for record in records.iter_mut() {
                let own = &mut own[record.learner as usize];
                *own = record.time().or(*own).or(latest);
                latest = *own;
                record.set_time(latest);
            }
        }
        records.sort_unstable_by_key(|record| (record.time(), rank(record)));
    }
}
