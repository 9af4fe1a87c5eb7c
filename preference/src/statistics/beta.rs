use playfit_core::internal::math::{exp, ln};

/// The fraction needs about √n terms for n samples, so this is enough for a billion.
const MAX_TERMS: u32 = 100_000;

/// The regularised incomplete beta function, which gives both binomial and Student's t tails.
pub(super) fn incomplete_beta(x: f64, a: f64, b: f64) -> f64 {
    if x <= 0.0 {
        0.0
    } else if x >= 1.0 {
        1.0
    } else if x <= (a + 1.0) / (a + b + 2.0) {
        lower_tail(x, a, b)
    } else {
        1.0 - lower_tail(1.0 - x, b, a)
    }
}

/// The continued fraction, by Lentz's method. It converges quickly below the distribution's mean.
fn lower_tail(x: f64, a: f64, b: f64) -> f64 {
    let off_zero = |value: f64| if value.abs() < 1e-300 { 1e-300 } else { value };
    let (mut fraction, mut numerators, mut denominators) = (1.0, 1.0, 0.0);
    for term in 1..MAX_TERMS {
        let m = f64::from(term / 2);
        let coefficient = if term % 2 == 0 {
            m * (b - m) * x / ((a + 2.0 * m - 1.0) * (a + 2.0 * m))
        } else {
            -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0))
        };
        denominators = 1.0 / off_zero(1.0 + coefficient * denominators);
        numerators = off_zero(1.0 + coefficient / numerators);
        let factor = numerators * denominators;
        fraction *= factor;
        if (factor - 1.0).abs() < 1e-15 {
            break;
        }
    }
    let ln_beta = libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    exp(a * ln(x) + b * ln(1.0 - x) - ln_beta) / (a * fraction)
}
