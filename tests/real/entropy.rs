//! Entropy on real people's paths through mazes. See docs/results/entropy.md for the data.

use std::collections::BTreeMap;

use anyhow::Result;
use playfit::entropy::{Board, Position, Tracker, Transitions, Window, tile_entropy};
use support::{Row, Table, data_dir};

struct Trace {
    tiles: usize,
    path: Vec<usize>,
}

/// Calls `visit` with each row of a table of places, its place, and the numbers in `columns`.
fn read_places(
    file: &str,
    columns: [&str; 2],
    mut visit: impl FnMut(&Row, Position, [u32; 2]) -> Result<()>,
) -> Result<()> {
    let mut table = Table::open(data_dir().join(file), &columns, &Default::default())?;
    let (x, y) = (table.column("x")?, table.column("y")?);
    let (first, second) = (table.column(columns[0])?, table.column(columns[1])?);
    while let Some(row) = table.next_row()? {
        let place = Position { x: row.number(x)? as f32, y: row.number(y)? as f32 };
        visit(&row, place, [row.count(first)?, row.count(second)?])?;
    }
    Ok(())
}

/// Each path, on a board whose holes are its maze's walls.
fn traces() -> Result<BTreeMap<u32, Trace>> {
    let mut floors: BTreeMap<u32, Vec<Position>> = BTreeMap::new();
    read_places("traces_maze_grids.csv", ["maze", "walkable"], |_, place, [maze, walkable]| {
        floors.entry(maze).or_default().extend((walkable == 1).then_some(place));
        Ok(())
    })?;
    let mut boards = BTreeMap::new();
    for (maze, floor) in floors {
        boards.insert(maze, Board::new(floor)?);
    }
    let mut traces = BTreeMap::new();
    read_places("traces_maze.csv", ["maze", "trace"], |row, place, [maze, trace]| {
        let board = &boards[&maze];
        let tile =
            board.tile_at(place).unwrap_or_else(|| panic!("row {} is in a wall", row.position()));
        traces
            .entry(trace)
            .or_insert(Trace { tiles: board.tiles(), path: Vec::new() })
            .path
            .push(tile);
        Ok(())
    })?;
    Ok(traces)
}

/// The textbook formula, with the platform's logarithm.
fn textbook_nats<T: Ord>(items: impl ExactSizeIterator<Item = T>) -> f64 {
    let total = items.len() as f64;
    let mut counts: BTreeMap<T, f64> = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1.0);
    counts.values().map(|count| -(count / total) * (count / total).ln()).sum()
}

/// With `PLAYFIT_LIST_TRACES` set, this prints each path's three entropies, to compare with another
/// implementation.
#[test]
#[ignore = "needs the maze traces"]
fn trackers_agree_with_the_textbook_formula_on_real_paths() -> Result<()> {
    const WINDOW: usize = 20;
    let traces = traces()?;
    let mut worst = 0.0f64;
    for (trace, Trace { tiles, path }) in &traces {
        let mut tracker = Tracker::new(*tiles)?;
        let mut window = Window::new(*tiles, WINDOW)?;
        let mut transitions = Transitions::new(*tiles)?;
        for &tile in path {
            tracker.record(tile)?;
            window.record(tile)?;
            transitions.record(tile)?;
        }
        assert_eq!(tracker.entropy(), tile_entropy(tracker.counts()));
        let ours = [tracker.entropy(), window.entropy(), transitions.entropy()].map(Option::unwrap);
        let textbook = [
            textbook_nats(path.iter()),
            textbook_nats(path.iter().rev().take(WINDOW)),
            textbook_nats(path.windows(2)) - textbook_nats(path.iter().rev().skip(1)),
        ];
        for (ours, nats) in ours.iter().zip(textbook) {
            worst = worst.max((ours - nats / (*tiles as f64).ln()).abs());
        }
        if std::env::var_os("PLAYFIT_LIST_TRACES").is_some() {
            println!("trace {trace} {} {} {}", ours[0], ours[1], ours[2]);
        }
    }
    println!(
        "{} paths; the largest difference from the textbook formula is {worst:.1e}",
        traces.len()
    );
    assert!(worst < 1e-12);
    Ok(())
}
