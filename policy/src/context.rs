use core::fmt;

use playfit_core::{Estimate, Timestamp};

use crate::Progress;

/// The turn that is about to be chosen, as a [`Policy`](crate::Policy) sees it.
#[derive(Clone, Copy)]
pub struct TurnContext<'a> {
    number: u32,
    now: Timestamp,
    progress: &'a Progress,
    skill: &'a dyn Fn() -> Estimate,
}

impl<'a> TurnContext<'a> {
    /// A coach makes these. Make one yourself to test a policy. `skill` is a function because few
    /// policies ask for it, and it takes time to work out.
    #[inline]
    pub fn new(
        number: u32,
        now: Timestamp,
        progress: &'a Progress,
        skill: &'a dyn Fn() -> Estimate,
    ) -> Self {
        Self { number, now, progress, skill }
    }

    /// The number of the learner's turns before this one, in all sittings. It counts those that were
    /// answered and those that are open on worksheets, but not one that was replaced or withdrawn.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The time at which the turn was asked for.
    pub fn now(&self) -> Timestamp {
        self.now
    }

    /// The learner's results in this sitting. Its [`answers`](Progress::answers) is the number of this
    /// turn within the sitting, from 0.
    pub fn progress(&self) -> &'a Progress {
        self.progress
    }

    /// The learner's overall rating and its deviation.
    pub fn skill(&self) -> Estimate {
        (self.skill)()
    }
}

impl fmt::Debug for TurnContext<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("TurnContext");
        fields.field("number", &self.number).field("now", &self.now).finish_non_exhaustive()
    }
}
