//! Debounces a tile's switch, and detects one that is jammed shut or dead.

/// A switch that has been closed for this many milliseconds is stuck, since a player moves on
/// sooner.
const STUCK_AFTER: u16 = 3000;
/// A switch is dead once its `suspicion`, a log-likelihood ratio in sixteenths of a nat, reaches 12
/// nats. A working tile gets there in at most one of e¹², or 160,000, runs of unanswered bugs.
const DEAD_AT: u8 = 192;
/// What one unanswered bug adds to the suspicion, by the player's hits `h` among the eight bugs
/// before it: 16 ln(9 / (9 - h)), rounded down. At any steady hit rate, the chance of a miss times
/// 9 / (9 - h) averages at most 1, which gives the bound above. A player who walks away adds at
/// most 109.
const EVIDENCE: [u8; 9] = [0, 1, 4, 6, 9, 12, 17, 24, 35];

/// What the game has heard from one tile. Times are milliseconds of play, and wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Switch {
    has_reported: bool,
    last_report: u32,
    /// How long its reports have followed one another without a gap.
    held_for: u16,
    /// The evidence that it is dead, since its last report.
    suspicion: u8,
}

impl Switch {
    /// Notes a report, and says whether it is a new press.
    pub fn report(&mut self, at: i64, debounce: u32) -> bool {
        let gap = self.gap_within(at, debounce);
        let held_for = gap.map_or(0, |gap| self.held_for.saturating_add(gap));
        *self = Self { has_reported: true, last_report: at as u32, held_for, suspicion: 0 };
        gap.is_none()
    }

    /// `recent_hits` has a bit for each of the eight bugs before, which is set if that was hit.
    pub fn note_unanswered_bug(&mut self, recent_hits: u8) {
        self.suspicion = self.suspicion.saturating_add(EVIDENCE[recent_hits.count_ones() as usize]);
    }

    pub fn is_stuck(&self, now: i64, debounce: u32) -> bool {
        let is_held = self.held_for >= STUCK_AFTER && self.gap_within(now, debounce).is_some();
        is_held || self.suspicion >= DEAD_AT
    }

    /// The time since the last report, unless the switch has had time to open.
    fn gap_within(&self, at: i64, debounce: u32) -> Option<u16> {
        let gap = ((at as u32).wrapping_sub(self.last_report) as i32).unsigned_abs();
        (self.has_reported && gap < debounce).then_some(gap as u16)
    }
}
