/// Something in a learner's play that a game may want to respond to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Signal {
    /// An unlikely run of right answers.
    Praise,
    /// Poor results despite normal effort.
    Struggling,
    /// Poor results, given much faster than is usual for this learner on such items. It comes with
    /// every such answer from the moment it is noticed, and those answers move no rating.
    Rushing,
}

impl Signal {
    /// The name in lower case, such as `"praise"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Praise => "praise",
            Self::Struggling => "struggling",
            Self::Rushing => "rushing",
        }
    }
}

impl core::fmt::Display for Signal {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.pad(self.name())
    }
}
