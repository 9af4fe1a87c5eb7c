//! All that is saved.

use anyhow::{Context, Result, bail};
use playfit::selector::{Layered, Steering};
use playfit::{Bank, Coach, Probability, SeededRng};
use playfit_core::internal::check;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::coach::AboutLearner;
use crate::fields::{Done, Id};
use crate::parts::{Ladder, Playtest, read_save};
use crate::roster::{OwnTarget, Roster, unknown_learner};

pub const DEFAULT_TARGET: f64 = 0.7;

/// How items are chosen: `bands` is the thesis's Glicko with its band rule, which keeps its own target.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Policy {
    Default,
    #[cfg(feature = "whole")]
    Bands,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub roster: AnyRoster,
    #[serde(rename = "knob_target")]
    pub target: Probability,
    pub rng: SeededRng,
    /// Whether the game chose the seed. Only then does a load resume the saved generator.
    #[serde(default)]
    pub is_seeded: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playtest: Option<Box<Playtest>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ladder: Option<Ladder>,
}

#[derive(Serialize, Deserialize)]
pub enum AnyRoster {
    Default(Box<Roster<Layered, Steering>>),
    #[cfg(feature = "whole")]
    Bands(Box<Roster<playfit::glicko::Glicko, playfit::selector::Bands>>),
}

/// The two rosters differ in type, so a call to either has to be written out for each.
macro_rules! on_roster {
    ($state:ident.$($call:tt)*) => {
        match &mut $state.roster {
            $crate::state::AnyRoster::Default(roster) => roster.$($call)*,
            #[cfg(feature = "whole")]
            $crate::state::AnyRoster::Bands(roster) => roster.$($call)*,
        }
    };
}
pub(crate) use on_roster;

