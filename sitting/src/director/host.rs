use playfit_core::internal::check;
use playfit_core::{Error, InvalidValue, Signal, Timestamp};

use super::Director;
use super::cue::{Cue, FinishReason, SwitchReason, Wish};

/// Whatever plays the games with the player: a terminal, a robot or a test bot. Pass it to
/// [`Director::run`]. Each method blocks until it is done; code that cannot block calls
/// [`Director::next`] itself.
///
/// ```
/// use core::convert::Infallible;
/// use core::time::Duration;
/// use playfit_sitting::{Director, FinishReason, GameHost, SwitchReason, Wish};
/// use playfit_sitting::{Signal, Timestamp};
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
/// # Ok::<(), playfit_sitting::Error>(())
/// ```
///
/// A host that cannot play does not compile:
///
/// ```compile_fail,E0046
/// # use playfit_sitting::{GameHost, Signal, SwitchReason, Timestamp, Wish};
/// struct Idle;
///
/// impl GameHost for Idle {
///     // Everything but `play`.
/// #   type Error = ();
/// #   fn now(&mut self) -> Timestamp { Timestamp::ZERO }
/// #   fn praise(&mut self) -> Result<(), ()> { Ok(()) }
/// #   fn check_in(&mut self, _: Signal) -> Result<Wish, ()> { Ok(Wish::Stop) }
/// #   fn suggest(&mut self, _: usize, _: SwitchReason) -> Result<Wish, ()> { Ok(Wish::Stop) }
/// }
/// ```
pub trait GameHost {
    /// What can go wrong in the host.
    type Error;

    /// The time. A sitting only runs out if this moves on.
    fn now(&mut self) -> Timestamp;

    /// Plays one item of `game`, and returns the signal that the answer raised.
    ///
    /// # Errors
    /// The host's own.
    fn play(&mut self, game: usize) -> Result<Option<Signal>, Self::Error>;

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

/// Why [`Director::run`] stopped before the sitting was over. `E` is the host's error.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RunError<E> {
    /// The host failed.
    #[error("{0}")]
    Host(E),
    /// The host's clock is at the end of the range of times, where a sitting would never end.
    #[error(transparent)]
    Clock(InvalidValue),
}

impl From<RunError<Self>> for Error {
    fn from(error: RunError<Self>) -> Self {
        match error {
            RunError::Host(error) => error,
            RunError::Clock(cause) => cause.into(),
        }
    }
}

impl Director {
    /// Has `host` carry out each cue until the sitting is over.
    ///
    /// # Errors
    /// The host's first error, or if its clock gives Unix milliseconds as seconds. Running again
    /// takes up the item or question that failed.
    pub fn run<H: GameHost + ?Sized>(
        &mut self,
        host: &mut H,
    ) -> Result<FinishReason, RunError<H::Error>> {
        let now = |host: &mut H| check::time(host.now()).map_err(RunError::Clock);
        loop {
            if host.player_has_left() {
                self.stop();
            }
            let answered = match self.next(now(host)?) {
                Cue::Ask { game } => {
                    self.record(host.play(game).map_err(RunError::Host)?, now(host)?)
                }
                Cue::Praise => Ok(host.praise().map_err(RunError::Host)?),
                Cue::CheckIn { concern } => {
                    self.reply(host.check_in(concern).map_err(RunError::Host)?, now(host)?)
                }
                Cue::Suggest { game, reason } => {
                    self.reply(host.suggest(game, reason).map_err(RunError::Host)?, now(host)?)
                }
                Cue::Finish { reason } => return Ok(reason),
            };
            debug_assert!(answered.is_ok(), "each cue is answered in its own way");
        }
    }
}
