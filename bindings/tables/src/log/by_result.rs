//! Notices answers that were sorted by their results, where no times can restore their order.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use playfit_core::Timestamp;
use playfit_core::internal::chronology::Dated;

use super::rows::Record;
use crate::Table;

/// So many groups are enough to tell, and keep the memory bounded.
const MAX_GROUPS: usize = 10_000;
/// The sorted order must be one of at least so many that the same results could have come in.
const ORDERS: f64 = 1e6;

/// The answers that share a learner and a time.
#[derive(Debug, Default)]
pub(super) struct Ties(HashMap<(u32, Option<Timestamp>), Group>);

#[derive(Debug, Default)]
struct Group {
    answers: u32,
    last: Option<f64>,
    /// The present run of equal results, and the longest.
    run: u32,
    longest_run: u32,
    rises: bool,
    falls: bool,
    /// If the results are sorted, the logarithm of the number of their orders.
    log_orders: f64,
}

impl Ties {
    #[inline]
    pub(super) fn note(&mut self, record: &Record, result: f64) {
        let key = (record.learner, record.time());
        if self.0.len() < MAX_GROUPS {
            self.0.entry(key).or_default();
        }
        let Some(group) = self.0.get_mut(&key) else { return };
        let last = group.last.replace(result).unwrap_or(result);
        group.rises |= result > last;
        group.falls |= result < last;
        group.answers += 1;
        group.run = if result == last { group.run + 1 } else { 1 };
        group.longest_run = group.longest_run.max(group.run);
        group.log_orders += (f64::from(group.answers) / f64::from(group.run)).ln();
    }

    pub(super) fn check(&self, table: &Table) -> Result<()> {
        // Play that stops at the first win or the first loss is in order of result by nature.
        let mixed = || self.0.values().filter(|it| it.answers - it.longest_run > 1);
        let is_sorted = |rises: bool| {
            let sorted = || mixed().filter(|it| (it.rises, it.falls) == (rises, !rises));
            10 * sorted().count() >= 9 * mixed().count()
                && sorted().map(|it| it.log_orders).sum::<f64>() > ORDERS.ln()
        };
        ensure!(
            table.is_ignored("timestamp") || !(is_sorted(true) || is_sorted(false)),
            "{}: the answers are sorted by their results, and no times show their real order, so \
             learners would seem to change; export them unsorted or with the time of each answer, \
             or add --column timestamp= if they were really given in this order",
            table.file()
        );
        Ok(())
    }
}
