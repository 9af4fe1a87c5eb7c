use playfit_core::Real;
use playfit_core::internal::check;

use crate::error::check_tile;
use crate::size::{MAX_TILES, check_tiles};
use crate::{Error, Size, Tracker};

const MAX_LENGTH: usize = check::saturating_usize(1 << 24);

/// The [tile entropy](crate::tile_entropy) of the latest visits.
///
/// Recording and reading take constant time, however long the window. Nothing drifts: the entropy
/// always has the same bits as a fresh count of the visits in the window.
///
/// ```
/// use playfit_entropy_metrics::{Fixed, Window};
///
/// let mut latest = Window::new(Fixed::<36>, Fixed::<3>)?; // or `Window::new(36, 3)`, on the heap
/// for tile in [1, 2, 7, 7, 7] {
///     latest.record(tile)?;
/// }
/// assert_eq!(latest.entropy(), Some(0.0));
/// # Ok::<(), playfit_entropy_metrics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Window<S: Size, L: Size, F = f64> {
    tracker: Tracker<S, F>,
    /// The visits in the window end just before `next`, wrapping round.
    ring: L::Array<u32>,
    next: usize,
}

impl<S: Size, L: Size> Window<S, L> {
    /// A window over the latest `length` visits to a board of this many tiles.
    ///
    /// # Errors
    /// If `tiles` is not from 1 to 4,194,304, or `length` not from 1 to 16,777,216.
    pub fn new(tiles: S, length: L) -> Result<Self, Error> {
        Self::empty(tiles, length)
    }

    /// A copy that works in `f32`.
    pub fn to_f32(&self) -> Window<S, L, f32> {
        Window { tracker: self.tracker.to_f32(), ring: self.ring.clone(), next: self.next }
    }
}

impl<S: Size, L: Size, F: Real> Window<S, L, F> {
    pub(crate) fn empty(tiles: S, length: L) -> Result<Self, Error> {
        check::count("window length", length.length(), 1, MAX_LENGTH)?;
        check_tiles(tiles.length(), MAX_TILES)?;
        Ok(Self::of_checked_sizes(tiles, length))
    }

    /// Returns no `Result`, which would cost a small chip another copy on its stack.
    pub(crate) fn of_checked_sizes(tiles: S, length: L) -> Self {
        Self { tracker: Tracker::over(tiles.filled(0)), ring: length.filled(0), next: 0 }
    }

    /// Counts a visit, and forgets the oldest if the window is full.
    ///
    /// # Errors
    /// If there is no such tile.
    #[inline]
    pub fn record(&mut self, tile: usize) -> Result<(), Error> {
        check_tile(tile, self.tiles())?;
        self.record_chosen(|_| tile);
        Ok(())
    }

    /// Records the tile that `choose` picks, having seen the visits that will stay in the window.
    #[inline]
    pub(crate) fn record_chosen(&mut self, choose: impl FnOnce(&Tracker<S, F>) -> usize) -> usize {
        if self.is_full() {
            self.tracker.remove(self.ring.as_ref()[self.next] as usize);
        }
        let tile = choose(&self.tracker);
        self.tracker.add(tile);
        self.ring.as_mut()[self.next] = tile as u32;
        self.next = if self.next + 1 == self.length() { 0 } else { self.next + 1 };
        tile
    }

    /// Forgets every visit.
    pub fn clear(&mut self) {
        self.tracker.clear();
        self.ring.as_mut().fill(0);
        self.next = 0;
    }

    /// The entropy from 0 to 1, or `None` before the first visit.
    #[inline]
    pub fn entropy(&self) -> Option<F> {
        self.tracker.entropy()
    }

    /// The entropy [corrected for few visits](crate::corrected_tile_entropy). It reads every count.
    pub fn corrected_entropy(&self) -> Option<F> {
        self.tracker.corrected_entropy()
    }

    /// The visits to each tile within the window.
    pub fn counts(&self) -> &[u32] {
        self.tracker.counts()
    }

    /// The visits within the window.
    pub fn visits(&self) -> u64 {
        self.tracker.visits()
    }

    /// Whether the window holds [`length`](Self::length) visits.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.visits() == self.length() as u64
    }

    /// The most visits that the window holds.
    #[inline]
    pub fn length(&self) -> usize {
        self.ring.as_ref().len()
    }

    /// The number of tiles.
    #[inline]
    pub fn tiles(&self) -> usize {
        self.tracker.tiles()
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Error, Real, Size, Window, check};
    use crate::size::exactly;
    use crate::size::wire::List;

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(bound = "")]
    struct Wire<S: Size, L: Size> {
        /// These follow from the ring, but with only their number a few bytes could claim megabytes.
        counts: List<S, u32>,
        ring: List<L, u32>,
        next: u32,
        full: bool,
    }

    impl<S: Size, L: Size, F: Real> From<&Window<S, L, F>> for Wire<S, L> {
        fn from(window: &Window<S, L, F>) -> Self {
            let counts = S::array_from(window.counts().iter().copied());
            let ring = List(window.ring.clone());
            Self {
                counts: List(counts.expect("each tile has a count")),
                ring,
                next: window.next as u32,
                full: window.is_full(),
            }
        }
    }

    impl<S: Size, L: Size, F: Real> TryFrom<Wire<S, L>> for Window<S, L, F> {
        type Error = Error;

        fn try_from(wire: Wire<S, L>) -> Result<Self, Error> {
            let (counts, ring) = (wire.counts.0.as_ref(), wire.ring.0.as_ref());
            let mut window = Self::empty(exactly(counts.len())?, exactly(ring.len())?)?;
            let next = check::saturating_usize(wire.next);
            check::count("place in the window", next, 0, ring.len() - 1)?;
            for &tile in if wire.full { ring } else { &ring[..next] } {
                window.record(check::saturating_usize(tile))?;
            }
            for (&saved, &found) in counts.iter().zip(window.counts()) {
                let allowed = "the number of the tile's visits in the window";
                check::that("a tile's count", f64::from(saved), saved == found, allowed)?;
            }
            window.next = next;
            Ok(window)
        }
    }

    playfit_core::internal::saved::saved_as!([S: Size, L: Size, F: Real] Window<S, L, F> => Wire<S, L>);
}
