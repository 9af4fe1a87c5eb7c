//! A NOR flash in memory, for a toy that runs on the host.

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use embedded_storage::nor_flash::{check_erase, check_read, check_write};

const CAPACITY: usize = 16_384;
const ERASED: u8 = 0xff;
/// The bits of a word that have changed when the power fails in the middle of it.
const TORN: u8 = 0b0101_0101;

/// As on a real chip, a write only clears bits, and only whole pages of `PAGE` bytes can be erased.
#[derive(Clone)]
pub struct MockFlash<const PAGE: usize, const WORD: usize> {
    bytes: [u8; CAPACITY],
    words_until_cut: Option<usize>,
}

impl<const PAGE: usize, const WORD: usize> MockFlash<PAGE, WORD> {
    pub fn blank() -> Self {
        Self { bytes: [ERASED; CAPACITY], words_until_cut: None }
    }

    /// Makes the power fail after so many more words have been erased or written, or never.
    pub fn with_power_for(self, words: Option<usize>) -> Self {
        Self { words_until_cut: words, ..self }
    }

    /// Replaces each byte of a range with `new(index, old)`, for as long as the power lasts.
    fn change(
        &mut self,
        offset: u32,
        length: usize,
        new: impl Fn(usize, u8) -> u8,
    ) -> Result<(), NorFlashErrorKind> {
        for (index, byte) in self.bytes[offset as usize..][..length].iter_mut().enumerate() {
            let is_cut = self.words_until_cut == Some(0);
            let changing = if is_cut { TORN } else { u8::MAX };
            *byte = *byte & !changing | new(index, *byte) & changing;
            if (index + 1).is_multiple_of(WORD) {
                if is_cut {
                    return Err(NorFlashErrorKind::Other);
                }
                self.words_until_cut = self.words_until_cut.map(|words| words - 1);
            }
        }
        Ok(())
    }
}

impl<const PAGE: usize, const WORD: usize> ErrorType for MockFlash<PAGE, WORD> {
    type Error = NorFlashErrorKind;
}

impl<const PAGE: usize, const WORD: usize> ReadNorFlash for MockFlash<PAGE, WORD> {
    const READ_SIZE: usize = WORD;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl<const PAGE: usize, const WORD: usize> NorFlash for MockFlash<PAGE, WORD> {
    const WRITE_SIZE: usize = WORD;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        self.change(from, (to - from) as usize, |_, _| ERASED)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        self.change(offset, bytes.len(), |index, old| old & bytes[index])
    }
}
