/// How a match against a [`Rival`](super::Rival) ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MatchResult {
    /// The learner had more answers right.
    LearnerWon,
    /// Both had as many right.
    Drawn,
    /// The rival had more answers right.
    RivalWon,
}

/// The rival's answer in one round, and the match as it then stands.
#[derive(Clone, Debug, PartialEq)]
pub struct RivalRound {
    pub(super) rival_is_right: bool,
    pub(super) learner_points: u8,
    pub(super) rival_points: u8,
    pub(super) result: Option<MatchResult>,
}

impl RivalRound {
    /// Whether the game should have the rival answer its item correctly.
    pub fn rival_is_right(&self) -> bool {
        self.rival_is_right
    }

    /// The learner's right answers in this match, this round included.
    pub fn learner_points(&self) -> usize {
        self.learner_points.into()
    }

    /// The rival's right answers in this match, this round included.
    pub fn rival_points(&self) -> usize {
        self.rival_points.into()
    }

    /// How the match ended, if this was its last round.
    pub fn result(&self) -> Option<MatchResult> {
        self.result
    }
}
