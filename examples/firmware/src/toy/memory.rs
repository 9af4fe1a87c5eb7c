use embedded_storage::Storage;
use playfit::selector::{PocketCoach, PocketLearner};

use crate::Fault;

pub static PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sums.pack"));

pub type Coach = PocketCoach<'static, 96>;
pub type Child = PocketLearner;

/// A slot holds the coach and then the child.
const SLOT_BYTES: usize = Coach::SAVE_BYTES + Child::SAVE_BYTES;
pub const EEPROM_BYTES: usize = 2 * SLOT_BYTES;

/// What the toy knows. Saves go to two slots in turn, so a power cut spoils only the newer.
pub struct Memory<'a> {
    pub coach: &'a mut Coach,
    pub child: &'a mut Child,
}

impl Memory<'_> {
    /// The child is written last, so a slot whose child is new has a whole coach too.
    // Out of line, so that no buffer stays on the stack during play.
    #[inline(never)]
    pub fn save(&self, eeprom: &mut impl Storage) -> Result<(), Fault> {
        let (coach_at, child_at) = addresses(self.child.answers());
        let mut buffer = [0; Child::SAVE_BYTES];
        eeprom.write(coach_at, self.coach.save(&mut buffer)?).map_err(|_| Fault::Hardware)?;
        eeprom.write(child_at, self.child.save(&mut buffer)?).map_err(|_| Fault::Hardware)
    }

    /// Takes up the latest whole save. A blank EEPROM leaves the toy as new.
    #[inline(never)]
    pub fn restore(&mut self, eeprom: &mut impl Storage) -> Result<(), Fault> {
        let mut buffer = [0; Child::SAVE_BYTES];
        let mut restore_child = |slot: u32| -> Result<Option<u32>, Fault> {
            eeprom.read(addresses(slot).1, &mut buffer).map_err(|_| Fault::Hardware)?;
            Ok(self.child.restore(&buffer).ok().map(|()| self.child.answers()))
        };
        let Some(latest) = restore_child(0)?.max(restore_child(1)?) else { return Ok(()) };
        restore_child(latest)?;
        let saved = &mut buffer[..Coach::SAVE_BYTES];
        eeprom.read(addresses(latest).0, saved).map_err(|_| Fault::Hardware)?;
        // After an update with a new pack, the coach goes on from that pack.
        let _ = self.coach.restore(saved);
        Ok(())
    }
}

/// Where the coach and the child go after so many answers.
fn addresses(answers: u32) -> (u32, u32) {
    let slot = answers % 2 * SLOT_BYTES as u32;
    (slot, slot + Coach::SAVE_BYTES as u32)
}
