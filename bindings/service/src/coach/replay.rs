//! Many answers in one request.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use playfit::selector::{LearnerModel, Policy};
use playfit::{Answer, Item, Timestamp};
use serde::{Deserialize, Serialize};

use super::requests::AddLearner;
use crate::fields::{Id, Seconds, UnixTime};
use crate::roster::Roster;

type OptionalColumn<T> = Option<Vec<Option<T>>>;
/// Each item's domains.
type Domains<'a> = BTreeMap<&'a String, Vec<&'a String>>;

/// No item can have so many domains, and stopping here keeps the search for repeats short.
const MOST_LISTED: usize = 100;

/// Answers, as columns of one length. They are learnt in order of time, and otherwise as given.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Log {
    learner: Vec<Id>,
    item: Vec<String>,
    /// From 0 for a wrong answer to 1 for a right one.
    score: Vec<f64>,
    seconds: OptionalColumn<Seconds>,
    /// A row without a time happens at the time of the row before, or else at the first time given.
    at: OptionalColumn<UnixTime>,
    domain: OptionalColumn<String>,
    domains: OptionalColumn<Vec<String>>,
    cohort: OptionalColumn<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Forecasts {
    /// Each row's chance of success, worked out before its answer was seen.
    p: Vec<f64>,
}

fn cell<T>(column: &OptionalColumn<T>, row: usize) -> Option<&T> {
    column.as_ref()?[row].as_ref()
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
            ("cohort", self.cohort.as_ref().map(Vec::len)),
        ] {
            let length = length.unwrap_or(rows);
            ensure!(length == rows, "`{name}` has {length} rows, but `learner` has {rows}");
        }
        Ok(rows)
    }

    /// All the domains that any row gives each item.
    fn domains_by_item(&self) -> Domains<'_> {
        let mut domains = Domains::new();
        for (row, item) in self.item.iter().enumerate() {
            let several = cell(&self.domains, row).into_iter().flatten();
            for name in cell(&self.domain, row).into_iter().chain(several) {
                let known = domains.entry(item).or_default();
                if known.len() < MOST_LISTED && !known.contains(&name) {
                    known.push(name);
                }
            }
        }
        domains
    }

    /// Each row's time and number, in order of time.
    fn in_order(&self) -> Result<Vec<(Timestamp, usize)>> {
        let first = self.at.iter().flatten().flatten().next();
        let mut at = first.map_or(Timestamp::ZERO, |time| time.0);
        let timed = |row: usize| {
            at = cell(&self.at, row).map_or(at, |time| time.0);
            (at, row)
        };
        let mut rows: Vec<(Timestamp, usize)> = (0..self.rows()?).map(timed).collect();
        rows.sort_unstable();
        Ok(rows)
    }
}

impl<M: LearnerModel, P: Policy> Roster<M, P>
where
    Self: Clone,
{
    pub fn replay(&mut self, log: &Log) -> Result<Forecasts> {
        // A bad row must undo those before it.
        let (rows, mut copy) = (log.in_order()?, self.clone());
        let (mut p, domains) = (vec![0.0; rows.len()], log.domains_by_item());
        for (at, row) in rows {
            let forecast = copy.replay_row(log, &domains, row, at);
            p[row] = forecast.with_context(|| format!("row {row}, counted from 0"))?;
        }
        *self = copy;
        Ok(Forecasts { p })
    }

    fn replay_row(
        &mut self,
        log: &Log,
        domains: &Domains<'_>,
        row: usize,
        at: Timestamp,
    ) -> Result<f64> {
        let (id, item) = (&log.learner[row], &log.item[row]);
        if self.coach.bank().get(item).is_none() {
            let new = Item::new(item).with_domains(domains.get(item).into_iter().flatten());
            self.coach.add_items(vec![new])?;
        }
        if !self.players.contains_key(id) {
            let (learner, cohort) = (id.clone(), cell(&log.cohort, row).cloned());
            self.add_learner(AddLearner { learner, rating: None, deviation: None, cohort })?;
        }
        let answer = Answer::partial(log.score[row])?;
        let answer = cell(&log.seconds, row).map_or(answer, |took| answer.after(took.0));
        let feedback =
            self.play(id, |coach, learner| coach.record_item(learner, item, answer, at))?;
        Ok(feedback.chance().get())
    }
}
