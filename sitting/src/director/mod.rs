//! Runs a whole sitting: which game, and when to praise, check in, switch and finish.

mod cue;
mod host;
mod timetable;

use core::time::Duration;

use playfit_core::internal::check;
use playfit_core::internal::codec::saved_fields;
use playfit_core::{Error, Signal, Timestamp};

pub use self::cue::{Cue, FinishReason, SwitchReason, Wish};
pub use self::host::{GameHost, RunError};
use self::timetable::{Timetable, millis};

/// Says what to do next in one player's sitting of several games: ask, praise, check in, suggest
/// another game, or finish. It is the agent of Schadenberg's thesis (2012, sections 3.3 and 6.2.6).
///
/// It never breaks into an item. Between items it takes the first of these that applies:
///
/// 1. After [`Signal::Praise`], praise.
/// 2. When the sitting's time is up, finish.
/// 3. When the game's time is up, suggest the next game, or finish if there is none.
/// 4. After [`Signal::Struggling`] or [`Signal::Rushing`], check in. If it has checked in during
///    this game already, suggest the next one instead.
/// 5. Ask an item.
///
/// Drive it as below, or let it drive a [`GameHost`].
///
/// ```
/// use core::time::Duration;
/// use playfit_sitting::Timestamp;
/// use playfit_sitting::{Cue, Director, Wish};
///
/// let minutes = |count: u64| Duration::from_secs(60 * count);
/// let mut director = Director::new(minutes(8), &[minutes(5), minutes(5)])?;
/// let (mut now, mut asked) = (Timestamp::ZERO, [0, 0]);
/// loop {
///     match director.next(now) {
///         Cue::Ask { game, .. } => {
///             asked[game] += 1;
///             now += minutes(1);
///             director.record([], now)?; // pass `feedback.signals()`
///         }
///         Cue::CheckIn { .. } | Cue::Suggest { .. } => director.reply(Wish::Switch, now)?,
///         Cue::Finish { .. } => break,
///         _ => println!("Well done!"),
///     }
/// }
/// assert_eq!(asked, [5, 3]);
/// # Ok::<(), playfit_sitting::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Director {
    timetable: Timetable,
    extra_millis: u64,
    quiet_millis: u64,
    open: Option<Open>,
    owes_praise: bool,
    concern: Option<Concern>,
    has_checked_in: bool,
}

/// A cue that was given and still stands, without its game, which follows from the timetable.
/// Frozen: saves hold the names and the order of these variants, and those of [`Concern`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Open {
    Ask,
    CheckIn(Concern),
    GameTimeUp,
    PoorPlay,
    SittingTimeUp,
    NoGameLeft,
    PlayerStopped,
}

/// The signals that lead to a check-in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Concern {
    Struggling,
    Rushing,
}

impl Director {
    /// A director for a sitting of this length, with a time budget for each game in playing order.
    /// The clock starts at the first call that takes a time.
    ///
    /// # Errors
    /// If there are not from 1 to 1,000 games (8 without `alloc`), or a span is not from a
    /// millisecond to a year.
    pub fn new(sitting: Duration, budgets: &[Duration]) -> Result<Self, Error> {
        Ok(Self {
            timetable: Timetable::new(sitting, budgets)?,
            extra_millis: 120_000,
            quiet_millis: 30_000,
            open: None,
            owes_praise: false,
            concern: None,
            has_checked_in: false,
        })
    }

    /// A player who stays with a game whose time is up gets this much more before being asked
    /// again. The default is two minutes. The sitting gets no longer.
    ///
    /// # Errors
    /// If `span` is not from a millisecond to a year.
    pub fn with_extra_time(self, span: Duration) -> Result<Self, Error> {
        Ok(Self { extra_millis: millis("extra time in seconds", span)?, ..self })
    }

    /// After a reply or a change of game, poor play is ignored for this long. The default is 30 seconds.
    ///
    /// # Errors
    /// If `span` is not from a millisecond to a year.
    pub fn with_quiet_time(self, span: Duration) -> Result<Self, Error> {
        Ok(Self { quiet_millis: millis("quiet time in seconds", span)?, ..self })
    }

    /// What to do now. A cue that awaits [`record`](Self::record) or [`reply`](Self::reply) is
    /// given again until then, however late it gets.
    pub fn next(&mut self, now: Timestamp) -> Cue {
        self.timetable.advance(now);
        if self.open.is_none() && !core::mem::take(&mut self.owes_praise) {
            self.open = Some(self.decide());
            self.concern = None;
        }
        self.open_cue().unwrap_or(Cue::Praise)
    }

    fn decide(&self) -> Open {
        let has_next_game = self.timetable.next_game().is_some();
        match self.concern {
            _ if self.time_left().is_zero() => Open::SittingTimeUp,
            _ if self.timetable.is_game_over() && has_next_game => Open::GameTimeUp,
            _ if self.timetable.is_game_over() => Open::NoGameLeft,
            Some(_) if self.has_checked_in && has_next_game => Open::PoorPlay,
            Some(concern) => Open::CheckIn(concern),
            None => Open::Ask,
        }
    }