/// A value under its format's tag, as the library saves its own.
#[derive(Serialize, Deserialize)]
pub struct Tagged<T> {
    #[serde(rename = "V1")]
    pub format_1: T,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SetTarget {
    /// The rate of success to hold, from 0.01 to 0.99.
    pub target: Option<f64>,
    /// Changes it for this learner alone. With no other field, they return to the common target.
    pub learner: Option<Id>,
    /// In place of `target`, for the learner's play without rounds.
    pub seconds_per_setback: Option<f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Save {
    /// Gives the state as a string, which no JSON library rounds.
    text: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Saved {
    state: Box<RawValue>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Load {
    state: Box<RawValue>,
    /// Refuses a save that has other parts but not this one.
    expect: Option<Part>,
    /// Draws from this seed from now on.
    seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Part {
    Coach,
    Knob,
    Arena,
    Ratings,
    Study,
}

impl Default for State {
    fn default() -> Self {
        Self {
            roster: AnyRoster::Default(Roster::new(Coach::new(Bank::default())).into()),
            target: Probability::saturating(DEFAULT_TARGET),
            rng: SeededRng::new(getrandom::u64().expect("the system has random numbers")),
            is_seeded: false,
            playtest: None,
            ladder: None,
        }
    }
}

impl State {
    pub fn new(
        policy: Policy,
        model: Option<Layered>,
        target: f64,
        seed: Option<u64>,
    ) -> Result<Self> {
        let roster = match policy {
            Policy::Default => {
                let coach = Coach::from_parts(
                    Bank::default(),
                    model.unwrap_or_default(),
                    Steering::default(),
                );
                AnyRoster::Default(Roster::new(coach).into())
            }
            #[cfg(feature = "whole")]
            Policy::Bands => {
                anyhow::ensure!(model.is_none(), "the policy `bands` has no `priors` or `timing`");
                AnyRoster::Bands(Roster::new(playfit::thesis_coach(Bank::default())).into())
            }
        };
        let mut state = Self { roster, ..Self::default() };
        state.reseed(seed);
        state.set_common_target(target)?;
        Ok(state)
    }

    /// The roster, for work that needs the default model and policy.
    pub fn default_roster(&mut self) -> Result<&mut Roster<Layered, Steering>> {
        match &mut self.roster {
            AnyRoster::Default(roster) => Ok(roster),
            #[cfg(feature = "whole")]
            AnyRoster::Bands(_) => bail!("this needs the default policy, and not `bands`"),
        }
    }

    /// Leaves nothing of this id: as a learner, as a rated player or as a judge.
    pub fn forget(&mut self, AboutLearner { learner }: &AboutLearner) -> Result<Done> {
        let was_learner = on_roster!(self.players.remove(learner).is_some());
        #[cfg(feature = "whole")]
        let was_learner = was_learner
            | self.ladder.as_mut().is_some_and(|ladder| ladder.forget(learner))
            | self.playtest.as_mut().is_some_and(|playtest| playtest.forget(learner));
        if was_learner { Ok(Done::OK) } else { Err(unknown_learner(learner)) }
    }

    fn reseed(&mut self, seed: Option<u64>) {
        if let Some(seed) = seed {
            (self.rng, self.is_seeded) = (SeededRng::new(seed), true);
        }
    }

    pub fn set_target(&mut self, request: SetTarget) -> Result<Done> {
        let common = self.target.get();
        match request {
            SetTarget { target: Some(_), seconds_per_setback: Some(_), .. } => {
                bail!("send only one of `target` and `seconds_per_setback`")
            }
            SetTarget { learner: Some(id), target, seconds_per_setback } => {
                on_roster!(self.set_own_target(
                    id,
                    OwnTarget { rate: target, seconds_per_setback },
                    common
                ))
            }
            SetTarget { target: Some(target), .. } => self.set_common_target(target),
            _ => bail!(
                "`target` is missing; `seconds_per_setback` needs a `learner`, or goes with `knob` or `arena`"
            ),
        }
    }

    fn set_common_target(&mut self, target: f64) -> Result<Done> {
        // Only a knob can refuse a target that is in range, so the knobs go first.
        check::target(target)?;
        #[cfg(feature = "whole")]
        on_roster!(self.set_action_target(target))?;
        if let Ok(roster) = self.default_roster() {
            roster.coach.set_target(target)?;
        }
        self.target = Probability::new(target)?;
        Ok(Done::OK)
    }

    pub fn save(&self, request: &Save) -> Result<Saved> {
        let json = to_raw_value(&Tagged { format_1: self })?;
        Ok(Saved {
            state: if request.text == Some(true) { to_raw_value(json.get())? } else { json },
        })
    }

    /// The state that is to replace this one.
    pub fn opened(&self, Load { state, expect, seed }: &Load) -> Result<Self> {
        let text: Option<String> = serde_json::from_str(state.get()).ok();
        let json = text.as_deref().unwrap_or(state.get()).trim_start_matches('\u{feff}');
        let tagged: Tagged<Option<Self>> = read_save(json).context("the save cannot be read")?;
        let mut state =
            tagged.format_1.context("the state is from a newer playfit, or not from `save`")?;
        // Otherwise all who load one save would draw the same numbers.
        if !state.is_seeded {
            (state.rng, state.is_seeded) = (self.rng.clone(), self.is_seeded);
        }
        state.reseed(*seed);
        match (expect, &state.parts()[..]) {
            (Some(wanted), parts @ [other, ..]) if !parts.contains(wanted) => {
                bail!("the save holds {other:?}, not {wanted:?}")
            }
            _ => Ok(state),
        }
    }

    /// The seed of a simulated class, if the request has none. It changes only when this generator
    /// is used, so that selectors can be compared on one class.
    #[cfg(feature = "whole")]
    pub fn class_seed(&self) -> u64 {
        if self.is_seeded { 1 } else { self.rng.clone().uniform().to_bits() }
    }

    fn parts(&mut self) -> Vec<Part> {
        let parts = [
            (
                Part::Coach,
                !on_roster!(self.coach.bank().is_empty())
                    || on_roster!(self.players.values().any(|it| it.learner.is_some())),
            ),
            (
                Part::Knob,
                on_roster!(
                    self.players.values().any(|it| it.knob.is_some() || !it.named_knobs.is_empty())
                ),
            ),
            (Part::Arena, on_roster!(self.arena.is_some())),
            (Part::Ratings, self.ladder.is_some()),
            (Part::Study, self.playtest.is_some()),
        ];
        parts.into_iter().filter_map(|(part, is_there)| is_there.then_some(part)).collect()
    }
}

/// What passes between services is JSON inside a string, so that no other JSON library rounds its
/// numbers. `what` names the field, and `source` the operation that should have made it.
pub fn unpack<T: DeserializeOwned>(parcel: &str, what: &str, source: &str) -> Result<T> {
    read_save(parcel).with_context(|| {
        format!("{what} cannot be read; it must come unchanged from `{source}`, under this policy")
    })
}
