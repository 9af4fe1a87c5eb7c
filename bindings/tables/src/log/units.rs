//! Notices a column `seconds` that holds milliseconds.
//!
//! A coach refuses such times only where an item has a time limit, since it sees one answer at a time.

use std::time::Duration;

use anyhow::{Result, ensure};
use playfit_core::internal::chronology::Dated;

use super::rows::Record;
use crate::Table;

/// As milliseconds this is about the quickest that most answers come.
const LONG_ANSWER: Duration = Duration::from_secs(600);

/// Counts the answers that seem too long to be in seconds.
#[derive(Debug, Default)]
pub(super) struct LongAnswers {
    timed: u64,
    doubtful: u64,
}

impl LongAnswers {
    /// `gap` is the time between this answer and the same learner's row above it.
    #[inline]
    pub(super) fn note(&mut self, record: &Record, gap: Option<Duration>) {
        let is_first = record.time().is_some() && gap.is_none();
        if let Some(took) = record.took().filter(|_| !is_first) {
            self.timed += 1;
            self.doubtful += u64::from(took > LONG_ANSWER && gap.is_none_or(|gap| gap < took / 2));
        }
    }

    pub(super) fn check(&self, table: &Table) -> Result<()> {
        let Some(heading) = table.heading_of("seconds") else { return Ok(()) };
        let is_confirmed = table.has(&["milliseconds"])
            || (table.is_mapped("seconds")
                && heading.contains("seconds")
                && !heading.contains("milli"));
        ensure!(
            is_confirmed || 2 * self.doubtful <= self.timed,
            "{}, column `{heading}`: most answers would take over ten minutes; if these are \
             milliseconds, add --column milliseconds={heading}; if not, head the column `seconds` \
             and add --column seconds=seconds",
            table.file()
        );
        Ok(())
    }
}
