//! Learning from many answers in one request.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};
use playfit::selector::{LearnerModel, Policy};
use playfit::{Answer, Coach, Item};
use playfit_core::internal::chronology::DatedRow;
use serde::Serialize;

use super::log::{Log, place};
use crate::roster::{Player, Roster, ensure_room};

/// The coach may refuse a longer response time as being in milliseconds, depending on the answers before it.
const SURELY_SECONDS: Duration = Duration::from_secs(200);

/// A list for each column, in the order of the rows.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Forecasts {
    /// Each row's chance of success, worked out before its answer was seen.
    p: Vec<f64>,
    /// The learner's rating just after that answer.
    rating: Vec<f64>,
    deviation: Vec<f64>,
}

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P>
where
    Coach<M, P>: Clone,
{
    /// A bad row must undo those before it. So it works on copies of the log's own learners, and keeps a copy of
    /// the coach only if the coach itself might refuse something.
    pub fn replay(&mut self, log: &Log) -> Result<Forecasts> {
        let (rows, (items, numbers)) = (log.in_order()?, log.items(self.coach.bank())?);
        let answers: Vec<Answer> =
            (0..rows.len()).map(|row| log.answer(row)).collect::<Result<_>>()?;
        let mut players = BTreeMap::new();
        for &DatedRow { row, .. } in &rows {
            let id = &log.learner[row];
            if !players.contains_key(id) {
                let newcomer = || Player { cohort: log.cohort(row), ..Player::NEW };
                let player = self.players.get(id).cloned().unwrap_or_else(newcomer);
                player.newcomer(&self.coach).with_context(|| place(row))?;
                players.insert(id, player);
            }
        }
        ensure_room(&self.players, players.keys().copied())?;

        let changed: Vec<&Item> =
            items.iter().filter(|&it| self.coach.bank().get(it.id()) != Some(it)).collect();
        let as_declared: Vec<Item> =
            changed.iter().filter_map(|it| self.coach.bank().get(it.id())).cloned().collect();
        let is_slow =
            |answer: &Answer| answer.response_time().is_some_and(|took| took > SURELY_SECONDS);
        let backup =
            (!changed.is_empty() || answers.iter().any(is_slow)).then(|| self.coach.clone());
        let mut learn = |coach: &mut Coach<M, P>| {
            let widened: Vec<Item> = changed
                .iter()
                .copied()
                .filter(|it| coach.bank().get(it.id()).is_some())
                .cloned()
                .collect();
            if !widened.is_empty() {
                coach.edit_items(widened)?;
            }
            let zeros = vec![0.0; rows.len()];
            let mut reply = Forecasts { p: zeros.clone(), rating: zeros.clone(), deviation: zeros };
            for &DatedRow { row, time, .. } in &rows {
                let (item, player) =
                    (&items[numbers[row]], players.entry(&log.learner[row]).or_insert(Player::NEW));
                if coach.bank().get(item.id()).is_none() {
                    coach.add_items([item.clone()]).with_context(|| place(row))?;
                }
                let learner = match &mut player.learner {
                    Some(learner) => learner,
                    None => player.learner.insert(player.newcomer(coach)?.into()),
                };
                let feedback =
                    coach.record_item(learner, item.id(), answers[row], time.unwrap_or_default());
                let feedback = feedback.with_context(|| place(row))?;
                reply.p[row] = feedback.chance().get();
                (reply.rating[row], reply.deviation[row]) =
                    (feedback.skill().rating(), feedback.skill().deviation());
            }
            anyhow::Ok(reply)
        };
        let reply = learn(&mut self.coach)
            .inspect_err(|_| backup.into_iter().for_each(|it| self.coach = it))?;
        self.players.extend(players.into_iter().map(|(id, player)| (id.clone(), player)));
        as_declared
            .into_iter()
            .for_each(|item| _ = self.as_declared.entry(item.id().into()).or_insert(item));
        Ok(reply)
    }
}
