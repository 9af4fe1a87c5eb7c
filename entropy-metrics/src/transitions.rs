use playfit_core::Real;

use crate::error::{Error, check_tile};
use crate::size::{Size, check_tiles};
use crate::tally::{Normaliser, rise, sum_of_terms, term, total};

/// A count is kept for every pair of tiles: 16 MiB at this size.
const MAX_TILES: usize = 2048;

/// How hard the next tile is to guess from the current one, from 0 (certain) to 1.
///
/// A fixed tour of the board has a tile entropy of 1 and a transition entropy of 0. With T moves,
/// t(a, b) of them from a to b and t(a) from a, it is `-sum(t(a, b) ln(t(a, b) / t(a))) / (T ln n)`
/// on n tiles. Recording and reading take constant time, and memory is 4n² bytes.
///
/// There are n² possible moves, so a short game reads low. Compare games of the same length.
///
/// ```
/// use playfit_entropy_metrics::{Fixed, Transitions};
///
/// let mut tour = Transitions::new(Fixed::<9>)?;
/// for step in 0..90 {
///     tour.record(step % 9)?;
/// }
/// assert_eq!(tour.entropy(), Some(0.0));
/// # Ok::<(), playfit_entropy_metrics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Transitions<S: Size, F = f64> {
    /// Moves by the tile left, then by the tile entered.
    counts: S::Array<S::Array<u32>>,
    departures: S::Array<u64>,
    current: Option<usize>,
    moves: u64,
    departure_terms: u128,
    move_terms: u128,
    normaliser: Normaliser<F>,
}

impl<S: Size> Transitions<S> {
    /// A tracker for a board of this many tiles.
    ///
    /// # Errors
    /// If `tiles` is not from 1 to 2,048.
    pub fn new(tiles: S) -> Result<Self, Error> {
        check_tiles(tiles.length(), MAX_TILES)?;
        Ok(Self::over(tiles.array_of(tiles.array_of(0)), tiles.array_of(0), None))
    }

    /// A copy that works in `f32`.
    pub fn to_f32(&self) -> Transitions<S, f32> {
        Transitions::over(self.counts.clone(), self.departures.clone(), self.current)
    }
}

impl<S: Size, F: Real> Transitions<S, F> {
    /// Works everything out from `counts`, overwriting `departures`.
    fn over(
        counts: S::Array<S::Array<u32>>,
        mut departures: S::Array<u64>,
        current: Option<usize>,
    ) -> Self {
        let rows = counts.as_ref();
        for (sum, row) in departures.as_mut().iter_mut().zip(rows) {
            *sum = total(row.as_ref());
        }
        Self {
            moves: departures.as_ref().iter().sum(),
            departure_terms: departures.as_ref().iter().map(|&sum| term::<F>(sum)).sum(),
            move_terms: rows.iter().map(|row| sum_of_terms::<F>(row.as_ref())).sum(),
            normaliser: Normaliser::new(rows.len()),
            counts,
            departures,
            current,
        }
    }

    /// Counts the move from the tile last recorded, if any, to this one.
    ///
    /// # Errors
    /// If there is no such tile, or the move has been made `u32::MAX` times.
    #[inline]
    pub fn record(&mut self, tile: usize) -> Result<(), Error> {
        check_tile(tile, self.tiles())?;
        if let Some(from) = self.current {
            let count = &mut self.counts.as_mut()[from].as_mut()[tile];
            *count = count.checked_add(1).ok_or(Error::CountFull { tile })?;
            self.move_terms += rise::<F>(u64::from(*count - 1));
            let departures = &mut self.departures.as_mut()[from];
            self.departure_terms += rise::<F>(*departures);
            *departures += 1;
            self.moves += 1;
        }
        self.current = Some(tile);
        Ok(())
    }

    /// Ends the current path, as between games: the next tile is a start, not a move.
    pub fn end_path(&mut self) {
        self.current = None;
    }

    /// Forgets every move.
    pub fn clear(&mut self) {
        self.counts.as_mut().iter_mut().for_each(|row| row.as_mut().fill(0));
        self.departures.as_mut().fill(0);
        (self.current, self.moves, self.departure_terms, self.move_terms) = (None, 0, 0, 0);
    }

    /// The entropy from 0 to 1, or `None` before the first move.
    #[inline]
    pub fn entropy(&self) -> Option<F> {
        self.normaliser.entropy(self.departure_terms, self.move_terms, self.moves)
    }

    /// The number of moves counted.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The number of tiles.
    #[inline]
    pub fn tiles(&self) -> usize {
        self.departures.as_ref().len()
    }
}

#[cfg(feature = "serde")]
mod wire {
    use playfit_core::internal::check;

    use super::{Error, MAX_TILES, Real, Size, Transitions, check_tiles};
    use crate::error::check_saved_tile;
    use crate::size::exactly;
    use crate::size::wire::List;

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(bound = "")]
    struct Wire<S: Size> {
        counts: List<S, List<S, u32>>,
        current: Option<u32>,
    }

    impl<S: Size, F: Real> From<&Transitions<S, F>> for Wire<S> {
        fn from(transitions: &Transitions<S, F>) -> Self {
            let rows = transitions.counts.as_ref().iter().map(|row| List(row.clone()));
            let counts = List(S::array_from(rows).expect("there is a row for each tile"));
            Self { counts, current: transitions.current.map(|tile| tile as u32) }
        }
    }

    impl<S: Size, F: Real> TryFrom<Wire<S>> for Transitions<S, F> {
        type Error = Error;

        fn try_from(wire: Wire<S>) -> Result<Self, Error> {
            let rows = wire.counts.0.as_ref();
            let tiles = check_tiles(rows.len(), MAX_TILES)?;
            for List(row) in rows {
                check::count("length of a row of moves", row.as_ref().len(), tiles, tiles)?;
            }
            let current = wire.current.map(|tile| check_saved_tile(tile, tiles)).transpose()?;
            let counts = S::array_from(rows.iter().map(|List(row)| row.clone()));
            let departures = exactly::<S>(tiles)?.array_of(0);
            Ok(Self::over(counts.expect("there is a row for each tile"), departures, current))
        }
    }

    playfit_core::internal::saved::saved_as!([S: Size, F: Real] Transitions<S, F> => Wire<S>);
}
