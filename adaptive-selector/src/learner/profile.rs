//! All that answers change in a learner, and so all that taking one back restores.

use playfit_core::Timestamp;
use playfit_core::internal::codec::saved_fields;
use playfit_core::internal::jump::JumpTest;
use playfit_learner_model::refinements::Effect;
use playfit_learner_model::response_time;
use playfit_policy::Progress;
use playfit_signals::Monitor;

#[derive(Clone, Debug)]
pub(crate) struct Profile<S, U> {
    pub skill: S,
    pub slowness: Effect,
    pub progress: Progress,
    pub monitor: Monitor,
    pub jump: JumpTest,
    pub just_skipped: bool,
    pub answers: u32,
    /// Which items they have had.
    pub usage: U,
}

saved_fields! {
    #[codecs(pocket, serde)]
    #[parts(S, U)]
    impl[S, U] Profile<S, U> as struct {
        #[before(3, Untagged<S, 2>, |old| old.0)]
        skill,
        slowness,
        progress,
        monitor,
        jump,
        just_skipped,
        answers,
        usage,
    }
}

impl<S, U> Profile<S, U> {
    pub fn new(skill: S, usage: U) -> Self {
        Self {
            skill,
            slowness: response_time::NEW_LEARNER,
            progress: Progress::default(),
            monitor: Monitor::default(),
            jump: JumpTest::QUIET,
            just_skipped: false,
            answers: 0,
            usage,
        }
    }

    pub fn begin_sitting(&mut self) {
        self.progress.begin_sitting();
        self.monitor = Monitor::default();
    }
}

/// Whether a new sitting is due.
#[inline]
pub(crate) fn has_paused(last_played: Option<Timestamp>, now: Timestamp, gap_millis: u32) -> bool {
    last_played.is_some_and(|last| now.as_millis() - last.as_millis() > gap_millis.into())
}
