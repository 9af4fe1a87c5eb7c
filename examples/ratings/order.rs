//! The order in which matches are rated.

use playfit::{SeededRng, Timestamp};
use support::Table;

/// Matches in the order of rating: each one's position in the table, and its time.
pub struct Order {
    pub matches: Vec<(usize, Timestamp)>,
    pub is_dated: bool,
}

impl Order {
    /// By time. If no match has one, they are sorted by their `contents` and then shuffled, so that
    /// every order of the rows gives the same ratings, and no player's matches all come last.
    pub fn of<K: Ord>(
        table: &Table,
        times: &[Option<Timestamp>],
        contents: impl Fn(usize) -> K,
    ) -> Self {
        if let Some(matches) = support::in_time_order(table, times) {
            let undated = times.iter().filter(|time| time.is_none()).count();
            if undated > 0 {
                table.note(format_args!(
                    "matches with no date get that of the one before: {undated}"
                ));
            }
            return Self { matches, is_dated: true };
        }
        table.note("no match has a `date`, so they are rated as if all were played at once");
        let mut positions: Vec<usize> = (0..times.len()).collect();
        positions.sort_by_cached_key(|&at| contents(at));
        let mut rng = SeededRng::new(0);
        for last in 1..positions.len() {
            positions.swap(last, rng.index(last + 1));
        }
        let matches = positions.into_iter().map(|at| (at, Timestamp::ZERO)).collect();
        Self { matches, is_dated: false }
    }

    /// For each match of the table, its place in this order.
    pub fn places(&self) -> Vec<usize> {
        let mut places = vec![0; self.matches.len()];
        for (place, &(position, _)) in self.matches.iter().enumerate() {
            places[position] = place;
        }
        places
    }
}
