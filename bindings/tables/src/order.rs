//! Puts rows in time order.

use playfit_core::Timestamp;

use crate::Table;

/// A table is newest first if time goes back so many times as often as it goes forward.
const CLEARLY: u64 = 4;

/// Counts the steps forward and back along a sequence of times.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steps {
    pub(crate) forward: u64,
    pub(crate) back: u64,
}

impl Steps {
    /// Moves `last` on to `time`.
    #[inline]
    pub(crate) fn take<T: Copy + Ord>(&mut self, last: &mut Option<T>, time: T) {
        if let Some(last) = last.replace(time) {
            self.forward += u64::from(time > last);
            self.back += u64::from(time < last);
        }
    }

    pub(crate) fn often_goes_back(self) -> bool {
        CLEARLY * self.back > self.forward
    }

    pub(crate) fn is_newest_first(self) -> bool {
        self.back > CLEARLY * self.forward
    }
}

pub(crate) fn note_sorting(table: &Table, is_newest_first: bool) {
    table.note(if is_newest_first {
        "the rows are newest first, so they are taken in time order, and from the bottom up where times are equal"
    } else {
        "the rows are not in time order, so they are sorted; those with equal times keep their order"
    });
}

/// The positions of a table's `times` in time order, each with its time, or `None` if all are missing.
///
/// Equal times keep their order, which in a table that is newest first is from the bottom up. A
/// missing time is that of the row before, in the same direction. The table gets a note if the order changes.
pub fn in_time_order(
    table: &Table,
    times: &[Option<Timestamp>],
) -> Option<Vec<(usize, Timestamp)>> {
    let (mut steps, mut last) = (Steps::default(), None);
    times.iter().flatten().for_each(|&time| steps.take(&mut last, time));
    let mut positions: Vec<usize> = (0..times.len()).collect();
    if steps.is_newest_first() {
        positions.reverse();
    }
    let mut latest = positions.iter().find_map(|&at| times[at])?;
    let with_time = |at: usize| {
        latest = times[at].unwrap_or(latest);
        (at, latest)
    };
    let mut order: Vec<(usize, Timestamp)> = positions.into_iter().map(with_time).collect();
    order.sort_by_key(|&(_, time)| time);
    if steps.back > 0 {
        note_sorting(table, steps.is_newest_first());
    }
    Some(order)
}
