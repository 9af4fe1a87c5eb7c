use core::time::Duration;

use playfit_core::rand_core::Rng;
use playfit_core::{Real, Timestamp};
use playfit_entropy_metrics::{Press, Size};
use playfit_preference::FunModel;

use super::{Error, Status, TileGame};

/// Far more than any loop can poll within one step of a working clock.
const MOST_POLLS_AT_ONE_TIME: u32 = 10_000_000;

/// A driver for tiles that light up and feel a press. Tiles are numbered as on the game's
/// [`Board`](super::Board).
///
/// The driver need not debounce. It may report a switch once as it closes, or again and again while
/// it is closed. In that case it should report closed switches in turn, so that one that is stuck
/// does not hide the others.
pub trait TileFloor {
    /// The driver's own error, which [`TileGame::run`] returns in [`Error::Floor`].
    type Error;

    /// The time, from any origin. It may wrap.
    fn now(&mut self) -> Timestamp;

    /// Lights this tile, or none, and puts out the one before.
    ///
    /// # Errors
    /// If the hardware fails.
    fn light(&mut self, tile: Option<usize>) -> Result<(), Self::Error>;

    /// The next press. It may wait up to `at_most` for one, or return `None` at once.
    ///
    /// # Errors
    /// If the hardware fails.
    fn wait(&mut self, at_most: Duration) -> Result<Option<Press>, Self::Error>;

    /// Shows how the game stands, after each call of [`light`](Self::light). By default, nothing.
    ///
    /// # Errors
    /// If the hardware fails.
    fn show(&mut self, _status: &Status) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Whether to stop before the game is over. By default, never.
    fn player_has_left(&mut self) -> bool {
        false
    }
}

impl<T: TileFloor + ?Sized> TileFloor for &mut T {
    type Error = T::Error;

    fn now(&mut self) -> Timestamp {
        T::now(self)
    }

    fn light(&mut self, tile: Option<usize>) -> Result<(), Self::Error> {
        T::light(self, tile)
    }

    fn wait(&mut self, at_most: Duration) -> Result<Option<Press>, Self::Error> {
        T::wait(self, at_most)
    }

    fn show(&mut self, status: &Status) -> Result<(), Self::Error> {
        T::show(self, status)
    }

    fn player_has_left(&mut self) -> bool {
        T::player_has_left(self)
    }
}

impl<S: Size, F: Real, M: FunModel<F> + Clone> TileGame<'_, S, F, M> {
    /// Plays on a floor until the game is over or the player leaves, and puts the light out.
    ///
    /// # Errors
    /// If the driver fails, reports a press outside the board, or has a clock that has stopped. The
    /// light is left as it was, and calling again carries on with the same game.
    pub fn run<T: TileFloor + ?Sized, R: Rng + ?Sized>(
        &mut self,
        floor: &mut T,
        rng: &mut R,
    ) -> Result<Status, Error<T::Error>> {
        let (mut shown, mut last_time, mut polls) = (None, floor.now(), 0);
        loop {
            let now = floor.now();
            (last_time, polls) = (now, if now == last_time { polls + 1 } else { 0 });
            if polls > MOST_POLLS_AT_ONE_TIME {
                return Err(Error::ClockStopped);
            }
            let status = self.tick(now, rng);
            let has_ended = status.is_over() || floor.player_has_left();
            let scene = (status.lit().filter(|_| !has_ended), status.bugs(), has_ended);
            if shown.replace(scene) != Some(scene) {
                floor.light(scene.0).and_then(|()| floor.show(&status)).map_err(Error::Floor)?;
            }
            if has_ended {
                return Ok(status);
            }
            if let Some(press) = floor.wait(status.until_next_tick()).map_err(Error::Floor)? {
                self.judge(press)?;
            }
        }
    }
}
