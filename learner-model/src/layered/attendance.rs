//! How long a learner has been away, by a clock that may be wrong.

use playfit_core::Timestamp;

use super::skill::Skill;
use crate::storage::Storage;

impl<S: Storage> Skill<S> {
    #[inline]
    pub(super) fn days_away(&self, now: Timestamp) -> f32 {
        let since = self.set_back_from.filter(|&then| then <= now).max(self.last_answer);
        since.map_or(0.0, |then| now.days_since(then) as f32)
    }

    #[inline]
    pub(super) fn note_attendance(&mut self, now: Timestamp) {
        let before = self.last_answer.replace(now).filter(|&last| last > now);
        // A device that counts from power-on goes back a little at every start.
        let far_back = before.filter(|last| last.days_since(now) > 1.0);
        self.set_back_from = far_back.or(self.set_back_from.filter(|&then| then > now)).or(before);
    }
}
