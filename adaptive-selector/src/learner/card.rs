//! When an item is next due, under [`Repeats::Review`](crate::Repeats::Review).
//!
//! The schedule does not wait for the model, which needs hundreds of reviews to learn how players forget.

use core::time::Duration;

use playfit_core::internal::codec::saved_fields;
use playfit_core::{Score, Timestamp};

use crate::tuning::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Card {
    /// The latest answer.
    pub at: Timestamp,
    /// The days for which the item should last after a right answer.
    pub interval: f32,
    /// The misses since the latest right answer.
    pub misses: u8,
}

saved_fields! {
    #[codecs(serde)]
    impl[] Card as tuple { at, interval in crate::limits::INTERVAL_DAYS, misses }
}

impl Card {
    /// The card after an answer. A success adds the days since the last answer to the interval, so an
    /// early review adds little.
    pub fn after(before: Option<Self>, score: Score, at: Timestamp) -> Self {
        let Self { interval, misses, at: then } =
            before.unwrap_or(Self { at, interval: FIRST_INTERVAL_DAYS, misses: 0 });
        if score > Score::DRAW {
            // A clock that leaps ahead must not put the item away for years.
            let bridged = (at.days_since(then) as f32).min(2.0 * interval);
            let interval = (interval + bridged).min(LONGEST_INTERVAL_DAYS);
            Self { at, interval, misses: 0 }
        } else {
            Self { at, interval: INTERVAL_AFTER_MISS_DAYS, misses: misses.saturating_add(1) }
        }
    }

    /// The date of the review. An item that is missed again and again waits longer each time, or a few
    /// such items would take every turn.
    pub fn due(self) -> Timestamp {
        let delay = DELAY_PER_MISS_DAYS * f32::from(self.misses.clamp(1, MOST_DELAYS + 1) - 1);
        let days = self.interval - EARLY_DAYS + delay;
        self.at + Duration::from_secs((days * 86_400.0) as u64)
    }

    /// A missed item also comes back after some other answers, even if the clock stands still. An
    /// answer from the future shows that the clock was wrong, so its date is not waited for.
    pub fn is_due(self, now: Timestamp, answers_since: impl FnOnce() -> u32) -> bool {
        let misses = u32::from(self.misses);
        now >= self.due()
            || self.at.days_since(now) > 1.0
            || (misses > 0 && answers_since() >= RETRY_AFTER * misses * misses)
    }
}
