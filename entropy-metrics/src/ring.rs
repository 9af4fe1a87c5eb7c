//! The latest visits to a board, for a [`Window`](crate::Window) or a [`Walk`](crate::Walk).

use playfit_core::Real;
use playfit_core::internal::check;

use crate::error::{Error, check_tile};
use crate::size::{Item, MAX_TILES, Size, check_tiles};
use crate::tracker::Tracker;

const MAX_LENGTH: usize = check::saturating_usize(1 << 24);

/// An integer that is wide enough for the tile numbers of its ring. A walk has few enough tiles
/// for `u16`, which saves RAM on a microcontroller.
pub(crate) trait TileNumber: Item + Copy {
    fn of(tile: usize) -> Self;
    fn get(self) -> usize;
}

macro_rules! tile_numbers {
    ($($integer:ty),*) => {$(
        impl TileNumber for $integer {
            #[inline]
            fn of(tile: usize) -> Self {
                tile as Self
            }

            #[inline]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}

tile_numbers!(u16, u32);

/// A ring buffer of visits, and a tracker that counts those in it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ring<S: Size, L: Size, F, T: TileNumber> {
    pub(crate) tracker: Tracker<S, F>,
    tiles: L::Array<T>,
    /// Where the next visit goes. Once the ring is full, the oldest is there.
    next: usize,
}

impl<S: Size, L: Size, T: TileNumber> Ring<S, L, f64, T> {
    pub(crate) fn to_f32(&self) -> Ring<S, L, f32, T> {
        Ring { tracker: self.tracker.to_f32(), tiles: self.tiles.clone(), next: self.next }
    }
}

impl<S: Size, L: Size, F: Real, T: TileNumber> Ring<S, L, F, T> {
    pub(crate) fn empty(tiles: S, length: L) -> Result<Self, Error> {
        check::count("window length", length.length(), 1, MAX_LENGTH)?;
        check_tiles(tiles.length(), MAX_TILES)?;
        Ok(Self::of_checked_sizes(tiles, length))
    }

    /// Returns no `Result`, which would cost a microcontroller another copy on its stack.
    #[inline(always)]
    pub(crate) fn of_checked_sizes(tiles: S, length: L) -> Self {
        Self { tracker: Tracker::empty(tiles), tiles: length.filled(T::of(0)), next: 0 }
    }

    #[inline]
    pub(crate) fn record(&mut self, tile: usize) -> Result<(), Error> {
        check_tile(tile, self.tracker.tiles())?;
        self.record_chosen(|_| tile);
        Ok(())
    }

    /// Records the tile that `choose` picks. It is shown the visits that will stay in the ring.
    #[inline]
    pub(crate) fn record_chosen(&mut self, choose: impl FnOnce(&Tracker<S, F>) -> usize) -> usize {
        if self.is_full() {
            self.tracker.remove(self.tiles.as_ref()[self.next].get());
        }
        let tile = choose(&self.tracker);
        self.tracker.add(tile);
        self.tiles.as_mut()[self.next] = T::of(tile);
        self.next = if self.next + 1 == self.length() { 0 } else { self.next + 1 };
        tile
    }

    pub(crate) fn clear(&mut self) {
        self.tracker.clear();
        self.tiles.as_mut().fill(T::of(0));
        self.next = 0;
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.tracker.visits() == self.length() as u64
    }

    #[inline]
    pub(crate) fn length(&self) -> usize {
        self.tiles.as_ref().len()
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Error, Real, Ring, Size, TileNumber, check};
    use crate::size::exactly;
    use crate::size::wire::List;

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(bound = "")]
    struct Wire<S: Size, L: Size> {
        /// The counts follow from the ring. If only their number were saved, a few bytes of input
        /// could demand megabytes of memory.
        counts: List<S, u32>,
        ring: List<L, u32>,
        next: u32,
        full: bool,
    }

    impl<S: Size, L: Size, F: Real, T: TileNumber> From<&Ring<S, L, F, T>> for Wire<S, L> {
        fn from(window: &Ring<S, L, F, T>) -> Self {
            let counts = S::array_from(window.tracker.counts().iter().copied());
            let ring = L::array_from(window.tiles.as_ref().iter().map(|tile| tile.get() as u32));
            Self {
                counts: List(counts.expect("each tile has a count")),
                ring: List(ring.expect("each place has a tile")),
                next: window.next as u32,
                full: window.is_full(),
            }
        }
    }

    impl<S: Size, L: Size, F: Real, T: TileNumber> TryFrom<Wire<S, L>> for Ring<S, L, F, T> {
        type Error = Error;

        fn try_from(wire: Wire<S, L>) -> Result<Self, Error> {
            let (counts, ring) = (wire.counts.0.as_ref(), wire.ring.0.as_ref());
            let mut window = Self::empty(exactly(counts.len())?, exactly(ring.len())?)?;
            let next = check::saturating_usize(wire.next);
            check::count("place in the window", next, 0, ring.len() - 1)?;
            for &tile in if wire.full { ring } else { &ring[..next] } {
                window.record(check::saturating_usize(tile))?;
            }
            for (&saved, &found) in counts.iter().zip(window.tracker.counts()) {
                let allowed = "the number of the tile's visits in the window";
                check::that("a tile's count", f64::from(saved), saved == found, allowed)?;
            }
            window.next = next;
            Ok(window)
        }
    }

    playfit_core::internal::saved::saved_as!([S: Size, L: Size, F: Real, T: TileNumber] Ring<S, L, F, T> => Wire<S, L>);
}
