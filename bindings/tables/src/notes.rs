use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};

const WARNINGS_PER_TOPIC: usize = 3;
const ROWS_LISTED: usize = 5;

/// Something that the reader has to say about a table that it accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// A sentence that starts with the table's name.
    pub text: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// Which columns are used, if all are.
    Columns,
    /// What was done to read the table rightly, such as sorting it or leaving out a column.
    Adjustment,
    /// Something that is allowed, but may be a mistake.
    Warning,
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match self.kind {
            NoteKind::Columns => "",
            NoteKind::Adjustment => "note: ",
            NoteKind::Warning => "warning: ",
        };
        write!(f, "{label}{}", self.text)
    }
}

/// The notes on one input, in bounded memory.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    notes: Vec<Note>,
    topics: HashMap<&'static str, Vec<String>>,
    tallies: BTreeMap<&'static str, Tally>,
}

/// The rows to which one thing was done.
#[derive(Debug, Default)]
struct Tally {
    first_rows: Vec<u64>,
    last_row: u64,
    count: u64,
}

impl Notes {
    pub(crate) fn add(&mut self, kind: NoteKind, text: String) {
        let note = Note { kind, text };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Keeps the first few different messages on a topic.
    pub(crate) fn add_on_topic(
        &mut self,
        kind: NoteKind,
        topic: &'static str,
        place: impl FnOnce() -> String,
        message: impl Display,
    ) {
        let given = self.topics.entry(topic).or_default();
        if given.len() > WARNINGS_PER_TOPIC {
            return;
        }
        let message = message.to_string();
        if !given.contains(&message) {
            let is_last = given.len() == WARNINGS_PER_TOPIC;
            let ending = if is_last { " (and no more of this kind are shown)" } else { "" };
            self.notes.push(Note { kind, text: format!("{}: {message}{ending}", place()) });
            given.push(message);
        }
    }

    /// Counts a row once, however many passes meet it.
    pub(crate) fn tally(&mut self, treatment: &'static str, row: u64) {
        let tally = self.tallies.entry(treatment).or_default();
        if row > tally.last_row {
            tally.last_row = row;
            tally.count += 1;
            if tally.first_rows.len() < ROWS_LISTED {
                tally.first_rows.push(row);
            }
        }
    }

    pub(crate) fn all(&self, file: &str) -> Vec<Note> {
        let tallies = self.tallies.iter().map(|(treatment, tally)| {
            let listed: Vec<String> = tally.first_rows.iter().map(u64::to_string).collect();
            let rows = if tally.count == 1 { "row" } else { "rows" };
            let more = match tally.count - listed.len() as u64 {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            let text = format!("{file}, {rows} {}{more}: {treatment}", listed.join(", "));
            Note { kind: NoteKind::Adjustment, text }
        });
        self.notes.iter().cloned().chain(tallies).collect()
    }
}
