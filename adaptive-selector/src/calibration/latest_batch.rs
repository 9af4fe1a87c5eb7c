//! Which items count as one batch.
//!
//! Items that are added together were usually rated together, so their ratings can all be off in the
//! same way. They share an error, which explains surprising results before any learner's rating does. A
//! bank's first items have no batch, since they define the scale, and nor has an unrated item.

use playfit_core::Key;
use playfit_core::internal::codec::saved_fields;

use crate::tuning::{FEWEST_FIRST_ITEMS, SMALL_BATCH};

/// The latest batch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LatestBatch {
    /// The key of its error; `None` for the first items.
    pub batch: Option<Key>,
    pub items: u32,
    /// Whether any item has been answered since it began.
    pub has_seen_play: bool,
}

saved_fields! {
    #[codecs(serde)]
    impl[] LatestBatch as tuple { batch, items, has_seen_play }
}

impl LatestBatch {
    /// The batch for these rated items, which are added to a bank of `known` items. They join the
    /// latest batch if nothing was played since it began, or if the two together are still small.
    pub fn admit(&mut self, known: usize, keys: impl Iterator<Item = Key> + Clone) -> Option<Key> {
        let Key([first, second, third]) = keys.clone().min()?;
        let added = keys.count() as u32;
        let together = self.items.saturating_add(added);
        let is_full =
            if self.batch.is_none() { known >= FEWEST_FIRST_ITEMS } else { together > SMALL_BATCH };
        if self.has_seen_play && is_full {
            // Coaches that get the same items agree on this key. One word is inverted, so it is no
            // item's key.
            *self =
                Self { batch: Some(Key([first, second, !third])), items: 0, has_seen_play: false };
        }
        self.items = self.items.saturating_add(added);
        self.batch
    }
}
