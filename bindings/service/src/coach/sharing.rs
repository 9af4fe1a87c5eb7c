//! What passes between services: learners, evidence and calibrations.

use anyhow::{Context, Result, bail, ensure};
use playfit::selector::{Calibration, Error, Evidence, LearnerModel, Policy};
use playfit::{Learner, SeededRng};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::to_string;
use siphasher::sip::SipHasher13;

use crate::fields::{Done, Id, Nothing};
use crate::roster::{Player, Roster, find};
use crate::state::{Tagged, unpack};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Export {
    learner: Id,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Exported {
    state: String,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Import {
    learner: Id,
    state: String,
    /// Replaces the learner even if they have played more here than `state` holds.
    replace: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Absorb {
    /// May hold the nulls that `answer` gave.
    evidence: Vec<Option<String>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Absorbed {
    ok: bool,
    /// How many pieces were new.
    absorbed: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Calibrated {
    calibration: String,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Adopt {
    calibration: String,
}

/// Services may have been given one seed, so the name helps to keep evidence ids apart. This draws nothing
/// from the service's own generator, and so sharing changes no later turn.
pub fn id_generator(learner: &Id, rng: &SeededRng) -> SeededRng {
    let key = rng.clone().uniform().to_bits();
    SeededRng::new(SipHasher13::new_with_keys(key, 0).hash(learner.0.as_bytes()))
}

impl<M: LearnerModel, P: Policy> Roster<M, P>
where
    Learner<M>: Clone + Serialize + DeserializeOwned,
    Evidence<M>: DeserializeOwned,
    Calibration<M>: Serialize + DeserializeOwned,
{
    pub fn export(&mut self, request: &Export) -> Result<Exported> {
        let mut player = find(&mut self.players, &request.learner)?.clone();
        if let Some(learner) = &mut player.learner {
            self.coach.migrate(learner);
        }
        Ok(Exported { state: to_string(&Tagged { format_1: player })? })
    }

    pub fn import(&mut self, request: Import) -> Result<Done> {
        let tagged: Tagged<Option<Player<_>>> = unpack(&request.state, "`state`", "export")?;
        let player =
            tagged.format_1.context("`state` is from a newer playfit, or not from `export`")?;
        player.newcomer(&self.coach)?;
        let present = self.players.get(&request.learner).filter(|_| request.replace != Some(true));
        for ((what, here), (_, there)) in
            present.iter().flat_map(|it| it.play().into_iter().zip(player.play()))
        {
            ensure!(
                here <= there,
                "{:?} has {here} {what} here, and only {there} in `state`; to lose them, send `replace`",
                request.learner.0
            );
        }
        *self.enrol(request.learner)? = player;
        Ok(Done::OK)
    }

    pub fn absorb(&mut self, request: &Absorb) -> Result<Absorbed> {
        let given = || request.evidence.iter().enumerate().filter(|(_, piece)| piece.is_some());
        let read = |(at, piece): (usize, &Option<String>)| {
            unpack(piece.as_deref().unwrap_or_default(), &format!("`evidence[{at}]`"), "answer")
        };
        let evidence: Vec<Evidence<M>> = given().map(read).collect::<Result<_>>()?;
        match self.coach.absorb(&evidence) {
            Err(Error::ForeignEvidence { position, .. }) => {
                let at = given().nth(position).map_or(position, |(at, _)| at);
                bail!("`evidence[{at}]` is about an item that this coach does not have")
            }
            absorbed => Ok(Absorbed { ok: true, absorbed: absorbed? }),
        }
    }

    pub fn calibration(&self, _: Nothing) -> Result<Calibrated> {
        Ok(Calibrated { calibration: to_string(self.coach.calibration())? })
    }

    pub fn adopt(&mut self, request: &Adopt) -> Result<Done> {
        self.coach.adopt(&unpack(&request.calibration, "`calibration`", "calibration")?)?;
        Ok(Done::OK)
    }
}
