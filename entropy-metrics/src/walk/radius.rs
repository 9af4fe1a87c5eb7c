use playfit_core::internal::check;

use crate::board::{Board, Position};
use crate::error::Error;
use crate::size::{Size, check_tiles};

/// Checking that a board is in one piece takes time quadratic in its tiles.
const MAX_TILES: usize = 16_384;
/// Lets a hexagon's neighbours count as 1 away, whatever rounding did to their positions.
const ROUNDING_ALLOWANCE: f32 = 1.0002;

/// A walk's longest step. It has been checked that such steps connect every tile of the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Radius(f32);

impl Radius {
    pub(super) const PAPER: Self = Self(3.0);

    pub(super) fn on<S: Size>(board: &Board<S>, length: f32) -> Result<Self, Error> {
        check_tiles(board.tiles(), MAX_TILES)?;
        let radius = Self(check::within("radius", length, 0.0, 1e9)?);
        match radius.unreachable_tile(board) {
            Some(tile) => Err(Error::Disconnected { tile }),
            None => Ok(radius),
        }
    }

    pub(super) fn length(self) -> f32 {
        self.0
    }

    #[inline]
    pub(super) fn spans(self, from: Position, to: Position) -> bool {
        from.squared_distance(to) <= self.0 * self.0 * ROUNDING_ALLOWANCE
    }

    /// A breadth-first search from tile 0, which moves the tiles that it reaches to the front.
    fn unreachable_tile<S: Size>(self, board: &Board<S>) -> Option<usize> {
        let mut order = board.size().array_of(0u16);
        let order = order.as_mut();
        order.iter_mut().zip(0..).for_each(|(slot, tile)| *slot = tile);
        let position = |tile: u16| board.positions()[usize::from(tile)];
        let (mut searched, mut reached) = (0, 1);
        while searched < reached {
            let from = position(order[searched]);
            let unreached = reached..order.len();
            for index in unreached {
                if self.spans(from, position(order[index])) {
                    order.swap(reached, index);
                    reached += 1;
                }
            }
            searched += 1;
        }
        order[reached..].iter().min().map(|&tile| tile.into())
    }
}
