//! Reads tables of pairs.

use anyhow::{Context, Result, bail, ensure};
use playfit::Probability;
use playfit::neuroevo::{Choice, Pair, PreferenceModel, Survey, Warning};
use support::{Column, Input, Names, Row, Table, TableOptions};

const WORDS: [(&str, Choice); 3] =
    [("a", Choice::First), ("b", Choice::Second), ("same", Choice::Same)];
#[rustfmt::skip]
const OTHER_WORDS: [(&str, Choice); 13] = [
    ("first", Choice::First), ("left", Choice::First), ("model_a", Choice::First),
    ("second", Choice::Second), ("right", Choice::Second), ("model_b", Choice::Second),
    ("tie", Choice::Same), ("draw", Choice::Same), ("equal", Choice::Same), ("both", Choice::Same),
    ("neither", Choice::Same), ("no preference", Choice::Same), ("tie (bothbad)", Choice::Same),
];

/// A survey, and where it came from.
pub struct Source {
    pub survey: Survey,
    pub name: String,
    /// By their numbers in the survey. Simulated judges have none.
    pub judges: Vec<String>,
    /// Each pair's row in the file.
    pub rows: Vec<u64>,
}

impl Source {
    pub fn warnings(&self) -> Vec<String> {
        self.survey.warnings().iter().map(|warning| format!("Warning: {warning}.")).collect()
    }

    /// A fit would leave out a pair with a stray value, which only the user can mend.
    fn ensure_no_stray_cell(&self) -> Result<()> {
        for warning in self.survey.warnings() {
            let Warning::Stray { pair: at, feature, value, .. } = &warning else { continue };
            let Some(pair) = self.survey.pairs().nth(*at) else { continue };
            let setting = self.survey.setting_names().iter().position(|name| name == feature);
            let prefix = setting.map_or("", |at| {
                let is_preferred = pair.preferred()[at] == *value;
                if pair.preferred_first().unwrap_or(true) == is_preferred { "a_" } else { "b_" }
            });
            let (name, row, column) = (&self.name, self.rows[*at], format!("{prefix}{feature}"));
            bail!(
                "{name}, row {row}, column `{column}`: {value} is far from all the other values; \
                 correct it, or leave its pair out with --map {column}:{value}=skip"
            );
        }
        Ok(())
    }

    pub fn judge(&self, number: u32) -> String {
        self.judges.get(number as usize).cloned().unwrap_or_else(|| number.to_string())
    }
}

/// Reads choices, taking the features from the columns' names. Judges are numbered from 0.
pub fn read(input: &Input, options: &TableOptions) -> Result<Source> {
    const COLUMNS: [&str; 2] = ["judge", "preferred"];
    let mut table = Table::new(input, &COLUMNS, options)?;
    let [judge, preferred] = table.columns(COLUMNS)?;
    let named = |prefix| table.names().filter_map(move |name| name.strip_prefix(prefix));
    let mut settings: Vec<&str> = named("a_").chain(named("b_")).collect();
    let mut traits: Vec<&str> = named("judge_").collect();
    ensure!(
        !settings.is_empty(),
        "{}: no features; give each a pair of columns, such as `a_speed` and `b_speed`, or map yours with --column a_speed=YOURS",
        table.file()
    );
    // The order of the columns must not change the result.
    settings.sort_unstable();
    settings.dedup();
    traits.sort_unstable();
    let traits: Vec<String> = traits.iter().map(|name| format!("judge_{name}")).collect();
    let traits: Vec<&str> = traits.iter().map(String::as_str).collect();
    let features = Features::find(&table, &settings, &traits)?;
    let mut survey = Survey::new(&settings, &traits).with_context(|| table.file().to_owned())?;

    let (mut judges, mut rows) = (Names::ids("judges"), Vec::new());
    while let Some(row) = table.next_row()? {
        if row.is_missing(preferred) {
            row.note("left out, as unanswered");
            continue;
        }
        let number = judges.read(&row, judge)?;
        let question = features.read(&row)?;
        row.check(
            preferred,
            question.record(number as u32, read_choice(&row, preferred)?, &mut survey),
        )?;
        rows.push(row.position());
    }
    ensure!(!rows.is_empty(), "{}: no pair has an answer in `preferred`", table.file());
    let source = Source { survey, name: table.file().into(), judges: judges.all().into(), rows };
    source.ensure_no_stray_cell()?;
    Ok(source)
}

/// Pairs to predict, of which some may have their answer.
pub struct Questions {
    file: String,
    rows: Vec<Question>,
    answered: Survey,
    /// Whether these are the very choices that the model is fitted to.
    seen: bool,
}

