//! A pupil's row, and the questions put to them.

use std::collections::VecDeque;
use std::time::SystemTime;

use playfit::{Coach, Learner, Turn};
use serde::{Deserialize, Serialize};

use super::{generator, json, save, unreadable};
use crate::api::{Question, Standing};
use crate::refusal::Refusal;
use crate::store::Change;

const REMEMBERED_TURNS: usize = 8;
/// A sitting leaves about one turn unanswered, so these last for years.
const UNANSWERED_TURNS: usize = 1000;

/// A row holds the learner, and then the notes. One that release 0.2 wrote ends after the learner.
#[derive(Serialize)]
pub struct Pupil {
    pub learner: Learner,
    pub notes: Notes,
}

/// What the service keeps about a pupil's answers online.
#[derive(Default, Serialize, Deserialize)]
pub struct Notes {
    /// The latest turns, newest first.
    turns: VecDeque<AskedTurn>,
    /// The ids of turns that can still be answered, though the coach may have replaced them. Newest first.
    unanswered: VecDeque<u64>,
    /// How far they have used up their allowance of evidence.
    pub booked_until: Option<SystemTime>,
}

#[derive(Serialize, Deserialize)]
struct AskedTurn {
    id: u64,
    item: String,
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
            self.turns.push_front(AskedTurn { id: turn.id(), item: turn.item().into() });
            self.unanswered.truncate(UNANSWERED_TURNS - 1);
            self.unanswered.push_front(turn.id());
        }
    }

    /// The turn that an online answer belongs to: the one with its id, or else the latest with its item.
    /// The answer is refused if that has been answered, as in a second tab.
    pub fn turn_of(&self, id: Option<u64>, item: &str) -> Result<Option<u64>, String> {
        let fits = |turn: &&AskedTurn| id.map_or(turn.item == item, |id| turn.id == id);
        let recent = self.turns.iter().find(fits);
        if let Some(turn) = recent.filter(|turn| turn.item != item) {
            return Err(format!("turn {} has the item {:?}, not {item:?}", turn.id, turn.item));
        }
        match id.or(recent.map(|turn| turn.id)) {
            Some(id) if !self.unanswered.contains(&id) => Err(format!(
                "turn {id} on {item:?} has been answered, or was not asked; ask for the next"
            )),
            turn => Ok(turn),
        }
    }

    pub fn note_answered(&mut self, turn: u64) {
        self.unanswered.retain(|&id| id != turn);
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
