use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::{Error, LearnerModel};
use playfit::{Arena, Player};
use serde::{Deserialize, Serialize};

use super::{MaxEasing, Play, Results, ends};
use crate::fields::{Done, Id, Shortfall};
use crate::reading::Unread;
use crate::roster::{OwnTarget, Roster, ensure_distinct, ensure_room};

const NO_ARENA: &str = "there is no arena; send `arena` first";

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddArena {
    settings: Vec<Unread<Setting>>,
    /// How much rounds of equal difficulty differ, from 0 to 0.5.
    variety: Option<f64>,
    max_easing: Option<MaxEasing>,
    /// Makes it an arena for play without rounds, which holds this mean time between setbacks.
    seconds_per_setback: Option<f64>,
    /// Discards what has been learnt about the game and its players.
    restart: Option<bool>,
}

/// A setting of an arena.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Setting {
    name: String,
    min: f64,
    max: f64,
    scale: Option<SettingScale>,
    /// The value to stay near where the target allows.
    preferred: Option<f64>,
    /// The most that one round or one second moves it, as a share of the range.
    max_step: Option<f64>,
    /// Holds it at this value.
    frozen: Option<f64>,
    /// Makes it a circumstance, such as the side, which the game gives. Where it is left out it is `min`.
    circumstance: Option<bool>,
    /// By default, higher is harder.
    higher_is_easier: Option<bool>,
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
    circumstances: Option<Values>,
}

type Values = BTreeMap<String, f64>;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Offer {
    players: Vec<Id>,
    /// The values of each game that could be played.
    candidates: Vec<Values>,
}

/// The candidate to play.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Picked {
    /// The position of the candidate to play, from 0.
    index: usize,
    values: BTreeMap<String, Number>,
    /// Its predicted chance.
    p: f64,
    shortfall: Option<Shortfall>,
    /// Each candidate's predicted chance.
    chances: Vec<f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fought {
    players: Vec<Id>,
    values: Values,
    won: Option<bool>,
    /// A draw counts as half a win.
    drawn: Option<bool>,
    /// How clear the win or the loss was, from 0 to 1.
    margin: Option<f64>,
    /// For play without rounds, how long these values were played.
    seconds: Option<f64>,
    /// For play without rounds, how many setbacks there were in that time.
    setbacks: Option<u32>,
}

