use playfit_core::internal::{check, math};

use crate::error::{Error, check_tile};
use crate::size::{Fixed, MAX_TILES, Size, check_tiles, exactly};

/// Whole numbers up to this are exact in an `f32`.
const MAX_COORDINATE: f64 = 1e7;

/// The centre of a tile, in any one unit. On a grid, neighbours are 1 apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// Across: a grid's column.
    pub x: f32,
    /// Down: a grid's row.
    pub y: f32,
}

impl From<(f32, f32)> for Position {
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl Position {
    #[inline]
    pub(crate) fn squared_distance(self, other: Self) -> f32 {
        let (across, down) = (self.x - other.x, self.y - other.y);
        across * across + down * down
    }
}

/// Where each tile lies: a grid, a grid with holes, hexagons, or anything else.
///
/// Tiles are numbered from 0 in the order given, and row by row on a grid. A hole is not a tile.
///
/// ```
/// use playfit_entropy_metrics::Board;
///
/// # #[cfg(feature = "alloc")] {
/// let ring = Board::grid_where(3, 3, |column, row| (column, row) != (1, 1))?;
/// assert_eq!(ring.tiles(), 8);
/// assert_eq!(ring.tile_at((2.0, 1.0)), Some(4));
/// assert_eq!(ring.distance(3, 4), Some(2.0));
/// # }
/// # Ok::<(), playfit_entropy_metrics::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Board<S: Size> {
    size: S,
    positions: S::Array<Position>,
}

#[cfg(feature = "alloc")]
impl Board<usize> {
    /// A tile at each of these positions.
    ///
    /// # Errors
    /// If there are not from 1 to 4,194,304, or a coordinate is not from -10^7 to 10^7.
    pub fn new(positions: impl IntoIterator<Item: Into<Position>>) -> Result<Self, Error> {
        let positions = positions.into_iter().map(Into::into);
        Self::checked(check::list("number of tiles", positions, 1, MAX_TILES)?)
    }

    /// A full grid of square tiles.
    ///
    /// # Errors
    /// If it would not have from 1 to 4,194,304 tiles.
    pub fn grid(columns: usize, rows: usize) -> Result<Self, Error> {
        Self::grid_where(columns, rows, |_, _| true)
    }

    /// A grid with holes wherever `has_tile(column, row)` is false.
    ///
    /// # Errors
    /// If the grid has more than 4,194,304 places, or no tile.
    pub fn grid_where(
        columns: usize,
        rows: usize,
        mut has_tile: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self, Error> {
        let places = 0..check_tiles(columns.saturating_mul(rows), MAX_TILES)?;
        let tiles = places.filter(|place| has_tile(place % columns, place / columns));
        Self::new(tiles.map(|place| on_grid(place, columns)))
    }
}

impl<const N: usize> Board<Fixed<N>> {
    /// A tile at each of these positions, without a heap.
    ///
    /// # Errors
    /// If there are not from 1 to 4,194,304, or a coordinate is not from -10^7 to 10^7.
    pub fn fixed(positions: [impl Into<Position>; N]) -> Result<Self, Error> {
        Self::checked(positions.map(Into::into))
    }

    /// A full grid without a heap: `Board::<Fixed<12>>::fixed_grid(4, 3)`.
    ///
    /// # Errors
    /// If `columns` times `rows` is not `N`, or not from 1 to 4,194,304.
    pub fn fixed_grid(columns: usize, rows: usize) -> Result<Self, Error> {
        exactly::<Fixed<N>>(columns.saturating_mul(rows))?;
        Self::checked(core::array::from_fn(|place| on_grid(place, columns)))
    }
}

impl Board<Fixed<36>> {
    /// The Playware paper's 6 x 6 grid.
    pub const fn paper() -> Self {
        let (mut positions, mut place) = ([on_grid(0, 6); 36], 0);
        while place < positions.len() {
            positions[place] = on_grid(place, 6);
            place += 1;
        }
        Self { size: Fixed, positions }
    }
}

impl<S: Size> Board<S> {
    fn checked(positions: S::Array<Position>) -> Result<Self, Error> {
        let size = exactly(check_tiles(positions.as_ref().len(), MAX_TILES)?)?;
        for coordinate in positions.as_ref().iter().flat_map(|position| [position.x, position.y]) {
            check::within("coordinate", coordinate, -MAX_COORDINATE, MAX_COORDINATE)?;
        }
        Ok(Self { size, positions })
    }

    /// The number of tiles.
    pub fn tiles(&self) -> usize {
        self.size.length()
    }

    /// The number of tiles as a [`Size`], for a tracker that is kept as the board is.
    pub fn size(&self) -> S {
        self.size
    }

    /// Each tile's position.
    pub fn positions(&self) -> &[Position] {
        self.positions.as_ref()
    }

    /// Returns `tile` if the board has a tile of that number.
    ///
    /// # Errors
    /// [`Error::UnknownTile`] if it does not.
    pub fn check_tile(&self, tile: usize) -> Result<usize, Error> {
        check_tile(tile, self.tiles())
    }

    /// The first tile whose centre is exactly here. It searches every tile.
    pub fn tile_at(&self, position: impl Into<Position>) -> Option<usize> {
        let position = position.into();
        self.positions().iter().position(|&centre| centre == position)
    }

    /// The straight-line distance between two tiles' centres, or `None` if one is not a tile.
    pub fn distance(&self, from: usize, to: usize) -> Option<f64> {
        let (from, to) = (self.positions().get(from)?, self.positions().get(to)?);
        Some(math::sqrt(f64::from(from.squared_distance(*to))))
    }
}

const fn on_grid(place: usize, columns: usize) -> Position {
    Position { x: (place % columns) as f32, y: (place / columns) as f32 }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Board, Error, Position, Size};
    use crate::size::wire::List;

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(bound = "")]
    struct Wire<S: Size> {
        positions: List<S, (f64, f64)>,
    }

    impl<S: Size> From<&Board<S>> for Wire<S> {
        fn from(board: &Board<S>) -> Self {
            let pairs = board.positions().iter().map(|at| (at.x.into(), at.y.into()));
            Self { positions: List(S::array_from(pairs).expect("each tile has a position")) }
        }
    }

    impl<S: Size> TryFrom<Wire<S>> for Board<S> {
        type Error = Error;

        fn try_from(Wire { positions: List(pairs) }: Wire<S>) -> Result<Self, Error> {
            let positions =
                pairs.as_ref().iter().map(|&(x, y)| Position { x: x as f32, y: y as f32 });
            Self::checked(S::array_from(positions).expect("each tile has a position"))
        }
    }

    playfit_core::internal::saved::saved_as!([S: Size] Board<S> => Wire<S>);
}
