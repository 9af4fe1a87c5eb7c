use playfit_core::Timestamp;

use super::{Answer, Recent, Turn};
use crate::choice::Progress;
use crate::items::Key;
use crate::model::effect::Effect;
use crate::model::jump::JumpTest;
use crate::model::tuning::{LEARNER_SLOWNESS, REMEMBERED_IN_SITTING};
use crate::model::{Layered, LearnerModel};
use crate::signals::monitor::Monitor;

/// One player's state: a bounded value that you own and store.
///
/// Get one from [`Coach::new_learner`](crate::Coach::new_learner), and ask the coach for its
/// [`skill`](crate::Coach::skill). Only the learner's own answers move their rating, and it means
/// the same under any coach with the same bank. They refer to items and domains by name, so they
/// keep working when those are added, retired or reordered.
#[derive(Clone, Debug)]
pub struct Learner<M: LearnerModel = Layered> {
    pub(crate) skill: M::Skill,
    pub(crate) slowness: Effect,
    pub(crate) progress: Progress,
    pub(crate) monitor: Monitor,
    pub(crate) jump: JumpTest,
    pub(crate) pending: Option<Turn>,
    pub(crate) just_skipped: bool,
    pub(crate) answers: u32,
    pub(crate) last_played: Option<Timestamp>,
    /// For each item used in this sitting, `answers` just after its latest use.
    pub(crate) used: Recent<u32, REMEMBERED_IN_SITTING>,
}

impl<M: LearnerModel> Learner<M> {
    pub(crate) fn new(skill: M::Skill) -> Self {
        Self {
            skill,
            slowness: Effect::unknown(LEARNER_SLOWNESS),
            progress: Progress::default(),
            monitor: Monitor::new(),
            jump: JumpTest::QUIET,
            pending: None,
            just_skipped: false,
            answers: 0,
            last_played: None,
            used: Recent::new(),
        }
    }

    /// Begins a sitting: items may come again, runs start afresh, and a pending turn is dropped.
    /// A [long pause](crate::Coach::set_sitting_gap) begins one too.
    pub fn begin_sitting(&mut self) {
        self.progress.begin_sitting();
        self.monitor = Monitor::new();
        self.pending = None;
        self.used.clear();
    }

    /// The turn that was given and not yet answered.
    pub fn pending(&self) -> Option<&Turn> {
        self.pending.as_ref()
    }

    /// Results in this sitting.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Answers in all sittings.
    pub fn answers(&self) -> u32 {
        self.answers
    }

    /// When they were last given an item or answered one.
    pub fn last_played(&self) -> Option<Timestamp> {
        self.last_played
    }

    pub(crate) fn has_paused(&self, now: Timestamp, gap_millis: u32) -> bool {
        self.last_played.is_some_and(|last| now.as_millis() - last.as_millis() > gap_millis.into())
    }

    pub(crate) fn attend(&mut self, now: Timestamp, gap_millis: u32) {
        if self.has_paused(now, gap_millis) {
            self.begin_sitting();
        }
        // Not the later of the two: a clock that was reset must still see the next pause.
        self.last_played = Some(now);
    }

    pub(crate) fn note_answer(&mut self, item: Key, answer: &Answer) {
        self.answers = self.answers.wrapping_add(1);
        self.used.set(item, self.answers);
        self.just_skipped = answer.is_skipped();
        self.pending = None;
    }

    /// How many other answers have followed this item, if it was used in this sitting.
    #[inline]
    pub(crate) fn answers_since(&self, item: Key) -> Option<u32> {
        self.used.get(item).map(|&then| self.answers.wrapping_sub(then))
    }

    pub(crate) fn items_used(&self) -> usize {
        self.used.len()
    }
}
