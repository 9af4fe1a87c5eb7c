//! Declaring items and learners, which a game may do again at every start.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::{Error, LearnerModel, Policy};
use playfit::{Bank, Coach, Estimate, Item, Timestamp};
use playfit_core::internal::check;
use serde::Deserialize;

use super::requests::{AddItems, AddLearner};
use crate::fields::Done;
use crate::reading::Unread;
use crate::roster::{Player, Roster};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutItems {
    /// The items' ids.
    items: Vec<String>,
}

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P> {
    /// Changes all of these items, or none if one is unknown.
    pub fn change_each(
        &mut self,
        request: &AboutItems,
        change: fn(&mut Coach<M, P>, &str) -> Result<(), Error>,
    ) -> Result<Done> {
        ensure!(!request.items.is_empty(), "`items` is empty; send at least one id");
        request.items.iter().try_for_each(|id| self.coach.bank().position(id).map(drop))?;
        request.items.iter().try_for_each(|id| change(&mut self.coach, id))?;
        Ok(Done::OK)
    }

    pub fn add_items(&mut self, request: &AddItems, is_strict: bool) -> Result<Done> {
        ensure!(!request.items.is_empty(), "`items` is empty; send at least one item");
        let items = Unread::each(&request.items, "items", is_strict)?.into_iter().enumerate();
        let items = items.map(|(at, new)| new.item().with_context(|| format!("`items[{at}]`")));
        let items: Vec<Item> = items.collect::<Result<_>>()?;
        let (bank, mut ids) = (self.coach.bank(), BTreeSet::new());
        for id in items.iter().map(Item::id) {
            ensure!(ids.insert(id), "two items have the id {id:?}; ids must be unique");
        }
        let (new, known): (Vec<Item>, Vec<Item>) =
            items.into_iter().partition(|item| bank.get(item.id()).is_none());
        let replaces = request.replace == Some(true);
        let is_edit = |item: &&Item| {
            bank.get(item.id()) != Some(item)
                && (replaces || self.as_declared.get(item.id()) != Some(item))
        };
        let edited: Vec<&Item> = known.iter().filter(is_edit).collect();
        let drops = request.drop_others == Some(true) && known.len() < bank.len();
        if edited.is_empty() && !drops {
            self.coach.add_items(new)?;
            return Ok(Done::OK);
        }
        if let Some(edited) = edited.first().filter(|_| !replaces) {
            bail!(
                "another item has the id {:?}, and ids must be unique; \
                 to change it and keep what was learnt about it, send `replace`",
                edited.id()
            );
        }
        // Edits and new items go in together, since their levels may be the first, which fix the scale.
        let mut all = bank.items().to_vec();
        for &item in &edited {
            all[bank.position(item.id())?] = item.clone();
        }
        let kept: BTreeSet<&str> = known.iter().map(Item::id).collect();
        all.retain(|item| !drops || kept.contains(item.id()));
        self.coach.set_bank(Bank::new(all.into_iter().chain(new))?)?;
        let is_outdated = |id: &str| if kept.contains(id) { replaces } else { drops };
        self.as_declared.retain(|id, _| !is_outdated(id));
        Ok(Done::OK)
    }

    pub fn add_learner(&mut self, request: AddLearner) -> Result<Done> {
        let in_cohort = Player { cohort: request.cohort.clone(), ..Player::NEW };
        let usual = self.coach.skill(&in_cohort.newcomer(&self.coach)?, Timestamp::ZERO).rating();
        let guess = match (request.rating, request.deviation) {
            (None, None) => None,
            (rating, deviation) => {
                let deviation = deviation.unwrap_or(Estimate::default().deviation());
                Some(check::in_points(Estimate::new(rating.unwrap_or(usual), deviation)?, usual)?)
            }
        };
        if let Some(player) = self.players.get(&request.learner).filter(|it| it.learner.is_some()) {
            return ensure_unchanged(player, &request);
        }
        let player = self.enrol(request.learner)?;
        player.guess = guess.or(player.guess);
        player.cohort = request.cohort.or(player.cohort.take());
        Ok(Done::OK)
    }
}

/// A guess and a cohort say where a learner starts, so a later change would do nothing.
fn ensure_unchanged<L>(player: &Player<L>, request: &AddLearner) -> Result<Done> {
    let differs = |given: Option<f64>, of: fn(&Estimate) -> f64| {
        given.is_some() && given != player.guess.as_ref().map(of)
    };
    for (field, differs) in [
        ("rating", differs(request.rating, Estimate::rating)),
        ("deviation", differs(request.deviation, Estimate::deviation)),
        ("cohort", request.cohort.is_some() && request.cohort != player.cohort),
    ] {
        ensure!(
            !differs,
            "{:?} has been given an item, so another `{field}` would do nothing; leave it out",
            request.learner.0
        );
    }
    Ok(Done::OK)
}
