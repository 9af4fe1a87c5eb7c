use playfit_core::Real;

use crate::error::Error;
use crate::ring::Ring;
use crate::size::Size;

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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent, bound = "F: Real"))]
pub struct Window<S: Size, L: Size, F = f64>(Ring<S, L, F, u32>);

impl<S: Size, L: Size> Window<S, L> {
    /// A window over the latest `length` visits to a board of this many tiles.
    ///
    /// # Errors
    /// If `tiles` is not from 1 to 4,194,304, or `length` not from 1 to 16,777,216.
    pub fn new(tiles: S, length: L) -> Result<Self, Error> {
        Ring::empty(tiles, length).map(Self)
    }

    /// A copy that works in `f32`.
    pub fn to_f32(&self) -> Window<S, L, f32> {
        Window(self.0.to_f32())
    }
}

impl<S: Size, L: Size, F: Real> Window<S, L, F> {
    /// Counts a visit, and forgets the oldest if the window is full.
    ///
    /// # Errors
    /// If there is no such tile.
    #[inline]
    pub fn record(&mut self, tile: usize) -> Result<(), Error> {
        self.0.record(tile)
    }

    /// Forgets every visit.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The entropy from 0 to 1, or `None` before the first visit.
    #[inline]
    pub fn entropy(&self) -> Option<F> {
        self.0.tracker.entropy()
    }

    /// The entropy [corrected for few visits](crate::corrected_tile_entropy). It reads every count.
    pub fn corrected_entropy(&self) -> Option<F> {
        self.0.tracker.corrected_entropy()
    }

    /// The visits to each tile within the window.
    pub fn counts(&self) -> &[u32] {
        self.0.tracker.counts()
    }

    /// The visits within the window.
    pub fn visits(&self) -> u64 {
        self.0.tracker.visits()
    }

    /// Whether the window holds [`length`](Self::length) visits.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.0.is_full()
    }

    /// The most visits that the window holds.
    #[inline]
    pub fn length(&self) -> usize {
        self.0.length()
    }

    /// The number of tiles.
    #[inline]
    pub fn tiles(&self) -> usize {
        self.0.tracker.tiles()
    }
}
