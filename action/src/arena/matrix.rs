//! The little linear algebra that a Kalman filter needs.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::internal::check::clamped;
use playfit_core::internal::math::dot;

/// Entries are clamped to this, so that no product overflows. Real play stays far below it. Frozen:
/// released saves rely on this limit, so it may only grow.
pub(super) const MAX_ENTRY: f64 = 1e6;

#[derive(Clone, Debug)]
pub(super) struct Matrix {
    pub columns: usize,
    /// The entries in row-major order.
    pub entries: Vec<f64>,
}

/// Adds `factor` times `step`. It rounds a tiny result to zero, before it can turn subnormal.
pub(super) fn add(to: &mut [f64], factor: f64, step: &[f64]) {
    for (value, step) in to.iter_mut().zip(step) {
        *value = (clamped(*value + factor * step, -MAX_ENTRY, MAX_ENTRY) + 1e-20) - 1e-20;
    }
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { columns, entries: vec![0.0; rows * columns] }
    }

    pub fn diagonal(rows: usize, columns: usize, value: impl Fn(usize) -> f64) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        (0..rows).for_each(|at| *matrix.at(at, at) = value(at));
        matrix
    }

    pub fn at(&mut self, row: usize, column: usize) -> &mut f64 {
        &mut self.entries[row * self.columns + column]
    }

    pub fn add_to_diagonal(&mut self, at: usize, value: f64) {
        add(core::slice::from_mut(self.at(at, at)), 1.0, &[value]);
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.entries.chunks(self.columns)
    }

    pub fn times(&self, column: &[f64]) -> Vec<f64> {
        self.rows().map(|row| dot(row, column)).collect()
    }

    /// The variance of a weighted sum, if this is the covariance of its terms.
    pub fn variance(&self, weights: &[f64]) -> f64 {
        dot(weights, &self.times(weights)).max(0.0)
    }

    pub fn product(&self, right: &Self) -> Self {
        let mut entries = vec![0.0; self.rows().count() * right.columns];
        for (sums, row) in entries.chunks_mut(right.columns).zip(self.rows()) {
            right.rows().zip(row).for_each(|(other, &factor)| add(sums, factor, other));
        }
        Self { columns: right.columns, entries }
    }

    /// The covariance of `self` times a vector that has this covariance.
    pub fn propagate(&self, covariance: &Self) -> Self {
        let half = self.product(covariance);
        let columns = self.rows().count();
        let mut entries = vec![0.0; columns * columns];
        for (sums, row) in entries.chunks_mut(columns).zip(half.rows()) {
            add(sums, 1.0, &self.times(row));
        }
        Self { columns, entries }
    }

    /// Adds `factor` times the product of a column and a row.
    pub fn add_product(&mut self, factor: f64, column: &[f64], row: &[f64]) {
        for (entries, height) in self.entries.chunks_mut(self.columns).zip(column) {
            add(entries, factor * height, row);
        }
    }
}
