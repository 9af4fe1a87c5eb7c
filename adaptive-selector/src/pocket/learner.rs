use arrayvec::ArrayVec;
use playfit_core::internal::codec::flat::{flat_as, put_each};
use playfit_core::internal::codec::{Flat, Reader, Sink, saved_fields};
use playfit_core::{Key, Points, Probability, Shortfall, Timestamp};
use playfit_learner_model::inline::InlineSkill;

use super::varint::Small;
use crate::choice::Reason;
use crate::learner::{Profile, has_paused};
use crate::limits;

/// A learner remembers which items their latest this many answers were to.
pub(super) const REMEMBERED_ANSWERS: usize = 126;

/// The [tag](tag_of) of each of those items, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct Used(ArrayVec<u16, REMEMBERED_ANSWERS>);

impl Used {
    pub fn push(&mut self, tag: u16) {
        if self.0.try_push(tag).is_err() {
            // `remove(0)` would bring in `memmove`, which takes 670 bytes of a chip's flash.
            let mut carried = tag;
            for slot in self.0.iter_mut().rev() {
                core::mem::swap(slot, &mut carried);
            }
        }
    }
}

impl Flat for Used {
    fn put(&self, to: &mut Sink<'_>) {
        (self.0.len() as u8).put(to);
        put_each(&self.0, to);
    }

    fn read(from: &mut Reader<'_>) -> Self {
        let mut used = Self::default();
        used.take(from);
        used
    }

    fn take(&mut self, from: &mut Reader<'_>) {
        self.0.clear();
        for _ in 0..Small::read(from).0 as u8 {
            self.push(u16::read(from));
            // Release 0.2 kept four bytes of each key.
            if from.format < 3 {
                u16::read(from);
            }
        }
    }
}

/// Two bytes of an item's key. Should two items share them, one only comes a little later than it might.
pub(super) fn tag_of(item: Key) -> u16 {
    item.0[0] as u16
}

/// One player of a [`PocketCoach`](crate::PocketCoach).
///
/// They remember how they did on their latest `ITEMS` items, at 52 bytes each, and in `DOMAINS`
/// domains, at 64 each. The rest takes about 1 kB. Both numbers must be from 1 to 65,535.
#[derive(Clone, Debug)]
pub struct PocketLearner<const ITEMS: usize = 8, const DOMAINS: usize = 4> {
    pub(super) profile: Profile<InlineSkill<ITEMS, DOMAINS>, Used>,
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

saved_fields! {
    #[codecs(pocket)]
    impl[const ITEMS: usize, const DOMAINS: usize] PocketLearner<ITEMS, DOMAINS> as struct {
        profile, pending, last_played,
    }

    #[codecs(pocket)]
    impl[] Pending as struct { key, index, answers, chance, nudge in limits::NUDGE, reason, shortfall }
}

// A pocket turn has no other reason.
flat_as! {
    Reason => u8:
        |reason| match reason { Self::Repeated => 1, Self::Calibrating => 2, _ => 0 },
        |code| match code { 1 => Self::Repeated, 2 => Self::Calibrating, _ => Self::NearestToAim };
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

    /// Set if the available items cannot hold the target, as for a [`Turn`](crate::Turn::shortfall).
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.pending.shortfall
    }
}

impl<const ITEMS: usize, const DOMAINS: usize> PocketLearner<ITEMS, DOMAINS> {
    /// Begins a sitting: items may come again sooner, runs start afresh, and a pending turn is dropped. A
    /// long pause begins a sitting too, if the clock runs on while the device is off.
    pub fn begin_sitting(&mut self) {
        self.profile.begin_sitting();
        self.pending = None;
    }

    /// Answers in all sittings.
    pub fn answers(&self) -> u32 {
        self.profile.answers
    }

    pub(super) fn attend(&mut self, now: Timestamp, gap_millis: u32) {
        if has_paused(self.last_played, now, gap_millis) {
            self.profile.begin_sitting();
        }
        self.last_played = Some(now);
    }

    /// How many other answers have followed this item, if it was among their latest.
    pub(super) fn answers_since(&self, item: Key) -> Option<u32> {
        let mut latest_first = self.profile.usage.0.iter().rev();
        latest_first.position(|&used| used == tag_of(item)).map(|answers| answers as u32)
    }
}
