use playfit_core::Probability;

/// How one side is expected to do against another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Forecast {
    pub(crate) expected: f64,
    pub(crate) tie: f64,
}

impl Forecast {
    /// The chance that it finishes ahead.
    pub fn win(&self) -> Probability {
        Probability::saturating(self.expected - 0.5 * self.tie)
    }

    /// The chance of a tie or a draw, as learnt from the matches so far.
    pub fn tie(&self) -> Probability {
        Probability::saturating(self.tie)
    }

    /// The chance that it finishes behind.
    pub fn loss(&self) -> Probability {
        Probability::saturating(1.0 - self.expected - 0.5 * self.tie)
    }

    /// The chance of a win plus half the chance of a tie, which is Glicko's [`chance`](crate::RatingSystem::chance).
    pub fn expected_score(&self) -> Probability {
        Probability::saturating(self.expected)
    }
}
