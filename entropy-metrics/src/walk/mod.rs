mod radius;
mod steering;

use core::ops::RangeInclusive;

use playfit_core::Real;
use playfit_core::internal::{check, sample};
use playfit_core::rand_core::Rng;

use crate::board::Board;
use crate::error::Error;
use crate::ring::Ring;
use crate::size::{Fixed, Size};
use crate::tally::{Normaliser, term};
use radius::Radius;
use steering::Steering;

/// A walk reports a gap when it misses its target by more than this.
const TOLERANCE: f64 = 0.03;
/// A larger change of target clears the window. Otherwise the walk would overshoot the new target to
/// compensate for the steps that are still in it.
const LARGEST_GRADUAL_CHANGE: f64 = 0.05;

/// A random walk whose latest 100 steps have the [tile entropy](crate::tile_entropy) that you ask
/// for, such as the bug of the Playware paper's Bug-Smasher.
///
/// Each step goes to another tile within a radius, drawn from those that keep the entropy within
/// 0.01 of the target, or else bring it nearest. A step takes time linear in the number of tiles.
///
/// ```
/// use playfit_entropy_metrics::{Board, SeededRng, Walk};
///
/// let mut rng = SeededRng::new(1);
/// let mut bug = Walk::new(Board::paper(), 3.0, 0.4)?;
/// let first_tile = bug.next(&mut rng);
///
/// bug.set_target(0.9)?;
/// for _ in 0..100 {
///     bug.next(&mut rng);
/// }
/// assert!(bug.entropy().is_some_and(|entropy| (0.87..0.93).contains(&entropy)));
///
/// bug.set_target(0.0)?; // a bug that always moves needs at least two tiles
/// assert!(bug.gap().is_some());
/// # Ok::<(), playfit_entropy_metrics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Walk<S: Size, L: Size = Fixed<100>, F = f64> {
    board: Board<S>,
    radius: Radius,
    target: F,
    may_stay: bool,
    tile: Option<usize>,
    recent: Ring<S, L, F, u16>,
}

impl<F: Real> Walk<Fixed<36>, Fixed<100>, F> {
    /// The paper's walk, without a heap: 6 x 6 tiles and a radius of 3.
    ///
    /// # Errors
    /// If `target` is not from 0 to 1.
    pub fn paper(target: F) -> Result<Self, Error> {
        check_target(target)?;
        Ok(Self::of_checked_parts(Board::paper(), Radius::PAPER, target))
    }
}

impl<S: Size, F: Real> Walk<S, Fixed<100>, F> {
    /// A walk that starts on a random tile. `radius` is the longest step, in a straight line
    /// between centres, so a step may cross a hole.
    ///
    /// # Errors
    /// If `target` is not from 0 to 1, `radius` is not from 0 to 10^9 or leaves some tile
    /// unreachable, or the board has more than 16,384 tiles.
    pub fn new(board: Board<S>, radius: f32, target: F) -> Result<Self, Error> {
        let (target, radius) = (check_target(target)?, Radius::on(&board, radius)?);
        Ok(Self::of_checked_parts(board, radius, target))
    }

    /// Checks a board and a radius, and returns a function that makes their walk, with a target of 0.
    /// On a microcontroller, this puts a walk in a larger value without the second copy on the stack
    /// that the `Result` of [`new`](Self::new) costs.
    ///
    /// # Errors
    /// As for `new`.
    pub fn plan(board: &Board<S>, radius: f32) -> Result<impl FnOnce() -> Self, Error> {
        let radius = Radius::on(board, radius)?;
        Ok(move || Self::of_checked_parts(board.clone(), radius, F::zero()))
    }

    #[inline(always)]
    fn of_checked_parts(board: Board<S>, radius: Radius, target: F) -> Self {
        let recent = Ring::of_checked_sizes(board.size(), Fixed);
        Self { board, radius, target, may_stay: false, tile: None, recent }
    }
}

impl<S: Size, L: Size, F: Real> Walk<S, L, F> {
    /// Holds the entropy over this many steps, counting afresh. A large board needs more than 100
    /// to be covered: allow about three steps a tile.
    ///
    /// # Errors
    /// If `steps` is not from 1 to 16,777,216.
    pub fn with_horizon<M: Size>(self, steps: M) -> Result<Walk<S, M, F>, Error> {
        let Self { board, radius, target, may_stay, tile, .. } = self;
        Ok(Walk {
            recent: Ring::empty(board.size(), steps)?,
            board,
            radius,
            target,
            may_stay,
            tile,
        })
    }

    /// Whether a step may stay on the same tile, as entropies near 0 need. By default it may not.
    #[must_use]
    pub fn with_staying(self, may_stay: bool) -> Self {
        Self { may_stay, ..self }
    }

