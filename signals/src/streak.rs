use playfit_core::internal::check;
use playfit_core::internal::codec::saved_fields;
use playfit_core::{Error, Probability, Real, Score, Signal};

/// The thesis's thresholds.
const PRAISE_UNDER: f64 = 0.10;
const STRUGGLING_UNDER: f64 = 0.05;
const DEVIATION_UNDER: f64 = 125.0;

/// Streak detection by the product of chances, from Schadenberg's thesis (2012, section 3.3). It
/// needs no heap.
///
/// A run of right answers multiplies the chances of success, and a run of wrong ones the chances
/// of failure. When the product falls under its threshold there is a signal, and the run starts
/// afresh. A score over 0.5 counts as right.
///
/// ```
/// use playfit_signals::{Probability, Score, Signal, Streak};
///
/// let mut streak = Streak::thesis();
/// let (hard, deviation) = (Probability::new(0.3)?, Some(80.0));
/// assert_eq!(streak.record(Score::WIN, hard, deviation), None);
/// assert_eq!(streak.record(Score::WIN, hard, deviation), Some(Signal::Praise));
/// # Ok::<(), playfit_signals::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Streak<F = f64> {
    praise_under: F,
    struggling_under: F,
    deviation_under: F,
    winning: bool,
    product: F,
}

impl<F: Real> Streak<F> {
    /// The thesis's thresholds: praise under 0.10 and struggling under 0.05, counting only answers
    /// given while the learner's deviation is under 125.
    pub fn thesis() -> Self {
        Self {
            praise_under: F::of(PRAISE_UNDER),
            struggling_under: F::of(STRUGGLING_UNDER),
            deviation_under: F::of(DEVIATION_UNDER),
            winning: true,
            product: F::one(),
        }
    }

    /// Sets how unlikely a run of right answers must be to earn [`Signal::Praise`].
    ///
    /// # Errors
    /// If `chance` is not from 0 to 1.
    pub fn with_praise_under(self, chance: F) -> Result<Self, Error> {
        Ok(Self { praise_under: check::within("praise threshold", chance, 0.0, 1.0)?, ..self })
    }

    /// Sets how unlikely a run of wrong answers must be to give [`Signal::Struggling`].
    ///
    /// # Errors
    /// If `chance` is not from 0 to 1.
    pub fn with_struggling_under(self, chance: F) -> Result<Self, Error> {
        let struggling_under = check::within("struggling threshold", chance, 0.0, 1.0)?;
        Ok(Self { struggling_under, ..self })
    }

    /// Sets the deviation from which chances are too unsure to count.
    ///
    /// # Errors
    /// If `deviation` is not from 0.001 to 10,000.
    pub fn with_deviation_under(self, deviation: F) -> Result<Self, Error> {
        Ok(Self { deviation_under: check::deviation(deviation)?, ..self })
    }

    /// Counts an answer. `chance` and the learner's `deviation` are those from before it; pass
    /// `None` for a system that has no deviation.
    pub fn record(
        &mut self,
        score: Score<F>,
        chance: Probability<F>,
        deviation: Option<F>,
    ) -> Option<Signal> {
        let won = score > Score::DRAW;
        if won != self.winning {
            self.winning = won;
            self.product = F::one();
        }
        if !deviation.is_none_or(|deviation| deviation < self.deviation_under) {
            return None;
        }
        let (likelihood, threshold, signal) = if won {
            (chance, self.praise_under, Signal::Praise)
        } else {
            (chance.complement(), self.struggling_under, Signal::Struggling)
        };
        self.product *= likelihood.get();
        (self.product < threshold).then(|| {
            self.product = F::one();
            signal
        })
    }

    /// Forgets the current run.
    pub fn begin_sitting(&mut self) {
        self.product = F::one();
    }
}

// A pocket learner always has the thesis's thresholds, so their save holds only the run.
saved_fields! {
    #[codecs(pocket)]
    impl[] Streak as struct {
        winning, product in (0.0, 1.0);
        praise_under = PRAISE_UNDER, struggling_under = STRUGGLING_UNDER, deviation_under = DEVIATION_UNDER,
    }
}

#[cfg(feature = "serde")]
mod wire {
    use super::{Error, Real, Streak, check};

    #[derive(serde::Serialize, serde::Deserialize)]
    struct Wire {
        praise_under: f64,
        struggling_under: f64,
        deviation_under: f64,
        winning: bool,
        product: f64,
    }

    impl<F: Real> From<&Streak<F>> for Wire {
        fn from(streak: &Streak<F>) -> Self {
            Self {
                praise_under: streak.praise_under.as_f64(),
                struggling_under: streak.struggling_under.as_f64(),
                deviation_under: streak.deviation_under.as_f64(),
                winning: streak.winning,
                product: streak.product.as_f64(),
            }
        }
    }

    impl<F: Real> TryFrom<Wire> for Streak<F> {
        type Error = Error;

        fn try_from(wire: Wire) -> Result<Self, Error> {
            let product = check::within("run's chance", F::of(wire.product), 0.0, 1.0)?;
            Self { winning: wire.winning, product, ..Self::thesis() }
                .with_praise_under(F::of(wire.praise_under))?
                .with_struggling_under(F::of(wire.struggling_under))?
                .with_deviation_under(F::of(wire.deviation_under))
        }
    }

    playfit_core::internal::saved::saved_as!([F: Real] Streak<F> => Wire);
}
