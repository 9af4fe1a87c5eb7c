//! All that answers change in a learner, and so all that taking one back restores.

use super::{Answer, Recent};
use crate::choice::Progress;
use crate::items::Key;
use crate::model::effect::Effect;
use crate::model::jump::JumpTest;
use crate::model::tuning::{LEARNER_SLOWNESS, MOST_REMEMBERED, REMEMBERED_IN_SITTING};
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
    /// Answers to a placement test in this sitting.
    pub tested: u32,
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
            tested: 0,
            used: Recent::new(),
            seen: Recent::new(),
        }
    }

    pub fn begin_sitting(&mut self) {
        self.progress.begin_sitting();
        (self.monitor, self.tested) = (Monitor::new(), 0);
        self.used.clear();
    }

    /// `item` is `None` for a template, which is never used up.
    #[inline]
    pub fn note_answer(&mut self, item: Option<Key>, answer: &Answer) {
        self.answers = self.answers.wrapping_add(1);
        item.into_iter().for_each(|item| self.used.set(item, self.answers));
        self.just_skipped = answer.is_skipped();
    }

    /// How many other answers have followed this item, if it was used in this sitting.
    #[inline]
    pub fn answers_since(&self, item: Key) -> Option<u32> {
        self.used.get(item).map(|&then| self.answers.wrapping_sub(then))
    }
}
