//! A player who really walks the maze. It has no rating, and no formula decides whether it wins.

use playfit::{Answer, SeededRng};

use crate::maze::Maze;

/// It gives up on a maze after so many tries.
const PATIENCE: u32 = 30;
/// With each step back out of a dead end, this is the chance that it will avoid that cell on later tries.
const MEMORY: f64 = 0.9;

pub struct Bot {
    /// The chance that it sees the right way at a fork. Otherwise it guesses.
    pub sense: f64,
}

impl Bot {
    /// Tries until it is out or gives up, and returns the last try with the number of failures before it.
    pub fn play(&self, maze: &Maze, rng: &mut SeededRng) -> (Answer, u32) {
        let (mut avoided, mut failures) = (vec![false; maze.doors.len()], 0);
        loop {
            let is_out = self.walk(maze, &mut avoided, rng);
            if is_out || failures + 1 == PATIENCE {
                return (Answer::from(is_out), failures);
            }
            failures += 1;
        }
    }

    /// The true chance on a first try, estimated from 50 walks that the coach never sees.
    pub fn chance(&self, maze: &Maze, rng: &mut SeededRng) -> f64 {
        let wins = (0..50).filter(|_| self.walk(maze, &mut vec![false; maze.doors.len()], rng));
        wins.count() as f64 / 50.0
    }

    /// A depth-first search, for as long as the torch burns.
    fn walk(&self, maze: &Maze, avoided: &mut [bool], rng: &mut SeededRng) -> bool {
        let (mut seen, mut trail) = (avoided.to_vec(), vec![0]);
        for _ in 0..maze.torch {
            let Some(&cell) = trail.last() else { return false };
            seen[cell] = true;
            let ways: Vec<usize> =
                maze.doors[cell].iter().copied().filter(|&it| !seen[it]).collect();
            match ways.iter().min_by_key(|&&way| maze.distances[way]) {
                Some(&best) if rng.uniform() < self.sense => trail.push(best),
                Some(_) => trail.push(ways[rng.index(ways.len())]),
                None => {
                    let is_closed_off =
                        maze.doors[cell].iter().filter(|&&it| !avoided[it]).count() == 1;
                    avoided[cell] = cell > 0 && is_closed_off && rng.uniform() < MEMORY;
                    trail.pop();
                }
            }
            if trail.last() == Some(&maze.way_out()) {
                return true;
            }
        }
        false
    }
}
