//! A generator of mazes, and the numbers that describe one.

use std::collections::VecDeque;
use std::fmt;

use playfit::{Item, SeededRng};

/// The way in is the top left cell, and the way out the bottom right.
pub struct Maze {
    width: usize,
    /// For each cell, the neighbours that no wall hides.
    pub doors: Vec<Vec<usize>>,
    /// For each cell, the steps from it to the way out.
    pub distances: Vec<usize>,
    /// The torch burns out after so many steps.
    pub torch: usize,
}

impl Maze {
    /// Carves a maze of a random size with the growing-tree algorithm, and knocks a few more holes in its walls.
    pub fn generate(rng: &mut SeededRng) -> Self {
        let (width, height) = (4 + rng.index(12), 3 + rng.index(8));
        let mut maze = Self {
            width,
            doors: vec![Vec::new(); width * height],
            distances: Vec::new(),
            torch: 0,
        };
        // Going on from the newest cell makes long corridors, and from any other a fork.
        let (forking, mut frontier) = (rng.uniform().powi(2), vec![0]);
        while !frontier.is_empty() {
            let at = if rng.uniform() < forking {
                rng.index(frontier.len())
            } else {
                frontier.len() - 1
            };
            let mut unvisited = maze.neighbours(frontier[at]);
            unvisited.retain(|&cell| maze.doors[cell].is_empty());
            if unvisited.is_empty() {
                frontier.remove(at);
            } else {
                frontier.push(unvisited[rng.index(unvisited.len())]);
                maze.open(frontier[at], frontier[frontier.len() - 1]);
            }
        }
        for _ in 0..rng.index(5) {
            let cell = rng.index(maze.doors.len());
            let neighbours = maze.neighbours(cell);
            maze.open(cell, neighbours[rng.index(neighbours.len())]);
        }
        maze.measure();
        maze.torch = maze.distances[0] + 4 + rng.index(50);
        maze
    }

    pub fn way_out(&self) -> usize {
        self.doors.len() - 1
    }

    /// All that the coach is told. Nothing is scaled, and nothing says which way a number points.
    pub fn described(&self) -> Item {
        let nearer = |&cell: &usize| {
            self.doors[cell].iter().copied().find(|&it| self.distances[it] < self.distances[cell])
        };
        let path = std::iter::successors(Some(0), nearer);
        let counts = [
            ("cells", self.doors.len()),
            ("dead ends", self.doors.iter().filter(|doors| doors.len() == 1).count()),
            ("forks on the path", path.filter(|&cell| self.doors[cell].len() > 2).count()),
            ("path length", self.distances[0]),
            ("spare steps", self.torch - self.distances[0]),
            ("width", self.width),
        ];
        Item::new("maze").with_features(counts.map(|(name, count)| (name, count as f64)))
    }

    fn neighbours(&self, cell: usize) -> Vec<usize> {
        let (width, column) = (self.width, cell % self.width);
        let sides = [(column > 0).then(|| cell - 1), (column + 1 < width).then_some(cell + 1)];
        let ends =
            [cell.checked_sub(width), Some(cell + width).filter(|&it| it < self.doors.len())];
        sides.into_iter().chain(ends).flatten().collect()
    }

    fn open(&mut self, one: usize, other: usize) {
        if !self.doors[one].contains(&other) {
            self.doors[one].push(other);
            self.doors[other].push(one);
        }
    }

    /// A breadth-first search from the way out.
    fn measure(&mut self) {
        self.distances = vec![usize::MAX; self.doors.len()];
        let mut queue = VecDeque::from([(self.way_out(), 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            if distance < self.distances[cell] {
                self.distances[cell] = distance;
                queue.extend(self.doors[cell].iter().map(|&next| (next, distance + 1)));
            }
        }
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(to, "  {}", "__".repeat(self.width - 1))?;
        for (cell, doors) in self.doors.iter().enumerate() {
            let is_last = cell == self.way_out();
            let floor = if is_last || doors.contains(&(cell + self.width)) { ' ' } else { '_' };
            let wall = if doors.contains(&(cell + 1)) { '.' } else { '|' };
            write!(to, "{}{floor}{wall}", if cell % self.width == 0 { "\n|" } else { "" })?;
        }
        Ok(())
    }
}