impl Questions {
    /// Reads a table that has the features of `survey`.
    pub fn read(input: &Input, options: &TableOptions, survey: &Survey) -> Result<Self> {
        let settings: Vec<&str> = survey.setting_names().iter().map(String::as_str).collect();
        let traits: Vec<&str> = survey.trait_names().iter().map(String::as_str).collect();
        let mut table =
            Table::new(input, &[&format!("a_{}", settings[0])], &options.for_second_table())?;
        let features = Features::find(&table, &settings, &traits)?;
        let preferred = table.optional_column("preferred")?;
        let (mut rows, mut answered) = (Vec::new(), Survey::new(&settings, &traits)?);
        while let Some(row) = table.next_row()? {
            let question = features.read(&row)?;
            if let Some(choice) = row.optional(preferred, read_choice)? {
                row.check(preferred, question.record(0, choice, &mut answered))?;
            }
            rows.push(question);
        }
        let seen = answered.pairs().map(choice).eq(survey.pairs().map(choice));
        Ok(Self { file: table.file().to_owned(), rows, answered, seen })
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// The answers, unless scoring them would pass off training accuracy as accuracy.
    pub fn new_answers(&self) -> Option<&Survey> {
        (self.answered.pairs().any(|pair| !pair.is_tie()) && !self.seen).then_some(&self.answered)
    }

    /// Says so if rows have settings further from the surveyed ones than those are wide.
    pub fn warning(&self, survey: &Survey) -> Option<String> {
        let usual = |(at, name): (usize, &String)| {
            let values = survey.pairs().flat_map(|pair| [pair.preferred()[at], pair.other()[at]]);
            let (least, most) = values.fold((f64::MAX, f64::MIN), |(a, b), x| (a.min(x), b.max(x)));
            let column = self.answered.setting_names().iter().position(|known| known == name)?;
            Some((column, 2.0 * least - most..=2.0 * most - least))
        };
        let usual: Vec<_> = survey.setting_names().iter().enumerate().filter_map(usual).collect();
        let is_far = |game: &[f64]| usual.iter().any(|(at, range)| !range.contains(&game[*at]));
        let far = self.rows.iter().filter(|row| is_far(&row.a) || is_far(&row.b)).count();
        (far > 0).then(|| {
            format!("Warning: rows of {} with settings far outside the survey's: {far}.", self.file)
        })
    }

    /// For each row, the chance that a is preferred. The model may use only some of the features.
    pub fn chances(&self, model: &PreferenceModel) -> Result<Vec<Probability>> {
        let used = |values: &[f64], all: &[String], kept: &[String]| -> Vec<f64> {
            let named = values.iter().zip(all);
            named.filter(|(_, name)| kept.contains(name)).map(|(&value, _)| value).collect()
        };
        let settings = |game| used(game, self.answered.setting_names(), model.setting_names());
        let chance = |row: &'_ Question, [a, b]: [Vec<f64>; 2]| {
            model.chance_of_first(
                &a,
                &b,
                &used(&row.traits, self.answered.trait_names(), model.trait_names()),
            )
        };
        self.rows.iter().map(|row| Ok(chance(row, [settings(&row.a), settings(&row.b)])?)).collect()
    }
}

fn choice(pair: Pair<'_>) -> [&[f64]; 3] {
    [pair.preferred(), pair.other(), pair.traits()]
}

struct Question {
    a: Vec<f64>,
    b: Vec<f64>,
    traits: Vec<f64>,
}

impl Question {
    fn record(&self, judge: u32, choice: Choice, survey: &mut Survey) -> Result<()> {
        Ok(survey.record_choice(judge, &self.a, &self.b, choice, &self.traits)?)
    }
}

fn read_choice(row: &Row<'_>, preferred: Column) -> Result<Choice> {
    row.word(preferred, &OTHER_WORDS).map_or_else(|| row.one_of(preferred, &WORDS), Ok)
}

/// Where a table keeps its features.
struct Features {
    a: Vec<Column>,
    b: Vec<Column>,
    traits: Vec<Column>,
}

impl Features {
    fn find(table: &Table, settings: &[&str], traits: &[&str]) -> Result<Self> {
        let columns = |prefix: &str, names: &[&str]| -> Result<Vec<Column>> {
            names.iter().map(|name| table.column(&format!("{prefix}{name}"))).collect()
        };
        Ok(Self {
            a: columns("a_", settings)?,
            b: columns("b_", settings)?,
            traits: columns("", traits)?,
        })
    }

    fn read(&self, row: &Row<'_>) -> Result<Question> {
        let number = |&column: &Column| {
            let value = row.number(column)?;
            // The library refuses these too, but cannot name the cell.
            ensure!(value.abs() <= 1e15, row.error(column, "a feature must be from -1e15 to 1e15"));
            Ok(value)
        };
        let numbers = |columns: &[Column]| columns.iter().map(number).collect::<Result<_>>();
        Ok(Question { a: numbers(&self.a)?, b: numbers(&self.b)?, traits: numbers(&self.traits)? })
    }
}
