use core::time::Duration;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use playfit::Timestamp;
use playfit::tiles::{Press, Status, TileFloor};

use super::Fanfare;

pub const SIDE: usize = 6;
const TILES: usize = SIDE * SIDE;
const SCAN_MILLIS: u32 = 2;

/// 6 x 6 tiles, each with a light and a switch, wired as two matrices.
pub struct Floor<Out, In, Delay, Millis> {
    /// A tile is lit while its row and its column are both high.
    pub light_rows: [Out; SIDE],
    pub light_columns: [Out; SIDE],
    /// A pressed tile passes its row's level on to its column.
    pub switch_rows: [Out; SIDE],
    pub switch_columns: [In; SIDE],
    /// High while the player is being praised.
    pub buzzer: Out,
    pub fanfare: Fanfare,
    pub delay: Delay,
    /// Reads a counter of milliseconds, which may wrap.
    pub millis: Millis,
    /// A scan begins after the last tile found closed, so that a stuck switch hides no other.
    pub last_closed: usize,
}

impl<Out, In, Delay, Millis> TileFloor for Floor<Out, In, Delay, Millis>
where
    Out: OutputPin,
    In: InputPin<Error = Out::Error>,
    Delay: DelayNs,
    Millis: FnMut() -> u32,
{
    type Error = Out::Error;

    fn now(&mut self) -> Timestamp {
        Timestamp::from_millis((self.millis)().into())
    }

    fn light(&mut self, tile: Option<usize>) -> Result<(), Self::Error> {
        for line in self.light_rows.iter_mut().chain(&mut self.light_columns) {
            line.set_low()?;
        }
        let Some(tile) = tile else { return Ok(()) };
        self.light_rows[tile / SIDE].set_high()?;
        self.light_columns[tile % SIDE].set_high()
    }

    fn wait(&mut self, _at_most: Duration) -> Result<Option<Press>, Self::Error> {
        self.delay.delay_ms(SCAN_MILLIS);
        for tile in (1..=TILES).map(|step| (self.last_closed + step) % TILES) {
            let row = &mut self.switch_rows[tile / SIDE];
            row.set_high()?;
            let is_closed = self.switch_columns[tile % SIDE].is_high();
            row.set_low()?;
            if is_closed? {
                self.last_closed = tile;
                return Ok(Some(Press::new(tile, self.now())));
            }
        }
        Ok(None)
    }

    fn show(&mut self, status: &Status) -> Result<(), Self::Error> {
        self.buzzer.set_state(self.fanfare.is_due(status).into())
    }
}
