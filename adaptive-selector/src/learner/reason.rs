/// Why a turn's item was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Reason {
    /// Its chance is among the nearest to the aim.
    NearestToAim,
    /// Its difficulty is little known, and could well be right for this learner.
    Calibrating,
    /// It is the nearest in the learner's weakest domain.
    WeakestDomain,
    /// It is the nearest in the domain that the mix called for.
    DomainMix,
    /// No item was due, so this one comes again sooner than [`Repeats`](crate::Repeats) asks.
    Repeated,
    /// It tells most about the learner, in a [placement test](crate::PlacementTest).
    MostTelling,
}
