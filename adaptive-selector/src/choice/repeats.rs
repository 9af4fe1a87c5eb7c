use crate::model::tuning::LONGEST_FALLBACK_COOLDOWN;

/// When a learner may meet an item again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Repeats {
    /// Not in the same sitting, while unused items remain. A sitting remembers 4,096 items.
    #[default]
    NextSitting,
    /// After this many other answers, at most 4,096. A small bank then holds the target better,
    /// and its items get more answers.
    After(u32),
    /// As `NextSitting`, and an item from an earlier sitting comes again only if it is over 100 points
    /// nearer to the aim than any unseen one. A learner notes the items that they answer under this
    /// rule, as far as their [memory](crate::Coach::set_memory) goes.
    UnseenFirst,
}

impl Repeats {
    /// An item that was used fewer than this many answers ago is not served.
    #[inline]
    pub(crate) fn cooldown(self) -> u32 {
        match self {
            Self::NextSitting | Self::UnseenFirst => u32::MAX,
            Self::After(answers) => answers,
        }
    }

    /// The shorter cooldowns to try in turn when none of a bank's `items` is due.
    pub(crate) fn fallbacks(self, items: usize) -> impl Iterator<Item = u32> {
        let longest = LONGEST_FALLBACK_COOLDOWN.min(items as u32 / 3);
        let shorter = [(longest > 1).then_some(longest), (longest > 0).then_some(1), Some(0)];
        shorter.into_iter().flatten().filter(move |&cooldown| cooldown < self.cooldown())
    }
}
