use playfit_core::InvalidValue;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside its range.
    #[error(transparent)]
    InvalidValue(#[from] InvalidValue),
    /// The board has no tile with this number.
    #[error("there is no tile {tile}: the board has {tiles}, numbered from 0")]
    #[non_exhaustive]
    UnknownTile {
        /// The number that was given.
        tile: usize,
        /// How many tiles there are.
        tiles: usize,
    },
    /// A count has reached `u32::MAX`.
    #[error("the count for tile {tile} is full; clear the tracker, or use a window")]
    #[non_exhaustive]
    CountFull {
        /// The tile that was visited.
        tile: usize,
    },
    /// A walk's radius leaves the board in separate parts.
    #[error(
        "no steps within the radius lead from tile 0 to tile {tile}; widen the radius or leave that tile out"
    )]
    #[non_exhaustive]
    Disconnected {
        /// One of the tiles that cannot be reached.
        tile: usize,
    },
}

#[inline]
pub(crate) fn check_tile(tile: usize, tiles: usize) -> Result<usize, Error> {
    if tile < tiles { Ok(tile) } else { Err(Error::UnknownTile { tile, tiles }) }
}

/// Checks a tile number that was read from a save.
#[cfg(feature = "serde")]
pub(crate) fn check_saved_tile(tile: u32, tiles: usize) -> Result<usize, Error> {
    check_tile(playfit_core::internal::check::saturating_usize(tile), tiles)
}
