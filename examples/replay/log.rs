//! Log tables: `learner`, `item`, `correct`, and optionally `seconds`, `timestamp`, `domain`,
//! `domains` and `cohort`.

use anyhow::Result;
use playfit::selector::LearnerModel;
use playfit::{Answer, Bank, Coach, Item, Learner, Timestamp};
use shared::bank::DomainColumns;
use support::{Column, Row, Table};

pub const REQUIRED: [&str; 3] = ["learner", "item", "correct"];

pub struct Log<'a> {
    table: Table<'a>,
    columns: [Column; 6],
    domains: DomainColumns,
    latest: Timestamp,
}

pub struct Entry<'a> {
    pub learner: &'a str,
    pub item: &'a str,
    cohort: Option<&'a str>,
    pub answer: Answer,
    /// A row without a time happens at the time of the row before.
    pub at: Timestamp,
    row: Row<'a>,
    item_column: Column,
    cohort_column: Column,
    domains: DomainColumns,
}

impl<'a> Log<'a> {
    pub fn new(table: Table<'a>) -> Result<Self> {
        let [learner, item, correct] = REQUIRED.map(|name| table.column(name));
        let [seconds, time, cohort] =
            ["seconds", "timestamp", "cohort"].map(|name| table.optional_column(name));
        Ok(Self {
            columns: [learner?, item?, correct?, seconds?, time?, cohort?],
            domains: DomainColumns::of(&table)?,
            table,
            latest: Timestamp::ZERO,
        })
    }

    pub fn next_entry(&mut self) -> Result<Option<Entry<'_>>> {
        let [learner, item, correct, seconds, time, cohort] = self.columns;
        let Some(row) = self.table.next_row()? else { return Ok(None) };
        let answer = Answer::from(row.score(correct)?);
        self.latest = row.optional(time, Row::time)?.unwrap_or(self.latest);
        Ok(Some(Entry {
            learner: row.text(learner)?,
            item: row.text(item)?,
            domains: self.domains,
            cohort: row.optional(cohort, Row::text)?,
            answer: row.optional(seconds, Row::duration)?.map_or(answer, |took| answer.after(took)),
            at: self.latest,
            row,
            item_column: item,
            cohort_column: cohort,
        }))
    }
}

impl Entry<'_> {
    /// The item as this row declares it.
    pub fn new_item(&self) -> Result<Item> {
        let item = Item::new(self.item);
        self.check(Bank::new([item.clone()]))?;
        self.domains.add_to(item, &self.row)
    }

    pub fn new_learner<M: LearnerModel>(&self, coach: &Coach<M>) -> Result<Learner<M>> {
        let Some(cohort) = self.cohort else { return Ok(coach.new_learner()) };
        self.row.check(self.cohort_column, coach.new_learner_in(cohort, None))
    }

    /// Names this row in an error about its item.
    pub fn check<T>(&self, result: Result<T, playfit::selector::Error>) -> Result<T> {
        self.row.check(self.item_column, result)
    }
}
