/// What play may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Adaptation {
    /// Learners and items.
    #[default]
    Full,
    /// Only learners. Every item keeps its rating and deviation.
    ItemsFrozen,
    /// No rating, and no steering. Items are still served.
    Frozen,
}

impl Adaptation {
    /// Whether a coach may make experiments: nudge its aim, try unrated items and test the order of levels.
    #[inline]
    pub(crate) fn allows_experiments(self, policy: &impl playfit_policy::Policy) -> bool {
        self == Self::Full && policy.exploration().get() > 0.0
    }
}
