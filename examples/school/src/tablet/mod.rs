//! A device that plays offline, and syncs when it can.

mod file;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use playfit::{Answer, Coach, Feedback, Learner, Score, SeededRng, Timestamp, Turn};
use serde::{Deserialize, Serialize};

use crate::api::{Answers, Graded, Id, MAX_ANSWERS, SavedCoach, Standing, Status, Submission};
use crate::client::{Client, pupil_path};

/// [`save`](Self::save) it after each answer. A copy from any earlier moment is safe to sync.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tablet {
    device: Id,
    coach: Coach,
    pupils: BTreeMap<String, Pupil>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Pupil {
    learner: Learner,
    /// The answers that no server has acknowledged.
    outbox: Vec<Submission>,
}

impl Tablet {
    /// A device with the server's coach, and no pupil yet.
    pub fn new(server: &Client) -> Result<Self> {
        let device = server.device()?.map_or_else(random_id, Ok)?;
        Ok(Self { device, coach: fetch_coach(server)?, pupils: BTreeMap::new() })
    }

    /// Takes a pupil along. One who is here already stays as they are.
    pub fn take(&mut self, server: &Client, pupil: &str) -> Result<()> {
        server.device()?;
        if !self.pupils.contains_key(pupil) {
            let learner = fetch_learner(server, pupil)?;
            self.pupils.insert(pupil.into(), Pupil { learner, outbox: Vec::new() });
        }
        Ok(())
    }

    /// Deletes a pupil from this device. Their answers must have been [sent](Self::sync) or
    /// [given up on](Self::give_up_on), since they are in no other place.
    pub fn forget(&mut self, pupil: &str) -> Result<()> {
        let unsent = find(&mut self.pupils, pupil)?.outbox.len();
        ensure!(unsent == 0, "{pupil} has {unsent} unsent answers; sync, or give up on them first");
        self.pupils.remove(pupil);
        Ok(())
    }

    pub fn next(&mut self, pupil: &str, now: Timestamp) -> Result<Turn> {
        let learner = &mut find(&mut self.pupils, pupil)?.learner;
        Ok(self.coach.next(learner, now, &mut SeededRng::new(random()?))?)
    }

    pub fn answer(
        &mut self,
        pupil: &str,
        item: &str,
        (score, took): (Score, Option<Duration>),
        now: Timestamp,
    ) -> Result<Feedback> {
        let (pupil, id) = (find(&mut self.pupils, pupil)?, random_id()?);
        let item = Id::try_from(item.to_owned()).map_err(|cause| anyhow!(cause))?;
        let (answer, mut rng) =
            (took.into_iter().fold(score.into(), Answer::after), SeededRng::new(random()?));
        let seen =
            self.coach.observe_item(&mut pupil.learner, item.as_str(), answer, now, &mut rng)?;
        self.coach.absorb(&seen.evidence)?;
        pupil.outbox.push(Submission {
            id,
            turn_id: None,
            item,
            score: score.get(),
            seconds: took.map(|took| took.as_secs_f64()),
            at: Some(now.as_millis().max(0) as f64 / 1000.0),
            evidence: seen.evidence.as_ref().map(serde_json::to_string).transpose()?,
        });
        Ok(seen.feedback)
    }

    /// The id under which servers keep this device's evidence.
    pub fn device(&self) -> &str {
        self.device.as_str()
    }

    /// Hands over a pupil's unsent answers, and stops sending them.
    pub fn give_up_on(&mut self, pupil: &str) -> Result<Vec<Submission>> {
        Ok(std::mem::take(&mut find(&mut self.pupils, pupil)?.outbox))
    }

    /// The number of answers that no server has acknowledged.
    pub fn unsent(&self) -> usize {
        self.pupils.values().map(|pupil| pupil.outbox.len()).sum()
    }

    /// Sends every answer, and takes the server's pupils and coach. Returns what went wrong: one
    /// pupil's trouble holds back no other, and whatever was not counted is sent again next time.
    pub fn sync(&mut self, server: &Client) -> Vec<String> {
        let mut troubles = Vec::new();
        // First, so that a server which is out of reach costs one wait.
        let (device, coach) = match server.device().and_then(|it| Ok((it, fetch_coach(server)?))) {
            Ok(fetched) => fetched,
            Err(error) => return vec![format!("{error:#}")],
        };
        if let Some(device) = device {
            self.device = device;
        }
        for (id, pupil) in &mut self.pupils {
            match pupil.sync(server, id, &self.device) {
                Ok(notes) => troubles.extend(notes.iter().map(|note| format!("{id}: {note}"))),
                Err(error) => troubles.push(format!("{id}: {error:#}")),
            }
        }
        self.coach = coach;
        troubles
    }
}

impl Pupil {
    fn sync(&mut self, server: &Client, id: &str, device: &Id) -> Result<Vec<String>> {
        let (mut notes, mut refused) = (Vec::new(), 0);
        while refused < self.outbox.len() {
            let batch = refused..self.outbox.len().min(refused + MAX_ANSWERS);
            let sent = Answers {
                device: Some(device.clone()),
                answers: self.outbox[batch.clone()].to_vec(),
            };
            let graded: Graded =
                server.send("POST", &format!("{}/answers", pupil_path(id)), &sent)?;
            ensure!(graded.outcomes.len() == batch.len(), "the server's reply does not fit");
            let with_outcome = sent.answers.into_iter().zip(&graded.outcomes);
            let kept: Vec<_> = with_outcome
                .filter(|(_, it)| it.status == Status::Refused)
                .map(|it| it.0)
                .collect();
            refused += kept.len();
            self.outbox.splice(batch, kept);
            notes.extend(graded.outcomes.into_iter().filter_map(|outcome| outcome.note));
        }
        self.learner = fetch_learner(server, id)?;
        Ok(notes)
    }
}

fn find<'a>(pupils: &'a mut BTreeMap<String, Pupil>, id: &str) -> Result<&'a mut Pupil> {
    pupils.get_mut(id).with_context(|| format!("the pupil {id:?} is not on this device"))
}

fn fetch_coach(server: &Client) -> Result<Coach> {
    Ok(serde_json::from_str(&server.call::<SavedCoach>("GET", "/coach")?.coach)?)
}

fn fetch_learner(server: &Client, id: &str) -> Result<Learner> {
    Ok(serde_json::from_str(&server.call::<Standing>("GET", &pupil_path(id))?.state)?)
}

/// No counter and no saved generator, or a device that is restored from a backup would repeat ids.
fn random() -> Result<u64> {
    getrandom::u64().map_err(|error| anyhow!("no random number: {error}"))
}

fn random_id() -> Result<Id> {
    Id::try_from(format!("{:016x}{:016x}", random()?, random()?)).map_err(|cause| anyhow!(cause))
}
