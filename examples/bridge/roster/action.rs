//! The operations of action games: knobs and the arena.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::{Knob, LearnerModel};
use playfit::{Arena, Player};

use super::{Roster, find};
use crate::protocol::{
    AboutKnob, AddArena, AddKnob, Fought, LearnerId, NewSetting, Party, Played, outcome,
};
use crate::reply::Reply;

const MAX_NAMED_KNOBS: usize = 100;
const NO_ARENA: &str = "there is no arena; send `arena` first";

impl<M: LearnerModel, P> Roster<M, P> {
    pub fn add_knob(&mut self, request: AddKnob, target: f64) -> Result<Reply<'_>> {
        let knob = request.knob(target)?;
        let (reply, player) = (Reply::setting(&knob), self.enrol(request.learner)?);
        match request.knob {
            None => player.knob = Some(Box::new(knob)),
            Some(name) => {
                let knobs = &mut player.named_knobs;
                let has_room = knobs.len() < MAX_NAMED_KNOBS || knobs.contains_key(&name);
                ensure!(has_room, "a learner has at most {MAX_NAMED_KNOBS} named knobs");
                knobs.insert(name, knob);
            }
        }
        Ok(reply)
    }

    pub fn setting(&mut self, request: &AboutKnob) -> Result<Reply<'_>> {
        Ok(Reply::setting(self.knob(&request.learner, request.knob.as_deref())?))
    }

    pub fn played(&mut self, request: &Played) -> Result<Reply<'_>> {
        let knob = self.knob(&request.learner, request.knob.as_deref())?;
        knob.record_outcome(request.value, outcome(request.correct, request.margin)?)?;
        Ok(Reply::setting(knob))
    }

    /// Settings of the same names keep what has been learnt, so a game may send them at every start.
    pub fn add_arena(&mut self, request: &AddArena, target: f64) -> Result<Reply<'_>> {
        let named =
            |new: &NewSetting| new.setting().with_context(|| format!("the setting {:?}", new.name));
        let fresh = Arena::new(request.settings.iter().map(named).collect::<Result<Vec<_>>>()?)?;
        let kept = self.arena.as_deref().cloned();
        let kept =
            kept.and_then(|mut old| old.set_settings(fresh.settings().to_vec()).ok().map(|()| old));
        let mut arena = kept.unwrap_or(fresh);
        arena.set_target(target)?;
        request.variety.into_iter().try_for_each(|share| arena.set_variety(share))?;
        request.settings.iter().try_for_each(|new| arena.set_frozen(&new.name, new.frozen))?;
        self.arena = Some(Box::new(arena));
        Ok(Reply::DONE)
    }

    pub fn round(&self, party: &Party) -> Result<Reply<'_>> {
        Ok(Reply::round(&self.arena.as_ref().context(NO_ARENA)?.next(&self.copies(party)?)?))
    }

    pub fn outcome(&mut self, party: &Party, fought: &Fought) -> Result<Reply<'_>> {
        let mut players = self.copies(party)?;
        self.ensure_room(&party.players)?;
        let values = fought.values.iter().map(|(name, &value)| (name.as_str(), value));
        let arena = self.arena.as_mut().context(NO_ARENA)?;
        arena.record(&mut players, values, outcome(fought.won, fought.margin)?)?;
        for (id, player) in party.players.iter().zip(players) {
            self.enrol(id.clone())?.in_arena = Some(Box::new(player));
        }
        Ok(Reply::DONE)
    }

    fn copies(&self, Party { players }: &Party) -> Result<Vec<Player>> {
        let mut seen = BTreeSet::new();
        if let Some(LearnerId(id)) = players.iter().find(|&id| !seen.insert(id)) {
            bail!("{id:?} is in `players` twice");
        }
        let copy = |id| self.players.get(id).and_then(|player| player.in_arena.as_deref().cloned());
        // One who has played under other settings starts afresh.
        let belongs = |player: &Player| {
            self.arena.as_ref().is_some_and(|arena| arena.importance(player).is_ok())
        };
        Ok(players.iter().map(|id| copy(id).filter(belongs).unwrap_or_default()).collect())
    }

    fn knob(&mut self, id: &LearnerId, name: Option<&str>) -> Result<&mut Knob> {
        let player = find(&mut self.players, id)?;
        let (knob, named) = match name {
            None => (player.knob.as_deref_mut(), String::new()),
            Some(name) => (player.named_knobs.get_mut(name), format!(" named {name:?}")),
        };
        knob.with_context(|| {
            format!("the learner {:?} has no knob{named}; send `knob` first", id.0)
        })
    }
}
