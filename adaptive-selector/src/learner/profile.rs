//! All that answers change in a learner, and so all that taking one back restores.

use playfit_core::Timestamp;

use super::{Answer, Recent};
use crate::choice::Progress;
use crate::items::Key;
use crate::model::effect::Effect;
use crate::model::jump::JumpTest;
use crate::model::tuning::{
    LEARNER_SLOWNESS, MOST_REMEMBERED, REMEMBERED_IN_SITTING, REMEMBERED_TESTS, RESERVED_DAYS,
};
use crate::signals::monitor::Monitor;

#[derive(Clone, Debug)]
pub(crate) struct Profile<S> {
    pub skill: S,
    pub slowness: Effect,
    pub progress: Progress,
    pub monitor: Monitor,
    pub jump: JumpTest,
    pub just_skipped: bool,
    pub answers: u32,
    /// The answers to each placement test, and the time of the latest.
    pub tests: Recent<(u32, Timestamp), REMEMBERED_TESTS>,
    /// For each item used in this sitting, `answers` just after its latest use.
    pub used: Recent<u32, REMEMBERED_IN_SITTING>,
    /// The items answered under [`Repeats::UnseenFirst`](crate::Repeats::UnseenFirst).
    pub seen: Recent<(), MOST_REMEMBERED>,
}

impl<S> Profile<S> {
    pub fn new(skill: S) -> Self {
        Self {
            skill,
            slowness: Effect::unknown(LEARNER_SLOWNESS),
            progress: Progress::default(),
            monitor: Monitor::new(),
            jump: JumpTest::QUIET,
            just_skipped: false,
            answers: 0,
            tests: Recent::new(),
            used: Recent::new(),
            seen: Recent::new(),
        }
    }

    pub fn begin_sitting(&mut self) {
        self.progress.begin_sitting();
        self.monitor = Monitor::new();
        self.used.clear();
    }

    /// `item` is `None` for a template, which is never used up.
    #[inline]
    pub fn note_answer(&mut self, item: Option<Key>, answer: &Answer) {
        self.answers = self.answers.wrapping_add(1);
        item.into_iter().for_each(|item| self.used.set(item, self.answers));
        self.just_skipped = answer.is_skipped();
    }

    pub fn answers_in_test(&self, test: Key, now: Timestamp) -> u32 {
        let goes_on = |(_, then): &&(u32, Timestamp)| {
            now.days_since(*then).max(then.days_since(now)) < RESERVED_DAYS
        };
        self.tests.get(test).filter(goes_on).map_or(0, |&(answers, _)| answers)
    }

    /// How many other answers have followed this item, if it was used in this sitting.
    #[inline]
    pub fn answers_since(&self, item: Key) -> Option<u32> {
        self.used.get(item).map(|&then| self.answers.wrapping_sub(then))
    }
}
