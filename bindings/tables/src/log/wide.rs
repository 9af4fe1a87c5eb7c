//! Finds the pupils and the questions of a log that has a column for each question.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, bail, ensure};

use super::columns::{Shape, names_people, with_other_shapes};
use crate::cell::guard::unguard;
use crate::cell::number::is_digits;
use crate::cell::words;
use crate::{Column, Row, Table, quoted};

/// A table is taken for a wide one if it has so many questions for each column that is not one.
const QUESTIONS_PER_OTHER: usize = 4;
const QUESTIONS: [&str; 8] =
    ["question", "questions", "item", "task", "problem", "exercise", "frage", "aufgabe"];
const CLASSES: [&str; 6] = ["class", "group", "section", "school", "klasse", "classe"];
const RESULTS: [&str; 6] = ["score", "percent", "percentage", "%", "passed", "grade"];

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
    /// Those of the others that have letters.
    words: usize,
}

/// The questions are the columns from the first that holds scores to the last. If most of their
/// headings have a number, as `Q7` has, they run from the first such heading to the last.
///
/// Unless the user has said that the table is wide, there may be few other columns, since a log with
/// a row for each answer may have several columns of yes and no too.
pub(super) fn wide(table: &mut Table, learner: &mut Column, is_declared: bool) -> Result<Shape> {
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
        if is_about_class(row) {
            return;
        }
        rows += 1;
        first_cells.extend(candidates.first().map(|first| row.cell(first.column).to_owned()));
        for Candidate { column, scores, others, words, .. } in &mut candidates {
            if !row.is_missing(*column) && !row.is_skipped(*column) {
                let is_score = row.score(*column).is_ok();
                *if is_score { scores } else { others } += 1;
                *words += usize::from(!is_score && row.cell(*column).contains(char::is_alphabetic));
            }
        }
    });

    let names_rows = |first: &Candidate| {
        let heading = table.name_at(first.index);
        names_people(heading)
            || (first_cells.len() == rows && (first.others > 0 || ["", "id"].contains(&heading)))
    };
    let is_transposed = !learner.is_present()
        && candidates.first().is_some_and(|first| {
            first.others > 0 && lists_questions(table.name_at(first.index), &first_cells)
        });
    let is_headed_so = |it: &Candidate| {
        it.others > it.scores
            && (table.name_at(it.index) == "id" || names_people(table.name_at(it.index)))
    };
    let names = match candidates.iter().position(is_headed_so) {
        Some(at) if at > 0 && !names_people(table.name_at(candidates[0].index)) => Some(at),
        _ => candidates.first().is_some_and(names_rows).then_some(0),
    };
    if let Some(at) = names.filter(|_| !learner.is_present()) {
        *learner = table.column_at(candidates.remove(at).index, "learner");
        table.keep(*learner);
    }
    // A question may be headed `sum`, so a column of totals is one that comes last or holds others.
    let is_total = |it: &Candidate| {
        let name = table.name_at(it.index);
        words::is_total(&name.to_uppercase()) || RESULTS.contains(&name)
    };
    candidates
        .retain(|it| !(table.name_at(it.index).is_empty() || (is_total(it) && it.others > 0)));
    candidates.truncate(candidates.iter().rposition(|it| !is_total(it)).map_or(0, |last| last + 1));
    let holds_scores = |it: &Candidate| it.scores > it.others;
    let is_question = |it: &Candidate| holds_scores(it) || it.scores + it.others == 0;
    let is_numbered = |it: &Candidate| table.name_at(it.index).contains(char::is_numeric);
    let questions = candidates.iter().filter(|it| holds_scores(it)).count();
    let numbered = candidates.iter().filter(|it| holds_scores(it) && is_numbered(it)).count();
    let may_be_outermost =
        |it: &Candidate| is_question(it) && (is_numbered(it) || 3 * numbered <= 2 * questions);
    let first = candidates.iter().position(may_be_outermost).unwrap_or(0);
    let end = candidates.iter().rposition(may_be_outermost).map_or(0, |last| last + 1);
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
    ensure!(
        !is_transposed,
        "{}: the rows seem to be questions and the columns pupils; transpose the sheet, so that \
         each pupil has a row, or name the pupils' column with --column learner=YOURS",
        table.file()
    );
    for other in candidates[..first].iter().chain(&candidates[end..]) {
        let heading = table.name_at(other.index);
        if holds_scores(other) {
            table.note(format_args!(
                "`{heading}` is left out, as having no number; if it is a question, number it too"
            ));
        } else if CLASSES.contains(&heading)
            || heading.ends_with("name")
            || Some(other.index) < table.index(*learner)
        {
            ensure_no_namesakes(table, *learner, other)?;
        }
    }
    let texts = candidates[..first].iter().filter(|it| it.words > 0);
    let texts: Vec<&str> = texts.map(|it| table.name_at(it.index)).collect();
    ensure!(
        learner.is_present() || texts.is_empty() || table.is_ignored("learner"),
        "{}: no column is known to name the pupils; say which do, as in --column learner={}, or \
         add --column learner= if each row is another pupil's",
        table.file(),
        texts.join("+")
    );
    table.note(format_args!("read as a row for each learner, with {} questions", end - first));
    let question = |it: &Candidate| {
        table.keep(it.column);
        (it.column, unguard(&table.headings()[it.index]).into_owned())
    };
    Ok(Shape::Wide { questions: candidates[first..end].iter().map(question).collect() })
}

/// Whether a row gives the points possible or a figure for the whole class. Its label is its only
/// cell with letters, which tells it from a pupil in a set that is called `Average`.
pub(super) fn is_about_class(row: &Row<'_>) -> bool {
    let mut labels = row
        .raw_cells()
        .map(str::trim)
        .filter(|cell| cell.contains(char::is_alphabetic) && !words::is_missing(cell));
    labels.next().is_some_and(words::is_summary) && labels.next().is_none()
}

/// Whether the first column lists questions, by its heading or by cells such as `Q7`.
fn lists_questions(heading: &str, cells: &HashSet<String>) -> bool {
    let is_numbered =
        |cell: &String| cell.len() > 1 && cell.strip_prefix('Q').is_some_and(is_digits);
    QUESTIONS.contains(&heading.split('_').next().unwrap_or_default())
        || (cells.len() > 1 && cells.iter().all(is_numbered) && !names_people(heading))
}

/// One name in two classes, or with two first names, may be two pupils.
fn ensure_no_namesakes(table: &Table, learner: Column, class: &Candidate) -> Result<()> {
    let Some(names) = table.index(learner).filter(|_| !table.is_mapped("learner")) else {
        return Ok(());
    };
    let (mut classes, mut namesake) = (HashMap::<String, String>::new(), None);
    table.look_ahead(|row| {
        let (name, own) = (row.cell(learner), row.cell(class.column));
        if !own.is_empty() && classes.entry(name.into()).or_insert_with(|| own.into()) != own {
            namesake = Some(quoted(name));
        }
        namesake.is_none()
    });
    let Some(name) = namesake else { return Ok(()) };
    let (class, names) = (table.name_at(class.index), table.name_at(names));
    bail!(
        "{}: {name} has more than one `{class}`; add --column learner={class}+{names} if these \
         are two pupils, or else --column learner={names}",
        table.file()
    )
}
