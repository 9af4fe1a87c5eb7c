//! Tells the shapes of log apart, and finds their columns.

use std::collections::HashSet;

use anyhow::{Result, anyhow, bail, ensure};

use crate::cell::guard::unguard;
use crate::cell::words;
use crate::{Column, Row, Table};

/// The columns by which a log's header is found.
pub(super) const EXPECTED: [&str; 5] = ["learner", "item", "correct", "attempts", "wins"];
/// Headings for whoever answered, less any `id` or `name` at their end.
#[rustfmt::skip]
const PEOPLE: [&str; 18] = [
    "", "u", "user", "student", "anonstudent", "pupil", "player", "learner", "subject", "subj",
    "participant", "person", "child", "respondent", "candidate", "examinee", "account", "email",
];

/// A table is taken for a wide one if it has so many questions for each column that is not one.
const QUESTIONS_PER_OTHER: usize = 4;

#[derive(Debug)]
pub(super) struct Columns {
    pub(super) learner: Column,
    pub(super) time: Column,
    pub(super) cohort: Column,
    pub(super) shape: Shape,
}

#[derive(Debug)]
pub(super) enum Shape {
    /// A row for each answer.
    Answers { item: Column, correct: Column, seconds: Column, milliseconds: Column },
    /// A row for several tries at one item.
    Counts { item: Column, attempts: Column, wins: Column },
    /// A row for each learner, and a column for each question, whose id is its heading.
    Wide { questions: Vec<(Column, String)> },
}

impl Columns {
    pub(super) fn find(table: &mut Table, is_wide: bool) -> Result<Self> {
        let [mut learner, cohort, ..] =
            table.optional_columns(["learner", "cohort", "domain", "domains"])?;
        let time = table.usual_time_column("timestamp")?;
        let shape = if table.has(&["attempts", "wins"]) && !table.has(&["correct"]) {
            let [item, attempts, wins] = table.columns(["item", "attempts", "wins"])?;
            Shape::Counts { item, attempts, wins }
        } else if !is_wide && (table.has(&["item"]) || table.has(&["correct"])) {
            let [item, correct] = table.columns(["item", "correct"]).map_err(with_other_shapes)?;
            let milliseconds = table.optional_column("milliseconds")?;
            let seconds = table.optional_column("seconds")?;
            Shape::Answers { item, correct, seconds, milliseconds }
        } else {
            wide(table, &mut learner, is_wide)?
        };
        if !learner.is_present() && !matches!(shape, Shape::Wide { .. }) {
            ensure_one_learner(table)?;
        }
        if let Some(index) = table.overlooked_times("timestamp", time)
            && !is_oldest_first(table, index)
        {
            return Err(table.refuse_overlooked_times("timestamp", index));
        }
        Ok(Self { learner, time, cohort, shape })
    }
}

fn with_other_shapes(missing: anyhow::Error) -> anyhow::Error {
    anyhow!(
        "{missing}. If there is a column for each question, add --wide; if each row counts tries, \
         name the columns `attempts` and `wins`"
    )
}

/// Whether the times at a position in the file show that the rows are in order already.
fn is_oldest_first(table: &mut Table, index: usize) -> bool {
    let column = table.column_at(index, "");
    let (mut latest, mut is_in_order) = (f64::MIN, true);
    table.look_ahead(|row| {
        let time = |row: &Row<'_>, column| {
            row.number(column).or_else(|_| row.time(column).map(|it| it.as_millis() as f64))
        };
        is_in_order = row
            .optional(column, time)
            .is_ok_and(|time| time.is_none_or(|time| std::mem::replace(&mut latest, time) <= time));
        is_in_order
    });
    is_in_order
}

fn names_people(heading: &str) -> bool {
    let letters: String = heading.chars().filter(|symbol| symbol.is_alphabetic()).collect();
    let stem = ["id", "name", "number", "no"].iter().find_map(|end| letters.strip_suffix(end));
    !["", "id", "no", "number"].contains(&letters.as_str())
        && PEOPLE.contains(&stem.unwrap_or(&letters))
}

