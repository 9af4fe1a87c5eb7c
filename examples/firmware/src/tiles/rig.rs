//! Worn pins and a timer with a scripted player behind them, in place of a board support crate.

use core::cell::Cell;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorKind, ErrorType, InputPin, OutputPin};

use super::floor::SIDE;
use super::{Fanfare, Floor};
use crate::Digest;

/// How many milliseconds the player takes over each bug, round and round. Seven in ten
/// are under 1400, and the first ten make a streak.
const SCRIPT: [u16; 20] = [
    620, 540, 700, 660, 580, 500, 640, 600, 560, 680, 1700, 1100, 2000, 1500, 1200, 1800, 1360,
    1440, 1600, 1280,
];
/// A step holds its switch for so many milliseconds, of which the first few bounce.
const STEP_MILLIS: u32 = 150;
const BOUNCE_MILLIS: u32 = 20;
/// The counter wraps a minute into the game.
const FIRST_COUNT: u32 = u32::MAX - 60_000;
/// This tile's switch jams shut at this time.
pub const STUCK_TILE: usize = 14;
const JAM_MILLIS: u32 = 30_000;
/// The first reading of a pin after this time fails.
const FAILURE_MILLIS: u32 = 100_000;

const LIGHT_ROWS: usize = 0;
const LIGHT_COLUMNS: usize = SIDE;
const SWITCH_ROWS: usize = 2 * SIDE;
const BUZZER: usize = 3 * SIDE;

/// What the player sees and does. It knows the game only through the pins.
#[derive(Default)]
pub struct Rig {
    levels: Cell<u32>,
    has_failed: Cell<bool>,
    /// The lit tile, and when the player will reach it.
    lit: Cell<Option<(usize, u32)>>,
    /// The tile last stepped on, and when.
    step: Cell<Option<(usize, u32)>>,
    pub millis: Cell<u32>,
    pub seen: Cell<Seen>,
}

#[derive(Clone, Copy, Default)]
pub struct Seen {
    /// Of each bug's tile and time.
    pub digest: Digest,
    pub bugs: u32,
    pub steps: u32,
    pub fanfares: u32,
    /// A bit for each of the latest bugs, set if it was stepped on.
    pub latest_hits: u128,
    pub last_bug_on_stuck_tile: u32,
}

impl Rig {
    pub fn floor(&self, fanfare: Fanfare) -> Floor<Pin<'_>, Pin<'_>, &Self, impl FnMut() -> u32> {
        let pins =
            |first: usize| core::array::from_fn(|index| Pin { rig: self, number: first + index });
        Floor {
            light_rows: pins(LIGHT_ROWS),
            light_columns: pins(LIGHT_COLUMNS),
            switch_rows: pins(SWITCH_ROWS),
            switch_columns: pins(0),
            buzzer: Pin { rig: self, number: BUZZER },
            fanfare,
            delay: self,
            millis: || FIRST_COUNT.wrapping_add(self.millis.get()),
            last_closed: 0,
        }
    }

    fn is_high(&self, pin: usize) -> bool {
        self.levels.get() >> pin & 1 == 1
    }

    fn set(&self, pin: usize, is_high: bool) {
        let has_changed = is_high != self.is_high(pin);
        self.levels.update(|levels| levels & !(1 << pin) | u32::from(is_high) << pin);
        match pin {
            BUZZER if has_changed && is_high => self.note(|seen| seen.fanfares += 1),
            ..SWITCH_ROWS if has_changed => self.look(),
            _ => {}
        }
    }

    fn look(&self) {
        let line = |first: usize| (0..SIDE).find(|index| self.is_high(first + index));
        let Some((row, column)) = line(LIGHT_ROWS).zip(line(LIGHT_COLUMNS)) else {
            return self.lit.set(None);
        };
        let (tile, now) = (row * SIDE + column, self.millis.get());
        let response = SCRIPT[self.seen.get().bugs as usize % SCRIPT.len()];
        self.lit.set(Some((tile, now + u32::from(response))));
        self.note(|seen| {
            seen.digest.add(tile as u32);
            seen.digest.add(now);
            seen.bugs += 1;
            seen.latest_hits <<= 1;
            if tile == STUCK_TILE {
                seen.last_bug_on_stuck_tile = now;
            }
        });
    }

    fn note(&self, change: impl FnOnce(&mut Seen)) {
        let mut seen = self.seen.get();
        change(&mut seen);
        self.seen.set(seen);
    }

    fn is_jammed(&self, tile: usize) -> bool {
        tile == STUCK_TILE && self.millis.get() >= JAM_MILLIS
    }

    fn is_closed(&self, tile: usize) -> bool {
        let is_down = |(stepped, at): (usize, u32)| match self.millis.get() - at {
            _ if stepped != tile => false,
            held @ ..BOUNCE_MILLIS => held % 8 < 4,
            held => held < STEP_MILLIS,
        };
        self.is_jammed(tile) || self.step.get().is_some_and(is_down)
    }
}

impl DelayNs for &Rig {
    fn delay_ns(&mut self, nanos: u32) {
        self.millis.update(|millis| millis + nanos / 1_000_000);
        let now = self.millis.get();
        if let Some((tile, arrival)) = self.lit.get()
            && arrival <= now
            && !self.is_jammed(tile)
        {
            self.lit.set(None);
            self.step.set(Some((tile, now)));
            self.note(|seen| {
                (seen.steps, seen.latest_hits) = (seen.steps + 1, seen.latest_hits | 1)
            });
        }
    }
}

pub struct Pin<'a> {
    rig: &'a Rig,
    number: usize,
}

impl ErrorType for Pin<'_> {
    type Error = ErrorKind;
}

impl OutputPin for Pin<'_> {
    fn set_low(&mut self) -> Result<(), ErrorKind> {
        self.rig.set(self.number, false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), ErrorKind> {
        self.rig.set(self.number, true);
        Ok(())
    }
}

impl InputPin for Pin<'_> {
    fn is_high(&mut self) -> Result<bool, ErrorKind> {
        let Self { rig, number: column } = *self;
        if rig.millis.get() >= FAILURE_MILLIS && !rig.has_failed.replace(true) {
            return Err(ErrorKind::Other);
        }
        Ok((0..SIDE)
            .any(|row| rig.is_high(SWITCH_ROWS + row) && rig.is_closed(row * SIDE + column)))
    }

    fn is_low(&mut self) -> Result<bool, ErrorKind> {
        self.is_high().map(|is_high| !is_high)
    }
}
