#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use playfit_core::Timestamp;

use super::{Cue, Director, FinishReason, SwitchReason, Wish};
use crate::signals::Signal;

/// Whatever plays the games with the player: a terminal, a robot or a test bot. Pass it to
/// [`Director::run`]. Each method blocks until it is done; code that cannot block calls
/// [`Director::next`] itself.
///
/// Implement [`play`](Self::play), which needs no heap, or else `ask`. A host with neither plays nothing.
///
/// ```
/// use core::convert::Infallible;
/// use core::time::Duration;
/// use playfit_adaptive_selector::{Director, FinishReason, GameHost, SwitchReason, Wish};
/// use playfit_adaptive_selector::{Signal, Timestamp};
///
/// struct Weary(Timestamp);
///
/// impl GameHost for Weary {
///     type Error = Infallible;
///
///     fn now(&mut self) -> Timestamp {
///         self.0
///     }
///     fn play(&mut self, _game: usize) -> Result<Option<Signal>, Infallible> {
///         self.0 += Duration::from_secs(2);
///         Ok(Some(Signal::Rushing)) // `feedback.signals().next()`
///     }
///     fn praise(&mut self) -> Result<(), Infallible> {
///         Ok(())
///     }
///     fn check_in(&mut self, _concern: Signal) -> Result<Wish, Infallible> {
///         Ok(Wish::Stop)
///     }
///     fn suggest(&mut self, _game: usize, _reason: SwitchReason) -> Result<Wish, Infallible> {
///         Ok(Wish::Switch)
///     }
/// }
///
/// let hour = Duration::from_secs(3600);
/// let ending = Director::new(hour, &[hour])?.run(&mut Weary(Timestamp::ZERO));
/// assert_eq!(ending, Ok(FinishReason::PlayerStopped));
/// # Ok::<(), playfit_adaptive_selector::Error>(())
/// ```
pub trait GameHost {
    /// What can go wrong in the host.
    type Error;

    /// The time. A sitting only runs out if this moves on.
    fn now(&mut self) -> Timestamp;

    /// Plays one item of `game`, and returns the signal that the answer raised. Write this or `ask`:
    /// with neither, nothing is played, and a sitting only waits for its time to run out.
    ///
    /// # Errors
    /// The host's own.
    fn play(&mut self, game: usize) -> Result<Option<Signal>, Self::Error> {
        let _ = game;
        Ok(None)
    }

    /// Takes the place of [`play`](Self::play) in a host whose answers raise several signals.
    ///
    /// # Errors
    /// The host's own.
    #[cfg(feature = "alloc")]
    fn ask(&mut self, game: usize) -> Result<Vec<Signal>, Self::Error> {
        Ok(self.play(game)?.into_iter().collect())
    }

    /// Praises the player.
    ///
    /// # Errors
    /// The host's own.
    fn praise(&mut self) -> Result<(), Self::Error>;

    /// Asks a player who is struggling or rushing what they would like.
    ///
    /// # Errors
    /// The host's own.
    fn check_in(&mut self, concern: Signal) -> Result<Wish, Self::Error>;

    /// Proposes `game`.
    ///
    /// # Errors
    /// The host's own.
    fn suggest(&mut self, game: usize, reason: SwitchReason) -> Result<Wish, Self::Error>;

    /// Whether the player has gone, which ends the sitting. It is asked before each cue.
    fn player_has_left(&mut self) -> bool {
        false
    }
}

impl Director {
    /// Has `host` carry out each cue until the sitting is over.
    ///
    /// # Errors
    /// The host's first error. Running again takes up the item or question that failed.
    pub fn run<H: GameHost + ?Sized>(&mut self, host: &mut H) -> Result<FinishReason, H::Error> {
        loop {
            if host.player_has_left() {
                self.stop();
            }
            let answered = match self.next(host.now()) {
                #[cfg(feature = "alloc")]
                Cue::Ask { game } => self.record(host.ask(game)?, host.now()),
                #[cfg(not(feature = "alloc"))]
                Cue::Ask { game } => self.record(host.play(game)?, host.now()),
                Cue::Praise => Ok(host.praise()?),
                Cue::CheckIn { concern } => self.reply(host.check_in(concern)?, host.now()),
                Cue::Suggest { game, reason } => {
                    self.reply(host.suggest(game, reason)?, host.now())
                }
                Cue::Finish { reason } => return Ok(reason),
            };
            debug_assert!(answered.is_ok(), "each cue is answered in its own way");
        }
    }
}
