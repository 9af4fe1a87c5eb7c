use core::convert::Infallible;

use playfit_core::InvalidValue;

/// Why a call was refused, or a game stopped. `E` is the error of a [`TileFloor`](super::TileFloor).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error<E = Infallible> {
    /// A number is outside its range.
    #[error(transparent)]
    InvalidValue(#[from] InvalidValue),
    /// A press was outside the board, or the bug cannot reach some tile.
    #[error(transparent)]
    Board(#[from] playfit_entropy_metrics::Error),
    /// The driver failed. Only `Debug` is asked of its error, as embedded-hal does.
    #[error("the floor's driver failed: {0:?}")]
    Floor(E),
    /// [`TileFloor::now`](super::TileFloor::now) gave the same time ten million times running.
    #[error("the floor's clock has stopped; is its timer running?")]
    ClockStopped,
}