/// A class must not become one learner because its column has another heading.
fn ensure_one_learner(table: &Table) -> Result<()> {
    let mut spare = table.spare_columns().into_iter().map(|index| table.name_at(index));
    if let Some(heading) = spare.find(|it| names_people(it) && !table.is_ignored("learner")) {
        bail!(
            "{}: the header has no column `learner`, but it has `{heading}`; add --column \
             learner={heading}, or --constant learner=NAME if all the answers are one learner's",
            table.file()
        );
    }
    table.note("there is no column `learner`, so all the answers are one learner's");
    Ok(())
}

/// Whether the first rows are each another learner's.
fn has_a_row_each(table: &Table, learner: Column) -> bool {
    let (mut names, mut are_distinct) = (HashSet::new(), learner.is_present());
    table.preview(|row| are_distinct &= names.insert(row.cell(learner).to_owned()));
    are_distinct
}

/// What the first rows show of a column that may be a question.
#[derive(Default)]
struct Candidate {
    index: usize,
    column: Column,
    scores: usize,
    others: usize,
}

/// The questions are the columns from the first that holds scores to the last.
///
/// Unless the user has said that the table is wide, there may be few other columns, since a log with
/// a row for each answer may have several columns of yes and no too.
fn wide(table: &mut Table, learner: &mut Column, is_declared: bool) -> Result<Shape> {
    let missing = table.columns(["item", "correct"]).err();
    let spare = table.spare_columns();
    let candidate = |index: usize| Candidate {
        index,
        column: table.column_at(index, "correct"),
        ..Candidate::default()
    };
    let mut candidates: Vec<Candidate> = spare.into_iter().map(candidate).collect();
    let (mut rows, mut first_cells) = (0, HashSet::new());
    table.preview(|row| {
        rows += 1;
        first_cells.extend(candidates.first().map(|first| row.cell(first.column).to_owned()));
        for Candidate { column, scores, others, .. } in &mut candidates {
            if !row.is_missing(*column) && !row.is_skipped(*column) {
                *if row.score(*column).is_ok() { scores } else { others } += 1;
            }
        }
    });

    let names_rows = |first: &Candidate| {
        let heading = table.name_at(first.index);
        names_people(heading)
            || (first_cells.len() == rows && (first.others > 0 || ["", "id"].contains(&heading)))
    };
    if !learner.is_present() && candidates.first().is_some_and(names_rows) {
        *learner = table.column_at(candidates.remove(0).index, "learner");
        table.keep(*learner);
    }
    // A question may be headed `sum`, so a column of totals is one that comes last or holds others.
    let is_total = |it: &Candidate| {
        let name = table.name_at(it.index);
        words::is_total(&name.to_uppercase()) || ["score", "percent", "%"].contains(&name)
    };
    candidates
        .retain(|it| !(table.name_at(it.index).is_empty() || (is_total(it) && it.others > 0)));
    candidates.truncate(candidates.iter().rposition(|it| !is_total(it)).map_or(0, |last| last + 1));
    let holds_scores = |it: &Candidate| it.scores > it.others;
    let is_question = |it: &Candidate| holds_scores(it) || it.scores + it.others == 0;
    let first = candidates.iter().position(is_question).unwrap_or(0);
    let end = candidates.iter().rposition(is_question).map_or(0, |last| last + 1);
    let questions = candidates.iter().filter(|it| holds_scores(it)).count();
    let others = candidates.iter().filter(|it| !is_question(it)).count();
    let is_plain = questions > 1
        && (others == 0
            || (QUESTIONS_PER_OTHER * others <= questions && has_a_row_each(table, *learner)));
    if let Some(missing) = missing.filter(|_| !is_declared && !is_plain) {
        return Err(with_other_shapes(missing));
    }
    ensure!(
        first < end,
        "{}: no column holds scores from 0 to 1; say what yours mean, as in --map correct:R=1,W=0",
        table.file()
    );
    table.note(format_args!("read as a row for each learner, with {} questions", end - first));
    let question = |it: &Candidate| {
        table.keep(it.column);
        (it.column, unguard(&table.headings()[it.index]).into_owned())
    };
    Ok(Shape::Wide { questions: candidates[first..end].iter().map(question).collect() })
}
