use playfit_core::Probability;
use playfit_core::internal::check;

use super::MAX_SAMPLES;
use super::beta::incomplete_beta;
use crate::error::Error;

/// How often players' choices side with something: the larger value of a feature, or the game that
/// was played first.
///
/// The coefficient is `c(z) = (agreeing - disagreeing) / pairs`, from section IV-A of Yannakakis,
/// Lund and Hallam (2006), and the test is a binomial one against coin flips.
///
/// ```
/// use playfit_preference::Agreement;
///
/// // The paper's table I: in 20 of 52 pairs, the game with slower responses was preferred.
/// let response_time = Agreement::new(20, 52)?;
/// assert_eq!(format!("{:.3}", response_time.coefficient()), "-0.231");
/// assert_eq!(format!("{:.3}", response_time.p_value()), "0.063");
/// # Ok::<(), playfit_preference::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agreement {
    agreeing: usize,
    pairs: usize,
}

impl Agreement {
    /// From counts.
    ///
    /// # Errors
    /// Unless `pairs` is from 1 to a billion and `agreeing` is at most `pairs`.
    pub fn new(agreeing: usize, pairs: usize) -> Result<Self, Error> {
        check::count("the number of pairs", pairs, 1, MAX_SAMPLES)?;
        check::count("the number of agreeing pairs", agreeing, 0, pairs)?;
        Ok(Self { agreeing, pairs })
    }

    /// Is the game with more of a feature preferred? The slices hold, pair by pair, the feature's
    /// value in the preferred game and in the other. Ties are left out.
    ///
    /// # Errors
    /// If the lengths differ, a value is not finite, or every pair is a tie.
    pub fn of_feature(preferred: &[f64], other: &[f64]) -> Result<Self, Error> {
        crate::error::check_length("other", other.len(), preferred.len())?;
        let (mut agreeing, mut pairs) = (0, 0);
        for (&preferred, &other) in preferred.iter().zip(other) {
            let lead = check::finite("a feature", preferred)? - check::finite("a feature", other)?;
            agreeing += usize::from(lead > 0.0);
            pairs += usize::from(lead != 0.0);
        }
        Self::new(agreeing, pairs)
    }

    /// The order effect: is the game that was played first preferred? One entry for each pair.
    ///
    /// # Errors
    /// If there are no pairs.
    pub fn of_order(first_preferred: &[bool]) -> Result<Self, Error> {
        Self::new(first_preferred.iter().filter(|&&first| first).count(), first_preferred.len())
    }

    /// The pairs that agree.
    pub fn agreeing(&self) -> usize {
        self.agreeing
    }

    /// The pairs that were counted.
    pub fn pairs(&self) -> usize {
        self.pairs
    }

    /// `c(z)`: 1 if every pair agrees, -1 if none does.
    pub fn coefficient(&self) -> f64 {
        (2.0 * self.agreeing as f64 - self.pairs as f64) / self.pairs as f64
    }

    /// The chance that coin flips lean at least this far to the same side. It is one-sided, as in
    /// the paper: double it unless you named the side beforehand.
    pub fn p_value(&self) -> Probability {
        let majority = self.agreeing.max(self.pairs - self.agreeing);
        let minority = self.pairs - majority;
        Probability::saturating(incomplete_beta(0.5, majority as f64, minority as f64 + 1.0))
    }
}
