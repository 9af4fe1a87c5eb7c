//! Turns the margin of a win or a loss into evidence, by its rank among earlier margins.
//!
//! A round is won if the player's lead plus logistic luck is above zero, and the margin grows with
//! that sum's distance from zero. So a rank places the sum between two cut points, as in an ordered logit.

use playfit_core::Real;
use playfit_core::internal::check::clamped;
use playfit_core::internal::math::{logistic, logit};

use crate::outcome::Outcome;

/// Once a sample is full, one margin in this many enters it, so that it outlasts a run of good form.
const STRIDE: usize = 4;
/// The first margins of wins and of losses are dropped, since the game had not yet found its level.
const SKIPPED: usize = 6;

/// A sample of `N` margins of losses, and one of `N` margins of wins.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Margins<F, const N: usize> {
    samples: [[F; N]; 2],
    /// The counts of losses and wins. Each wraps to `SKIPPED + N` when its whole sample has been
    /// replaced.
    seen: [u16; 2],
}

/// A margin's rank among those of wins or of losses, as an interval of quantiles. Ties widen it.
#[derive(Clone, Copy)]
pub(super) struct Rank<F> {
    is_win: bool,
    shares: [F; 2],
}

impl<F: Real, const N: usize> Margins<F, N> {
    const MOST_SEEN: usize = SKIPPED + N + N * STRIDE - 1;

    pub fn new() -> Self {
        Self { samples: [[F::zero(); N]; 2], seen: [0; 2] }
    }

    /// How many slots of a sample hold a margin.
    fn filled(seen: usize) -> usize {
        seen.saturating_sub(SKIPPED).min(N)
    }

    /// Ranks the outcome's margin, if it has one, and then adds it to the sample.
    pub fn record(&mut self, Outcome { score, margin }: Outcome) -> Option<Rank<F>> {
        let (margin, is_win): (F, bool) = (narrowed(margin?), score > 0.5);
        let side = usize::from(is_win);
        let (sample, seen) = (&mut self.samples[side], usize::from(self.seen[side]));
        let earlier = &sample[..Self::filled(seen)];
        let below = earlier.iter().filter(|&&other| other < margin).count();
        let up_to = earlier.iter().filter(|&&other| other <= margin).count() + 1;
        let shares = [below, up_to].map(|count| F::of(count as f64 / (earlier.len() + 1) as f64));
        match seen.checked_sub(SKIPPED) {
            Some(slot) if slot < N => sample[slot] = margin,
            Some(later) if (later - N).is_multiple_of(STRIDE) => {
                sample[(later - N) / STRIDE] = margin
            }
            _ => {}
        }
        self.seen[side] = if seen == Self::MOST_SEEN { SKIPPED + N } else { seen + 1 } as u16;
        Some(Rank { is_win, shares })
    }
}

/// The nearest finite `F`.
fn narrowed<F: Real>(margin: f64) -> F {
    clamped(F::of(margin), F::min_value().as_f64(), F::max_value().as_f64())
}

impl<F: Real> Rank<F> {
    /// The gradient and the information that the rank adds to those of the bare win or loss, with
    /// respect to the log-odds. The round had this `chance`, and the sampled rounds had about the
    /// `usual` one. `damping` is this round's damping divided by theirs.
    pub fn evidence(self, chance: F, usual: F, damping: F) -> (F, F) {
        let (one, chance) = (F::one(), clamped(chance, 1e-4, 1.0 - 1e-4));
        // The chance that the sum lies below each cut.
        let [a, b] = self.shares.map(|share| {
            let usually = if self.is_win {
                one - usual + usual * share
            } else {
                (one - usual) * (one - share)
            };
            let cut = logit(clamped(usually, 1e-6, 1.0 - 1e-6)) + logit(usual);
            logistic(damping * cut - logit(chance))
        });
        let bare = if self.is_win { one - chance } else { -chance };
        (a + b - one - bare, a * (one - a) + b * (one - b) - chance * (one - chance))
    }
}

#[cfg(feature = "serde")]
impl<F: Real, const N: usize> Margins<F, N> {
    /// The counts of losses and wins, and then both samples in one list.
    pub fn save(&self) -> ([u16; 2], &[F]) {
        (self.seen, self.samples.as_flattened())
    }

    pub fn load(
        (seen, samples): ([u16; 2], impl AsRef<[f64]>),
    ) -> Result<Self, playfit_core::InvalidValue> {
        use playfit_core::internal::check;
        let samples: &[f64] = samples.as_ref();
        check::count("the number of margins kept", samples.len(), 2 * N, 2 * N)?;
        let seen = seen.map(|count| count.min(Self::MOST_SEEN as u16));
        let mut margins = Self { seen, ..Self::new() };
        for (slot, &margin) in margins.samples.as_flattened_mut().iter_mut().zip(samples) {
            *slot = narrowed(check::finite("a margin", margin)?);
        }
        // What a save has in slots that were never filled must not come back later.
        for (sample, seen) in margins.samples.iter_mut().zip(seen) {
            sample[Self::filled(seen.into())..].fill(F::zero());
        }
        Ok(margins)
    }
}
