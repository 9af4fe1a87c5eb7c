//! Tells the shapes of log apart, and finds their columns.

use anyhow::{Result, anyhow, bail, ensure};

use super::wide::wide;
use crate::features::FeatureColumns;
use crate::{Column, Table};

/// The columns by which a log's header is found.
pub(super) const EXPECTED: [&str; 5] = ["learner", "item", "correct", "attempts", "wins"];
/// Headings for whoever answered, less any `id` or `name` at their end.
#[rustfmt::skip]
const PEOPLE: [&str; 18] = [
    "", "u", "user", "student", "anonstudent", "pupil", "player", "learner", "subject", "subj",
    "participant", "person", "child", "respondent", "candidate", "examinee", "account", "email",
];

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
        let features = FeatureColumns::new(table)?;
        let shape = if table.has(&["attempts", "wins"]) && !table.has(&["correct"]) {
            let [item, attempts, wins] = table.columns(["item", "attempts", "wins"])?;
            Shape::Counts { item, attempts, wins }
        } else if !is_wide && (table.has(&["item"]) || table.has(&["correct"])) {
            let [item, correct] = table.columns(["item", "correct"]).map_err(with_other_shapes)?;
            ensure_not_counts(table, correct)?;
            let milliseconds = table.optional_column("milliseconds")?;
            let seconds = table.optional_column("seconds")?;
            Shape::Answers { item, correct, seconds, milliseconds }
        } else {
            wide(table, &mut learner, is_wide)?
        };
        if !learner.is_present() && !matches!(shape, Shape::Wide { .. }) {
            ensure_one_learner(table)?;
        }
        ensure!(
            features.is_empty() || !matches!(shape, Shape::Wide { .. }),
            "{}: features describe items, but each row here has many; put them in a bank, with a row for each question",
            table.file()
        );
        Ok(Self { learner, time, cohort, shape })
    }
}

pub(super) fn with_other_shapes(missing: anyhow::Error) -> anyhow::Error {
    anyhow!(
        "{missing}. If there is a column for each question, add --wide; if each row counts tries, \
         name the columns `attempts` and `wins`"
    )
}

pub(super) fn names_people(heading: &str) -> bool {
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

/// Beside `attempts`, a column `correct` may count the wins.
fn ensure_not_counts(table: &Table, correct: Column) -> Result<()> {
    let Some(heading) = table.heading_of("correct").filter(|_| table.has(&["attempts"])) else {
        return Ok(());
    };
    let (mut counts, mut rows) = (0, 0);
    table.preview(|row| {
        rows += 1;
        counts += usize::from(row.count(correct).is_ok_and(|count| count > 1));
    });
    ensure!(
        10 * counts <= rows,
        "{}: `{heading}` has numbers above 1; if it counts the `attempts` that were right, add \
         --column wins={heading}; if not, say what they mean with --map",
        table.file()
    );
    Ok(())
}
