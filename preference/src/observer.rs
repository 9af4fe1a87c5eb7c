use core::ops::ControlFlow;

use crate::error::Error;

/// The caller's progress callback, as one part of the work sees it.
#[derive(Clone, Copy)]
pub(crate) struct Observer<'a> {
    callback: &'a (dyn Fn(f64) -> ControlFlow<()> + Sync),
    /// This part's share of the whole.
    share: f64,
}

impl<'a> Observer<'a> {
    pub const SILENT: Self = Self { callback: &|_| ControlFlow::Continue(()), share: 0.0 };

    pub fn new(callback: &'a (dyn Fn(f64) -> ControlFlow<()> + Sync)) -> Self {
        Self { callback, share: 1.0 }
    }

    pub fn part(self, share: f64) -> Self {
        Self { share: self.share * share, ..self }
    }

    /// Says that another `share` of this part is done.
    pub fn report(self, share: f64) -> Result<(), Error> {
        (self.callback)(self.share * share).continue_value().ok_or(Error::Cancelled)
    }
}
