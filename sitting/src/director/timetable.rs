//! The time that a sitting and each of its games may take, and has taken, in milliseconds.

use core::time::Duration;

use playfit_core::internal::check;
use playfit_core::internal::codec::saved_fields;
use playfit_core::{InvalidValue, Timestamp};

const MAX_GAMES: usize = if cfg!(feature = "alloc") { 1000 } else { 8 };
/// The longest span, a year, in seconds. Frozen: released saves rely on this limit, so it may only
/// grow.
const MAX_SPAN: f64 = 365.0 * 86_400.0;

#[cfg(feature = "alloc")]
type PerGame<T> = alloc::vec::Vec<T>;
#[cfg(not(feature = "alloc"))]
type PerGame<T> = arrayvec::ArrayVec<T, MAX_GAMES>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Timetable {
    sitting_left: u64,
    /// Until this has run out, signals of poor play are ignored.
    quiet_left: u64,
    games: PerGame<Game>,
    current: u16,
    clock: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq)]
struct Game {
    time_left: u64,
    /// A game that the player has left is not suggested again.
    was_left: bool,
}

/// Checks a span from a millisecond to a year.
pub(super) fn millis(name: &'static str, span: Duration) -> Result<u64, InvalidValue> {
    check::within(name, span.as_secs_f64(), 0.001, MAX_SPAN).map(|_| span.as_millis() as u64)
}

impl Timetable {
    pub(super) fn new(sitting: Duration, budgets: &[Duration]) -> Result<Self, InvalidValue> {
        check::count("number of games", budgets.len(), 1, MAX_GAMES)?;
        let sitting_left = millis("the sitting's time in seconds", sitting)?;
        let mut games = PerGame::new();
        for &budget in budgets {
            let time_left = millis("a game's time in seconds", budget)?;
            games.push(Game { time_left, was_left: false });
        }
        Ok(Self { sitting_left, quiet_left: 0, games, current: 0, clock: None })
    }

    /// Charges the time since the last call to the sitting and to the current game.
    pub(super) fn advance(&mut self, now: Timestamp) {
        let elapsed = now.since(self.clock.unwrap_or(now)).as_millis() as u64;
        // After a clock is set back, time counts on from there.
        self.clock = Some(now);
        let game_left = &mut self.games[usize::from(self.current)].time_left;
        for left in [&mut self.sitting_left, &mut self.quiet_left, game_left] {
            *left = left.saturating_sub(elapsed);
        }
    }

    pub(super) fn current(&self) -> usize {
        self.current.into()
    }

    /// The first game that the player has not played.
    pub(super) fn next_game(&self) -> Option<usize> {
        (0..self.games.len()).find(|&game| game != self.current() && !self.games[game].was_left)
    }

    pub(super) fn check_game(&self, game: usize) -> Result<usize, InvalidValue> {
        check::count("game", game, 0, self.games.len() - 1)
    }

    /// Plays `game` from now on, with `extra_time` if it has used up its own, and starts the quiet time.
    pub(super) fn enter(&mut self, game: usize, extra_time: u64, quiet_time: u64) {
        self.quiet_left = quiet_time;
        self.games[usize::from(self.current)].was_left |= game != self.current();
        self.current = game as u16;
        if self.games[game].time_left == 0 {
            self.games[game].time_left = extra_time;
        }
    }

    pub(super) fn is_quiet(&self) -> bool {
        self.quiet_left > 0
    }

    pub(super) fn is_game_over(&self) -> bool {
        self.games[self.current()].time_left == 0
    }

    pub(super) fn sitting_left(&self) -> Duration {
        Duration::from_millis(self.sitting_left)
    }
}

saved_fields! {
    #[codecs(serde)]
    #[validate(check_loaded)]
    impl[] Timetable as struct { sitting_left, quiet_left, games, current, clock }

    #[codecs(serde)]
    impl[] Game as struct { time_left, was_left }
}

#[cfg(feature = "serde")]
fn check_loaded(timetable: &Timetable) -> Result<(), InvalidValue> {
    let Timetable { sitting_left, quiet_left, games, .. } = timetable;
    check::count("number of games", games.len(), 1, MAX_GAMES)?;
    for &left in games.iter().map(|game| &game.time_left).chain([sitting_left, quiet_left]) {
        check::within("time left in seconds", left as f64 / 1000.0, 0.0, MAX_SPAN)?;
    }
    timetable.check_game(timetable.current()).map(drop)
}
