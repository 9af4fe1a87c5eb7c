//! Puts rows in time order.

use playfit_core::Timestamp;
use playfit_core::internal::chronology::{Chronology, DatedRow};

use crate::Table;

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
    let dated = |(row, &time)| DatedRow { row, learner: 0, time };
    let mut rows: Vec<DatedRow> = times.iter().enumerate().map(dated).collect();
    let chronology = Chronology::arrange(&mut rows);
    if !chronology.is_in_order() {
        note_sorting(table, chronology.is_newest_first());
    }
    chronology.first?;
    rows.iter().map(|it| Some((it.row, it.time?))).collect()
}
