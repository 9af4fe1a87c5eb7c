//! Worn switches, slow wires and a timer with a scripted player behind them, in place of a board support crate.

use core::cell::Cell;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorKind, ErrorType, InputPin, OutputPin};

use super::floor::SIDE;
use super::{Fanfare, Floor};
use crate::Digest;

/// How many milliseconds the player takes to reach each bug. The list repeats. Seven in ten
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

/// The columns show a change of the rows or the switches only after a wait of this length.
const LAG_NANOS: u32 = 30_000;
const NANOS_A_MILLI: u32 = 1_000_000;

/// A group of pins, which has a bit for each.
#[derive(Clone, Copy)]
enum Port {
    LightRows,
    LightColumns,
    SwitchRows,
    SwitchColumns,
    Buzzer,
}

/// What the player sees and does. It knows the game only through the pins.
#[derive(Default)]
pub struct Rig {
    /// The levels of each [`Port`].
    levels: [Cell<u8>; 5],
    /// For each row, a bit for each column whose switch is closed.
    closed: [Cell<u8>; SIDE],
    has_failed: Cell<bool>,
    /// The lit tile, and when the player will reach it.
    lit: Cell<Option<(usize, u32)>>,
    /// The tile last stepped on, and when.
    step: Cell<Option<(usize, u32)>>,
    /// Waits of under a millisecond do not move this clock.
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
        let pins = |port: Port| core::array::from_fn(|at| Pin { rig: self, port, mask: 1 << at });
        Floor {
            light_rows: pins(Port::LightRows),
            light_columns: pins(Port::LightColumns),
            switch_rows: pins(Port::SwitchRows),
            switch_columns: pins(Port::SwitchColumns),
            buzzer: Pin { rig: self, port: Port::Buzzer, mask: 1 },
            fanfare,
            delay: self,
            millis: || FIRST_COUNT.wrapping_add(self.millis.get()),
            last_closed: 0,
        }
    }

    fn levels(&self, port: Port) -> &Cell<u8> {
        &self.levels[port as usize]
    }

    fn set(&self, port: Port, levels: u8) {
        if self.levels(port).replace(levels) == levels {
            return;
        }
        match port {
            Port::Buzzer if levels != 0 => self.note(|seen| seen.fanfares += 1),
            Port::LightRows | Port::LightColumns => self.look(),
            _ => {}
        }
    }

    fn look(&self) {
        let line = |port: Port| (0..SIDE).find(|at| self.levels(port).get() >> at & 1 == 1);
        let Some((row, column)) = line(Port::LightRows).zip(line(Port::LightColumns)) else {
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

    /// Moves the clock on, and with it the player and the switches.
    fn pass(&self, millis: u32) {
        let now = self.millis.get() + millis;
        self.millis.set(now);
        if let Some((tile, arrival)) = self.lit.get()
            && arrival <= now
            && !self.is_jammed(tile)
        {
            self.lit.set(None);
            if let Some((left, _)) = self.step.replace(Some((tile, now))) {
                self.set_switch(left, false);
            }
            self.note(|seen| {
                (seen.steps, seen.latest_hits) = (seen.steps + 1, seen.latest_hits | 1)
            });
        }
        if let Some((tile, at)) = self.step.get() {
            match now - at {
                held @ ..BOUNCE_MILLIS => self.set_switch(tile, held % 8 < 4),
                ..STEP_MILLIS => self.set_switch(tile, true),
                _ => {
                    self.set_switch(tile, false);
                    self.step.set(None);
                }
            }
        }
        if self.is_jammed(STUCK_TILE) {
            self.set_switch(STUCK_TILE, true);
        }
    }

    pub fn set_switch(&self, tile: usize, is_closed: bool) {
        let mask = 1 << (tile % SIDE);
        self.closed[tile / SIDE].update(|row| if is_closed { row | mask } else { row & !mask });
    }

    /// Each closed switch passes its row's level on to its column.
    fn settle(&self) {
        let (mut driven, mut columns) = (self.levels(Port::SwitchRows).get(), 0);
        for closed in &self.closed {
            columns |= if driven & 1 == 1 { closed.get() } else { 0 };
            driven >>= 1;
        }
        self.levels(Port::SwitchColumns).set(columns);
    }
}

impl DelayNs for &Rig {
    fn delay_ns(&mut self, nanos: u32) {
        if nanos >= NANOS_A_MILLI {
            self.pass(nanos / NANOS_A_MILLI);
        }
        if nanos >= LAG_NANOS {
            self.settle();
        }
    }
}

pub struct Pin<'a> {
    rig: &'a Rig,
    port: Port,
    mask: u8,
}

impl ErrorType for Pin<'_> {
    type Error = ErrorKind;
}

impl OutputPin for Pin<'_> {
    fn set_low(&mut self) -> Result<(), ErrorKind> {
        self.rig.set(self.port, self.rig.levels(self.port).get() & !self.mask);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), ErrorKind> {
        self.rig.set(self.port, self.rig.levels(self.port).get() | self.mask);
        Ok(())
    }
}

impl InputPin for Pin<'_> {
    fn is_high(&mut self) -> Result<bool, ErrorKind> {
        if self.rig.millis.get() >= FAILURE_MILLIS && !self.rig.has_failed.replace(true) {
            return Err(ErrorKind::Other);
        }
        Ok(self.rig.levels(self.port).get() & self.mask != 0)
    }

    fn is_low(&mut self) -> Result<bool, ErrorKind> {
        self.is_high().map(|is_high| !is_high)
    }
}
