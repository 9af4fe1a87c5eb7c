use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use playfit_tables::{Input, Note, NoteKind};

use crate::{Progress, printable};

/// Files from this size take long enough to deserve a progress bar.
const LONG_FILE_BYTES: u64 = 1 << 22;

/// The notes and warnings on every table that this run has read, which each report repeats.
static NOTES: Mutex<Vec<Note>> = Mutex::new(Vec::new());

/// Lets `read` read a user's table, with a progress bar if it is long. The reader's notes then go to
/// standard error, and into every [`Report`](crate::Report) that is made later.
///
/// # Errors
/// If the file cannot be opened, or `read` fails.
pub fn read<T>(path: &Path, read: impl FnOnce(&Input) -> Result<T>) -> Result<T> {
    let mut input = Input::file(path)?;
    let size = path.metadata().map_or(0, |metadata| metadata.len());
    let bar = (size >= LONG_FILE_BYTES).then(|| Progress::new(input.name(), size));
    if let Some(bar) = bar.clone() {
        input = input.with_progress(move |bytes| bar.set(bytes));
    }
    let result = read(&input);
    bar.iter().for_each(Progress::finish);
    for note in input.notes() {
        // A note that cannot be shown is no reason to stop.
        let _ = writeln!(io::stderr(), "{}", printable(&note.to_string()));
        if note.kind != NoteKind::Columns {
            NOTES.lock().unwrap_or_else(PoisonError::into_inner).push(note);
        }
    }
    result
}

pub(crate) fn notes() -> Vec<Note> {
    NOTES.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
