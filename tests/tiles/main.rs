//! The tile game, played through its public API by simulated players.

mod faults;
mod following;
mod own_model;
mod rules;

use std::time::Duration;

use playfit::neuroevo::FunModel;
use playfit::tiles::{Board, Fixed, Press, Status, TileFloor, TileGame, TileRules};
use playfit::{SeededRng, Timestamp};

type Game<'a> = TileGame<'a, Fixed<24>>;

fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

fn at(millis: i64) -> Timestamp {
    Timestamp::from_millis(millis)
}

fn game<'a>(rules: &TileRules<'a>) -> Game<'a> {
    TileGame::new(&Board::fixed_grid(8, 3).unwrap(), rules).unwrap()
}

/// A wall whose player takes as many milliseconds as `response` says, given the tile and the time.
struct Wall<R> {
    response: R,
    elapsed: i64,
    /// What the clock reads after so many milliseconds.
    clock: fn(i64) -> i64,
    arrival: Option<(usize, i64)>,
    shown: Vec<Status>,
}

impl<R: FnMut(usize, i64) -> Option<i64>> Wall<R> {
    fn new(response: R) -> Self {
        Self { response, elapsed: 0, clock: |elapsed| elapsed, arrival: None, shown: Vec::new() }
    }

    fn play(&mut self, rules: &TileRules<'_, f64, impl FunModel + Clone>, seed: u64) -> Status {
        let board = Board::<Fixed<24>>::fixed_grid(8, 3).unwrap();
        TileGame::new(&board, rules).unwrap().run(self, &mut SeededRng::new(seed)).unwrap()
    }

    /// How the game stood as each bug appeared.
    fn bugs(&self) -> Vec<Status> {
        self.shown.iter().copied().filter(|status| status.lit().is_some()).collect()
    }
}

impl<R: FnMut(usize, i64) -> Option<i64>> TileFloor for Wall<R> {
    type Error = ();

    fn now(&mut self) -> Timestamp {
        at((self.clock)(self.elapsed))
    }

    fn light(&mut self, tile: Option<usize>) -> Result<(), ()> {
        let now = self.elapsed;
        self.arrival = tile.and_then(|tile| Some((tile, now + (self.response)(tile, now)?)));
        Ok(())
    }

    fn wait(&mut self, at_most: Duration) -> Result<Option<Press>, ()> {
        let until = self.elapsed + at_most.as_millis() as i64;
        let arrival = self.arrival.take_if(|&mut (_, time)| time < until);
        self.elapsed = arrival.map_or(until, |(_, time)| time);
        Ok(arrival.map(|(tile, _)| Press::new(tile, self.now())))
    }

    fn show(&mut self, status: &Status) -> Result<(), ()> {
        self.shown.push(*status);
        Ok(())
    }
}

/// Log-normal response times about a median, with a lapse in twenty.
fn person(median_millis: f64, seed: u64) -> impl FnMut(usize, i64) -> Option<i64> {
    let mut rng = SeededRng::new(seed);
    move |_, _| (rng.uniform() > 0.05).then(|| (median_millis * (0.3 * rng.normal()).exp()) as i64)
}
