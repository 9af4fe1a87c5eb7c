use core::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, LN_2};

use playfit_core::SeededRng;
use playfit_core::internal::math::{exp, sqrt};
use playfit_core::rand_core::Rng;

/// Quick random draws for inner loops.
///
/// It owns a generator of known quality, seeded from the caller's, so loops may reject and retry.
#[derive(Debug)]
pub struct Draws {
    rng: SeededRng,
    normals: Batch,
    logarithms: Batch,
}

/// Enough values for the loops that make them to vectorise.
const BATCH: usize = 64;

/// Values that are made together, in loops that vectorise, and handed out one by one.
#[derive(Debug)]
struct Batch {
    values: [f32; BATCH],
    left: usize,
}

impl Batch {
    const EMPTY: Self = Self { values: [0.0; BATCH], left: 0 };

    #[inline]
    fn take(&mut self) -> f32 {
        self.left -= 1;
        self.values[self.left % BATCH]
    }
}

impl Draws {
    pub fn new(seed: u64) -> Self {
        Self { rng: SeededRng::new(seed), normals: Batch::EMPTY, logarithms: Batch::EMPTY }
    }

    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.rng.next_u32()
    }

    #[inline]
    pub fn seed(&mut self) -> u64 {
        self.rng.next_u64()
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / 16_777_216.0
    }

    #[inline]
    pub fn happens(&mut self, chance: f32) -> bool {
        self.unit() < chance
    }

    /// Metropolis's rule: true with the chance `exp(log_ratio)`. Under -17, that chance is smaller
    /// than the step of `unit`.
    #[inline]
    pub fn accepts(&mut self, log_ratio: f32) -> bool {
        log_ratio >= 0.0 || (log_ratio > -17.0 && self.happens(exp(log_ratio)))
    }

    #[inline]
    pub fn index(&mut self, len: usize) -> usize {
        playfit_core::internal::sample::index(&mut self.rng, len)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.index(last + 1)));
    }

    /// The logarithm of a number that is uniform on `(0, 1]`.
    #[inline]
    pub fn log_unit(&mut self) -> f32 {
        if self.logarithms.left == 0 {
            self.make_logarithms();
        }
        self.logarithms.take()
    }

    fn make_logarithms(&mut self) {
        let mut values =
            self.words().map(|word| ((word >> 1) as i32 as f32 + 0.5) / 2_147_483_648.0);
        values.iter_mut().for_each(|value| *value = quick_ln(*value));
        self.logarithms = Batch { values, left: BATCH };
    }

    /// A standard normal value.
    #[inline]
    pub fn normal(&mut self) -> f32 {
        if self.normals.left == 0 {
            self.make_normals();
        }
        self.normals.take()
    }

    /// The Box-Muller transform. Each angle lies within 45° of zero, where short Taylor series give
    /// its sine and cosine, and two random bits reflect it onto the whole circle.
    fn make_normals(&mut self) {
        let words = self.words();
        let (radii, angles) = words.split_at(BATCH / 2);
        let (xs, ys) = self.normals.values.split_at_mut(BATCH / 2);
        let mut lengths = [0.0; BATCH / 2];
        for (length, &word) in lengths.iter_mut().zip(radii) {
            *length = -2.0 * quick_ln(((word >> 1) as i32 as f32 + 0.5) / 2_147_483_648.0);
        }
        lengths.iter_mut().for_each(|length| *length = sqrt(*length));
        for (((x, y), length), &word) in xs.iter_mut().zip(ys).zip(lengths).zip(angles) {
            let angle = word as i32 as f32 * (FRAC_PI_4 / 2_147_483_648.0);
            let a2 = angle * angle;
            let sin = angle * (1.0 + a2 * (-1.0 / 6.0 + a2 * (1.0 / 120.0 - a2 * (1.0 / 5040.0))));
            let cos =
                1.0 + a2 * (-0.5 + a2 * (1.0 / 24.0 + a2 * (-1.0 / 720.0 + a2 * (1.0 / 40320.0))));
            let cos = if word & 1 == 0 { cos } else { -cos };
            (*x, *y) = if word & 2 == 0 {
                (length * cos, length * sin)
            } else {
                (length * sin, length * cos)
            };
        }
        self.normals.left = BATCH;
    }

    fn words(&mut self) -> [u32; BATCH] {
        let mut words = [0; BATCH];
        words.fill_with(|| self.bits());
        words
    }
}

/// The logarithm of a positive normal number to about seven digits, with no branch. It splits off
/// the exponent, and sums the series of `2 atanh((m - 1) / (m + 1))` for the mantissa `m`.
#[inline]
fn quick_ln(value: f32) -> f32 {
    let exponent = (value.to_bits() as i32 - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let near_one = f32::from_bits((value.to_bits() as i32 - (exponent << 23)) as u32);
    let ratio = (near_one - 1.0) / (near_one + 1.0);
    let r2 = ratio * ratio;
    exponent as f32 * LN_2 + ratio * (2.0 + r2 * (2.0 / 3.0 + r2 * (2.0 / 5.0 + r2 * (2.0 / 7.0))))
}

#[cfg(test)]
mod tests {
    use super::{Draws, quick_ln};

    #[test]
    fn the_quick_logarithm_is_close() {
        for value in (0..10_000).map(|step| libm::expf(step as f32 / -400.0)) {
            let exact = libm::log(value.into());
            assert!((f64::from(quick_ln(value)) - exact).abs() <= 3e-7 * -exact, "{value}");
        }
    }

    #[test]
    fn normal_values_follow_the_normal_distribution() {
        let mut draws = Draws::new(1);
        for mark in [-3.0, -1.5, -0.5, 0.0, 0.2, 1.0, 2.0] {
            let below = (0..200_000).filter(|_| draws.normal() < mark).count() as f32 / 200_000.0;
            let expected = 0.5 * libm::erfcf(-mark * core::f32::consts::FRAC_1_SQRT_2);
            let error = libm::sqrtf(expected * (1.0 - expected) / 200_000.0);
            assert!((below - expected).abs() < 4.0 * error, "{mark}: {below}");
        }
    }
}
