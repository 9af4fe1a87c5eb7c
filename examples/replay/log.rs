//! Log tables: `learner`, `item`, `correct`, and optionally `seconds`, `timestamp`, `domain`,
//! `domains` and `cohort`.

use std::time::Duration;

use anyhow::Result;
use playfit::selector::LearnerModel;
use playfit::{Answer, Bank, Coach, Item, Learner, Timestamp};
use shared::bank::{self, Domains};
use support::{Column, Names, Row, Table};

pub const REQUIRED: [&str; 3] = ["learner", "item", "correct"];
/// If most answers take longer than this, their times are probably in milliseconds.
const LONG_ANSWER: Duration = Duration::from_secs(300);

pub struct Log<'a> {
    table: Table<'a>,
    columns: Columns,
    domains: Domains,
    learner_names: Names,
    item_names: Names,
    cohort_names: Names,
    learners: Vec<Seen>,
    /// Those of the bank, and then the log's own as their first rows declare them.
    items: Vec<Item>,
    latest: Timestamp,
}

#[derive(Clone, Copy)]
struct Columns {
    learner: Column,
    item: Column,
    correct: Column,
    seconds: Column,
    time: Column,
    cohort: Column,
}

/// What a learner's earlier rows said.
struct Seen {
    name: String,
    cohort: Option<String>,
    time: Option<Timestamp>,
}

pub struct Entry<'a> {
    /// Learners are numbered from 0 in order of appearance.
    pub learner_number: usize,
    pub learner: &'a str,
    pub item: &'a Item,
    pub answer: Answer,
    /// A row without a time happens at the time of the row before.
    pub at: Timestamp,
    cohort: Option<&'a str>,
    row: Row<'a>,
    columns: Columns,
}

impl<'a> Log<'a> {
    pub fn new(table: Table<'a>, bank: &Bank) -> Result<Self> {
        let [learner, item, correct] = table.columns(REQUIRED)?;
        let [seconds, time, cohort] = table.optional_columns(["seconds", "timestamp", "cohort"])?;
        Ok(Self {
            columns: Columns { learner, item, correct, seconds, time, cohort },
            domains: Domains::of(&table, bank)?,
            table,
            learner_names: Names::new("learners"),
            item_names: Names::new("items").with_known(bank.items().iter().map(Item::id)),
            cohort_names: Names::new("cohorts"),
            learners: Vec::new(),
            items: bank.items().to_vec(),
            latest: Timestamp::ZERO,
        })
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Hands the next entries to `learn`, up to `most` of them, and returns how many there were.
    pub fn read(
        &mut self,
        most: usize,
        mut learn: impl FnMut(&Entry<'_>) -> Result<()>,
    ) -> Result<usize> {
        let (mut count, mut timed, mut long) = (0, 0, 0);
        while count < most {
            let Some(entry) = self.next_entry()? else { break };
            learn(&entry)?;
            count += 1;
            timed += usize::from(entry.answer.response_time().is_some());
            long += usize::from(entry.answer.response_time() > Some(LONG_ANSWER));
        }
        if long > timed / 2 {
            let doubt = "most answers take over five minutes; divide milliseconds by 1000";
            self.table.warn(self.columns.seconds, doubt);
        }
        Ok(count)
    }

    fn next_entry(&mut self) -> Result<Option<Entry<'_>>> {
        let columns = self.columns;
        let Some(row) = self.table.next_row()? else { return Ok(None) };
        let answer = Answer::from(row.score(columns.correct)?);
        let took = row.optional(columns.seconds, Row::duration)?;
        let time = row.optional(columns.time, Row::time)?;
        self.latest = time.unwrap_or(self.latest);

        let id = row.text(columns.item)?;
        let item_number = self.item_names.number(&id, &row, columns.item);
        if item_number == self.items.len() {
            let item = bank::checked(Item::new(&id), &row, columns.item)?;
            self.items.push(self.domains.add_to(item, &row)?);
        }
        let item = &self.items[item_number];
        self.domains.visit(&row, |name, column| {
            if item.domains().all(|known| known != name) {
                let cure = "to keep it, list all the item's domains there, under `domains` and joined by |";
                let message = format_args!(
                    "the domain {name:?} is left out, since the bank or an earlier row gave the item {id:?} without it; {cure}"
                );
                row.warn(column, "second domains", message);
            }
        })?;

        let (name, cohort) = (row.text(columns.learner)?, row.optional(columns.cohort, Row::text)?);
        let learner_number = self.learner_names.number(&name, &row, columns.learner);
        if learner_number == self.learners.len() {
            let cohort = cohort.as_deref().map(String::from);
            self.learners.push(Seen { name: name.into(), cohort, time });
        }
        let seen = &mut self.learners[learner_number];
        if let Some(cohort) = cohort.as_deref() {
            self.cohort_names.number(cohort, &row, columns.cohort);
            if seen.cohort.as_deref() != Some(cohort) {
                let name = &seen.name;
                let message = format_args!("{name:?} stays in the cohort of their first row");
                row.warn(columns.cohort, "second cohorts", message);
            }
        }
        if time.is_some() && time < std::mem::replace(&mut seen.time, time) {
            let message = "this is before the learner's answer above it; answers are replayed in \
                           file order, so put the oldest first";
            row.warn(columns.time, "order", message);
        }
        Ok(Some(Entry {
            learner_number,
            learner: &seen.name,
            item,
            answer: took.map_or(answer, |took| answer.after(took)),
            at: self.latest,
            cohort: seen.cohort.as_deref(),
            row,
            columns,
        }))
    }
}

impl Entry<'_> {
    pub fn new_learner<M: LearnerModel>(&self, coach: &Coach<M>) -> Result<Learner<M>> {
        let Some(cohort) = self.cohort else { return Ok(coach.new_learner()) };
        self.row.check(self.columns.cohort, coach.new_learner_in(cohort, None))
    }

    /// Gives the coach this row's item, if it is new. Only the layered model takes domains.
    pub fn introduce<M: LearnerModel>(
        &self,
        coach: &mut Coach<M>,
        with_domains: bool,
    ) -> Result<()> {
        if coach.bank().get(self.item.id()).is_none() {
            let item = if with_domains { self.item.clone() } else { Item::new(self.item.id()) };
            self.row.check(self.columns.item, coach.add_items([item]))?;
        }
        Ok(())
    }
}
