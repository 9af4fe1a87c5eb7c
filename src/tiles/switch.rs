/// A switch that has been closed for this many milliseconds is stuck.
const STUCK_AFTER: u16 = 3000;
/// So is one that stays silent under this many bugs, each of which followed a hit elsewhere.
const DEAD_AFTER: u8 = 8;

/// What the game has heard from one tile. Times are milliseconds of play, and wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Switch {
    has_reported: bool,
    last_report: u32,
    /// How long its reports have followed one another without a gap.
    held_for: u16,
    unanswered_bugs: u8,
}

impl Switch {
    /// Notes a report, and says whether it is a new press.
    pub fn report(&mut self, at: i64, debounce: u32) -> bool {
        let gap = self.gap_within(at, debounce);
        let held_for = gap.map_or(0, |gap| self.held_for.saturating_add(gap));
        *self = Self { has_reported: true, last_report: at as u32, held_for, unanswered_bugs: 0 };
        gap.is_none()
    }

    pub fn note_unanswered_bug(&mut self) {
        self.unanswered_bugs = self.unanswered_bugs.saturating_add(1);
    }

    pub fn is_stuck(&self, now: i64, debounce: u32) -> bool {
        let is_held = self.held_for >= STUCK_AFTER && self.gap_within(now, debounce).is_some();
        is_held || self.unanswered_bugs >= DEAD_AFTER
    }

    /// The time since the last report, unless the switch has had time to open.
    fn gap_within(&self, at: i64, debounce: u32) -> Option<u16> {
        let gap = ((at as u32).wrapping_sub(self.last_report) as i32).unsigned_abs();
        (self.has_reported && gap < debounce).then_some(gap as u16)
    }
}
