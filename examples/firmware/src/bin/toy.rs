//! Plays the toy's scripted week on a Cortex-M, with a power cut in the middle of a save.
//!
//! A file on the host stands in for the EEPROM, and a reset of the chip for the cut.

#![no_std]
#![no_main]

use core::ffi::CStr;

use cortex_m::peripheral::SCB;
use cortex_m_rt::entry;
use cortex_m_semihosting::nr::open::{RW_BINARY, RW_TRUNC_BINARY};
use cortex_m_semihosting::syscall;
use embedded_storage::{ReadStorage, Storage};
use playfit_firmware::toy::{EEPROM_BYTES, play_scripted_week};
use playfit_firmware::{chip, say};

const FILE: &CStr = c"toy.eeprom";
/// The power fails halfway through saving the child after this answer.
const CUT_AT: u32 = 137;

#[entry]
fn main() -> ! {
    let Some(eeprom) = Eeprom::open(RW_BINARY, None) else {
        // Each answer saves the coach and then the child.
        let _ = play_scripted_week(Eeprom::blank(Some(2 * CUT_AT)));
        chip::fail("the toy stopped before the power cut")
    };
    let Ok(week) = &play_scripted_week(eeprom) else { chip::fail("the toy stopped") };
    let uncut = play_scripted_week(Eeprom::blank(None)).map(|week| week.digest);
    // SAFETY: the name is a C string of this length.
    unsafe { syscall!(REMOVE, FILE.as_ptr(), FILE.count_bytes()) };

    say!("digest toy {:016x}", week.digest);
    say!("{} of the last 100 sums right, rating {}", week.settled_right, week.rating);
    let [rate, praise, evidence] = week.checks;
    chip::finish(&[
        ("the toy resumed from the last whole save", week.resumed_at == CUT_AT - 1),
        ("it ended as one whose power never failed", uncut == Ok(week.digest)),
        rate,
        praise,
        evidence,
    ])
}

struct Eeprom {
    file: usize,
    writes_until_cut: Option<u32>,
}

impl Eeprom {
    fn open(mode: usize, writes_until_cut: Option<u32>) -> Option<Self> {
        // SAFETY: the name is a C string of this length.
        let file = unsafe { syscall!(OPEN, FILE.as_ptr(), mode, FILE.count_bytes()) };
        (file != usize::MAX).then_some(Self { file, writes_until_cut })
    }

    fn blank(writes_until_cut: Option<u32>) -> Self {
        Self::open(RW_TRUNC_BINARY, writes_until_cut).unwrap_or_else(|| chip::fail("no EEPROM"))
    }

    fn seek(&self, offset: u32) -> Result<(), ()> {
        // SAFETY: no memory is passed.
        (unsafe { syscall!(SEEK, self.file, offset) } == 0).then_some(()).ok_or(())
    }
}

impl ReadStorage for Eeprom {
    type Error = ();

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), ()> {
        self.seek(offset)?;
        // What lies beyond the file's end reads as erased.
        bytes.fill(0xff);
        // SAFETY: the host writes at most `bytes.len()` bytes there.
        unsafe { syscall!(READ, self.file, bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    fn capacity(&self) -> usize {
        EEPROM_BYTES
    }
}

impl Storage for Eeprom {
    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), ()> {
        self.seek(offset)?;
        self.writes_until_cut = self.writes_until_cut.map(|writes| writes - 1);
        let is_cut = self.writes_until_cut == Some(0);
        let length = if is_cut { bytes.len() / 2 } else { bytes.len() };
        // SAFETY: the host reads at most `bytes.len()` bytes there.
        let unwritten = unsafe { syscall!(WRITE, self.file, bytes.as_ptr(), length) };
        if is_cut {
            chip::report_memory();
            say!("The power fails while answer {} is being saved.", CUT_AT);
            SCB::sys_reset();
        }
        (unwritten == 0).then_some(()).ok_or(())
    }
}
