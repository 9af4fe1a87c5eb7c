use playfit_core::Real;

use crate::counts::corrected_tile_entropy;
use crate::error::{Error, check_tile};
use crate::size::{MAX_TILES, Size, check_tiles};
use crate::tally::{Normaliser, rise, sum_of_terms, term, total};

/// The [tile entropy](crate::tile_entropy) of every visit so far. Recording and reading both take
/// constant time.
///
/// ```
/// use playfit_entropy_metrics::{Fixed, Tracker};
///
/// let mut visits = Tracker::new(Fixed::<4>)?; // or `Tracker::new(4)`, on the heap
/// for tile in [0, 3, 0, 3] {
///     visits.record(tile)?;
/// }
/// assert_eq!(visits.counts(), [2, 0, 0, 2]);
/// assert!((visits.entropy().unwrap() - 0.5).abs() < 1e-12);
/// # Ok::<(), playfit_entropy_metrics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tracker<S: Size, F = f64> {
    counts: S::Array<u32>,
    visits: u64,
    terms: u128,
    normaliser: Normaliser<F>,
}

impl<S: Size> Tracker<S> {
    /// A tracker for a board of this many tiles.
    ///
    /// # Errors
    /// If `tiles` is not from 1 to 4,194,304.
    pub fn new(tiles: S) -> Result<Self, Error> {
        check_tiles(tiles.length(), MAX_TILES)?;
        Ok(Self::empty(tiles))
    }

    /// A copy that works in `f32`.
    pub fn to_f32(&self) -> Tracker<S, f32> {
        Tracker::over(self.counts.clone())
    }
}

impl<S: Size, F: Real> Tracker<S, F> {
    #[inline(always)]
    pub(crate) fn empty(tiles: S) -> Self {
        let normaliser = Normaliser::new(tiles.length());
        Self { counts: tiles.filled(0), visits: 0, terms: 0, normaliser }
    }

    fn over(counts: S::Array<u32>) -> Self {
        let all = counts.as_ref();
        Self {
            visits: total(all),
            terms: sum_of_terms::<F>(all),
            normaliser: Normaliser::new(all.len()),
            counts,
        }
    }

    /// Counts a visit.
    ///
    /// # Errors
    /// If there is no such tile, or it has had `u32::MAX` visits.
    #[inline]
    pub fn record(&mut self, tile: usize) -> Result<(), Error> {
        if self.counts()[check_tile(tile, self.tiles())?] == u32::MAX {
            return Err(Error::CountFull { tile });
        }
        self.add(tile);
        Ok(())
    }

    /// Forgets every visit.
    pub fn clear(&mut self) {
        self.counts.as_mut().fill(0);
        (self.visits, self.terms) = (0, 0);
    }

    /// The entropy from 0 to 1, or `None` before the first visit.
    #[inline]
    pub fn entropy(&self) -> Option<F> {
        self.normaliser.entropy(term::<F>(self.visits), self.terms, self.visits)
    }

    /// The entropy [corrected for few visits](corrected_tile_entropy). It reads every count.
    pub fn corrected_entropy(&self) -> Option<F> {
        corrected_tile_entropy(self.counts()).map(F::of)
    }

    /// The visits to each tile.
    #[inline]
    pub fn counts(&self) -> &[u32] {
        self.counts.as_ref()
    }

    /// The visits to all tiles.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// The number of tiles.
    #[inline]
    pub fn tiles(&self) -> usize {
        self.counts().len()
    }

    #[inline]
    pub(crate) fn add(&mut self, tile: usize) {
        let count = &mut self.counts.as_mut()[tile];
        self.terms += rise::<F>((*count).into());
        *count += 1;
        self.visits += 1;
    }

    #[inline]
    pub(crate) fn remove(&mut self, tile: usize) {
        let count = &mut self.counts.as_mut()[tile];
        *count -= 1;
        self.terms -= rise::<F>((*count).into());
        self.visits -= 1;
    }

    /// The entropy after one more visit, as a function of the count of the tile visited.
    pub(crate) fn outlook(&self) -> impl Fn(u32) -> F {
        let whole = term::<F>(self.visits + 1);
        move |count| {
            let parts = self.terms + rise::<F>(count.into());
            self.normaliser.entropy(whole, parts, self.visits + 1).unwrap_or_default()
        }
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Error, MAX_TILES, Real, Size, Tracker, check_tiles};
    use crate::size::wire::List;

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(bound = "")]
    struct Wire<S: Size> {
        counts: List<S, u32>,
    }

    impl<S: Size, F: Real> From<&Tracker<S, F>> for Wire<S> {
        fn from(tracker: &Tracker<S, F>) -> Self {
            Self { counts: List(tracker.counts.clone()) }
        }
    }

    impl<S: Size, F: Real> TryFrom<Wire<S>> for Tracker<S, F> {
        type Error = Error;

        fn try_from(Wire { counts: List(counts) }: Wire<S>) -> Result<Self, Error> {
            check_tiles(counts.as_ref().len(), MAX_TILES)?;
            Ok(Self::over(counts))
        }
    }

    playfit_core::internal::saved::saved_as!([S: Size, F: Real] Tracker<S, F> => Wire<S>);
}
