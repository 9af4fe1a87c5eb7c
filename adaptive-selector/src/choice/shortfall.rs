use playfit_core::Probability;

use crate::model::tuning::SHORTFALL_MARGIN as MARGIN;

/// The game has nothing that would hold this player at the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Shortfall {
    /// Even the easiest choice is too hard.
    NothingEasier,
    /// Even the hardest choice is too easy.
    NothingHarder,
}

impl Shortfall {
    /// What it means that `best` is the closest available chance to `wanted`.
    pub(crate) fn between(best: Probability, wanted: Probability) -> Option<Self> {
        match best.get() - wanted.get() {
            miss if miss < -MARGIN => Some(Self::NothingEasier),
            // Near certainty there is no room for a whole margin.
            miss if miss > MARGIN.min(0.6 * wanted.complement().get()) => Some(Self::NothingHarder),
            _ => None,
        }
    }
}
