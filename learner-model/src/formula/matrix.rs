//! Small symmetric matrices, whose arithmetic gives the same bits on every target.

use alloc::vec;
use alloc::vec::Vec;

use playfit_core::Real;
use playfit_core::internal::check::clamped;

/// No entry that play gives comes near this size.
pub(super) const LIMIT: f64 = 1e12;

/// A square matrix, a row after another.
#[derive(Clone, Debug)]
pub(super) struct Matrix<F> {
    pub size: usize,
    pub cells: Vec<F>,
}

#[inline]
fn add_multiple<F: Real>(sum: &mut [F], factor: F, row: &[F]) {
    if factor != F::zero() {
        sum.iter_mut().zip(row).for_each(|(sum, &cell)| *sum += factor * cell);
    }
}

impl<F: Real> Matrix<F> {
    pub fn zero(size: usize) -> Self {
        Self { size, cells: vec![F::zero(); size * size] }
    }

    #[inline]
    pub fn row(&self, at: usize) -> &[F] {
        &self.cells[at * self.size..][..self.size]
    }

    #[inline]
    pub fn row_mut(&mut self, at: usize) -> &mut [F] {
        &mut self.cells[at * self.size..][..self.size]
    }

    pub fn times(&self, vector: &[F]) -> Vec<F> {
        let mut product = vec![F::zero(); self.size];
        // Taking four rows at a time halves the loads and stores.
        let (fours, rest) = vector.as_chunks::<4>();
        for (at, &[a, b, c, d]) in (0..).step_by(4).zip(fours) {
            let rows = self.row(at).iter().zip(self.row(at + 1));
            let rows = rows.zip(self.row(at + 2).iter().zip(self.row(at + 3)));
            for (sum, ((&w, &x), (&y, &z))) in product.iter_mut().zip(rows) {
                *sum += (a * w + b * x) + (c * y + d * z);
            }
        }
        (4 * fours.len()..)
            .zip(rest)
            .for_each(|(at, &it)| add_multiple(&mut product, it, self.row(at)));
        product
    }

    /// Adds `factor` times the outer product of a vector with itself.
    pub fn add_outer(&mut self, factor: F, vector: &[F]) {
        (0..self.size).for_each(|at| add_multiple(self.row_mut(at), factor * vector[at], vector));
    }
}

impl Matrix<f64> {
    /// Inverts a positive definite matrix in place, by Gauss-Jordan elimination. Any other matrix, which
    /// only a damaged save could hold, gives finite numbers.
    pub fn invert(&mut self) {
        for at in 0..self.size {
            let mut pivot_row = self.row(at).to_vec();
            let reciprocal = 1.0 / pivot_row[at].max(1.0 / LIMIT);
            pivot_row[at] = 1.0;
            pivot_row
                .iter_mut()
                .for_each(|cell| *cell = clamped(*cell * reciprocal, -LIMIT, LIMIT));
            for other in 0..self.size {
                let row = self.row_mut(other);
                let factor = core::mem::take(&mut row[at]);
                add_multiple(row, -factor, &pivot_row);
            }
            self.row_mut(at).copy_from_slice(&pivot_row);
        }
        self.cells.iter_mut().for_each(|cell| *cell = clamped(*cell, -LIMIT, LIMIT));
    }
}

#[cfg(test)]
mod tests {
    use super::Matrix;

    #[test]
    fn the_inverse_of_the_hilbert_matrix_is_the_published_one() {
        let cells = (0..9).map(|at| 1.0 / f64::from(at / 3 + at % 3 + 1)).collect();
        let mut matrix = Matrix { size: 3, cells };
        matrix.invert();
        let inverse = [9.0, -36.0, 30.0, -36.0, 192.0, -180.0, 30.0, -180.0, 180.0];
        assert!(matrix.cells.iter().zip(inverse).all(|(ours, it)| (ours - it).abs() < 1e-9));
    }
}
