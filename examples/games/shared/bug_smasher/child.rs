use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::Result;
use playfit::entropy::{self, Tracker};
use playfit::neuroevo::SimulatedChildren;
use playfit::tiles::{Board, Fixed, Press, Status, TileFloor, TileGame, TileRules};
use playfit::{SeededRng, Timestamp};

/// The speeds, in bugs a second, over which the children's tastes are stated.
pub const SPEEDS: RangeInclusive<f64> = 0.4..=1.0;
pub const ENTROPIES: RangeInclusive<f64> = 0.3..=0.95;
/// The usual response times of the quickest and the slowest child.
const RESPONSE_SECONDS: RangeInclusive<f64> = 0.3..=1.1;
/// How much one response differs from the next, as a share.
const RESPONSE_SPREAD: f64 = 0.2;
const STUMBLE_CHANCE: f64 = 0.15;

/// Speed and entropy.
pub type Settings = [f64; 2];
pub type Game<'a> = TileGame<'a, Fixed<36>>;

/// A made-up child on the paper's 6 x 6 floor, with a clock that jumps from event to event.
///
/// The game sees only its presses and its answers, never its slowness or its fun.
#[derive(Clone, Debug)]
pub struct Child {
    tastes: SimulatedChildren,
    slowness: f64,
    rng: SeededRng,
    now: Timestamp,
    planned: VecDeque<Press>,
    /// The tile and the speed of each bug of the latest game.
    bugs: Vec<(usize, f64)>,
}

impl Child {
    pub fn new(tastes: &SimulatedChildren, rng: &mut SeededRng) -> Self {
        Self {
            tastes: tastes.clone(),
            slowness: tastes.response_time(rng),
            rng: SeededRng::new(rng.index(usize::MAX) as u64),
            now: Timestamp::ZERO,
            planned: VecDeque::new(),
            bugs: Vec::new(),
        }
    }

    pub fn play<'a>(&mut self, rules: &TileRules<'a>, rng: &mut SeededRng) -> Result<Game<'a>> {
        self.bugs.clear();
        let mut game = TileGame::new(&Board::paper(), rules)?;
        game.run(self, rng)?;
        Ok(game)
    }

    /// Of the tiles that the latest game's bugs really took.
    pub fn entropy_seen(&self) -> Result<f64> {
        let mut tiles = Tracker::new(Fixed::<36>)?;
        self.bugs.iter().try_for_each(|&(tile, _)| tiles.record(tile))?;
        Ok(tiles.entropy().unwrap_or(0.0))
    }

    /// The true fun of these settings, from 0 to 1.
    pub fn fun_at(&self, settings: Settings) -> Result<f64> {
        Ok(self.tastes.fun(shares(settings), self.slowness)?)
    }

    /// The true fun of the latest game as it was played, averaged over its time.
    pub fn fun_had(&self) -> Result<f64> {
        let (entropy, mut fun, mut seconds) = (self.entropy_seen()?, 0.0, 0.0);
        for &(_, speed) in &self.bugs {
            fun += self.fun_at([speed, entropy])? / speed;
            seconds += 1.0 / speed;
        }
        Ok(fun / seconds)
    }

    /// "Was the first game more fun than the second?" One answer in five is the wrong way round.
    pub fn prefers(&mut self, first: Settings, second: Settings) -> Result<bool> {
        Ok(self.tastes.prefers(shares(first), shares(second), self.slowness, &mut self.rng)?)
    }

    fn plan_press(&mut self, tile: usize, seconds: f64) -> Result<(), entropy::Error> {
        let press = Press::new(tile, self.now + Duration::from_secs_f64(seconds));
        self.planned.push_back(press.with_pressure(0.5 + self.rng.uniform())?);
        Ok(())
    }
}

impl TileFloor for Child {
    type Error = entropy::Error;

    fn now(&mut self) -> Timestamp {
        self.now
    }

    fn light(&mut self, tile: Option<usize>) -> Result<(), Self::Error> {
        self.planned.clear();
        let Some(tile) = tile else { return Ok(()) };
        let luck = 1.0 + RESPONSE_SPREAD * self.rng.normal().clamp(-3.0, 3.0);
        let seconds = along(&RESPONSE_SECONDS, self.slowness) * luck;
        if self.rng.uniform() < STUMBLE_CHANCE {
            let beside = tile ^ 1;
            self.plan_press(beside, 0.7 * seconds)?;
        }
        self.plan_press(tile, seconds)
    }

    fn wait(&mut self, at_most: Duration) -> Result<Option<Press>, Self::Error> {
        let until = self.now + at_most;
        let press = self.planned.pop_front().filter(|press| press.time() < until);
        self.now = press.map_or(until, |press| press.time());
        Ok(press)
    }

    fn show(&mut self, status: &Status) -> Result<(), Self::Error> {
        self.bugs.extend(status.lit().map(|tile| (tile, status.speed())));
        Ok(())
    }
}

/// The value this share of the way along a range.
pub fn along(range: &RangeInclusive<f64>, share: f64) -> f64 {
    range.start() + share * (range.end() - range.start())
}

/// Tastes are stated in shares of each setting's range. A setting beyond it counts as its end.
fn shares([speed, entropy]: Settings) -> Settings {
    let share = |value: f64, range: RangeInclusive<f64>| {
        ((value - range.start()) / (range.end() - range.start())).clamp(0.0, 1.0)
    };
    [share(speed, SPEEDS), share(entropy, ENTROPIES)]
}
