//! Pairs players who are waiting for a match.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::time::Duration;

use playfit_core::{Conditions, Timestamp};

use super::{Ladder, LadderRating};

/// The quality that a player accepts at once. It is that of a match at 55 to 45.
const FIRST_QUALITY: f64 = 0.99;

impl Ladder {
    /// Pairs those in a queue who should play now, as positions in it. Each has a rating and the time at
    /// which they joined. Call it every second or so, and take the pairs out of the queue.
    ///
    /// A match's quality is `4 p (1 - p)`, where `p` is the expected score. Whoever has waited longest
    /// chooses first, and takes the nearest rating if that match is good enough. The quality that they accept
    /// falls from 0.99, slowly at first, and after `patience` they accept anyone.
    ///
    /// ```
    /// use core::time::Duration;
    /// use playfit_glicko::{Estimate, Ladder, LadderRating, Timestamp};
    ///
    /// let rated = |points| LadderRating::from(Estimate::saturating(points, 60.0));
    /// let queue = [1500.0, 2100.0, 1520.0, 1750.0].map(|points| (rated(points), Timestamp::ZERO));
    /// let pairs_at = |now| Ladder::new().pair(&queue, Timestamp::from_secs(now), Duration::from_secs(60));
    /// assert_eq!(pairs_at(0), [[0, 2]]);
    /// assert_eq!(pairs_at(60), [[0, 2], [1, 3]]);
    /// ```
    pub fn pair(
        &self,
        queue: &[(LadderRating, Timestamp)],
        now: Timestamp,
        patience: Duration,
    ) -> Vec<[usize; 2]> {
        // Hundredths of a point are fine enough, and whole numbers can be kept in order.
        let entry = |at: usize| ((100.0 * queue[at].0.rating()) as i64, at);
        let mut waiting: BTreeSet<(i64, usize)> = (0..queue.len()).map(entry).collect();
        let (mut order, mut pairs): (Vec<usize>, _) = ((0..queue.len()).collect(), Vec::new());
        order.sort_by_key(|&at| queue[at].1);
        for at in order {
            if !waiting.remove(&entry(at)) {
                continue;
            }
            let quality = |&(_, other): &(i64, usize)| {
                let outlook = self.outlook([&queue[at].0, &queue[other].0], Conditions::at(now));
                (4.0 * outlook.blend.expected * (1.0 - outlook.blend.expected), other)
            };
            // Among equal ratings, this finds the first in the queue.
            let above = (entry(at).0, 0);
            let nearest =
                waiting.range(..above).next_back().into_iter().chain(waiting.range(above..).next());
            let waited = (now.since(queue[at].1).as_secs_f64() / patience.as_secs_f64()).min(1.0);
            match nearest.map(quality).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((quality, other)) if quality >= FIRST_QUALITY * (1.0 - waited * waited) => {
                    waiting.remove(&entry(other));
                    pairs.push([at, other]);
                }
                _ => _ = waiting.insert(entry(at)),
            }
        }
        pairs
    }
}
