//! A pupil's row, and the questions put to them.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

use playfit::{Coach, Learner, Timestamp};
use serde::{Deserialize, Serialize};

use super::{generator, json, save, unreadable};
use crate::api::{Question, Standing};
use crate::refusal::Refusal;
use crate::store::Change;

const DAY: Duration = Duration::from_secs(86_400);
const REMEMBERED_TURNS: usize = 8;

/// A row holds the learner, and then the notes. One that release 0.2 wrote ends after the learner.
#[derive(Serialize)]
pub struct Pupil {
    pub learner: Learner,
    pub notes: Notes,
}

/// What the service keeps about a pupil's answers online.
#[derive(Default, Serialize, Deserialize)]
pub struct Notes {
    /// The items of the latest turns that were answered.
    answered: VecDeque<String>,
    /// Each piece of their evidence books a share of a day, up to a day ahead.
    booked_until: Timestamp,
}

impl Pupil {
    pub fn load(state: &[u8]) -> Result<Self, Refusal> {
        let read = || -> postcard::Result<Self> {
            let (learner, rest) = postcard::take_from_bytes(state)?;
            let notes =
                if rest.is_empty() { Notes::default() } else { postcard::from_bytes(rest)? };
            Ok(Self { learner, notes })
        };
        read().map_err(|_| unreadable("the pupil"))
    }
}

impl Notes {
    pub fn has_just_answered(&self, item: &str) -> bool {
        self.answered.iter().any(|answered| answered == item)
    }

    pub fn note_answered(&mut self, item: &str) {
        self.answered.truncate(REMEMBERED_TURNS - 1);
        self.answered.push_front(item.to_owned());
    }

    /// Whether one more piece of evidence is within this daily allowance. If so, it is booked.
    pub fn book(&mut self, allowance: u32, now: Timestamp) -> bool {
        let until = self.booked_until.max(now) + DAY / allowance;
        let is_allowed = until <= now + DAY;
        if is_allowed {
            self.booked_until = until;
        }
        is_allowed
    }
}

pub fn newcomer(coach: &Coach, cohort: Option<&str>) -> Result<Vec<u8>, Refusal> {
    let learner =
        cohort.map_or_else(|| Ok(coach.new_learner()), |name| coach.new_learner_in(name, None))?;
    save(&Pupil { learner, notes: Notes::default() })
}

pub fn standing(coach: &Coach, state: &[u8]) -> Result<Standing, Refusal> {
    let learner = Pupil::load(state)?.learner;
    let skill = coach.skill(&learner, SystemTime::now().into());
    let (rating, deviation) = (skill.rating(), skill.deviation());
    Ok(Standing { rating, deviation, answers: learner.answers(), state: json(&learner)? })
}

pub fn next(coach: &Coach, state: &[u8]) -> Result<(Change, Question), Refusal> {
    let mut pupil = Pupil::load(state)?;
    let turn = coach.next(&mut pupil.learner, SystemTime::now().into(), &mut generator()?)?;
    let question =
        Question { turn_id: turn.id(), item: turn.item().into(), chance: turn.chance().get() };
    Ok((Change { state: save(&pupil)?, ..Change::default() }, question))
}
