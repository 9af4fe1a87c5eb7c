mod by_result;
mod clues;
mod cohorts;
mod columns;
mod rows;
mod units;
mod wide;

use anyhow::{Context, Result, ensure};
use playfit_bank::Item;
use playfit_core::internal::chronology::{Chronology, Dated};
use playfit_core::{Score, Timestamp};
use playfit_learner_model::Answer;

use crate::domains::{Domains, checked};
use crate::features::FeatureColumns;
use crate::order::note_sorting;
use crate::{Input, Names, TableOptions};
use by_result::Ties;
use cohorts::Cohorts;
use columns::Shape;
use rows::{Record, Roster, Rows};
use units::LongAnswers;

/// The answers of a log table, in time order.
///
/// A row is an answer (`item`, `correct`), a count of tries (`item`, `attempts`, `wins`), or a
/// learner's answers under a column for each question. The optional columns are `learner`,
/// `timestamp`, `seconds` or `milliseconds`, `domain`, `domains`, `cohort` and any `feature_X`.
///
/// Opening a log checks all of it. One that is in time order is then streamed, in memory that grows
/// only with its learners and items. Any other is held at 48 bytes an answer.
#[derive(Debug)]
pub struct Log {
    input: Input,
    options: TableOptions,
    roster: Roster,
    items: Vec<Item>,
    /// By the roster's numbers.
    cohorts: Vec<Option<String>>,
    positions: usize,
    first_time: Option<Timestamp>,
    /// The pass that streams the log, or `None` if `records` holds all of it.
    stream: Option<Rows>,
    records: Vec<Record>,
    cursor: Cursor,
}

/// How far a log has been read.
#[derive(Debug, Default)]
struct Cursor {
    record: usize,
    attempt: u32,
    latest: Option<Timestamp>,
    /// For each of the roster's learners who has answered, their number in order of first answer.
    learner_numbers: Vec<Option<u32>>,
    learners: u32,
}

/// One answer of a [`Log`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The number of its row, as a spreadsheet shows it: below a header in row 1, the first is 2.
    pub row: u64,
    /// Its place in the table's own order, from 0 to [`Log::positions`]. Each row that is read has
    /// one, or in a wide table each answered cell.
    pub position: usize,
    /// Which of a row's `attempts` this is, from 0. They share a position, and the wins are spread
    /// evenly among them. In other logs it is 0.
    pub attempt: u32,
    /// Learners are numbered from 0, in the order of their first entries.
    pub learner_number: usize,
    /// The learner's name.
    pub learner: &'a str,
    /// The cohort in which the learner starts. It is the same in all their entries.
    pub cohort: Option<&'a str>,
    /// The item, with all the domains and features that the log gives it.
    pub item: &'a Item,
    /// The score, and the time taken if the log has it.
    pub answer: Answer,
    /// When it was given. This is `None` only if no row has a time.
    pub at: Option<Timestamp>,
}

impl Log {
    /// Checks a whole log, and gets ready to yield its answers. Names of items and domains are
    /// matched with those of the `known` items.
    ///
    /// # Errors
    /// If the table breaks a rule. The message names the row, the column and the cure.
    pub fn open(input: &Input, options: &TableOptions, known: &[Item]) -> Result<Self> {
        let mut rows = Rows::new(input, options)?;
        clues::check(&mut rows.table, &rows.columns)?;
        let mut roster = Roster { learners: Names::ids("learners"), items: Names::ids("items") };
        let mut items: Vec<Item> = Vec::new();
        for item in known {
            if roster.items.add_known(item.id()) == items.len() {
                items.push(item.clone());
            }
        }
        let mut domains = Domains::new(&rows.table, known)?;
        let features = FeatureColumns::new(&rows.table)?;
        let mut cohorts = Cohorts::new(rows.columns.cohort);
        let (mut chronology, mut positions) = (Chronology::default(), 0);
        let mut long_answers = LongAnswers::default();
        let (mut by_share, mut by_wins) = (Ties::default(), Ties::default());
        let has_counts = matches!(rows.columns.shape, Shape::Counts { .. });
        while rows.read(&mut roster, |record, row, column, roster| {
            let number = record.item as usize;
            if number == items.len() {
                items.push(checked(Item::new(&roster.items.all()[number]), row, column)?);
            }
            let had_domains = items[number].domains().len() > 0;
            if domains.add_to(&mut items[number], row)? && had_domains {
                row.note("the item is in another domain elsewhere, so it is given both");
            }
            features.add_to(&mut items[number], row)?;
            long_answers.note(&record, chronology.note(&record));
            by_share.note(&record, record.wins / f64::from(record.attempts));
            if has_counts {
                by_wins.note(&record, record.wins);
            }
            positions += 1;
            cohorts.note(&record, row)
        })? {}

        let table = &rows.table;
        ensure!(positions > 0, "{} holds no answers; add some", table.file());
        long_answers.check(table)?;
        // Questions that run from easy to hard may sort a wide table's results.
        if !matches!(rows.columns.shape, Shape::Wide { .. }) {
            by_share.check(table)?;
            by_wins.check(table)?;
        }
        if chronology.first.is_none() {
            table.note("no times are read, so the rows are taken to be oldest first");
        } else if chronology.untimed > 0 {
            let count = chronology.untimed;
            table.note(format_args!("answers with no time get that of the one before: {count}"));
        }
        let mut log = Self {
            input: input.clone(),
            options: options.clone(),
            cohorts: cohorts.settle(table, roster.learners.all())?,
            roster,
            items,
            positions,
            first_time: chronology.first,
            stream: Some(Rows::new(input, options)?),
            records: Vec::new(),
            cursor: Cursor::default(),
        };
        if !chronology.is_in_order() {
            note_sorting(table, chronology.is_newest_first());
            log.records.reserve_exact(positions);
            while log.read_row()? {}
            chronology.sort(&mut log.records);
            log.stream = None;
        }
        Ok(log)
    }