    /// Aims at another entropy from the next step on. A change of more than 0.05 starts the count
    /// afresh; smaller ones, as from a tuner, are blended in.
    ///
    /// # Errors
    /// If `target` is not from 0 to 1. One that is merely out of reach is a
    /// [`gap`](Self::gap).
    pub fn set_target(&mut self, target: F) -> Result<(), Error> {
        if (check_target(target)? - self.target).abs() > F::of(LARGEST_GRADUAL_CHANGE) {
            self.recent.clear();
        }
        self.target = target;
        Ok(())
    }

    /// Takes a step, and returns the tile reached.
    pub fn next<R: Rng + ?Sized>(&mut self, rng: &mut R) -> usize {
        let Self { radius, may_stay, target, .. } = *self;
        let positions = self.board.positions();
        let tile = self.recent.record_chosen(|recent| match self.tile {
            Some(from) => Steering { positions, radius, may_stay, target, recent }.step(from, rng),
            None => sample::index(rng, positions.len()),
        });
        *self.tile.insert(tile)
    }

    /// The entropy of the latest steps, back to the horizon or the last large change of target.
    pub fn entropy(&self) -> Option<F> {
        self.recent.tracker.entropy()
    }

    /// The lowest and highest entropy of any path as long as the horizon. A short radius on a
    /// narrow board may keep the walk below the highest.
    pub fn reach(&self) -> RangeInclusive<F> {
        let (steps, tiles) = (self.horizon() as u64, self.board.tiles());
        let evenly_over = |used: usize| {
            let (each, spare) = (steps / used as u64, u128::from(steps % used as u64));
            let parts = spare * term::<F>(each + 1) + (used as u128 - spare) * term::<F>(each);
            Normaliser::new(tiles).entropy(term::<F>(steps), parts, steps).unwrap_or_default()
        };
        evenly_over(if self.may_stay { 1 } else { tiles.min(2) })..=evenly_over(tiles)
    }

    /// The target minus what the walk delivers, if that is more than 0.03 either way.
    ///
    /// A target beyond [`reach`](Self::reach) shows at once. Any other miss shows when the walk has
    /// had a horizon's steps.
    pub fn gap(&self) -> Option<F> {
        let delivered = self.entropy().filter(|_| self.recent.is_full()).unwrap_or_else(|| {
            let (lowest, highest) = self.reach().into_inner();
            self.target.max(lowest).min(highest)
        });
        Some(self.target - delivered).filter(|miss| miss.abs() > F::of(TOLERANCE))
    }

    /// The entropy that the walk aims at.
    pub fn target(&self) -> F {
        self.target
    }

    /// Where the walk is, or `None` before its first step.
    pub fn tile(&self) -> Option<usize> {
        self.tile
    }

    /// The longest step.
    pub fn radius(&self) -> f32 {
        self.radius.length()
    }

    /// The number of steps over which the entropy is held.
    pub fn horizon(&self) -> usize {
        self.recent.length()
    }

    /// The board.
    pub fn board(&self) -> &Board<S> {
        &self.board
    }
}

fn check_target<F: Real>(target: F) -> Result<F, Error> {
    Ok(check::within("target entropy", target, 0.0, 1.0)?)
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Board, Error, Radius, Real, Ring, Size, Walk, check, check_target};
    use crate::error::check_saved_tile;

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(bound = "")]
    struct Wire<S: Size, L: Size, F: Real> {
        board: Board<S>,
        radius: f64,
        target: f64,
        may_stay: bool,
        tile: Option<u32>,
        recent: Ring<S, L, F, u16>,
    }

    impl<S: Size, L: Size, F: Real> From<&Walk<S, L, F>> for Wire<S, L, F> {
        fn from(walk: &Walk<S, L, F>) -> Self {
            Self {
                board: walk.board.clone(),
                radius: walk.radius().into(),
                target: walk.target.as_f64(),
                may_stay: walk.may_stay,
                tile: walk.tile.map(|tile| tile as u32),
                recent: walk.recent.clone(),
            }
        }
    }

    impl<S: Size, L: Size, F: Real> TryFrom<Wire<S, L, F>> for Walk<S, L, F> {
        type Error = Error;

        fn try_from(wire: Wire<S, L, F>) -> Result<Self, Error> {
            let tiles = wire.board.tiles();
            check::count(
                "number of tiles in the window",
                wire.recent.tracker.tiles(),
                tiles,
                tiles,
            )?;
            Ok(Self {
                target: check_target(F::of(wire.target))?,
                radius: Radius::on(&wire.board, wire.radius as f32)?,
                may_stay: wire.may_stay,
                tile: wire.tile.map(|tile| check_saved_tile(tile, tiles)).transpose()?,
                recent: wire.recent,
                board: wire.board,
            })
        }
    }

    playfit_core::internal::saved::saved_as!([S: Size, L: Size, F: Real] Walk<S, L, F> => Wire<S, L, F>);
}
