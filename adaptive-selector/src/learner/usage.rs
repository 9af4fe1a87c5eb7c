//! Which items and targets a learner has had.

use playfit_core::internal::codec::saved_fields;
use playfit_core::{Key, Logits, Timestamp};
use playfit_learner_model::Recent;

use super::{Card, Profile};
use crate::limits::REMEMBERED_TESTS;
use crate::tuning::RESERVED_DAYS;

#[derive(Clone, Debug)]
pub(crate) struct Usage {
    /// The answers to each placement test, and the time of the latest.
    pub tests: Recent<(u32, Timestamp), REMEMBERED_TESTS>,
    /// For each item that they have met, their number of answers just after the latest meeting. Earlier
    /// sittings are left to the model, if it remembers them.
    pub met: Recent<u32>,
    /// The items answered under [`Repeats::Review`](crate::Repeats::Review).
    pub cards: Recent<Card>,
    /// Their number of answers in each domain, unless the model counts those.
    pub domains: Recent<u32>,
    /// The running mean of the log-odds of their targets, once one has differed from the policy's own.
    pub usual_target: Option<Logits>,
}

saved_fields! {
    #[codecs(serde)]
    impl[] Usage as struct { tests, met, cards, domains, usual_target in (-5.0, 5.0) }
}

/// Whether an open turn or a placement test from `then` still holds, by a clock that may be wrong.
pub(super) fn still_holds(then: Timestamp, now: Timestamp) -> bool {
    now.days_since(then).max(then.days_since(now)) < RESERVED_DAYS
}

impl Usage {
    pub const NONE: Self = Self {
        tests: Recent::new(),
        met: Recent::new(),
        cards: Recent::new(),
        domains: Recent::new(),
        usual_target: None,
    };

    pub fn answers_in_test(&self, test: Key, now: Timestamp) -> u32 {
        let going_on = self.tests.get(test).filter(|(_, then)| still_holds(*then, now));
        going_on.map_or(0, |&(answers, _)| answers)
    }
}

impl<S> Profile<S, Usage> {
    /// How many other answers have followed this item, if it was met.
    #[inline]
    pub fn answers_since(&self, item: Key) -> Option<u32> {
        self.usage.met.get(item).map(|&then| self.answers.wrapping_sub(then))
    }
}
