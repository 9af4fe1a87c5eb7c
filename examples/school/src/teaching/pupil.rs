//! A pupil's row, and the questions put to them.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

use playfit::{Coach, Learner, Timestamp, Turn};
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
    /// The latest turns, newest first. One that the coach has since replaced can still be answered.
    turns: VecDeque<AskedTurn>,
    /// Each piece of their evidence books a share of a day, up to a day ahead.
    booked_until: Timestamp,
}

#[derive(Serialize, Deserialize)]
pub struct AskedTurn {
    id: u64,
    item: String,
    pub is_answered: bool,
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
    fn note_asked(&mut self, turn: &Turn) {
        if self.turns.front().is_none_or(|latest| latest.id != turn.id()) {
            self.turns.truncate(REMEMBERED_TURNS - 1);
            self.turns.push_front(AskedTurn {
                id: turn.id(),
                item: turn.item().into(),
                is_answered: false,
            });
        }
    }

    /// The turn that an online answer belongs to: the one with its id, or else the latest with its item.
    /// The answer is refused if that has been answered, as in a second tab.
    pub fn turn_of(
        &mut self,
        id: Option<u64>,
        item: &str,
    ) -> Result<Option<&mut AskedTurn>, String> {
        let fits = |turn: &&mut AskedTurn| id.map_or(turn.item == item, |id| turn.id == id);
        match (self.turns.iter_mut().find(fits), id) {
            (None, Some(id)) => {
                Err(format!("turn {id} is not one of this pupil's last {REMEMBERED_TURNS}"))
            }
            (Some(turn), _) if turn.item != item => {
                Err(format!("turn {} has the item {:?}, not {item:?}", turn.id, turn.item))
            }
            (Some(turn), _) if turn.is_answered => {
                Err(format!("turn {} on {item:?} has been answered; ask for the next", turn.id))
            }
            (turn, _) => Ok(turn),
        }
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
    pupil.notes.note_asked(&turn);
    let question =
        Question { turn_id: turn.id(), item: turn.item().into(), chance: turn.chance().get() };
    Ok((Change { state: save(&pupil)?, ..Change::default() }, question))
}
