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
