//! What passes between services: learners, evidence and calibrations.

use anyhow::{Context, Result, bail};
use playfit::selector::{Calibration, Error, Evidence, LearnerModel, Policy};
use playfit::{Learner, SeededRng, Timestamp};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::to_string;
use siphasher::sip::SipHasher13;

use super::requests::AboutLearner;
use crate::fields::{Done, Id, Nothing};
use crate::roster::{KnobNotes, Player, Roster, find};
use crate::state::{Tagged, unpack};

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Exported {
    pub(super) state: String,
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

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P>
where
    Learner<M>: Serialize + DeserializeOwned,
{
    pub fn export(&mut self, request: &AboutLearner) -> Result<Exported> {
        let mut player =
            Player { outbox: None, ..find(&mut self.players, &request.learner)?.clone() };
        if let Some(learner) = &mut player.learner {
            self.coach.migrate(learner);
        }
        Ok(Exported { state: to_string(&Tagged { format_1: player })? })
    }

    pub(super) fn unpack_player(&self, state: &str) -> Result<Player<Learner<M>>> {
        let tagged: Tagged<Option<Player<_>>> = unpack(state, "`state`", "export")?;
        let player =
            tagged.format_1.context("`state` is from a newer playfit, or not from `export`")?;
        player.newcomer(&self.coach).map(|_| player)
    }

    pub fn import(&mut self, request: Import) -> Result<Done> {
        let player = self.unpack_player(&request.state)?;
        let present = self.players.get(&request.learner).filter(|_| request.replace != Some(true));
        if let Some(loss) = present.and_then(|present| self.loss(present, &player)) {
            bail!("{:?} has {loss}; to lose them, send `replace`", request.learner.0);
        }
        *self.enrol(request.learner)? = player;
        Ok(Done::OK)
    }

    /// What a player has `here` that the imported one lacks, as far as counts and times show it.
    fn loss(&self, here: &Player<Learner<M>>, there: &Player<Learner<M>>) -> Option<String> {
        let fewer = |what: &str, here: u32, there: u32| {
            (there < here).then(|| format!("{here} {what} here, and only {there} in `state`"))
        };
        let answers = |it: &Player<Learner<M>>| it.learner.as_ref().map_or(0, |it| it.answers());
        let rounds = |it: &Player<Learner<M>>| it.in_arena.as_ref().map_or(0, |it| it.rounds());
        let on_knob = |notes: &KnobNotes| {
            let theirs = there.knob_notes.iter().find(|other| other.name == notes.name);
            fewer("rounds on a knob", notes.rounds, theirs.map_or(0, |it| it.rounds))
        };
        let has_parted = |(ours, theirs): (&Learner<M>, &Learner<M>)| {
            let rating = |learner| self.coach.skill(learner, Timestamp::ZERO).rating();
            let answered_later =
                ours.open_turns().next().is_none() && ours.last_played() > theirs.last_played();
            ours.answers() > 0
                && rating(ours) != rating(theirs)
                && (answered_later || ours.answers() == theirs.answers())
        };
        let parted = here.learner.as_deref().zip(there.learner.as_deref()).is_some_and(has_parted);
        fewer("answers", answers(here), answers(there))
            .or_else(|| fewer("rounds in the arena", rounds(here), rounds(there)))
            .or_else(|| here.knob_notes.iter().find_map(on_knob))
            .or_else(|| parted.then(|| "answers here that are not in `state`".into()))
    }
}

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P>
where
    Evidence<M>: DeserializeOwned,
    Calibration<M>: Serialize + DeserializeOwned,
{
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
