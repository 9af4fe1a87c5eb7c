#[cfg(feature = "serde")]
mod wire;

use core::time::Duration;

use playfit_core::internal::check;
use playfit_core::{Real, Timestamp};

use crate::board::Board;
use crate::error::Error;
use crate::features::PlayFeatures;
use crate::size::Size;
use crate::tracker::Tracker;

/// The largest pressure, and the largest value of any mean.
const MAX_VALUE: f64 = 1e15;

/// A step on a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Press {
    tile: usize,
    at: Timestamp,
    pressure: Option<f64>,
}

impl Press {
    /// A press on a floor that does not sense pressure.
    pub fn new(tile: usize, at: Timestamp) -> Self {
        Self { tile, at, pressure: None }
    }

    /// Adds the pressure, in the sensor's own unit.
    ///
    /// # Errors
    /// If `pressure` is not from 0 to 10^15.
    pub fn with_pressure(self, pressure: f64) -> Result<Self, Error> {
        Ok(Self { pressure: Some(check::within("pressure", pressure, 0.0, MAX_VALUE)?), ..self })
    }

    /// The tile pressed.
    pub fn tile(&self) -> usize {
        self.tile
    }

    /// When it was pressed.
    pub fn time(&self) -> Timestamp {
        self.at
    }

    /// How hard, if known.
    pub fn pressure(&self) -> Option<f64> {
        self.pressure
    }
}

/// Turns the events of a game into [`PlayFeatures`] (Yannakakis, Lund and Hallam 2006, section IV).
///
/// The bug is whatever the player should press. There is at most one at a time.
///
/// ```
/// use core::time::Duration;
/// use playfit_entropy_metrics::{Board, PlayTracker, Press, Timestamp};
///
/// let mut play = PlayTracker::new(Board::paper());
/// play.show_bug(14, Timestamp::ZERO)?;
/// assert!(!play.record(Press::new(15, Timestamp::from_millis(300)))?);
/// assert!(play.record(Press::new(14, Timestamp::from_millis(700)))?);
///
/// let features = play.features();
/// assert_eq!((features.hits(), features.interactions()), (1, 2));
/// assert_eq!(features.mean_response_time(), Some(Duration::from_millis(700)));
/// assert_eq!(features.mean_distance(), Some(0.5));
/// # Ok::<(), playfit_entropy_metrics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PlayTracker<S: Size, F = f64> {
    board: Board<S>,
    presses: Tracker<S, F>,
    seen: Seen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Seen {
    bug: Option<Bug>,
    last_bug_tile: Option<usize>,
    response_millis: Mean,
    distance: Mean,
    pressure: Mean,
    bug_distance: Mean,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Bug {
    tile: usize,
    since: Timestamp,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.count = self.count.saturating_add(1);
    }

    fn get(self) -> Option<f64> {
        (self.count > 0).then(|| (self.sum / self.count as f64).min(MAX_VALUE))
    }
}

impl<S: Size> PlayTracker<S> {
    /// A tracker for play on this board.
    pub fn new(board: Board<S>) -> Self {
        Self { presses: Tracker::empty(board.size()), board, seen: Seen::default() }
    }

    /// A copy that works in `f32`.
    pub fn to_f32(&self) -> PlayTracker<S, f32> {
        PlayTracker { board: self.board.clone(), presses: self.presses.to_f32(), seen: self.seen }
    }
}

impl<S: Size, F: Real> PlayTracker<S, F> {
    /// A bug appears, in place of any that was showing.
    ///
    /// # Errors
    /// If there is no such tile.
    pub fn show_bug(&mut self, tile: usize, at: Timestamp) -> Result<(), Error> {
        self.seen.bug = Some(Bug { tile: self.board.check_tile(tile)?, since: at });
        if let Some(last) = self.seen.last_bug_tile.replace(tile) {
            self.seen.bug_distance.add(self.board.distance(last, tile).unwrap_or_default());
        }
        Ok(())
    }

    /// The bug gets away.
    pub fn hide_bug(&mut self) {
        self.seen.bug = None;
    }

    /// Counts a press. If it smashed the bug, the answer is true and the bug is gone. A press
    /// from before the bug appeared was not aimed at it, and only counts as an interaction.
    ///
    /// # Errors
    /// If there is no such tile, or it has been pressed `u32::MAX` times.
    pub fn record(&mut self, press: Press) -> Result<bool, Error> {
        self.presses.record(press.tile)?;
        if let Some(pressure) = press.pressure {
            self.seen.pressure.add(pressure);
        }
        let Some(bug) = self.seen.bug.filter(|bug| bug.since <= press.at) else { return Ok(false) };
        self.seen.distance.add(self.board.distance(press.tile, bug.tile).unwrap_or_default());
        let is_hit = press.tile == bug.tile;
        if is_hit {
            self.seen.response_millis.add(press.at.since(bug.since).as_millis() as f64);
            self.hide_bug();
        }
        Ok(is_hit)
    }

    /// Forgets every event, as for a new game.
    pub fn clear(&mut self) {
        self.presses.clear();
        self.seen = Seen::default();
    }

    /// The features of the play so far.
    pub fn features(&self) -> PlayFeatures<F> {
        let duration = |millis: f64| Duration::from_secs_f64(millis / 1000.0);
        PlayFeatures {
            hits: self.seen.response_millis.count,
            interactions: self.presses.visits(),
            mean_response_time: self.seen.response_millis.get().map(duration),
            mean_distance: self.seen.distance.get().map(F::of),
            mean_pressure: self.seen.pressure.get().map(F::of),
            mean_bug_distance: self.seen.bug_distance.get().map(F::of),
            entropy: self.presses.entropy(),
        }
    }

    /// The tile on which a bug is showing.
    pub fn bug(&self) -> Option<usize> {
        self.seen.bug.map(|bug| bug.tile)
    }

    /// The presses on each tile, with their corrected entropy.
    pub fn presses(&self) -> &Tracker<S, F> {
        &self.presses
    }

    /// The board.
    pub fn board(&self) -> &Board<S> {
        &self.board
    }
}
