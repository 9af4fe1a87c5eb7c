//! Sorting and summaries of values that hold no NaN, such as a survey's.

use core::cmp::Ordering;

pub(crate) fn order<T: PartialOrd + ?Sized>(a: &T, b: &T) -> Ordering {
    a.partial_cmp(b).unwrap_or(Ordering::Equal)
}

pub(crate) fn sort<T: PartialOrd>(items: &mut [T]) {
    items.sort_unstable_by(order);
}

/// The position of the first of the greatest scores, or 0 if there is none.
pub(crate) fn top<T: PartialOrd>(scores: impl IntoIterator<Item = T>) -> usize {
    scores.into_iter().enumerate().min_by(|a, b| order(&b.1, &a.1)).map_or(0, |(at, _)| at)
}

/// The mean and the population variance of values that can be listed more than once.
pub(crate) fn mean_and_variance<I: Iterator<Item = f64>>(values: impl Fn() -> I) -> (f64, f64) {
    let count = values().count() as f64;
    let mean = values().sum::<f64>() / count;
    (mean, values().map(|x| (x - mean) * (x - mean)).sum::<f64>() / count)
}
