//! Sets aside repeats that would look like growth because of how they were chosen.
//!
//! If a missed item comes back until it is right, each item's answers end well whether or not the
//! learner improves. That does no harm once enough other learners show how hard the item is.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::rasch::Answered;

/// With this many learners on an item, each has only about a tenth of the weight in its difficulty.
const ENOUGH_LEARNERS: u32 = 10;
/// The sign test is significant beyond this many deviations, which is the usual 5% level.
const SIGNIFICANT: f64 = 2.0;

/// The records to fit. If results decide what is repeated, repeats of items that few learners met are
/// dropped.
pub(crate) fn usable<'a>(records: &[&'a [Answered]], items: usize) -> Vec<Cow<'a, [Answered]>> {
    if !follow_results(records) {
        return records.iter().copied().map(Cow::Borrowed).collect();
    }
    let mut learners: Vec<u32> = vec![0; items];
    for record in records {
        let firsts = record.iter().zip(gaps(record.iter())).filter(|(_, gap)| gap.is_none());
        firsts.for_each(|(answer, _)| learners[answer.item as usize] += 1);
    }
    let kept = |record: &&[Answered]| {
        (record.iter().zip(gaps(record.iter())))
            .filter(|(it, gap)| gap.is_none() || learners[it.item as usize] >= ENOUGH_LEARNERS)
            .map(|(&answer, _)| answer)
            .collect()
    };
    records.iter().map(kept).collect()
}

/// For each answer, how many answers back its item last came.
fn gaps<'a>(answers: impl Iterator<Item = &'a Answered>) -> Vec<Option<usize>> {
    let mut last: BTreeMap<u32, usize> = BTreeMap::new();
    answers.enumerate().map(|(now, it)| last.insert(it.item, now).map(|then| now - then)).collect()
}

/// A sign test: of two neighbouring answers, does the item of the worse one come back sooner?
/// Neighbours are compared because a learner's growth hardly touches their difference.
fn follow_results(records: &[&[Answered]]) -> bool {
    let (mut balance, mut pairs) = (0.0, 0.0);
    for record in records {
        let waits = gaps(record.iter().rev()).into_iter().map(|gap| gap.unwrap_or(usize::MAX));
        let answers: Vec<(&Answered, usize)> = record.iter().rev().zip(waits).collect();
        for pair in answers.chunks_exact(2) {
            let by_score = pair[0].0.score.total_cmp(&pair[1].0.score) as i8;
            let sign = f64::from(by_score * pair[0].1.cmp(&pair[1].1) as i8);
            (balance, pairs) = (balance + sign, pairs + sign * sign);
        }
    }
    balance * balance > SIGNIFICANT * SIGNIFICANT * pairs
}
