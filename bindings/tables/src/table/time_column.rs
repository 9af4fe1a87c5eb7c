//! Finds the column that says when each row happened.

use anyhow::{Result, anyhow};

use super::{Column, Table};
use crate::cell::time;

impl Table {
    /// The optional column that says when each row happened, under `name` or another usual heading.
    /// Ask for it last.
    ///
    /// # Errors
    /// If there is none, but a column that nothing reads holds times. Without them, the rows could
    /// be taken in the wrong order.
    pub fn time_column(&self, name: &str) -> Result<Column> {
        let column = self.usual_time_column(name)?;
        match self.overlooked_times(name, column) {
            Some(index) => Err(self.refuse_overlooked_times(name, index)),
            None => Ok(column),
        }
    }

    pub(crate) fn usual_time_column(&self, name: &str) -> Result<Column> {
        let usual = [name, "timestamp", "datetime", "date_time", "date"];
        match usual.into_iter().find(|&it| self.has(&[it]) && !self.is_ignored(name)) {
            Some(found) => self.column(found),
            None => Ok(Column(None)),
        }
    }

    /// The position in the file of a column that nothing reads, but that seems to hold the times
    /// that `column` lacks.
    pub(crate) fn overlooked_times(&self, name: &str, column: Column) -> Option<usize> {
        if column.is_present() || self.is_ignored(name) {
            return None;
        }
        let spare = self.spare_columns();
        let mut sampled = spare.iter().zip(self.sample(&spare));
        let found = sampled.find(|(at, cells)| {
            time::holds_times(self.name_at(**at), cells) && self.has_other_than(**at, &cells[0])
        });
        found.map(|(&at, _)| at)
    }

    /// Whether any row has another value at a position in the file.
    fn has_other_than(&self, index: usize, value: &str) -> bool {
        let mut is_found = false;
        self.look_ahead(|row| {
            is_found = !["", value].contains(&row.record.cell(index));
            !is_found
        });
        is_found
    }

    pub(crate) fn refuse_overlooked_times(&self, name: &str, index: usize) -> anyhow::Error {
        let heading = self.name_at(index);
        anyhow!(
            "{}: there is no column `{name}`, but `{heading}` seems to hold times; add --column \
             {name}={heading}, or --column {name}= to do without them, which takes a log to be oldest first",
            self.file()
        )
    }

    /// For each of these positions in the file, the cells of the first rows that are not empty.
    pub(crate) fn sample(&self, indices: &[usize]) -> Vec<Vec<String>> {
        let mut sample = vec![Vec::new(); indices.len()];
        self.preview(|row| {
            for (cells, &index) in sample.iter_mut().zip(indices) {
                cells.extend(
                    Some(row.record.cell(index)).filter(|it| !it.is_empty()).map(Into::into),
                );
            }
        });
        sample
    }
}
