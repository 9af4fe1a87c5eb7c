use playfit_core::InvalidValue;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number was out of range.
    #[error(transparent)]
    InvalidValue(#[from] InvalidValue),
    /// The slices of a batch differ in length.
    #[error(
        "a batch needs as many first sides ({first}) as second sides ({second}) and scores ({scores})"
    )]
    #[non_exhaustive]
    UnevenBatch {
        /// The number of first sides.
        first: usize,
        /// The number of second sides.
        second: usize,
        /// The number of scores.
        scores: usize,
    },
    /// A team has no member.
    #[error("team number {team} (from 0) has no member")]
    #[non_exhaustive]
    EmptyTeam {
        /// Its position in the match.
        team: usize,
    },
    /// A player stands twice in one match.
    #[error("member number {member} of team number {team} (both from 0) is in this match twice")]
    #[non_exhaustive]
    RepeatedPlayer {
        /// The position of the team in which they stand the second time.
        team: usize,
        /// Their position in it.
        member: usize,
    },
    /// Teams and ranks differ in number.
    #[error("a match needs a rank for each team, but has {teams} teams and {ranks} ranks")]
    #[non_exhaustive]
    UnevenRanks {
        /// The number of teams.
        teams: usize,
        /// The number of ranks.
        ranks: usize,
    },
}
