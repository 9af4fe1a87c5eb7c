//! Which items count as one batch.
//!
//! Items that are added together were usually rated together, so their ratings can all be off in the
//! same way. They share an error, which takes the blame before any learner does. The first items have
//! none, since they define the scale.

use crate::items::Key;
use crate::model::tuning::SMALL_BATCH;

/// The latest batch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Intake {
    /// The key of its error; `None` for the first items.
    pub batch: Option<Key>,
    pub items: u32,
    /// Whether any item has been answered since it began.
    pub has_seen_play: bool,
}

impl Intake {
    /// The batch of these new items. They join the latest if nothing was played meanwhile, or if
    /// both are too small to be worth an error each.
    pub fn admit(&mut self, keys: impl Iterator<Item = Key> + Clone) -> Option<Key> {
        let Key([first, second, third]) = keys.clone().min()?;
        let added = keys.count() as u32;
        let together = self.items.saturating_add(added);
        if self.has_seen_play && (self.batch.is_none() || together > SMALL_BATCH) {
            // Coaches that get the same items agree on this key, and no name has it.
            *self =
                Self { batch: Some(Key([first, second, !third])), items: 0, has_seen_play: false };
        }
        self.items = self.items.saturating_add(added);
        self.batch
    }
}
