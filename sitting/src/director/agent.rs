use core::time::Duration;

use playfit_core::internal::check;
use playfit_core::{Error, Signal, Timestamp};

use super::cue::{Cue, FinishReason, SwitchReason, Wish};
use super::timetable::{Timetable, millis};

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
/// Drive it as below, or let it drive a [`GameHost`](super::GameHost).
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
    /// The cue that was given and still stands. Never [`Cue::Praise`].
    open: Option<Cue>,
    owes_praise: bool,
    concern: Option<Signal>,
    has_checked_in: bool,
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

    /// A player who stays with a game whose time is up gets this much more, not two minutes, before
    /// being asked again. The sitting gets no longer.
    ///
    /// # Errors
    /// If `span` is not from a millisecond to a year.
    pub fn with_extra_time(self, span: Duration) -> Result<Self, Error> {
        Ok(Self { extra_millis: millis("extra time in seconds", span)?, ..self })
    }

    /// After a reply or a change of game, poor play is let pass for this long, not for 30 seconds.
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
        if let Some(cue) = self.open {
            return cue;
        }
        if core::mem::take(&mut self.owes_praise) {
            return Cue::Praise;
        }
        let concern = self.concern.take();
        *self.open.insert(self.decide(concern))
    }

    fn decide(&self, concern: Option<Signal>) -> Cue {
        let suggest = |reason| self.timetable.next_game().map(|game| Cue::Suggest { game, reason });
        if self.time_left().is_zero() {
            Cue::Finish { reason: FinishReason::SittingTimeUp }
        } else if self.timetable.is_game_over() {
            suggest(SwitchReason::GameTimeUp)
                .unwrap_or(Cue::Finish { reason: FinishReason::NoGameLeft })
        } else if let Some(concern) = concern {
            suggest(SwitchReason::PoorPlay)
                .filter(|_| self.has_checked_in)
                .unwrap_or(Cue::CheckIn { concern })
        } else {
            Cue::Ask { game: self.game() }
        }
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
        let Some(Cue::Ask { .. }) = self.open else {
            return Err(Error::OutOfOrder { expected: "the director must ask for an item first" });
        };
        self.timetable.advance(check::time(now)?);
        self.open = None;
        for signal in signals {
            match signal {
                Signal::Praise => self.owes_praise = true,
                Signal::Struggling | Signal::Rushing if !self.timetable.is_quiet() => {
                    self.concern = Some(signal)
                }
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
        let Some(asked @ (Cue::CheckIn { .. } | Cue::Suggest { .. })) = self.open else {
            return Err(Error::OutOfOrder {
                expected: "the director must check in or suggest a game first",
            });
        };
        self.timetable.advance(now);
        self.has_checked_in |= matches!(asked, Cue::CheckIn { .. });
        match (wish, self.timetable.next_game()) {
            (Wish::Stay, _) => self.enter(self.game()),
            (Wish::Switch, Some(game)) => self.enter(game),
            (Wish::Switch, None) => self.finish(FinishReason::NoGameLeft),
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
        if let Some(Cue::Ask { .. } | Cue::Finish { .. }) = self.open {
            return Err(Error::OutOfOrder { expected: "games change between a sitting's items" });
        }
        self.timetable.advance(now);
        self.enter(game);
        Ok(())
    }

    /// Ends the sitting at once, because the player has gone.
    pub fn stop(&mut self) {
        if !matches!(self.open, Some(Cue::Finish { .. })) {
            self.finish(FinishReason::PlayerStopped);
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
        self.timetable.enter(game, self.extra_millis);
        self.timetable.keep_quiet(self.quiet_millis);
    }

    fn finish(&mut self, reason: FinishReason) {
        self.open = Some(Cue::Finish { reason });
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::*;
    use crate::director::timetable;

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        timetable: timetable::wire::Wire,
        extra_millis: u64,
        quiet_millis: u64,
        open: Option<Open>,
        owes_praise: bool,
        concern: Option<Concern>,
        has_checked_in: bool,
    }

    /// A cue without its game, which follows from the timetable.
    #[derive(serde::Serialize, serde::Deserialize)]
    enum Open {
        Ask,
        CheckIn(Concern),
        GameTimeUp,
        PoorPlay,
        SittingTimeUp,
        NoGameLeft,
        PlayerStopped,
    }

    #[derive(serde::Serialize, serde::Deserialize)]
    enum Concern {
        Struggling,
        Rushing,
    }

    impl Concern {
        fn of(signal: Signal) -> Self {
            if signal == Signal::Rushing { Self::Rushing } else { Self::Struggling }
        }

        fn signal(self) -> Signal {
            match self {
                Self::Struggling => Signal::Struggling,
                Self::Rushing => Signal::Rushing,
            }
        }
    }

    impl Open {
        fn of(cue: Cue) -> Option<Self> {
            Some(match cue {
                Cue::Praise => return None,
                Cue::Ask { .. } => Self::Ask,
                Cue::CheckIn { concern } => Self::CheckIn(Concern::of(concern)),
                Cue::Suggest { reason: SwitchReason::GameTimeUp, .. } => Self::GameTimeUp,
                Cue::Suggest { reason: SwitchReason::PoorPlay, .. } => Self::PoorPlay,
                Cue::Finish { reason: FinishReason::SittingTimeUp } => Self::SittingTimeUp,
                Cue::Finish { reason: FinishReason::NoGameLeft } => Self::NoGameLeft,
                Cue::Finish { reason: FinishReason::PlayerStopped } => Self::PlayerStopped,
            })
        }

        fn cue(self, timetable: &Timetable) -> Result<Cue, Error> {
            let suggest = |reason| {
                let cue = timetable.next_game().map(|game| Cue::Suggest { game, reason });
                cue.ok_or(Error::OutOfOrder {
                    expected: "a suggestion needs a game not yet played",
                })
            };
            Ok(match self {
                Self::Ask => Cue::Ask { game: timetable.current() },
                Self::CheckIn(concern) => Cue::CheckIn { concern: concern.signal() },
                Self::GameTimeUp => suggest(SwitchReason::GameTimeUp)?,
                Self::PoorPlay => suggest(SwitchReason::PoorPlay)?,
                Self::SittingTimeUp => Cue::Finish { reason: FinishReason::SittingTimeUp },
                Self::NoGameLeft => Cue::Finish { reason: FinishReason::NoGameLeft },
                Self::PlayerStopped => Cue::Finish { reason: FinishReason::PlayerStopped },
            })
        }
    }

    impl From<&Director> for Wire {
        fn from(director: &Director) -> Self {
            Self {
                timetable: director.timetable.save(),
                extra_millis: director.extra_millis,
                quiet_millis: director.quiet_millis,
                open: director.open.and_then(Open::of),
                owes_praise: director.owes_praise,
                concern: director.concern.map(Concern::of),
                has_checked_in: director.has_checked_in,
            }
        }
    }

    impl TryFrom<Wire> for Director {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            let timetable = Timetable::load(wire.timetable)?;
            let director = Self {
                open: wire.open.map(|open| open.cue(&timetable)).transpose()?,
                timetable,
                extra_millis: 0,
                quiet_millis: 0,
                owes_praise: wire.owes_praise,
                concern: wire.concern.map(Concern::signal),
                has_checked_in: wire.has_checked_in,
            };
            director
                .with_extra_time(Duration::from_millis(wire.extra_millis))?
                .with_quiet_time(Duration::from_millis(wire.quiet_millis))
        }
    }

    playfit_core::internal::saved::saved_as!([] Director => Wire);
}
