use core::ops::Range;
use core::time::Duration;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use playfit::Timestamp;
use playfit::tiles::{Press, Status, TileFloor};

use super::Fanfare;

pub const SIDE: usize = 6;
const SCAN_MILLIS: u32 = 2;
/// How long a column takes to follow a change of the rows. Five time constants of a 10 kΩ pull-down
/// resistor and 1 nF of cable are 50 µs.
const SETTLING_MICROS: u32 = 50;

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

impl<Out, In, Delay, Millis> Floor<Out, In, Delay, Millis>
where
    Out: OutputPin,
    In: InputPin<Error = Out::Error>,
    Delay: DelayNs,
{
    /// The first of these columns whose switch in this row is closed.
    fn scan_row(&mut self, row: usize, columns: Range<usize>) -> Result<Option<usize>, Out::Error> {
        self.switch_rows[row].set_high()?;
        // Until the wires have settled, the columns still show the row that was driven before.
        self.delay.delay_us(SETTLING_MICROS);
        let found = self.first_high(columns);
        self.switch_rows[row].set_low()?;
        found
    }

    fn first_high(&mut self, columns: Range<usize>) -> Result<Option<usize>, Out::Error> {
        for column in columns {
            if self.switch_columns[column].is_high()? {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }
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
        let (mut row, next_column) = (self.last_closed / SIDE, self.last_closed % SIDE + 1);
        // The scan ends in the row in which it began.
        for step in 0..SIDE + 1 {
            let columns = match step {
                0 => next_column..SIDE,
                SIDE => 0..next_column,
                _ => 0..SIDE,
            };
            if let Some(column) = self.scan_row(row, columns)? {
                self.last_closed = row * SIDE + column;
                return Ok(Some(Press::new(self.last_closed, self.now())));
            }
            row = if row + 1 < SIDE { row + 1 } else { 0 };
        }
        Ok(None)
    }

    fn show(&mut self, status: &Status) -> Result<(), Self::Error> {
        self.buzzer.set_state(self.fanfare.is_due(status).into())
    }
}

#[cfg(test)]
mod tests {
    use core::time::Duration;

    use playfit::tiles::TileFloor;

    use super::{Fanfare, SIDE};
    use crate::tiles::rig::Rig;

    #[test]
    fn any_two_closed_switches_are_reported_in_turn_though_the_wires_lag() {
        for first in 0..SIDE * SIDE {
            for second in first..SIDE * SIDE {
                let rig = Rig::default();
                let mut floor = rig.floor(Fanfare::new().unwrap());
                let mut scan = || floor.wait(Duration::ZERO).unwrap().map(|press| press.tile());
                assert_eq!(scan(), None);

                [first, second].into_iter().for_each(|tile| rig.set_switch(tile, true));
                // The first scan begins after tile 0.
                let [a, b] = if first == 0 { [second, first] } else { [first, second] };
                assert_eq!([scan(), scan(), scan(), scan()], [a, b, a, b].map(Some));

                [first, second].into_iter().for_each(|tile| rig.set_switch(tile, false));
                assert_eq!(scan(), None);
            }
        }
    }
}
