//! Learners whom the app stores: one is loaded, plays, and is handed back with their evidence.

use anyhow::Result;
use playfit::Learner;
use playfit::selector::{LearnerModel, Policy};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::requests::AboutLearner;
use crate::fields::{Done, Id};
use crate::roster::{Player, Roster};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BeginVisit {
    learner: Id,
    /// What `unload` or `export` gave. Without it they are new.
    state: Option<String>,
}

/// A learner who has left the coach.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Unloaded {
    /// The learner, as text to store.
    state: String,
    /// What their answers during the visit say about the items. No coach has absorbed it yet.
    evidence: Vec<String>,
}

impl<M: LearnerModel + Clone, P: Policy> Roster<M, P>
where
    Learner<M>: Serialize + DeserializeOwned,
{
    /// The app's copy counts, so it replaces what an unfinished visit left here. A learner who lives here is
    /// not replaced, since their answers would be lost.
    pub fn visit(&mut self, BeginVisit { learner, state }: BeginVisit) -> Result<Done> {
        let lives_here = self.players.get(&learner).is_some_and(|player| player.outbox.is_none());
        anyhow::ensure!(
            !lives_here,
            "{:?} is kept in this coach; `unload` them, and store their state",
            learner.0
        );
        let player = state.map_or(Ok(Player::NEW), |state| self.unpack_player(&state))?;
        *self.enrol(learner)? = Player { outbox: Some(Vec::new()), ..player };
        Ok(Done::OK)
    }

    pub fn unload(&mut self, request: &AboutLearner) -> Result<Unloaded> {
        let state = self.export(request)?.state;
        let evidence = self.players.remove(&request.learner).and_then(|player| player.outbox);
        Ok(Unloaded { state, evidence: evidence.unwrap_or_default() })
    }
}
