//! Saving to a byte slice, and restoring in place.

use super::flat::{Blank, Flat, Hold, Sink, Small};
use super::frame::{Contents, Kind, unseal, write};
use super::{PocketCoach, PocketLearner};
use crate::calibration::order::OrderTest;
use crate::error::Error;
use crate::limits::BALANCE;
use crate::model::layered::population::{Cohort, Population};
use crate::signals::pace::Pace;
use crate::storage::Storage;

/// Of the cohorts, it keeps the learners without a declared rating and those with one.
pub(super) fn put_general<S: Storage>(population: &Population<S>, pace: &Pace, to: &mut Sink<'_>) {
    population.put(to);
    for declared in [false, true] {
        population.cohorts.get(Cohort::key(None, declared)).copied().put(to);
    }
    pace.put(to);
}

impl<const SHARED: usize, const ITEMS: usize> PocketCoach<'_, SHARED, ITEMS> {
    /// No save is longer than this. It is the same in every release, so storage can be laid out by it.
    pub const SAVE_BYTES: usize = 265 + 8 * (SHARED + ITEMS);

    /// Writes what this device has learnt, and returns the part of `buffer` that holds it.
    ///
    /// # Errors
    /// If `buffer` is shorter than [`SAVE_BYTES`](Self::SAVE_BYTES).
    pub fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        write(Kind::Coach, buffer, Self::SAVE_BYTES, &|to| {
            self.pack_mark.put(to);
            self.order.put(to);
            self.item_errors.is_empty().put(to);
            put_general(&self.population, &self.pace, to);
            self.shared.as_slice().put(to);
            self.item_errors.as_slice().put(to);
        })
    }

    /// Takes up a [save](Self::save). Bytes after it are passed over.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is blank, torn or damaged, or was made with another pack or
    /// another choice about `ITEMS`. The coach can then go on from its own pack.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        let Contents { mut body, is_newest_format, .. } = unseal(Kind::Coach, saved)?;
        let from = &mut body;
        // Format 1 has the rest of the pack's checksum where the test of the order now is.
        let (mark, order) = (u32::read(from), OrderTest::read(from));
        if mark != self.pack_mark {
            return Err(Error::Unreadable { cause: "they belong to another pack" });
        }
        if bool::read(from) != self.item_errors.is_empty() {
            return Err(Error::Unreadable {
                cause: "only one of the two coaches has room for items",
            });
        }
        if is_newest_format {
            self.order = order;
        }
        self.take_shared(from);
        Flat::take(self.item_errors.as_mut_slice(), from);
        Ok(())
    }

    /// What both a pack and a save know of players in general, and of levels and domains.
    pub(super) fn take_shared(&mut self, from: &mut &[u8]) {
        self.population.take(from);
        self.population.cohorts.clear();
        for declared in [false, true] {
            if bool::read(from) {
                self.population.cohorts.set(Cohort::key(None, declared), Cohort::read(from));
            }
        }
        self.pace.take(from);
        Flat::take(self.shared.as_mut_slice(), from);
    }
}

impl<const ITEMS: usize, const DOMAINS: usize> PocketLearner<ITEMS, DOMAINS> {
    /// No save is longer than this. It is the same in every release, so storage can be laid out by it.
    pub const SAVE_BYTES: usize = 891 + 44 * ITEMS + 61 * DOMAINS;

    /// Writes the learner and their pending turn, and returns the part of `buffer` that holds them.
    ///
    /// # Errors
    /// If `buffer` is shorter than [`SAVE_BYTES`](Self::SAVE_BYTES).
    pub fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        write(Kind::Learner, buffer, Self::SAVE_BYTES, &|to| {
            self.profile.put(to);
            Small(self.profile.usage.len() as u32).put(to);
            self.profile.usage.as_slice().put(to);
            self.pending.put(to);
            self.last_played.put(to);
            self.profile.progress.balance.put(to);
        })
    }

    /// Becomes the learner who was [saved](Self::save), under this pack or any other on the same
    /// scale. With less room, they forget what does not fit. Bytes after the save are passed over.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is blank, torn or damaged.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        let Contents { mut body, is_newest_format, .. } = unseal(Kind::Learner, saved)?;
        let from = &mut body;
        self.profile.take(from);
        self.profile.usage.clear();
        for _ in 0..Small::read(from).0 as u8 {
            self.note_use(u16::read(from));
            // Format 1 kept four bytes of each key, and no balance.
            if !is_newest_format {
                u16::read(from);
            }
        }
        Flat::take(&mut self.pending, from);
        Flat::take(&mut self.last_played, from);
        self.profile.progress.balance.take(from);
        self.profile.progress.balance.hold(BALANCE);
        Ok(())
    }
}