/// The settings for the next round.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Round {
    values: BTreeMap<String, Number>,
    /// The predicted chance of a win, or of a second with no setback.
    p: f64,
    shortfall: Option<Shortfall>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AboutImportance {
    /// By default, a typical player.
    player: Option<Id>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Importance {
    /// For each setting, the log-odds of a win that are lost from its easiest value to its hardest.
    importance: Values,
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

fn named(values: &Values) -> impl Iterator<Item = (&str, f64)> {
    values.iter().map(|(name, &value)| (name.as_str(), value))
}

impl From<playfit::selector::Round> for Round {
    fn from(round: playfit::selector::Round) -> Self {
        let number = |value: f64| {
            if is_whole(value) { Number::Whole(value as i32) } else { Number::Real(value) }
        };
        Self {
            values: round.values().map(|(name, value)| (name.into(), number(value))).collect(),
            p: round.chance().get(),
            shortfall: Shortfall::of(round.shortfall()),
        }
    }
}

impl Setting {
    fn setting(&self) -> Result<playfit::Setting> {
        let (name, (easiest, hardest)) =
            (&self.name, ends(self.min, self.max, self.higher_is_easier)?);
        let setting = match self.scale {
            None if self.circumstance == Some(true) => {
                playfit::Setting::circumstance(name, easiest, hardest)?
            }
            Some(_) if self.circumstance == Some(true) => bail!("a `circumstance` has no `scale`"),
            None | Some(SettingScale::Linear) => playfit::Setting::linear(name, easiest, hardest)?,
            Some(SettingScale::Log) => playfit::Setting::log(name, easiest, hardest)?,
            Some(SettingScale::Whole) => {
                ensure!(
                    is_whole(easiest) && is_whole(hardest),
                    "`min` and `max` must be whole numbers"
                );
                playfit::Setting::whole(name, easiest as i32, hardest as i32)?
            }
        };
        let setting =
            self.preferred.into_iter().try_fold(setting, playfit::Setting::with_preferred)?;
        Ok(self.max_step.into_iter().try_fold(setting, playfit::Setting::with_max_step)?)
    }
}

impl<M: LearnerModel + Clone, P> Roster<M, P> {
    /// It keeps what has been learnt, so a game may send its settings at every start.
    pub fn add_arena(&mut self, request: &AddArena, is_strict: bool, target: f64) -> Result<Done> {
        let settings = Unread::each(&request.settings, "settings", is_strict)?;
        let checked =
            |new: &Setting| new.setting().with_context(|| format!("the setting {:?}", new.name));
        let mut declared = settings.iter().map(checked).collect::<Result<Vec<_>>>()?;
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
        arena.set_seconds_per_setback(request.seconds_per_setback)?;
        if request.seconds_per_setback.is_none() {
            arena.set_target(target)?;
        }
        let MaxEasing { total, step } =
            request.max_easing.unwrap_or(MaxEasing { total: 1.0, step: 1.0 });
        arena.set_max_easing(total, step)?;
        request.variety.into_iter().try_for_each(|share| arena.set_variety(share))?;
        settings.iter().try_for_each(|new| arena.set_frozen(&new.name, new.frozen))?;
        self.arena = Some(Box::new(arena));
        if restarts {
            self.players.values_mut().for_each(|player| player.in_arena = None);
        }
        Ok(Done::OK)
    }

    pub fn round(&self, party: &Party) -> Result<Round> {
        let (arena, players) =
            (self.arena.as_ref().context(NO_ARENA)?, self.copies(&party.players)?);
        Ok(arena.next_given(&players, party.circumstances.iter().flat_map(named))?.into())
    }

    pub fn pick(&self, offer: &Offer) -> Result<Picked> {
        let (arena, players) =
            (self.arena.as_ref().context(NO_ARENA)?, self.copies(&offer.players)?);
        let (index, round) = arena.choose(&players, offer.candidates.iter().map(named))?;
        let Round { values, p, shortfall } = round.into();
        let chance = |values| Ok(arena.chance(&players, named(values))?.get());
        Ok(Picked {
            index,
            values,
            p,
            shortfall,
            chances: offer.candidates.iter().map(chance).collect::<Result<_>>()?,
        })
    }

    pub fn importance(&self, request: &AboutImportance) -> Result<Importance> {
        let (arena, player) =
            (self.arena.as_ref().context(NO_ARENA)?, self.copies(request.player.as_slice())?.pop());
        let importance = arena.importance(&player.unwrap_or_default())?;
        Ok(Importance {
            importance: importance.into_iter().map(|(name, it)| (name.into(), it)).collect(),
        })
    }

    pub fn outcome(&mut self, fought: &Fought) -> Result<Done> {
        let mut players = self.copies(&fought.players)?;
        ensure_room(&self.players, &fought.players)?;
        let (arena, values) = (self.arena.as_mut().context(NO_ARENA)?, named(&fought.values));
        let &Fought { won, drawn, margin, seconds, setbacks, .. } = fought;
        match (Results { won: ("won", won), drawn, margin, seconds, setbacks }).play()? {
            Play::Round(outcome) => arena.record(&mut players, values, outcome)?,
            Play::Stretch { seconds, setbacks } => {
                arena.record_time(&mut players, values, seconds, setbacks)?
            }
        }
        for (id, player) in fought.players.iter().zip(players) {
            self.enrol(id.clone())?.in_arena = Some(Box::new(player));
        }
        Ok(Done::OK)
    }

    fn copies(&self, ids: &[Id]) -> Result<Vec<Player>> {
        ensure_distinct(ids, "`players`")?;
        let arena = self.arena.as_ref().context(NO_ARENA)?;
        let copy = |id: &Id| {
            let Some(known) = self.players.get(id) else { return Ok(Player::new()) };
            // One who last played with none of these settings starts afresh.
            let played =
                known.in_arena.as_deref().filter(|player| arena.importance(player).is_ok());
            let mut player = played.cloned().unwrap_or_default();
            match (arena.seconds_per_setback(), known.own_target) {
                (None, OwnTarget { rate: Some(rate), .. }) => player.set_target(rate)?,
                (Some(_), OwnTarget { seconds_per_setback: Some(seconds), .. }) => {
                    player.set_seconds_per_setback(seconds)?
                }
                _ => player.clear_target(),
            }
            Ok(player)
        };
        ids.iter().map(copy).collect()
    }
}
