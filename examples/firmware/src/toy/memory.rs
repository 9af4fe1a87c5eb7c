use embedded_storage::nor_flash::NorFlash;
use playfit::selector::{PocketCoach, PocketLearner};

use crate::Fault;

pub static PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sums.pack"));

pub type Coach = PocketCoach<'static, 96>;
pub type Child = PocketLearner;

/// Reads and writes are padded to a multiple of this, which the flash's word size must divide.
const ALIGNMENT: usize = 16;
const COACH_BYTES: usize = Coach::SAVE_BYTES.next_multiple_of(ALIGNMENT);
const CHILD_BYTES: usize = Child::SAVE_BYTES.next_multiple_of(ALIGNMENT);

/// What the toy knows, and the flash in which it is saved.
///
/// Saves go to two slots in turn. The slots share no erase page, so a power cut can spoil only the one
/// that is being replaced.
pub struct Memory<'a, Flash> {
    pub coach: &'a mut Coach,
    pub child: &'a mut Child,
    flash: Flash,
    /// The slot, 0 or 1, that does not hold the latest whole save.
    spare_slot: u32,
}

impl<'a, Flash: NorFlash> Memory<'a, Flash> {
    /// A slot holds the coach and then the child, in a whole number of pages.
    const SLOT_BYTES: u32 = {
        assert!(ALIGNMENT.is_multiple_of(Flash::READ_SIZE));
        assert!(ALIGNMENT.is_multiple_of(Flash::WRITE_SIZE));
        (COACH_BYTES + CHILD_BYTES).next_multiple_of(Flash::ERASE_SIZE) as u32
    };

    /// Takes up the latest whole save. A blank flash leaves the coach and the child as they are, and one
    /// that is too small for two slots is a fault.
    // Out of line, like `save`, so that no buffer stays on the stack during play.
    #[inline(never)]
    pub fn restore(
        coach: &'a mut Coach,
        child: &'a mut Child,
        mut flash: Flash,
    ) -> Result<Self, Fault> {
        if flash.capacity() / 2 < Self::SLOT_BYTES as usize {
            return Err(Fault::Hardware);
        }
        let mut buffer = [0; CHILD_BYTES];
        let mut restore_child = |slot: u32| -> Result<Option<u32>, Fault> {
            let child_at = slot * Self::SLOT_BYTES + COACH_BYTES as u32;
            flash.read(child_at, &mut buffer).map_err(|_| Fault::Hardware)?;
            Ok(child.restore(&buffer).ok().map(|()| child.answers()))
        };
        let latest_slot = u32::from(restore_child(0)? < restore_child(1)?);
        if restore_child(latest_slot)?.is_some() {
            let saved = &mut buffer[..COACH_BYTES];
            flash.read(latest_slot * Self::SLOT_BYTES, saved).map_err(|_| Fault::Hardware)?;
            // After an update with a new pack, the save is refused and the coach goes on from that pack.
            let _ = coach.restore(saved);
        }
        Ok(Self { coach, child, flash, spare_slot: 1 - latest_slot })
    }

    /// Replaces the older save. The child is written last, so the slot with the newest whole child has a
    /// whole coach too.
    #[inline(never)]
    pub fn save(&mut self) -> Result<(), Fault> {
        let coach_at = self.spare_slot * Self::SLOT_BYTES;
        let (flash, mut buffer) = (&mut self.flash, [0; CHILD_BYTES]);
        flash.erase(coach_at, coach_at + Self::SLOT_BYTES).map_err(|_| Fault::Hardware)?;
        self.coach.save(&mut buffer)?;
        flash.write(coach_at, &buffer[..COACH_BYTES]).map_err(|_| Fault::Hardware)?;
        self.child.save(&mut buffer)?;
        flash.write(coach_at + COACH_BYTES as u32, &buffer).map_err(|_| Fault::Hardware)?;
        self.spare_slot = 1 - self.spare_slot;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use playfit::{SeededRng, Timestamp};

    use super::{CHILD_BYTES, Child, Coach, Memory, PACK};
    use crate::toy::MockFlash;

    fn answer(coach: &mut Coach, child: &mut Child) {
        let (now, rng) = (Timestamp::ZERO, &mut SeededRng::new(child.answers().into()));
        let turn = coach.next(child, now, rng).unwrap();
        coach.record(child, turn, child.answers() % 3 != 2, now, rng).unwrap();
    }

    fn saves(coach: &Coach, child: &Child) -> [Vec<u8>; 2] {
        let buffer = &mut [0; CHILD_BYTES];
        [coach.save(buffer).unwrap().to_vec(), child.save(buffer).unwrap().to_vec()]
    }

    /// What a toy knows when it is switched on with this flash.
    fn recovered<const PAGE: usize, const WORD: usize>(
        new: &Coach,
        flash: &MockFlash<PAGE, WORD>,
    ) -> [Vec<u8>; 2] {
        let (coach, child) = (&mut new.clone(), &mut new.new_learner());
        Memory::restore(coach, child, flash.clone().with_power_for(None)).unwrap();
        saves(coach, child)
    }

    /// Cuts the power at every word that is erased or written, in each of the first four saves.
    fn survives_every_cut<const PAGE: usize, const WORD: usize>() {
        let new = Coach::new(PACK).unwrap();
        let (mut coach, mut child): (Coach, Child) = (new.clone(), new.new_learner());
        let mut flash = MockFlash::<PAGE, WORD>::blank();
        for _ in 0..4 {
            let before = saves(&coach, &child);
            answer(&mut coach, &mut child);
            let after = saves(&coach, &child);
            for words in 0.. {
                assert!(words < 10_000, "the save never succeeds");
                let mut failing = flash.clone().with_power_for(Some(words));
                let (old_coach, old_child) = (&mut new.clone(), &mut new.new_learner());
                let mut memory = Memory::restore(old_coach, old_child, &mut failing).unwrap();
                (*memory.coach, *memory.child) = (coach.clone(), child.clone());
                let is_saved = memory.save().is_ok();
                let found = recovered(&new, &failing);
                assert!(found == after || (found == before && !is_saved), "cut at word {words}");
                if is_saved {
                    flash = failing;
                    break;
                }
            }
        }
    }

    #[test]
    fn a_power_cut_at_any_point_costs_at_most_one_answer() {
        survives_every_cut::<512, 4>();
        survives_every_cut::<2048, 8>();
        // Both slots would fit in one page of this size.
        survives_every_cut::<8192, 16>();
    }

    #[test]
    fn saves_that_fail_one_after_another_spare_the_last_whole_one() {
        let new = Coach::new(PACK).unwrap();
        let (coach, child) = (&mut new.clone(), &mut new.new_learner());
        let mut memory = Memory::restore(coach, child, MockFlash::<512, 4>::blank()).unwrap();
        answer(memory.coach, memory.child);
        memory.save().unwrap();
        let whole = saves(memory.coach, memory.child);
        for _ in 0..2 {
            answer(memory.coach, memory.child);
            memory.flash = memory.flash.with_power_for(Some(800));
            assert!(memory.save().is_err());
            assert!(recovered(&new, &memory.flash) == whole);
        }
    }

    #[test]
    fn a_flash_of_one_page_is_refused() {
        let coach = &mut Coach::new(PACK).unwrap();
        let child = &mut coach.new_learner();
        assert!(Memory::restore(coach, child, MockFlash::<16_384, 4>::blank()).is_err());
    }
}
