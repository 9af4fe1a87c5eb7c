//! `playfit-tables` for Python, which hands it a data frame as CSV.

use std::collections::{BTreeMap, HashMap};

use playfit_bank::Item;
use playfit_tables::{BankTable, Input, Log, NoteKind, TableOptions};
use pyo3::prelude::*;

/// A table's text, and how it is written.
#[derive(FromPyObject)]
pub struct Source {
    name: String,
    csv: String,
    columns: Vec<(String, String)>,
    values: Vec<(String, Vec<(String, String)>)>,
    constants: Vec<(String, String)>,
    date_format: Option<String>,
    wide: bool,
}

/// Whether it is a warning, and its text.
type Note = (bool, String);

/// An item as the protocol declares it.
#[derive(IntoPyObject)]
pub struct Declared {
    id: String,
    level: Option<i32>,
    rating: Option<f64>,
    deviation: Option<f64>,
    domains: Vec<String>,
    choices: Option<u32>,
    time_limit: Option<f64>,
    template: bool,
    features: BTreeMap<String, f64>,
}

/// A bank's items, and for each of its rows the number in the table and the item.
#[derive(IntoPyObject)]
pub struct Bank {
    items: Vec<Declared>,
    row: Vec<u64>,
    item: Vec<usize>,
    notes: Vec<Note>,
}

/// A log's learners and items, and then its answers in time order, as columns that refer to those.
#[derive(Default, IntoPyObject)]
pub struct Answers {
    learners: Vec<String>,
    cohorts: Vec<Option<String>>,
    items: Vec<Declared>,
    row: Vec<u64>,
    learner: Vec<usize>,
    item: Vec<usize>,
    score: Vec<f64>,
    seconds: Vec<Option<f64>>,
    at: Vec<Option<f64>>,
    notes: Vec<Note>,
}

impl Source {
    fn open(self) -> anyhow::Result<(Input, TableOptions)> {
        let mut options = TableOptions::default().with_wide(self.wide);
        for (name, heading) in &self.columns {
            options = options.with_column(name, heading);
        }
        for (name, pairs) in self.values {
            options = options.with_values(&name, pairs);
        }
        for (name, value) in &self.constants {
            options = options.with_constant(name, value);
        }
        if let Some(format) = &self.date_format {
            options = options.with_date_format(format)?;
        }
        Ok((Input::bytes(&self.name, self.csv), options))
    }

    pub fn read_bank(self) -> anyhow::Result<Bank> {
        let (input, options) = self.open()?;
        let bank = BankTable::read(&input, &options)?;
        let (row, item) = bank.rows().iter().map(|it| (it.row, it.item)).unzip();
        Ok(Bank { items: declared(bank.items()), row, item, notes: notes(&input) })
    }

    /// `known` holds the ids and domains of the items that the coach has.
    pub fn read_log(self, known: Vec<(String, Vec<String>)>) -> anyhow::Result<Answers> {
        let (input, options) = self.open()?;
        let known: Vec<Item> =
            known.into_iter().map(|(id, domains)| Item::new(id).with_domains(domains)).collect();
        let mut log = Log::open(&input, &options, &known)?;
        let mut answers = Answers { items: declared(log.items()), ..Answers::default() };
        let numbers: HashMap<String, usize> =
            log.items().iter().map(|item| item.id().to_owned()).zip(0..).collect();
        while let Some(entry) = log.next_entry()? {
            if entry.learner_number == answers.learners.len() {
                answers.learners.push(entry.learner.into());
                answers.cohorts.push(entry.cohort.map(String::from));
            }
            answers.row.push(entry.row);
            answers.learner.push(entry.learner_number);
            answers.item.push(numbers[entry.item.id()]);
            answers.score.push(entry.answer.score().get());
            answers.seconds.push(entry.answer.response_time().map(|took| took.as_secs_f64()));
            answers.at.push(entry.at.map(|at| at.as_millis() as f64 / 1000.0));
        }
        Ok(Answers { notes: notes(&input), ..answers })
    }
}

fn declared(items: &[Item]) -> Vec<Declared> {
    let declare = |item: &Item| Declared {
        id: item.id().into(),
        level: item.level(),
        rating: item.rating(),
        deviation: item.deviation(),
        domains: item.domains().map(String::from).collect(),
        choices: item.choices(),
        time_limit: item.time_limit().map(|limit| limit.as_secs_f64()),
        template: item.is_template(),
        features: item.features().iter().map(|(name, value)| (name.into(), value)).collect(),
    };
    items.iter().map(declare).collect()
}

fn notes(input: &Input) -> Vec<Note> {
    input.notes().into_iter().map(|note| (note.kind == NoteKind::Warning, note.text)).collect()
}
