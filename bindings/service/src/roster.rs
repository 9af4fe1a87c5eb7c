//! The coach, the arena, and the players whom they share.

use std::borrow::Cow;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use playfit::selector::{LearnerModel, Policy};
use playfit::{Coach, Estimate, Item, Learner};
use playfit_core::internal::check;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::coach::Curve;
use crate::error::{ErrorKind, refusal};
use crate::fields::{Done, Id};
use crate::parts::{Arena, InArena, Knob};

type Reading<'a, M, P> = (&'a Coach<M, P>, Cow<'a, Learner<M>>);

const MAX_PLAYERS: usize = 1_000_000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound(
    serialize = "Coach<M, P>: Serialize, Learner<M>: Serialize",
    deserialize = "Coach<M, P>: DeserializeOwned, Learner<M>: DeserializeOwned"
))]
pub struct Roster<M: LearnerModel, P> {
    pub coach: Coach<M, P>,
    pub players: BTreeMap<Id, Player<Learner<M>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arena: Option<Box<Arena>>,
    /// Each item to which a log has added domains or features, as it was before. A game may go on declaring it so.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub as_declared: BTreeMap<String, Item>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pacing: Option<Curve>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player<L> {
    pub guess: Option<Estimate>,
    pub cohort: Option<String>,
    /// Made at the first item, so that it does not matter whether `learner` or `items` came first.
    pub learner: Option<Box<L>>,
    pub knob: Option<Box<Knob>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub named_knobs: BTreeMap<String, Knob>,
    /// A knob that release 0.2 saved has none until it is next used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub knob_notes: Vec<KnobNotes>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_arena: Option<Box<InArena>>,
    #[serde(default, skip_serializing_if = "OwnTarget::is_none")]
    pub own_target: OwnTarget,
    /// During a visit, the evidence of their answers, which the coach has not absorbed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outbox: Option<Vec<String>>,
}

/// What one player aims at in place of the common target: in rounds, and without them.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct OwnTarget {
    pub rate: Option<f64>,
    pub seconds_per_setback: Option<f64>,
}

impl OwnTarget {
    pub fn is_none(&self) -> bool {
        self.rate.is_none() && self.seconds_per_setback.is_none()
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct KnobNotes {
    pub name: Option<String>,
    pub rounds: u32,
    /// The time between setbacks that was declared, which a target of the learner's own may replace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds_per_setback: Option<f64>,
    /// The knob as it was last played, while it is declared otherwise. A range that leaves the player
    /// out then loses nothing if it is put right before their next round.
    pub as_played: Option<Knob>,
}

impl<M: LearnerModel + Clone> Player<Learner<M>> {
    pub const NEW: Self = Self {
        guess: None,
        cohort: None,
        learner: None,
        knob: None,
        named_knobs: BTreeMap::new(),
        knob_notes: Vec::new(),
        in_arena: None,
        own_target: OwnTarget { rate: None, seconds_per_setback: None },
        outbox: None,
    };

    pub fn as_learner<P: Policy>(&self, coach: &Coach<M, P>) -> Result<Cow<'_, Learner<M>>> {
        self.learner
            .as_deref()
            .map_or_else(|| self.newcomer(coach).map(Cow::Owned), |it| Ok(Cow::Borrowed(it)))
    }

    pub fn newcomer<P: Policy>(&self, coach: &Coach<M, P>) -> Result<Learner<M>> {
        Ok(match (&self.cohort, self.guess) {
            (Some(cohort), guess) => coach.new_learner_in(cohort, guess)?,
            (None, Some(guess)) => coach.new_learner_from(guess),
            (None, None) => coach.new_learner(),
        })
    }
}

impl<M: LearnerModel + Clone, P> Roster<M, P> {
    pub fn new(coach: Coach<M, P>) -> Self {
        Self {
            coach,
            players: BTreeMap::new(),
            arena: None,
            as_declared: BTreeMap::new(),
            pacing: None,
        }
    }

    /// The coach, and a player's learner or the one that they would start as.
    pub fn read(&mut self, id: &Id) -> Result<Reading<'_, M, P>>
    where
        P: Policy,
    {
        let player = find(&mut self.players, id)?;
        Ok((&self.coach, player.as_learner(&self.coach)?))
    }

    /// It makes the learner if need be. With no target, they return to the `common` one.
    #[cfg_attr(
        not(feature = "whole"),
        expect(unused_variables, reason = "only knobs need `common`")
    )]
    pub fn set_own_target(&mut self, id: Id, own: OwnTarget, common: f64) -> Result<Done> {
        // These refuse a number that is out of range before anything has changed.
        own.rate.map(check::target).transpose()?;
        own.seconds_per_setback
            .map(|it| playfit::Player::new().set_seconds_per_setback(it))
            .transpose()?;
        let player = self.enrol(id)?;
        #[cfg(feature = "whole")]
        player.retarget_knobs(own, common)?;
        let before = if own.is_none() { own } else { player.own_target };
        player.own_target = OwnTarget {
            rate: own.rate.or(before.rate),
            seconds_per_setback: own.seconds_per_setback.or(before.seconds_per_setback),
        };
        Ok(Done::OK)
    }

    pub fn enrol(&mut self, id: Id) -> Result<&mut Player<Learner<M>>> {
        ensure_room(&self.players, [&id])?;
        Ok(self.players.entry(id).or_insert(Player::NEW))
    }
}

pub fn ensure_room<'a, T>(
    players: &BTreeMap<Id, T>,
    ids: impl IntoIterator<Item = &'a Id>,
) -> Result<()> {
    let newcomers = ids.into_iter().filter(|id| !players.contains_key(id)).count();
    let has_room = newcomers <= MAX_PLAYERS.saturating_sub(players.len());
    ensure!(has_room, "there is room for at most {MAX_PLAYERS} players");
    Ok(())
}

#[cfg(feature = "whole")]
pub fn ensure_distinct<'a>(ids: impl IntoIterator<Item = &'a Id>, field: &str) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    for id in ids {
        ensure!(seen.insert(id), "{:?} is in {field} twice", id.0);
    }
    Ok(())
}

pub fn find<'a, T>(players: &'a mut BTreeMap<Id, T>, id: &Id) -> Result<&'a mut T> {
    players.get_mut(id).ok_or_else(|| unknown_learner(id))
}

pub fn unknown_learner(id: &Id) -> anyhow::Error {
    refusal(ErrorKind::NotFound, format!("no learner has the id {:?}; `learner` makes one", id.0))
}
