//! The coach, the arena, and the players whom they share.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use playfit::selector::{Knob, LearnerModel, Policy};
use playfit::{Arena, Coach, Estimate, Item, Learner};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{ErrorKind, refusal};
use crate::fields::Id;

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
    pub in_arena: Option<Box<playfit::Player>>,
    #[serde(default, skip_serializing_if = "OwnTarget::is_none")]
    pub own_target: OwnTarget,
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

impl<M: LearnerModel> Player<Learner<M>> {
    pub const NEW: Self = Self {
        guess: None,
        cohort: None,
        learner: None,
        knob: None,
        named_knobs: BTreeMap::new(),
        knob_notes: Vec::new(),
        in_arena: None,
        own_target: OwnTarget { rate: None, seconds_per_setback: None },
    };

    pub fn knobs(&mut self) -> impl Iterator<Item = &mut Knob> {
        self.knob.as_deref_mut().into_iter().chain(self.named_knobs.values_mut())
    }

    pub fn restore_declared_seconds(&mut self) -> Result<()> {
        for notes in &self.knob_notes {
            let knob = match &notes.name {
                None => self.knob.as_deref_mut(),
                Some(name) => self.named_knobs.get_mut(name),
            };
            knob.zip(notes.seconds_per_setback)
                .map(|(knob, it)| knob.set_seconds_per_setback(it))
                .transpose()?;
        }
        Ok(())
    }

    pub fn notes_of(&mut self, name: Option<&str>) -> &mut KnobNotes {
        let at = self.knob_notes.iter().position(|notes| notes.name.as_deref() == name);
        let at = at.unwrap_or_else(|| {
            self.knob_notes.push(KnobNotes { name: name.map(Into::into), ..KnobNotes::default() });
            self.knob_notes.len() - 1
        });
        &mut self.knob_notes[at]
    }

    pub fn newcomer<P: Policy>(&self, coach: &Coach<M, P>) -> Result<Learner<M>> {
        Ok(match (&self.cohort, self.guess) {
            (Some(cohort), guess) => coach.new_learner_in(cohort, guess)?,
            (None, Some(guess)) => coach.new_learner_from(guess),
            (None, None) => coach.new_learner(),
        })
    }
}

impl<M: LearnerModel, P> Roster<M, P> {
    pub fn new(coach: Coach<M, P>) -> Self {
        Self { coach, players: BTreeMap::new(), arena: None, as_declared: BTreeMap::new() }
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

pub fn ensure_distinct<'a>(ids: impl IntoIterator<Item = &'a Id>, field: &str) -> Result<()> {
    let mut seen = BTreeSet::new();
    for id in ids {
        ensure!(seen.insert(id), "{:?} is in {field} twice", id.0);
    }
    Ok(())
}

pub fn find<'a, T>(players: &'a mut BTreeMap<Id, T>, id: &Id) -> Result<&'a mut T> {
    players.get_mut(id).ok_or_else(|| {
        let message = format!("no learner has the id {:?}; send `learner` first", id.0);
        refusal(ErrorKind::NotFound, message)
    })
}
