use crate::Probability;

/// A chance that is further than this from the wanted one is a shortfall. Ten percentage points is
/// about the error of a predicted chance, so a smaller miss would be reported by mistake.
const MARGIN: f64 = 0.1;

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
    /// The shortfall, if `best` is the available chance that is nearest to `wanted`. There is none
    /// while the two are within ten percentage points.
    #[doc(hidden)]
    pub fn between(best: Probability, wanted: Probability) -> Option<Self> {
        match best.get() - wanted.get() {
            miss if miss < -MARGIN => Some(Self::NothingEasier),
            // A wanted chance over 83% leaves too little room above it, so the margin shrinks.
            miss if miss > MARGIN.min(0.6 * wanted.complement().get()) => Some(Self::NothingHarder),
            _ => None,
        }
    }
}
