//! How long a learner has been away, by a clock that may be wrong.

use playfit_core::Timestamp;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attendance {
    /// Not the latest of all stamps, or one from the future would hide every absence until then.
    pub last_answer: Option<Timestamp>,
    /// Where the clock stood before it went back. Its return to there is no absence.
    pub set_back_from: Option<Timestamp>,
}

impl Attendance {
    #[inline]
    pub fn days_away(&self, now: Timestamp) -> f32 {
        let since = self.set_back_from.filter(|&then| then <= now).max(self.last_answer);
        since.map_or(0.0, |then| now.days_since(then) as f32)
    }

    #[inline]
    pub fn record(&mut self, now: Timestamp) {
        let before = self.last_answer.replace(now).filter(|&last| last > now);
        // A device that counts from power-on goes back a little at every start.
        let far_back = before.filter(|last| last.days_since(now) > 1.0);
        self.set_back_from = far_back.or(self.set_back_from.filter(|&then| then > now)).or(before);
    }
}