    /// The open cue with its game. It is also `None` for a suggestion with no game left to suggest,
    /// which only a damaged save can hold.
    fn open_cue(&self) -> Option<Cue> {
        let suggest = |reason| self.timetable.next_game().map(|game| Cue::Suggest { game, reason });
        Some(match self.open? {
            Open::Ask => Cue::Ask { game: self.game() },
            Open::CheckIn(Concern::Struggling) => Cue::CheckIn { concern: Signal::Struggling },
            Open::CheckIn(Concern::Rushing) => Cue::CheckIn { concern: Signal::Rushing },
            Open::GameTimeUp => suggest(SwitchReason::GameTimeUp)?,
            Open::PoorPlay => suggest(SwitchReason::PoorPlay)?,
            Open::SittingTimeUp => Cue::Finish { reason: FinishReason::SittingTimeUp },
            Open::NoGameLeft => Cue::Finish { reason: FinishReason::NoGameLeft },
            Open::PlayerStopped => Cue::Finish { reason: FinishReason::PlayerStopped },
        })
    }

    /// Ends the item that was asked, with the signals that its answer raised.
    ///
    /// # Errors
    /// If the last cue was not [`Cue::Ask`], or its item has been recorded. Also if `now` is at the
    /// end of the range of times, where the sitting would never end.
    pub fn record(
        &mut self,
        signals: impl IntoIterator<Item = Signal>,
        now: Timestamp,
    ) -> Result<(), Error> {
        let Some(Open::Ask) = self.open else {
            return Err(Error::OutOfOrder { expected: "the director must ask for an item first" });
        };
        self.timetable.advance(check::time(now)?);
        self.open = None;
        for signal in signals {
            match signal {
                Signal::Praise => self.owes_praise = true,
                _ if self.timetable.is_quiet() => {}
                Signal::Struggling => self.concern = Some(Concern::Struggling),
                Signal::Rushing => self.concern = Some(Concern::Rushing),
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes the player's reply to a check-in or a suggestion.
    ///
    /// # Errors
    /// If the last cue was neither, or has had its reply.
    pub fn reply(&mut self, wish: Wish, now: Timestamp) -> Result<(), Error> {
        let Some(asked @ (Cue::CheckIn { .. } | Cue::Suggest { .. })) = self.open_cue() else {
            return Err(Error::OutOfOrder {
                expected: "the director must check in or suggest a game first",
            });
        };
        self.timetable.advance(now);
        self.has_checked_in |= matches!(asked, Cue::CheckIn { .. });
        match (wish, self.timetable.next_game()) {
            (Wish::Stay, _) => self.enter(self.game()),
            (Wish::Switch, Some(game)) => self.enter(game),
            (Wish::Switch, None) => self.open = Some(Open::NoGameLeft),
            (Wish::Stop, _) => self.stop(),
        }
        Ok(())
    }

    /// Goes to a game of the player's own choice. This also answers a check-in or a suggestion.
    ///
    /// # Errors
    /// If there is no such game, an item is being played, or the sitting is over.
    pub fn switch_to(&mut self, game: usize, now: Timestamp) -> Result<(), Error> {
        self.timetable.check_game(game)?;
        if let Some(Cue::Ask { .. } | Cue::Finish { .. }) = self.open_cue() {
            return Err(Error::OutOfOrder { expected: "games change between a sitting's items" });
        }
        self.timetable.advance(now);
        self.enter(game);
        Ok(())
    }

    /// Ends the sitting at once, because the player has gone.
    pub fn stop(&mut self) {
        if !matches!(self.open_cue(), Some(Cue::Finish { .. })) {
            self.open = Some(Open::PlayerStopped);
        }
    }

    /// The game being played.
    pub fn game(&self) -> usize {
        self.timetable.current()
    }

    /// What was left of the sitting at the last call that took a time.
    pub fn time_left(&self) -> Duration {
        self.timetable.sitting_left()
    }

    fn enter(&mut self, game: usize) {
        self.has_checked_in &= game == self.game();
        (self.open, self.concern) = (None, None);
        self.timetable.enter(game, self.extra_millis, self.quiet_millis);
    }
}

saved_fields! {
    #[codecs(first)]
    #[validate(check_loaded)]
    impl[] Director as struct {
        timetable, extra_millis, quiet_millis, open, owes_praise, concern, has_checked_in,
    }
}

#[cfg(feature = "serde")]
fn check_loaded(director: &Director) -> Result<(), Error> {
    millis("extra time in seconds", Duration::from_millis(director.extra_millis))?;
    millis("quiet time in seconds", Duration::from_millis(director.quiet_millis))?;
    if director.open.is_some() && director.open_cue().is_none() {
        return Err(Error::OutOfOrder { expected: "a suggestion needs a game not yet played" });
    }
    Ok(())
}
