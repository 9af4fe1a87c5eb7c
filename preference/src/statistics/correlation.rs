use playfit_core::Probability;
use playfit_core::internal::check;
use playfit_core::internal::math::sqrt;

use super::MAX_SAMPLES;
use super::beta::incomplete_beta;
use crate::error::{Error, check_length};
use crate::scaling::check_magnitudes;

/// Pearson's correlation `r`, with the test of `t = r √((n - 2) / (1 - r²))` on `n - 2` degrees of
/// freedom.
///
/// ```
/// use playfit_preference::Correlation;
///
/// // Table II of Yannakakis, Lund and Hallam (2006): response time against the child's entropy.
/// let published = Correlation::new(0.3305, 100)?;
/// assert_eq!(format!("{:.5}", published.p_value()), "0.00078");
///
/// let measured = Correlation::between(&[1.0, 2.0, 3.0, 4.0], &[1.0, 3.0, 2.0, 4.0])?;
/// assert!((measured.coefficient() - 0.8).abs() < 1e-12);
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Correlation {
    coefficient: f64,
    samples: usize,
}

impl Correlation {
    /// From a known coefficient.
    ///
    /// # Errors
    /// Unless `coefficient` is from -1 to 1 and `samples` from 3 to a billion.
    pub fn new(coefficient: f64, samples: usize) -> Result<Self, Error> {
        Ok(Self {
            samples: check::count("the number of samples", samples, 3, MAX_SAMPLES)?,
            coefficient: check::within("a correlation", coefficient, -1.0, 1.0)?,
        })
    }

    /// Measures the correlation of two series.
    ///
    /// # Errors
    /// If their lengths differ or are under 3, a value is not from -1e100 to 1e100, or a series is
    /// constant.
    pub fn between(first: &[f64], second: &[f64]) -> Result<Self, Error> {
        check_length("the second series", second.len(), first.len())?;
        check::count("the number of samples", first.len(), 3, MAX_SAMPLES)?;
        let product: f64 = unit_vector(first)?.zip(unit_vector(second)?).map(|(x, y)| x * y).sum();
        Self::new(check::clamped(product, -1.0, 1.0), first.len())
    }

    /// `r`, from -1 to 1.
    pub fn coefficient(&self) -> f64 {
        self.coefficient
    }

    /// The length of each series.
    pub fn samples(&self) -> usize {
        self.samples
    }

    /// Student's `t`. It is infinite for a perfect correlation.
    pub fn t_statistic(&self) -> f64 {
        self.coefficient * sqrt(self.freedom() / self.unexplained())
    }

    /// The chance of so strong a correlation, of either sign, between unrelated normal series.
    pub fn p_value(&self) -> Probability {
        Probability::saturating(incomplete_beta(self.unexplained(), self.freedom() / 2.0, 0.5))
    }

    fn freedom(&self) -> f64 {
        self.samples as f64 - 2.0
    }

    fn unexplained(&self) -> f64 {
        1.0 - self.coefficient * self.coefficient
    }
}

/// The series less its mean, scaled to length 1.
fn unit_vector(series: &[f64]) -> Result<impl Iterator<Item = f64>, Error> {
    check_magnitudes("a sample", series, 1e100)?;
    // Measuring from the first value makes a constant series exactly zero.
    let shifted = || series.iter().map(|value| value - series[0]);
    let mean = shifted().sum::<f64>() / series.len() as f64;
    let length: f64 = sqrt(shifted().map(|value| (value - mean) * (value - mean)).sum());
    check::that("the spread of a series", length, length > 0.0, "above 0")?;
    Ok(shifted().map(move |value| (value - mean) / length))
}