    /// The known items and then the log's own, each with all the domains and features that either gives it.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// How many values [`Entry::position`] takes.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// Whether the entries come in the table's own order.
    pub fn is_in_file_order(&self) -> bool {
        self.stream.is_some()
    }

    /// Goes back to the first answer.
    ///
    /// # Errors
    /// If the file can no longer be read.
    pub fn rewind(&mut self) -> Result<()> {
        if self.stream.is_some() {
            self.stream = Some(Rows::new(&self.input, &self.options)?);
            self.records.clear();
        }
        self.cursor = Cursor::default();
        Ok(())
    }

    /// The next answer in time order, or `None` after the last.
    ///
    /// # Errors
    /// If the file has changed or can no longer be read.
    #[inline]
    pub fn next_entry(&mut self) -> Result<Option<Entry<'_>>> {
        while self.cursor.record == self.records.len() {
            if self.stream.is_some() {
                self.records.clear();
                self.cursor.record = 0;
            }
            if !self.read_row()? {
                return Ok(None);
            }
        }
        let (record, cursor) = (self.records[self.cursor.record], &mut self.cursor);
        let attempt = cursor.attempt;
        cursor.attempt = (attempt + 1) % record.attempts;
        cursor.record += usize::from(cursor.attempt == 0);
        cursor.latest = record.time().or(cursor.latest).or(self.first_time);

        let learner = record.learner as usize;
        let (cohort, item) = (self.cohorts.get(learner).zip(self.items.get(record.item as usize)))
            .with_context(|| format!("{} changed while it was being read", self.input.name()))?;
        cursor.learner_numbers.resize(self.cohorts.len(), None);
        let learner_number = *cursor.learner_numbers[learner].get_or_insert_with(|| {
            cursor.learners += 1;
            cursor.learners - 1
        });
        let answer = Answer::from(Score::new(score_of_attempt(&record, attempt))?);
        Ok(Some(Entry {
            row: record.row,
            position: record.position as usize,
            attempt,
            learner_number: learner_number as usize,
            learner: &self.roster.learners.all()[learner],
            cohort: cohort.as_deref(),
            item,
            answer: record.took().map_or(answer, |took| answer.after(took)),
            at: cursor.latest,
        }))
    }

    /// Adds the records of the stream's next row, and returns whether there was one.
    #[inline]
    fn read_row(&mut self) -> Result<bool> {
        let Some(rows) = &mut self.stream else { return Ok(false) };
        rows.read(&mut self.roster, |record, _, _, _| {
            self.records.push(record);
            Ok(())
        })
    }
}

/// A count does not say which tries were won, so the wins are spread evenly.
fn score_of_attempt(record: &Record, attempt: u32) -> f64 {
    let wins_in =
        |tries: u32| (record.wins * f64::from(tries) / f64::from(record.attempts)).round();
    if record.attempts == 1 { record.wins } else { wins_in(attempt + 1) - wins_in(attempt) }
}
