//! The operations of the tile game.

use anyhow::Result;
use playfit::SeededRng;
use playfit::rand_core::Rng;
use playfit::tiles::{self, Board, TileGame, TileRules};
use serde::{Deserialize, Serialize};

use crate::fields::{Done, Seconds, Shortfall, UnixTime};

pub struct Floor {
    game: TileGame<'static, usize>,
    /// Its own, so that the number of ticks changes no other reply.
    rng: SeededRng,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AddTiles {
    columns: u32,
    rows: u32,
    /// The length of the game. By default, 90.
    seconds: Option<Seconds>,
    /// The slowest and the fastest speed, in bugs a second. By default, 0.25 and 3.
    speeds: Option<[f64; 2]>,
    /// How widely the bug roams, from 0 to 1. By default, 0.95.
    entropy: Option<f64>,
    /// The bug's longest step, in tiles. By default, 3.
    radius: Option<f32>,
    /// The player's `response` in an earlier game, to start at their pace.
    response: Option<Seconds>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Tick {
    /// Seconds on any one clock.
    #[cfg_attr(feature = "schema", schemars(with = "f64"))]
    at: UnixTime,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Press {
    tile: u32,
    /// Seconds on any one clock.
    #[cfg_attr(feature = "schema", schemars(with = "f64"))]
    at: UnixTime,
}

/// How a tile game stands.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TileStatus {
    /// The tile to light. Tiles are numbered along each row, from 0.
    lit: Option<usize>,
    hits: u32,
    /// Those that were smashed or got away.
    bugs: u32,
    /// Bugs a second.
    speed: f64,
    shortfall: Option<Shortfall>,
    /// Seconds until the game is over.
    left: f64,
    /// Seconds until the next tick is needed, if nobody presses.
    wait: f64,
    over: bool,
    /// The mean seconds from a bug's showing to its hit.
    response: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Pressed {
    verdict: Verdict,
}

/// What a press came to. A `repeat` is a bounce, and does not count.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Hit,
    Miss,
    Repeat,
    NotPlaying,
}

impl Floor {
    pub fn begin(
        kept: &mut Option<Box<Self>>,
        request: &AddTiles,
        target: f64,
        rng: &mut SeededRng,
    ) -> Result<Done> {
        let rules = TileRules::default().with_hit_rate(target)?;
        let rules = request.seconds.iter().fold(rules, |it, length| it.with_length(length.0));
        let rules = request.response.iter().fold(rules, |it, time| it.with_response_time(time.0));
        let rules = request.radius.into_iter().fold(rules, TileRules::with_radius);
        let rules = request.entropy.into_iter().try_fold(rules, TileRules::with_entropy)?;
        let rules =
            request.speeds.iter().try_fold(rules, |it, &[from, to]| it.with_speeds(from..=to))?;
        let board = Board::grid(request.columns as usize, request.rows as usize)?;
        let game = TileGame::new(&board, &rules)?;
        *kept = Some(Box::new(Self { game, rng: SeededRng::new(rng.next_u64()) }));
        Ok(Done::OK)
    }

    pub fn tick(&mut self, request: &Tick) -> TileStatus {
        let status = self.game.tick(request.at.0, &mut self.rng);
        TileStatus {
            lit: status.lit(),
            hits: status.hits(),
            bugs: status.bugs(),
            speed: status.speed(),
            shortfall: Shortfall::of(status.shortfall()),
            left: status.time_left().as_secs_f64(),
            wait: status.until_next_tick().as_secs_f64(),
            over: status.is_over(),
            response: self.game.features().mean_response_time().map(|time| time.as_secs_f64()),
        }
    }

    pub fn press(&mut self, request: &Press) -> Result<Pressed> {
        let verdict =
            match self.game.press(tiles::Press::new(request.tile as usize, request.at.0))? {
                tiles::Verdict::Hit => Verdict::Hit,
                tiles::Verdict::Miss => Verdict::Miss,
                tiles::Verdict::Repeat => Verdict::Repeat,
                _ => Verdict::NotPlaying,
            };
        Ok(Pressed { verdict })
    }
}
