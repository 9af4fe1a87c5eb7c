//! Saving to a byte slice, and restoring in place.

use playfit_core::Error;
use playfit_core::internal::codec::Flat;
use playfit_core::internal::codec::flat::{put_each, take_each};

use super::frame::{Contents, Kind, unseal, write};
use super::{PocketCoach, PocketLearner};
use crate::calibration::order::OrderTest;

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
            self.population.put(to);
            self.pace.put(to);
            put_each(&self.shared, to);
            put_each(&self.item_errors, to);
        })
    }

    /// Takes up a [save](Self::save). Bytes after it are passed over.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is blank, torn or damaged, or was made with another pack or
    /// another choice about `ITEMS`. The coach can then go on from its own pack.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        let Contents { mut body, .. } = unseal(Kind::Coach, saved)?;
        let from = &mut body;
        // Release 0.2 has the rest of the pack's checksum where the test of the order now is.
        let (mark, order) = (u32::read(from), OrderTest::read(from));
        if mark != self.pack_mark {
            return Err(Error::Unreadable { cause: "they belong to another pack" });
        }
        if bool::read(from) != self.item_errors.is_empty() {
            return Err(Error::Unreadable {
                cause: "only one of the two coaches has room for items",
            });
        }
        if from.format >= 3 {
            self.order = order;
        }
        self.population.take(from);
        self.pace.take(from);
        take_each(&mut self.shared, from);
        take_each(&mut self.item_errors, from);
        Ok(())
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
        write(Kind::Learner, buffer, Self::SAVE_BYTES, &|to| self.put(to))
    }

    /// Becomes the learner who was [saved](Self::save), under this pack or any other on the same
    /// scale. With less room, they forget what does not fit. Bytes after the save are passed over.
    ///
    /// # Errors
    /// [`Error::Unreadable`] if it is blank, torn or damaged.
    pub fn restore(&mut self, saved: &[u8]) -> Result<(), Error> {
        self.take(&mut unseal(Kind::Learner, saved)?.body);
        Ok(())
    }
}
