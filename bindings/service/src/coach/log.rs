//! A log of answers, as the columns of one request.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use playfit::{Answer, Bank, Item};
use playfit_core::internal::chronology::{Chronology, DatedRow};
use serde::Deserialize;

use super::requests::FeatureMap;
use crate::fields::{Id, Seconds, UnixTime};

type OptionalColumn<T> = Option<Vec<Option<T>>>;

/// No item can have so many domains, and stopping here keeps the search for repeats short.
const MOST_LISTED: usize = 100;

/// Answers, as columns of one length. They are learnt in order of time, and may be newest first.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Log {
    pub learner: Vec<Id>,
    item: Vec<String>,
    /// From 0 for a wrong answer to 1 for a right one.
    score: Vec<f64>,
    seconds: OptionalColumn<Seconds>,
    /// A row without a time happens at the time of the row before, or else at the first time given.
    at: OptionalColumn<UnixTime>,
    domain: OptionalColumn<String>,
    domains: OptionalColumn<Vec<String>>,
    cohort: OptionalColumn<String>,
    /// The features of each row's item. They need be given only once for an item.
    features: OptionalColumn<FeatureMap>,
}

fn cell<T>(column: &OptionalColumn<T>, row: usize) -> Option<&T> {
    column.as_ref()?[row].as_ref()
}

pub fn place(row: usize) -> String {
    format!("row {row}, counted from 0")
}

impl Log {
    fn rows(&self) -> Result<usize> {
        let rows = self.learner.len();
        for (name, length) in [
            ("item", Some(self.item.len())),
            ("score", Some(self.score.len())),
            ("seconds", self.seconds.as_ref().map(Vec::len)),
            ("at", self.at.as_ref().map(Vec::len)),
            ("domain", self.domain.as_ref().map(Vec::len)),
            ("domains", self.domains.as_ref().map(Vec::len)),
            ("features", self.features.as_ref().map(Vec::len)),
            ("cohort", self.cohort.as_ref().map(Vec::len)),
        ] {
            let length = length.unwrap_or(rows);
            ensure!(length == rows, "`{name}` has {length} rows, but `learner` has {rows}");
        }
        ensure!(rows > 0, "the log has no rows; send at least one answer");
        Ok(rows)
    }

    /// The log's items, with all the domains and features that the bank or any row gives them, and each row's number among them.
    pub fn items(&self, bank: &Bank) -> Result<(Vec<Item>, Vec<usize>)> {
        let (numbers, mut items) = (numbered(&self.item, String::as_str), Vec::<Item>::new());
        for (row, (id, &number)) in self.item.iter().zip(&numbers).enumerate() {
            if number == items.len() {
                items.push(bank.get(id).cloned().unwrap_or_else(|| Item::new(id)));
            }
            let several = cell(&self.domains, row).into_iter().flatten();
            add_domains(&mut items[number], cell(&self.domain, row).into_iter().chain(several));
            if let Some(features) = cell(&self.features, row) {
                add_features(&mut items[number], features).with_context(|| place(row))?;
            }
        }
        Ok((items, numbers))
    }

    pub fn answer(&self, row: usize) -> Result<Answer> {
        let answer = Answer::partial(self.score[row]).with_context(|| place(row))?;
        Ok(cell(&self.seconds, row).map_or(answer, |took| answer.after(took.0)))
    }

    pub fn cohort(&self, row: usize) -> Option<String> {
        cell(&self.cohort, row).cloned()
    }

    pub fn in_order(&self) -> Result<Vec<DatedRow>> {
        let learners = numbered(&self.learner, |id| &id.0);
        let time = |row: usize| cell(&self.at, row).map(|time| time.0);
        let dated = |row: usize| DatedRow { row, learner: learners[row], time: time(row) };
        let mut rows: Vec<DatedRow> = (0..self.rows()?).map(dated).collect();
        Chronology::arrange(&mut rows);
        Ok(rows)
    }
}

/// Numbers a column's names from 0, in the order in which they first appear.
fn numbered<T>(column: &[T], name: fn(&T) -> &str) -> Vec<usize> {
    let mut numbers: BTreeMap<&str, usize> = BTreeMap::new();
    let number = |cell| {
        let next = numbers.len();
        *numbers.entry(name(cell)).or_insert(next)
    };
    column.iter().map(number).collect()
}

/// Domains that come from several places are sorted, as in a table, so the order of the rows does not matter.
fn add_domains<'a>(item: &mut Item, names: impl Iterator<Item = &'a String>) {
    let mut all: Vec<&str> = item.domains().collect();
    let had = all.len();
    for name in names {
        if all.len() < MOST_LISTED && !all.contains(&name.as_str()) {
            all.push(name);
        }
    }
    if all.len() > had {
        if had > 0 {
            all.sort_unstable();
        }
        *item = item.clone().with_domains(all);
    }
}

fn add_features(item: &mut Item, given: &FeatureMap) -> Result<()> {
    let mut all = given.clone();
    for (name, known) in item.features().iter() {
        let other = all.insert(name.into(), known).filter(|&value| value != known);
        ensure!(
            other.is_none(),
            "the item {:?} has another value of the feature {name:?} elsewhere",
            item.id()
        );
    }
    *item = item.clone().with_features(all);
    Ok(item.check()?)
}
