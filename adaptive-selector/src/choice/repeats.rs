use playfit_core::Points;

use crate::tuning::{
    JUST_MET_COST, LARGE_BANK, LATELY_MET_COST, LATELY_MET_SPAN, MET_COST, PAUSE_IN_ANSWERS,
    SPOILT_COST,
};

/// When a learner may meet an item again. Under each of these, an item comes sooner only if no
/// other is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Repeats {
    /// Not in the same sitting. On a small bank, or in a long sitting, that gives up the target once
    /// the suitable items are used. A sitting remembers 4,096 items.
    NextSitting,
    /// After this many other answers in the sitting, at most 4,096.
    After(u32),
    /// As `NextSitting`, and an item from an earlier sitting comes again only if it is some 400 points
    /// nearer to the aim than the unseen ones. This suits puzzles, which are spoilt once seen.
    UnseenFirst,
    /// The default: when it suits the learner clearly better than the items that they have not met.
    /// The more lately they met it, the better it has to suit. In a sitting it never comes twice in a row.
    #[default]
    WhenNeeded,
    /// When its [review](crate::Coach::next_review) is due. Reviews come before new items, and every
    /// missed item comes back. A review comes early only to make up for many misses. This suits flash
    /// cards, where the schedule matters more than the target.
    Review,
}

/// A learner's latest meeting with an item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    /// The number of other answers since.
    pub answers_since: u32,
    pub is_in_sitting: bool,
}

/// The least cost of any repeat, which grows with the size of the bank. A large bank can go on serving
/// unseen items, while on a small one avoiding repeats only postpones them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RepeatCost(f32);

impl RepeatCost {
    #[inline]
    pub fn of(items: f32) -> Self {
        Self(MET_COST.0 + (MET_COST.1 - MET_COST.0) * items / (items + LARGE_BANK))
    }
}

impl Meeting {
    /// For a learner who has given `answers_in_sitting` since their sitting began.
    #[inline]
    pub fn new(answers_since: u32, answers_in_sitting: u32) -> Self {
        Self { answers_since, is_in_sitting: answers_since < answers_in_sitting }
    }
}

impl Repeats {
    /// This rule, and then the looser ones to try when it leaves no item.
    pub(crate) fn with_fallbacks(self) -> [Self; 3] {
        [self, Self::WhenNeeded, Self::After(0)]
    }

    #[inline]
    fn forbids(self, Meeting { answers_since, is_in_sitting }: Meeting) -> bool {
        let cooldown = match self {
            Self::NextSitting | Self::UnseenFirst => u32::MAX,
            Self::After(answers) => answers,
            Self::WhenNeeded | Self::Review => 0,
        };
        is_in_sitting && answers_since < cooldown
    }

    /// What a repeat costs, as the distance from the aim that would be as bad; `None` if this rule
    /// forbids it. The item that came last costs infinitely much, but still counts against a shortfall.
    #[inline]
    pub(crate) fn cost(self, meeting: Meeting, repeat_cost: RepeatCost) -> Option<Points> {
        if self.forbids(meeting) {
            return None;
        }
        let Meeting { answers_since, is_in_sitting } = meeting;
        if is_in_sitting && answers_since == 0 && !matches!(self, Self::After(_)) {
            return Some(Points(f64::INFINITY));
        }
        let age = answers_since as f32 + if is_in_sitting { 1.0 } else { 1.0 + PAUSE_IN_ANSWERS };
        let recency = LATELY_MET_COST * LATELY_MET_SPAN / (LATELY_MET_SPAN + age)
            + JUST_MET_COST / (age * age);
        Some(Points(f64::from(match self {
            Self::After(_) => MET_COST.0,
            Self::UnseenFirst => SPOILT_COST + recency,
            _ => repeat_cost.0 + recency,
        })))
    }

    /// Whether a turn with this item is reported as [repeated](crate::Reason::Repeated).
    #[inline]
    pub(crate) fn counts_as_repeat(self, meeting: Meeting) -> bool {
        match self {
            Self::After(_) => self.forbids(meeting),
            Self::UnseenFirst | Self::Review => true,
            Self::NextSitting | Self::WhenNeeded => meeting.is_in_sitting,
        }
    }
}
