use playfit_core::internal::name::Name;
use playfit_core::{Probability, Shortfall};

use crate::choice::Reason;

/// An item to put to a learner. Hand it back with the answer, to
/// [`Coach::record`](crate::Coach::record).
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub(crate) item: Name,
    pub(crate) number: u32,
    pub(crate) id: u32,
    pub(crate) chance: Probability,
    pub(crate) aim: Probability,
    pub(crate) reason: Reason,
    pub(crate) shortfall: Option<Shortfall>,
}

impl Turn {
    /// Tells this turn from the learner's others, so that a client can send it with the answer and
    /// a server find it among the [open turns](crate::Learner::open_turns).
    pub fn id(&self) -> u64 {
        self.id.into()
    }

    /// The item's id.
    pub fn item(&self) -> &str {
        &self.item
    }

    /// The item's position in [`Bank::items`](crate::Bank::items), which is the order in which
    /// items were added. It is that of the bank which gave the turn. For a turn from
    /// [`choose`](crate::Coach::choose), it is the position among the candidates.
    pub fn index(&self) -> usize {
        self.number as usize
    }

    /// The predicted chance of a right answer.
    pub fn chance(&self) -> Probability {
        self.chance
    }

    /// The chance that the policy asked for.
    pub fn aim(&self) -> Probability {
        self.aim
    }

    /// Why this item was chosen.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Set if the available items cannot hold the target: all are over ten percentage points from the
    /// aim on the same side, the others are too few, or guessing alone reaches it. Where domains were
    /// requested, it speaks of the one whose turn it was, which this item is in.
    pub fn shortfall(&self) -> Option<Shortfall> {
        self.shortfall
    }

    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.id == other.id && self.item == other.item
    }
}

playfit_core::internal::codec::saved_fields! {
    #[codecs(first)]
    impl[] Turn as struct { item, number, id as "serial", chance, aim, reason, shortfall }
}
