//! Weights on the values of one feature.

use alloc::vec::Vec;

use playfit_core::internal::codec::saved_fields;

use crate::tuning::{EXTRAPOLATION, TAIL_WEIGHT};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub value: f64,
    pub weight: f64,
}

saved_fields! {
    #[codecs(serde)]
    impl[] Cell as tuple { value in (-1e18, 1e18), weight in (-1e9, 1e9) }
}

/// Cells in rising order of value. Each stands for the values near it, and is itself one that was seen.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Histogram(pub Vec<Cell>);

impl Histogram {
    pub fn total(&self) -> f64 {
        self.0.iter().map(|cell| cell.weight).sum()
    }

    pub fn count(&mut self, value: f64) {
        let at = self.0.partition_point(|cell| cell.value < value);
        match self.0.get_mut(at) {
            Some(cell) if cell.value == value => cell.weight += 1.0,
            _ => self.0.insert(at, Cell { value, weight: 1.0 }),
        }
    }

    /// Merges the lightest neighbours until at most `length` cells are left. The cells then have about
    /// equal weights, as quantiles do, and a feature with only a few values keeps even its rarest.
    pub fn shrink_to(&mut self, length: usize) {
        while self.0.len() > length {
            let (cells, mut lightest) = (&mut self.0, (f64::INFINITY, 0));
            for (at, pair) in cells.windows(2).enumerate() {
                let factor = if at == 0 || at + 2 == cells.len() { TAIL_WEIGHT } else { 1.0 };
                let weight = factor * (pair[0].weight + pair[1].weight);
                lightest = if weight < lightest.0 { (weight, at) } else { lightest };
            }
            let (upper, lower) = (cells.remove(lightest.1 + 1), &mut cells[lightest.1]);
            let value = if upper.weight > lower.weight { upper.value } else { lower.value };
            *lower = Cell { value, weight: lower.weight + upper.weight };
        }
    }

    /// Writes a value as a blend of two cells: their positions, each with its share. Between cells that
    /// is linear interpolation. Beyond them one share is negative. There must be a cell.
    #[inline]
    pub fn blend(&self, value: f64) -> [(usize, f64); 2] {
        let (cells, last) = (&self.0, self.0.len() - 1);
        let along = |from: usize, to: usize| {
            (value - cells[from].value) / (cells[to].value - cells[from].value)
        };
        let beyond = |from: usize, to: usize| {
            (from, to, 1.0 + EXTRAPOLATION / (1.0 + EXTRAPOLATION / (along(from, to) - 1.0)))
        };
        let (from, to, share) = match cells.iter().filter(|cell| cell.value <= value).count() {
            _ if last == 0 => (0, 0, 0.0),
            0 => beyond(last.div_ceil(2), 0),
            below if below > last => beyond(last / 2, last),
            below => (below - 1, below, along(below - 1, below)),
        };
        [(from, 1.0 - share), (to, share)]
    }

    /// Each cell's distance from the weighted mean, as a share of the range, and the weighted variance of those.
    pub fn centred(&self) -> (Vec<f64>, f64) {
        let (lowest, total) = (self.0[0].value, self.total());
        let range = (self.0[self.0.len() - 1].value - lowest).max(f64::MIN_POSITIVE);
        let place = |cell: &Cell| (cell.value - lowest) / range;
        let mean = self.0.iter().map(|cell| cell.weight * place(cell)).sum::<f64>() / total;
        let distances: Vec<f64> = self.0.iter().map(|cell| place(cell) - mean).collect();
        let squares = self.0.iter().zip(&distances).map(|(cell, it)| cell.weight * it * it);
        let variance = squares.sum::<f64>() / total;
        (distances, variance)
    }

    /// Whether it could have come from [`count`](Self::count), and has at most so many cells.
    #[cfg(feature = "serde")]
    pub fn is_sound(&self, most: usize) -> bool {
        (1..=most).contains(&self.0.len())
            && self.0.is_sorted_by(|lower, upper| lower.value < upper.value)
            && self.0.iter().all(|cell| cell.weight >= super::LEAST_WEIGHT)
    }
}
