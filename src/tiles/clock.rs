use playfit_core::Timestamp;

/// A reading up to this many milliseconds before the last is a press that waited in a queue. An
/// earlier one means that the clock wrapped or was set back.
const LATE: i64 = 1000;
/// A fall counts as a wrap only if that puts the reading at most this many milliseconds after the
/// last. It is longer than the slowest bug, and under half the period of a 16-bit counter.
const LONGEST_STEP: u64 = 30_000;
/// A 16-bit counter, the narrowest that can time a bug, falls by more than this when it wraps.
const LEAST_FALL: u64 = 1 << 15;

/// Milliseconds of play, from the readings of a clock that may wrap or be set back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    reading: Timestamp,
    elapsed: i64,
}

impl Clock {
    pub fn starting_at(reading: Timestamp) -> Self {
        Self { reading, elapsed: 0 }
    }

    pub fn elapsed(&self) -> i64 {
        self.elapsed
    }

    /// Moves on to this reading. Play never runs backwards.
    pub fn advance(&mut self, reading: Timestamp) -> i64 {
        *self = Self { reading, elapsed: self.elapsed.max(self.elapsed_at(reading)) };
        self.elapsed
    }

    /// The time of play at a reading near the last one.
    pub fn elapsed_at(&self, reading: Timestamp) -> i64 {
        let step = reading.as_millis() - self.reading.as_millis();
        if step >= -LATE {
            return self.elapsed.saturating_add(step);
        }
        let fall = step.unsigned_abs();
        // A binary counter that wraps falls by a power of two, less the time that passed.
        let width = fall.next_power_of_two();
        let (passed, fits) = (width - fall, self.reading.as_millis().unsigned_abs() < width);
        let has_wrapped = fits && fall > LEAST_FALL && passed <= LONGEST_STEP;
        self.elapsed.saturating_add(if has_wrapped { passed as i64 } else { 0 })
    }
}
