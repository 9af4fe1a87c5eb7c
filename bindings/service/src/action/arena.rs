use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::{Error, LearnerModel};
use playfit::{Arena, Player};
use serde::{Deserialize, Serialize};

use super::outcome;
use crate::fields::{Done, Id, Shortfall, ensure_ascending};
use crate::reading::Unread;
use crate::roster::{Roster, ensure_distinct, ensure_room};

const NO_ARENA: &str = "there is no arena; send `arena` first";

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddArena {
    settings: Vec<Unread<Setting>>,
    /// How much rounds of equal difficulty differ, from 0 to 0.5.
    variety: Option<f64>,
    /// Discards what has been learnt about the game and its players.
    restart: Option<bool>,
}

/// A setting of an arena. Higher is harder.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Setting {
    name: String,
    min: f64,
    max: f64,
    scale: Option<SettingScale>,
    /// The value to stay near where the target allows.
    preferred: Option<f64>,
    /// The most that one round moves it, as a share of the range.
    max_step: Option<f64>,
    /// Holds it at this value.
    frozen: Option<f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum SettingScale {
    Linear,
    Log,
    Whole,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Party {
    players: Vec<Id>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fought {
    players: Vec<Id>,
    values: BTreeMap<String, f64>,
    won: bool,
    /// How clear the win or the loss was, from 0 to 1.
    margin: Option<f64>,
}

/// The settings for the next round.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Round {
    values: BTreeMap<String, Number>,
    /// The predicted chance of a win.
    p: f64,
    shortfall: Option<Shortfall>,
}

/// A typed parser may refuse `5.0` for an integer.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum Number {
    Whole(i32),
    Real(f64),
}

fn is_whole(value: f64) -> bool {
    f64::from(value as i32) == value
}

impl Setting {
    fn setting(&self) -> Result<playfit::Setting> {
        let &Self { ref name, min, max, .. } = self;
        ensure_ascending(min, max)?;
        let setting = match self.scale {
            None | Some(SettingScale::Linear) => playfit::Setting::linear(name, min, max)?,
            Some(SettingScale::Log) => playfit::Setting::log(name, min, max)?,
            Some(SettingScale::Whole) => {
                ensure!(is_whole(min) && is_whole(max), "`min` and `max` must be whole numbers");
                playfit::Setting::whole(name, min as i32, max as i32)?
            }
        };
        let setting =
            self.preferred.into_iter().try_fold(setting, playfit::Setting::with_preferred)?;
        Ok(self.max_step.into_iter().try_fold(setting, playfit::Setting::with_max_step)?)
    }
}

impl<M: LearnerModel, P> Roster<M, P> {
    /// It keeps what has been learnt, so a game may send its settings at every start.
    pub fn add_arena(&mut self, request: &AddArena, is_strict: bool, target: f64) -> Result<Done> {
        let settings = Unread::each(&request.settings, "settings", is_strict)?;
        let named =
            |new: &Setting| new.setting().with_context(|| format!("the setting {:?}", new.name));
        let mut declared = settings.iter().map(named).collect::<Result<Vec<_>>>()?;
        let restarts = request.restart == Some(true);
        let mut arena = match self.arena.as_deref().filter(|_| !restarts).cloned() {
            None => Arena::new(declared)?,
            Some(mut kept) => {
                // Replies go by name, and in the old order each setting keeps its share of the variety.
                let place = |name: &str| kept.settings().iter().position(|old| old.name() == name);
                declared.sort_by_cached_key(|new| place(new.name()).unwrap_or(usize::MAX));
                match kept.set_settings(declared) {
                    Err(Error::ForeignSettings) => bail!(
                        "the arena has none of these settings; to discard what it has learnt, send `restart`"
                    ),
                    outcome => outcome.map(|()| kept)?,
                }
            }
        };
        arena.set_target(target)?;
        request.variety.into_iter().try_for_each(|share| arena.set_variety(share))?;
        settings.iter().try_for_each(|new| arena.set_frozen(&new.name, new.frozen))?;
        self.arena = Some(Box::new(arena));
        if restarts {
            self.players.values_mut().for_each(|player| player.in_arena = None);
        }
        Ok(Done::OK)
    }

    pub fn round(&self, party: &Party) -> Result<Round> {
        let round = self.arena.as_ref().context(NO_ARENA)?.next(&self.copies(&party.players)?)?;
        let number = |value: f64| {
            if is_whole(value) { Number::Whole(value as i32) } else { Number::Real(value) }
        };
        Ok(Round {
            values: round.values().map(|(name, value)| (name.into(), number(value))).collect(),
            p: round.chance().get(),
            shortfall: Shortfall::of(round.shortfall()),
        })
    }

    pub fn outcome(&mut self, fought: &Fought) -> Result<Done> {
        let mut players = self.copies(&fought.players)?;
        ensure_room(&self.players, &fought.players)?;
        let values = fought.values.iter().map(|(name, &value)| (name.as_str(), value));
        let arena = self.arena.as_mut().context(NO_ARENA)?;
        arena.record(&mut players, values, outcome(fought.won, fought.margin)?)?;
        for (id, player) in fought.players.iter().zip(players) {
            self.enrol(id.clone())?.in_arena = Some(Box::new(player));
        }
        Ok(Done::OK)
    }

    fn copies(&self, ids: &[Id]) -> Result<Vec<Player>> {
        ensure_distinct(ids, "`players`")?;
        let copy = |id| self.players.get(id).and_then(|player| player.in_arena.as_deref().cloned());
        // One who last played with none of these settings starts afresh.
        let belongs = |player: &Player| {
            self.arena.as_ref().is_some_and(|arena| arena.importance(player).is_ok())
        };
        Ok(ids.iter().map(|id| copy(id).filter(belongs).unwrap_or_default()).collect())
    }
}
