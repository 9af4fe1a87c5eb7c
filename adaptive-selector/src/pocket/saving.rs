//! Saving to a byte slice, and restoring in place.

use super::flat::{Blank, Flat, Sink};
use super::frame::{Kind, unseal, write};
use super::{PocketCoach, PocketLearner};
use crate::error::Error;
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
    /// No save is longer than this.
    pub const SAVE_BYTES: usize = 265 + 8 * (SHARED + ITEMS);

    /// Writes what this device has learnt, and returns the part of `buffer` that holds it.
    ///
    /// # Errors
    /// If `buffer` is shorter than [`SAVE_BYTES`](Self::SAVE_BYTES).
    pub fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        write(Kind::Coach, buffer, Self::SAVE_BYTES, &|to| {
            self.pack_checksum.put(to);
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
        let from = &mut unseal(Kind::Coach, saved)?.0;
        if <[u8; 8]>::read(from) != self.pack_checksum {
            return Err(Error::Unreadable { cause: "they belong to another pack" });
        }
        if bool::read(from) != self.item_errors.is_empty() {
            return Err(Error::Unreadable {
                cause: "only one of the two coaches has room for items",
            });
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
    /// No save is longer than this.
    pub const SAVE_BYTES: usize = 891 + 44 * ITEMS + 61 * DOMAINS;

    /// Writes the learner and their pending turn, and returns the part of `buffer` that holds them.
    ///
    /// # Errors
    /// If `buffer` is shorter than [`SAVE_BYTES`](Self::SAVE_BYTES).
    pub fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], Error> {
        write(Kind::Learner, buffer, Self::SAVE_BYTES, &|to| self.put(to))
    }

    /// Becomes the learner who was [saved](Self::save), under this pack or any other on the same
    /// scale. With less room, they forget what does not fit. Bytes after the save are passed over.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is blank, torn or damaged.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        self.take(&mut unseal(Kind::Learner, saved)?.0);
        Ok(())
    }
}
