//! The bridge's whole state, and the choice of operation for a request.

use anyhow::{Context, Result, ensure};
use playfit::glicko::Glicko;
use playfit::selector::{Bands, Layered, Steering};
use playfit::{Bank, Coach, Probability, SeededRng};
use serde::{Deserialize, Serialize};
use serde_json::from_str;

use crate::playtest::Playtest;
use crate::protocol::{Envelope, Load, Op, Saved};
use crate::reply::Reply;
use crate::roster::Roster;

const NO_STUDY: &str = "there is no study; send `study` first";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum PolicyName {
    /// The layered model, steered to the target.
    Default,
    /// The thesis's system: Glicko and its three bands.
    Bands,
}

#[derive(Serialize, Deserialize)]
pub struct Bridge {
    roster: AnyRoster,
    knob_target: Probability,
    rng: SeededRng,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    playtest: Option<Box<Playtest>>,
}

#[derive(Serialize, Deserialize)]
enum AnyRoster {
    Default(Box<Roster<Layered, Steering>>),
    Bands(Box<Roster<Glicko, Bands>>),
}

/// The two rosters differ in type, so a call to either has to be written out for each.
macro_rules! on_roster {
    ($bridge:ident.$($call:tt)*) => {
        match &mut $bridge.roster {
            AnyRoster::Default(roster) => roster.$($call)*,
            AnyRoster::Bands(roster) => roster.$($call)*,
        }
    };
}

impl Bridge {
    pub fn new(policy: PolicyName, target: f64, seed: u64) -> Result<Self> {
        let mut coach = Coach::new(Bank::default());
        coach.set_target(target)?;
        let roster = match policy {
            PolicyName::Default => AnyRoster::Default(Roster::new(coach).into()),
            PolicyName::Bands => {
                AnyRoster::Bands(Roster::new(playfit::thesis_coach(Bank::default())).into())
            }
        };
        Ok(Self {
            roster,
            knob_target: Probability::new(target)?,
            rng: SeededRng::new(seed),
            playtest: None,
        })
    }

    /// Carries out one request. After an error, nothing has changed.
    pub fn handle(&mut self, line: &str) -> Result<Reply<'_>> {
        // serde would also take a list of the fields in order.
        ensure!(line.trim_start().starts_with('{'), "a request must be one JSON object");
        match from_str::<Envelope>(line)?.op {
            Op::Items => on_roster!(self.add_items(from_str(line)?)),
            Op::Learner => on_roster!(self.add_learner(from_str(line)?)),
            Op::Session => on_roster!(self.begin_sitting(&from_str(line)?)),
            Op::Next => on_roster!(self.next(&from_str(line)?, &mut self.rng)),
            Op::Worksheet => {
                on_roster!(self.worksheet(&from_str(line)?, from_str(line)?, &mut self.rng))
            }
            Op::Answer => on_roster!(self.answer(&from_str(line)?, &self.rng)),
            Op::Bank => Ok(on_roster!(self.bank())),
            Op::Knob => on_roster!(self.add_knob(from_str(line)?, self.knob_target.get())),
            Op::Setting => on_roster!(self.setting(&from_str(line)?)),
            Op::Played => on_roster!(self.played(&from_str(line)?)),
            Op::Arena => on_roster!(self.add_arena(&from_str(line)?, self.knob_target.get())),
            Op::Round => on_roster!(self.round(&from_str(line)?)),
            Op::Outcome => on_roster!(self.outcome(&from_str(line)?, &from_str(line)?)),
            Op::Study => Playtest::begin(&mut self.playtest, &from_str(line)?, &mut self.rng),
            Op::Pair => {
                self.playtest.as_ref().context(NO_STUDY)?.pair(&from_str(line)?, &mut self.rng)
            }
            Op::Prefer => {
                self.playtest.as_mut().context(NO_STUDY)?.prefer(from_str(line)?, &mut self.rng)
            }
            Op::Best => self.playtest.as_ref().context(NO_STUDY)?.best(&from_str(line)?),
            Op::Report => on_roster!(self.report(&from_str(line)?)),
            Op::Export => on_roster!(self.export(&from_str(line)?)),
            Op::Import => on_roster!(self.import(from_str(line)?)),
            Op::Absorb => on_roster!(self.absorb(&from_str(line)?)),
            Op::Calibration => on_roster!(self.calibration()),
            Op::Adopt => on_roster!(self.adopt(&from_str(line)?)),
            Op::Save => Ok(Reply::State { state: Saved { format_1: self } }),
            Op::Load => {
                let loaded = from_str::<Load>(line)?.state.format_1;
                *self = loaded.context("the state is from a newer bridge, or not from `save`")?;
                Ok(Reply::DONE)
            }
        }
    }
}
