use arrayvec::ArrayVec;
use playfit_core::{Probability, Timestamp};

use crate::choice::Shortfall;
use crate::items::Key;
use crate::learner::{Profile, Reason, has_paused};
use crate::model::layered::skill::Skill;
use crate::model::units::Points;
use crate::storage::Inline;

/// A sitting remembers this many of its answers, so as not to repeat their items.
pub(super) const USED_IN_SITTING: usize = 64;

/// The first word of the key of each item answered in this sitting, oldest first. Should two items
/// share it, one only comes a little later than it might.
pub(super) type Used = ArrayVec<u32, USED_IN_SITTING>;

/// One player of a [`PocketCoach`](crate::PocketCoach).
///
/// They remember how they did on their latest `ITEMS` items, at 52 bytes each, and in `DOMAINS`
/// domains, at 64 each. The rest takes about 1 kB. Both numbers must be from 1 to 65,535.
#[derive(Clone, Debug)]
pub struct PocketLearner<const ITEMS: usize = 8, const DOMAINS: usize = 4> {
    pub(super) profile: Profile<Skill<Inline<ITEMS, DOMAINS>>, Used>,
    pub(super) pending: Option<Pending>,
    pub(super) last_played: Option<Timestamp>,
}

/// An item to put to a [`PocketLearner`]. Its id is borrowed from the pack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PocketTurn<'a> {
    pub(super) item: &'a str,
    pub(super) pending: Pending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pending {
    pub key: Key,
    pub index: u32,
    /// The learner's answers before it.
    pub answers: u32,
    pub chance: Probability,
    pub nudge: Points,
    pub reason: Reason,
    pub shortfall: Option<Shortfall>,
}

impl<'a> PocketTurn<'a> {
    /// The item's id.
    pub fn item(&self) -> &'a str {
        self.item
    }

    /// The item's position in the bank that was packed.
    pub fn index(&self) -> usize {
        self.pending.index as usize
    }

    /// The predicted chance of a right answer.
    pub fn chance(&self) -> Probability {
        self.pending.chance
    }

    /// Why this item was chosen.
    pub fn reason(&self) -> Reason {
        self.pending.reason
    }

    /// Set if no available item came within about ten percentage points of the aim, or if guessing
    /// alone reaches the target.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.pending.shortfall
    }
}

impl<const ITEMS: usize, const DOMAINS: usize> PocketLearner<ITEMS, DOMAINS> {
    /// Begins a sitting: items may come again, runs start afresh, and a pending turn is dropped. A
    /// long pause begins a sitting too, if the clock runs on while the device is off.
    pub fn begin_sitting(&mut self) {
        self.end_sitting();
        self.pending = None;
    }

    /// Answers in all sittings.
    pub fn answers(&self) -> u32 {
        self.profile.answers
    }

    fn end_sitting(&mut self) {
        self.profile.end_runs();
        self.profile.usage.clear();
    }

    pub(super) fn attend(&mut self, now: Timestamp, gap_millis: u32) {
        if has_paused(self.last_played, now, gap_millis) {
            self.end_sitting();
        }
        self.last_played = Some(now);
    }

    pub(super) fn note_use(&mut self, item: Key) {
        let used = &mut self.profile.usage;
        if used.is_full() {
            used.remove(0);
        }
        used.push(item.0[0]);
    }

    /// How many other answers have followed this item, if it was used in this sitting.
    pub(super) fn answers_since(&self, item: Key) -> Option<u32> {
        let mut latest_first = self.profile.usage.iter().rev();
        latest_first.position(|&used| used == item.0[0]).map(|answers| answers as u32)
    }
}
