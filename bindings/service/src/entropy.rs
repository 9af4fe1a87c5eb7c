//! The operations of entropy: measuring a path, and making one.

use anyhow::{Result, ensure};
use playfit::SeededRng;
use playfit::entropy::{self, Board, Tracker};
use serde::{Deserialize, Serialize};

/// A step takes time in proportion to the tiles, so this bounds the wait.
const MAX_STEPS_BY_TILES: u64 = 100_000_000;
const MAX_STEPS: u32 = 1_000_000;
const DEFAULT_RADIUS: f32 = 3.0;

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Visits {
    /// How many tiles the board has.
    tiles: u32,
    /// Each visit's tile, from 0.
    visits: Vec<u32>,
}

/// How widely play spreads, from 0 for one tile to 1 for all alike. With no visits there is none.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Entropy {
    entropy: Option<f64>,
    /// What a very long game would give, since a short one reads low.
    corrected: Option<f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AskWalk {
    columns: u32,
    rows: u32,
    /// The entropy to hold over the latest 100 steps.
    entropy: f64,
    steps: u32,
    /// The longest step, in tiles. By default, 3.
    radius: Option<f32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Walk {
    /// Tiles are numbered along each row, from 0.
    path: Vec<usize>,
    /// That of its latest 100 steps, which may fall short of the aim.
    entropy: Option<f64>,
}

pub fn measure(request: &Visits) -> Result<Entropy> {
    let mut tracker = Tracker::new(request.tiles as usize)?;
    request.visits.iter().try_for_each(|&tile| tracker.record(tile as usize))?;
    Ok(Entropy { entropy: tracker.entropy(), corrected: tracker.corrected_entropy() })
}

pub fn walk(request: &AskWalk, rng: &mut SeededRng) -> Result<Walk> {
    let board = Board::grid(request.columns as usize, request.rows as usize)?;
    let (steps, most) = (request.steps, MAX_STEPS_BY_TILES / board.tiles() as u64);
    let most = most.min(MAX_STEPS.into());
    ensure!(
        u64::from(steps) <= most,
        "`steps` is {steps}, but on this board must be at most {most}"
    );
    let radius = request.radius.unwrap_or(DEFAULT_RADIUS);
    let mut walk = entropy::Walk::new(board, radius, request.entropy)?;
    Ok(Walk { path: (0..steps).map(|_| walk.next(rng)).collect(), entropy: walk.entropy() })
}
