/// Why a turn's item was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Reason {
    /// Its chance is among the nearest to the aim, or makes up for items that were far from it.
    NearestToAim,
    /// Its difficulty is in doubt: it is little known and could well be right for this learner, or it
    /// tests whether the levels were declared in the right order.
    Calibrating,
    /// It is the nearest in the learner's weakest domain.
    WeakestDomain,
    /// It is the nearest in the domain that the mix called for.
    DomainMix,
    /// It comes again: by default within the sitting, and otherwise sooner than
    /// [`Repeats`](crate::Repeats) asks.
    Repeated,
    /// It tells most about the learner, in a [placement test](crate::PlacementTest).
    MostTelling,
    /// Its [review](crate::Coach::next_review) is due.
    Review,
}
