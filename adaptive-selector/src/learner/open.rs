//! The turns that a learner has been given and has not answered.

use alloc::vec::Vec;

use playfit_core::Timestamp;

use super::Turn;
use super::usage::still_holds;
use crate::choice::goal::Goal;
use crate::items::Key;
use crate::limits::{MOST_OPEN_TURNS, REMEMBERED_ROTAS};
use crate::model::units::Points;
use crate::storage::Recent;

#[derive(Clone, Debug)]
pub(crate) struct OpenTurn {
    pub turn: Turn,
    pub key: Key,
    pub goal: Goal,
    /// How much easier than the aim it was chosen, if it came near the aim.
    pub nudge: Points,
    pub given: Timestamp,
    pub is_on_worksheet: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct OpenTurns {
    pub pending: Option<OpenTurn>,
    /// Oldest first.
    pub on_worksheets: Vec<OpenTurn>,
    pub next_id: u32,
    /// For each set of domains that was requested lately, a count that says whose turn is next.
    pub rotas: Recent<u32, REMEMBERED_ROTAS>,
}

impl OpenTurns {
    pub const NONE: Self =
        Self { pending: None, on_worksheets: Vec::new(), next_id: 0, rotas: Recent::new() };

    /// A new rota starts anywhere, so that requests which never come twice favour no domain.
    pub fn place_in(&self, rota: Key) -> u32 {
        self.rotas.get(rota).copied().unwrap_or(self.next_id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &OpenTurn> {
        self.on_worksheets.iter().chain(&self.pending)
    }

    /// A pending turn replaces the last, and one too many on worksheets the oldest.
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

    /// Takes out the pending turn if it is the one, or else the oldest that is.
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
        let reserves = |open: &OpenTurn| open.key == item && still_holds(open.given, now);
        let mut latest_first = self.on_worksheets.iter().rev().chain(&self.pending);
        latest_first.position(reserves).map(|turns| turns as u32)
    }
}
