//! The turns that a learner has been given and has not answered.

use alloc::boxed::Box;
use alloc::vec::Vec;

use playfit_bank::Item;
use playfit_core::internal::check;
use playfit_core::internal::codec::saved_fields;
use playfit_core::{Error, Key, Logits, Points, Timestamp};

use super::Turn;
use super::usage::still_holds;
use crate::choice::goal::Goal;
use crate::limits::MOST_OPEN_TURNS;

#[derive(Clone, Debug)]
pub(crate) struct OpenTurn {
    pub turn: Turn,
    pub key: Key,
    pub goal: Goal,
    /// How much easier than the aim it was chosen, if it came near the aim.
    pub nudge: Points,
    /// How far its predicted log-odds were moved from the learner's usual ones, for the sake of its target.
    pub swing: Logits,
    pub given: Timestamp,
    pub is_on_worksheet: bool,
    /// The item, if it is not the bank's.
    pub candidate: Option<Box<Item>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(try_from = "Vec<OpenTurn>"))]
pub(crate) struct OpenTurns {
    pub pending: Option<OpenTurn>,
    /// Oldest first.
    pub on_worksheets: Vec<OpenTurn>,
}

saved_fields! {
    #[codecs(serde)]
    impl[] OpenTurn as struct {
        turn, goal, nudge in crate::limits::NUDGE, given, is_on_worksheet,
        #[since(3, Logits(0.0))]
        swing in playfit_learner_model::swing::SWINGS,
        #[since(3, None)]
        candidate;
        key = Key::of(Turn::item(&turn)),
    }
}

impl OpenTurn {
    /// Whether it has this item of the bank.
    #[inline]
    pub fn is_about(&self, item: Key) -> bool {
        self.key == item && self.candidate.is_none()
    }
}

impl OpenTurns {
    pub const NONE: Self = Self { pending: None, on_worksheets: Vec::new() };

    pub fn iter(&self) -> impl Iterator<Item = &OpenTurn> {
        self.on_worksheets.iter().chain(&self.pending)
    }

    /// Adds a turn. A pending turn replaces the one before, and a worksheet turn beyond the limit
    /// replaces the oldest.
    #[inline]
    pub fn add(&mut self, open: OpenTurn) {
        if !open.is_on_worksheet {
            self.pending = Some(open);
            return;
        }
        if self.on_worksheets.len() == MOST_OPEN_TURNS {
            self.on_worksheets.remove(0);
        }
        let at = self.on_worksheets.partition_point(|older| older.turn.id < open.turn.id);
        self.on_worksheets.insert(at, open);
    }

    /// Removes the pending turn if it matches, or else the oldest worksheet turn that does.
    #[inline]
    pub fn close(&mut self, is_it: impl Fn(&OpenTurn) -> bool) -> Option<OpenTurn> {
        self.pending.take_if(|open| is_it(open)).or_else(|| {
            let at = self.on_worksheets.iter().position(is_it)?;
            Some(self.on_worksheets.remove(at))
        })
    }

    /// Whether a worksheet of the last twelve hours has this item. An older one may be lost.
    pub fn has_given_today(&self, item: Key, now: Timestamp) -> bool {
        let is_fresh = |given: Timestamp| now.days_since(given).max(given.days_since(now)) < 0.5;
        self.on_worksheets.iter().any(|open| open.key == item && is_fresh(open.given))
    }

    /// How many open turns follow the latest with this item. One that was given long ago is passed
    /// over, so that lost worksheets do not empty the bank.
    #[inline]
    pub fn turns_since(&self, item: Key, now: Timestamp) -> Option<u32> {
        if self.on_worksheets.is_empty() && self.pending.is_none() {
            return None;
        }
        self.position_from_end(item, now)
    }

    #[inline(never)]
    fn position_from_end(&self, item: Key, now: Timestamp) -> Option<u32> {
        let reserves = |open: &OpenTurn| open.is_about(item) && still_holds(open.given, now);
        let mut latest_first = self.on_worksheets.iter().rev().chain(&self.pending);
        latest_first.position(reserves).map(|turns| turns as u32)
    }
}

/// The open turns are saved as one list.
#[cfg(feature = "serde")]
impl serde::Serialize for OpenTurns {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl TryFrom<Vec<OpenTurn>> for OpenTurns {
    type Error = Error;

    fn try_from(turns: Vec<OpenTurn>) -> Result<Self, Error> {
        let on_worksheets = turns.iter().filter(|turn| turn.is_on_worksheet).count();
        check::count("the number of open turns", on_worksheets, 0, MOST_OPEN_TURNS)?;
        check::count("the number of pending turns", turns.len() - on_worksheets, 0, 1)?;
        let mut all = Self::NONE;
        for open in turns {
            let is_unique = all.iter().all(|other| other.turn.id != open.turn.id);
            check::that("an open turn's id", f64::from(open.turn.id), is_unique, "unique")?;
            all.add(open);
        }
        Ok(all)
    }
}
