use playfit_core::Real;
use playfit_core::internal::check;

use crate::error::Error;

/// Converts a count or an index. One that is negative or too large becomes 0.
pub(super) fn as_index<F: Real>(number: F) -> usize {
    number.to_usize().unwrap_or(0)
}

/// Reads a surface's numbers in order, one at a time, so they may lie in any kind of memory.
#[derive(Clone)]
pub(super) struct Reader<I>(pub I);

impl<F: Real, I: Iterator<Item = F>> Reader<I> {
    /// The next number of a surface that has been checked.
    pub fn value(&mut self) -> F {
        self.0.next().expect("a checked surface does not end early")
    }

    /// The same, where that is a count or an index.
    pub fn index(&mut self) -> usize {
        as_index(self.value())
    }

    pub fn skip(&mut self, count: usize) -> Result<(), Error> {
        (0..count).try_for_each(|_| self.number().map(drop))
    }

    pub fn number(&mut self) -> Result<F, Error> {
        self.0.next().ok_or(Error::IncompleteSurface)
    }

    pub fn count(&mut self, name: &'static str, min: usize, max: usize) -> Result<usize, Error> {
        let number = self.number()?;
        let count = as_index(number);
        check::that(name, number, F::from(count) == Some(number), "a whole number")?;
        Ok(check::count(name, count, min, max)?)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        if self.0.next().is_none() { Ok(()) } else { Err(Error::IncompleteSurface) }
    }
}
