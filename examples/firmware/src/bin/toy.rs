//! Plays the toy's scripted week on a Cortex-M, with a power cut in the middle of a save.
//!
//! A file on the host stands in for the pages of flash that hold the saves, and a reset of the chip for the cut.

#![no_std]
#![no_main]

use core::ffi::CStr;

use cortex_m::peripheral::SCB;
use cortex_m_rt::entry;
use cortex_m_semihosting::nr::open::{RW_BINARY, RW_TRUNC_BINARY};
use cortex_m_semihosting::nr::{READ, WRITE};
use cortex_m_semihosting::syscall;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use playfit_firmware::toy::play_scripted_week;
use playfit_firmware::{Check, chip, say};

const FILE: &CStr = c"toy.flash";
/// The power fails halfway through saving the child after this answer.
const CUT_AT: u32 = 137;

// The pages for saves, from `memory.x`.
unsafe extern "C" {
    static _saves_start: u8;
    static _flash_end: u8;
}

#[entry]
fn main() -> ! {
    let Some(flash) = Flash::open(RW_BINARY, None) else {
        // Each answer saves the coach and then the child.
        let _ = play_scripted_week(Flash::blank(Some(2 * CUT_AT)));
        chip::fail("the toy stopped before the power cut")
    };
    let Ok(week) = &play_scripted_week(flash) else { chip::fail("the toy stopped") };
    let uncut = play_scripted_week(Flash::blank(None)).map(|week| week.digest);
    // SAFETY: the name is a C string of this length.
    unsafe { syscall!(REMOVE, FILE.as_ptr(), FILE.count_bytes()) };

    say!("digest toy {:016x}", week.digest);
    say!("{} of the last 100 sums right, rating {}", week.settled_right, week.rating);
    let [rate, praise, evidence] = week.checks;
    chip::finish(&[
        Check::that("the toy resumed from the last whole save", week.resumed_at == CUT_AT - 1),
        Check::that("it ended as one whose power never failed", uncut == Ok(week.digest)),
        rate,
        praise,
        evidence,
    ])
}

struct Flash {
    file: usize,
    writes_until_cut: Option<u32>,
}

impl Flash {
    fn open(mode: usize, writes_until_cut: Option<u32>) -> Option<Self> {
        // SAFETY: the name is a C string of this length.
        let file = unsafe { syscall!(OPEN, FILE.as_ptr(), mode, FILE.count_bytes()) };
        (file != usize::MAX).then_some(Self { file, writes_until_cut })
    }

    fn blank(writes_until_cut: Option<u32>) -> Self {
        Self::open(RW_TRUNC_BINARY, writes_until_cut).unwrap_or_else(|| chip::fail("no file"))
    }

    /// Reads or writes `length` bytes of the file. A read beyond its end leaves the memory as it is.
    ///
    /// # Safety
    /// `bytes` must be valid for that operation and length.
    unsafe fn transfer(&self, operation: usize, offset: u32, bytes: *const u8, length: usize) {
        // SAFETY: the caller vouches for the memory.
        unsafe {
            syscall!(SEEK, self.file, offset);
            syscall(operation, &[self.file, bytes.expose_provenance(), length]);
        }
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.fill(0xff);
        // SAFETY: the slice is writable, and of this length.
        unsafe { self.transfer(READ, offset, bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    fn capacity(&self) -> usize {
        (&raw const _flash_end).addr() - (&raw const _saves_start).addr()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 512;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        let blank = [0xff_u8; Self::ERASE_SIZE];
        let mut page = from;
        while page < to {
            // SAFETY: the array is of this length.
            unsafe { self.transfer(WRITE, page, blank.as_ptr(), blank.len()) };
            page += Self::ERASE_SIZE as u32;
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.writes_until_cut = self.writes_until_cut.map(|writes| writes - 1);
        let is_cut = self.writes_until_cut == Some(0);
        let length = if is_cut { bytes.len() / 2 } else { bytes.len() };
        // SAFETY: the slice is at least this long.
        unsafe { self.transfer(WRITE, offset, bytes.as_ptr(), length) };
        if is_cut {
            chip::check_memory();
            say!("The power fails during a save.");
            SCB::sys_reset();
        }
        Ok(())
    }
}
