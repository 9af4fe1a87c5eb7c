//! Items that share their domains, level, batch and number of choices, in order of difficulty.
//!
//! What such items have in common moves them all alike, so only an item's own answers can change
//! the order. Difficulties are rounded to buckets, and an item moves by trading places with one
//! item per bucket that it crosses. That takes no allocation, and little time however many there are.

use alloc::vec::Vec;

use playfit_core::Points;
use playfit_core::internal::check::clamped;

const POINTS_PER_BUCKET: f64 = 10.0;

#[inline]
pub(crate) fn points(buckets: i32) -> Points {
    Points(f64::from(buckets) * POINTS_PER_BUCKET)
}

#[inline]
pub(crate) fn bucket_of(Points(points): Points) -> i32 {
    // Truncation rounds down only above zero, and `floor` is a call on many targets.
    const SHIFT: i32 = 1 << 20;
    (clamped(points * (1.0 / POINTS_PER_BUCKET), -5e5, 5e5) + (f64::from(SHIFT) + 0.5)) as i32
        - SHIFT
}

/// The position of a shared effect in the list that a calibration keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Option<u32>", into = "Option<u32>"))]
pub(crate) struct EffectId(pub u32);

impl EffectId {
    pub const NONE: Self = Self(u32::MAX);
}

impl From<Option<u32>> for EffectId {
    fn from(position: Option<u32>) -> Self {
        position.map_or(Self::NONE, Self)
    }
}

impl From<EffectId> for Option<u32> {
    fn from(id: EffectId) -> Self {
        (id != EffectId::NONE).then_some(id.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub bucket: i32,
    pub item: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub topic: u32,
    /// The level whose error they share, if their ratings were guessed.
    pub level: Option<i32>,
    /// The chance that a blind guess is right.
    pub guess_floor: f64,
    pub has_templates: bool,
    /// Where the calibration keeps the errors that these items share, and their slowness.
    pub errors: [EffectId; 3],
    pub slowness: EffectId,
    /// Sorted by bucket.
    pub entries: Vec<Entry>,
}

/// Where each item stands in its group, by item number; `None` if it is retired.
pub(crate) type Ranks = [Option<u32>];

impl Group {
    pub fn insert(&mut self, item: u32, bucket: i32, ranks: &mut Ranks) {
        self.entries.push(Entry { bucket: i32::MAX, item });
        self.shift(self.entries.len() - 1, bucket, ranks);
    }

    pub fn remove(&mut self, rank: usize, ranks: &mut Ranks) {
        self.shift(rank, i32::MAX, ranks);
        if let Some(entry) = self.entries.pop() {
            ranks[entry.item as usize] = None;
        }
    }

    /// Moves the entry at `rank` into `bucket`.
    pub fn shift(&mut self, mut rank: usize, bucket: i32, ranks: &mut Ranks) {
        let entries = &mut self.entries[..];
        let moved = Entry { bucket, ..entries[rank] };
        loop {
            let (before, after) = (&entries[..rank], &entries[rank + 1..]);
            let far_end = match (before.last(), after.first()) {
                (_, Some(next)) if next.bucket < bucket => {
                    rank + after.partition_point(|entry| entry.bucket <= next.bucket)
                }
                (Some(previous), _) if previous.bucket > bucket => {
                    before.partition_point(|entry| entry.bucket < previous.bucket)
                }
                _ => break,
            };
            entries[rank] = entries[far_end];
            ranks[entries[rank].item as usize] = Some(rank as u32);
            rank = far_end;
        }
        entries[rank] = moved;
        ranks[moved.item as usize] = Some(rank as u32);
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use playfit_core::SeededRng;

    use super::*;

    #[test]
    fn buckets_round_to_the_nearest_on_both_sides_of_zero() {
        assert_eq!(
            [-16.0, -14.0, -4.0, 4.0, 6.0, 1500.0].map(Points).map(bucket_of),
            [-2, -1, 0, 0, 1, 150]
        );
    }

    #[test]
    fn any_moves_leave_the_group_sorted_and_every_rank_right() {
        let none = EffectId::NONE;
        let mut group = Group {
            topic: 0,
            level: None,
            guess_floor: 0.0,
            has_templates: false,
            errors: [none; 3],
            slowness: none,
            entries: vec![],
        };
        let (mut ranks, mut buckets, mut rng) = (vec![None; 60], vec![None; 60], SeededRng::new(1));
        for _ in 0..5000 {
            let (item, bucket) = (rng.index(60), rng.index(12) as i32 - 6);
            buckets[item] = Some(bucket);
            match ranks[item] {
                None => group.insert(item as u32, bucket, &mut ranks),
                Some(rank) if rng.index(5) > 0 => group.shift(rank as usize, bucket, &mut ranks),
                Some(rank) => {
                    group.remove(rank as usize, &mut ranks);
                    buckets[item] = None;
                }
            }
            assert!(group.entries.is_sorted_by_key(|entry| entry.bucket));
            assert_eq!(group.entries.len(), buckets.iter().flatten().count());
            for (item, rank) in ranks.iter().enumerate() {
                let expected = buckets[item].map(|bucket| Entry { bucket, item: item as u32 });
                assert_eq!(rank.map(|rank| group.entries[rank as usize]), expected);
            }
        }
    }
}
