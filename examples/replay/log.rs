//! Log tables: `learner`, `item`, `correct`, and optionally `seconds`, `timestamp`, `domain` and
//! `cohort`.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;
use playfit::selector::LearnerModel;
use playfit::selector::simulation::SimulatedLearner;
use playfit::{Answer, Coach, Item, Learner, SeededRng, Timestamp};
use support::{Column, Row, Table};

pub const REQUIRED: [&str; 3] = ["learner", "item", "correct"];

pub struct Log<'a> {
    table: Table<'a>,
    columns: [Column; 7],
    latest: Timestamp,
}

pub struct Entry<'a> {
    pub learner: &'a str,
    pub item: &'a str,
    pub domain: Option<&'a str>,
    cohort: Option<&'a str>,
    pub answer: Answer,
    /// A row without a time happens at the time of the row before.
    pub at: Timestamp,
    row: Row<'a>,
    item_column: Column,
    cohort_column: Column,
}

impl<'a> Log<'a> {
    pub fn new(table: Table<'a>) -> Result<Self> {
        let [learner, item, correct] = REQUIRED.map(|name| table.column(name));
        let [seconds, time, domain, cohort] =
            ["seconds", "timestamp", "domain", "cohort"].map(|name| table.optional_column(name));
        Ok(Self {
            columns: [learner?, item?, correct?, seconds?, time?, domain?, cohort?],
            table,
            latest: Timestamp::ZERO,
        })
    }

    pub fn next_entry(&mut self) -> Result<Option<Entry<'_>>> {
        let [learner, item, correct, seconds, time, domain, cohort] = self.columns;
        let Some(row) = self.table.next_row()? else { return Ok(None) };
        let answer = Answer::from(row.score(correct)?);
        self.latest = row.optional(time, Row::time)?.unwrap_or(self.latest);
        Ok(Some(Entry {
            learner: row.text(learner)?,
            item: row.text(item)?,
            domain: row.optional(domain, Row::text)?,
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
    pub fn new_item(&self, with_domain: bool) -> Item {
        let item = Item::new(self.item);
        match self.domain {
            Some(domain) if with_domain => item.with_domain(domain),
            _ => item,
        }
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

/// A log of 200 simulated learners on 60 items, as CSV.
pub fn simulated(seed: u64) -> Result<String> {
    let mut rng = SeededRng::new(seed);
    let difficulties: Vec<f64> = (0..60).map(|_| 1400.0 + 250.0 * rng.normal()).collect();
    let mut csv = String::from("learner,item,correct,seconds\n");
    for learner in 1..=200 {
        let mut bot = SimulatedLearner::new(1500.0 + 200.0 * rng.normal())?.with_growth(1.0)?;
        for _ in 0..40 {
            let item = rng.index(difficulties.len());
            let answer = bot.answer(difficulties[item], &mut rng);
            let seconds = answer.response_time().as_ref().map_or(0.0, Duration::as_secs_f64);
            writeln!(csv, "bot {learner},item {item},{},{seconds:.2}", answer.score())?;
        }
    }
    Ok(csv)
}
