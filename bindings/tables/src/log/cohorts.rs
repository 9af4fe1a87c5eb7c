//! The cohort in which each learner starts.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use playfit_core::Timestamp;
use playfit_core::internal::chronology::Dated;

use super::rows::Record;
use crate::{Column, Names, Row, Table, quoted};

#[derive(Debug)]
pub(super) struct Cohorts {
    column: Column,
    names: Names,
    /// By learner and cohort.
    stays: HashMap<(u32, usize), Stay>,
}

/// The rows that put one learner in one cohort.
#[derive(Debug)]
struct Stay {
    row: u64,
    /// The earliest and the latest time.
    span: Option<(Timestamp, Timestamp)>,
}

impl Cohorts {
    pub(super) fn new(column: Column) -> Self {
        Self { column, names: Names::labels("cohorts"), stays: HashMap::new() }
    }

    #[inline]
    pub(super) fn note(&mut self, record: &Record, row: &Row<'_>) -> Result<()> {
        if let Some(name) = row.optional(self.column, Row::text)? {
            let key = (record.learner, self.names.number(&name, row, self.column)?);
            let stay = self.stays.entry(key).or_insert(Stay { row: record.row, span: None });
            if let Some(time) = record.time() {
                let (first, last) = stay.span.unwrap_or((time, time));
                stay.span = Some((first.min(time), last.max(time)));
            }
        }
        Ok(())
    }

    /// Each learner's earliest cohort. A learner may move on to another, but one name in two
    /// cohorts at once may be two people.
    pub(super) fn settle(self, table: &Table, learners: &[String]) -> Result<Vec<Option<String>>> {
        let mut stays: Vec<((u32, usize), Stay)> = self.stays.into_iter().collect();
        stays.sort_unstable_by_key(|((learner, _), stay)| (*learner, stay.span, stay.row));
        let (names, mut cohorts) = (self.names.all(), vec![None; learners.len()]);
        for stays in stays.chunk_by(|a, b| a.0.0 == b.0.0) {
            let (learner, first) = stays[0].0;
            cohorts[learner as usize] = Some(names[first].clone());
            for (((_, one), earlier), ((_, other), later)) in stays.iter().zip(&stays[1..]) {
                ensure!(
                    earlier.span.zip(later.span).is_some_and(|((_, end), (start, _))| end < start),
                    "{}, row {}, column `cohort`: {} is in {} here and in {} in row {}, and no \
                     times show a move; if these are two learners, add --column \
                     learner=cohort+learner with your headings, or else --column cohort=",
                    table.file(),
                    later.row,
                    quoted(&learners[learner as usize]),
                    quoted(&names[*other]),
                    quoted(&names[*one]),
                    earlier.row,
                );
                table.note("a learner who moves to another cohort starts from the earliest");
            }
        }
        Ok(cohorts)
    }
}
