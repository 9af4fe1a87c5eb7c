//! The tables that a replay writes: its predictions, and the calibrated bank.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use playfit::selector::LearnerModel;
use playfit::{Coach, Item, Probability};
use support::{BankRow, BankTable, CsvWriter, DOMAIN_SEPARATOR, Entry, FEATURE_PREFIX, Field, Log};

/// Writes chances in the order of the log's rows, whatever order they are learnt in.
pub struct Predictions {
    writer: CsvWriter,
    /// By position. It stays empty while the log is streamed.
    held: Vec<f64>,
}

impl Predictions {
    pub fn create(path: &Path, log: &Log) -> Result<Self> {
        let held = vec![0.0; if log.is_in_file_order() { 0 } else { log.positions() }];
        Ok(Self { writer: CsvWriter::create(path, &["p"])?, held })
    }

    /// A row of several attempts gets the chance of its first.
    pub fn add(&mut self, entry: &Entry<'_>, chance: Probability) -> Result<()> {
        match self.held.get_mut(entry.position) {
            _ if entry.attempt > 0 => {}
            Some(held) => *held = chance.get(),
            None => self.writer.row(&[chance.get().into()])?,
        }
        Ok(())
    }

    pub fn into_writer(mut self) -> Result<CsvWriter> {
        self.held.into_iter().try_for_each(|chance| self.writer.row(&[chance.into()]))?;
        Ok(self.writer)
    }
}

#[rustfmt::skip]
const OURS: [&str; 10] = [
    "item", "rating", "deviation", "domain", "choices", "answers", "domains", "time_limit",
    "template", "suspect",
];
/// What goes before a heading of ours that the user's bank has for something else.
const PREFIX: &str = "playfit_";

/// The calibrated bank: our columns, the user's own as they were, and the features that only the log had.
///
/// `declared` holds the items of `bank` and then those that only the log has.
pub fn bank_table<M: LearnerModel>(
    path: &Path,
    coach: &Coach<M>,
    bank: &BankTable,
    declared: &[Item],
) -> Result<CsvWriter> {
    let own = own_columns(bank);
    let headings = own.iter().map(|&index| bank.headings()[index].as_str());
    let heading_of = |ours: &str| match headings.clone().any(|it| is_named(it, ours)) {
        true => format!("{PREFIX}{ours}"),
        false => ours.to_owned(),
    };
    let ours = OURS.map(heading_of);
    let names = declared.iter().flat_map(|item| item.features().iter().map(|(name, _)| name));
    let features =
        BTreeSet::from_iter(names).into_iter().map(|name| format!("{FEATURE_PREFIX}{name}"));
    let added: Vec<String> =
        features.filter(|name| !headings.clone().any(|it| is_named(it, name))).collect();
    let header: Vec<&str> = ours
        .iter()
        .map(String::as_str)
        .chain(headings.clone())
        .chain(added.iter().map(String::as_str))
        .collect();
    let mut writer = CsvWriter::create(path, &header)?;

    // A column that `--column` named is brought up to date too, so the same flags read it again.
    let mapped = OURS.map(|name| bank.position_of(name));
    let rows = bank.rows().iter().map(|row| (row.item, Some(row)));
    for (number, row) in rows.chain((bank.items().len()..declared.len()).map(|at| (at, None))) {
        let item = &declared[number];
        let report = coach.item(item.id()).context("an item of the log was not calibrated")?;
        let domains: Vec<&str> = item.domains().collect();
        let several = (domains.len() > 1).then(|| domains.join(DOMAIN_SEPARATOR));
        let values: [Field<'_>; 10] = [
            item.id().into(),
            report.difficulty().rating().into(),
            report.difficulty().deviation().into(),
            item.domain().into(),
            item.choices().map(f64::from).into(),
            f64::from(report.answers()).into(),
            several.as_deref().into(),
            item.time_limit().map(|limit| limit.as_secs_f64()).into(),
            f64::from(item.is_template()).into(),
            f64::from(report.is_suspect()).into(),
        ];
        let own_cell = |&index: &usize| match (mapped.iter().position(|&it| it == Some(index)), row)
        {
            (Some(at), _) if row.is_none() || ["rating", "deviation"].contains(&OURS[at]) => {
                values[at]
            }
            (_, Some(BankRow { cells, .. })) => Field::Kept(&cells[index]),
            _ => feature_cell(item, &bank.headings()[index]),
        };
        let added = added.iter().map(|heading| feature_cell(item, heading));
        writer.row(
            &values.into_iter().chain(own.iter().map(own_cell)).chain(added).collect::<Vec<_>>(),
        )?;
    }
    Ok(writer)
}

/// The item's value for the feature with this heading, if it is one.
fn feature_cell(item: &Item, heading: &str) -> Field<'static> {
    let mut features = item.features().iter();
    features
        .find(|(name, _)| is_named(heading, &format!("{FEATURE_PREFIX}{name}")))
        .map(|it| it.1)
        .into()
}

/// The positions of the bank's columns that ours do not replace.
fn own_columns(bank: &BankTable) -> Vec<usize> {
    let headings = bank.headings();
    let is_prefixed = |heading: &str, name: &str| is_named(heading, &format!("{PREFIX}{name}"));
    let mut opening = headings.iter().zip(OURS);
    let is_from_a_replay = headings.len() >= OURS.len()
        && opening.all(|(heading, name)| is_named(heading, name) || is_prefixed(heading, name));
    // A column with a heading of ours is the user's if it was not read, as `answers` may list the
    // choices, unless an earlier replay wrote it and this one has its values anew.
    let is_ours = |index: usize, name: &str| {
        let is_renewed = ["answers", "suspect"].contains(&name) || bank.position_of(name).is_some();
        bank.position_of(name) == Some(index)
            || (is_from_a_replay && index < OURS.len() && is_renewed)
    };
    let is_replaced = |index: usize| {
        let heading = &headings[index];
        OURS.iter()
            .any(|it| is_prefixed(heading, it) || (is_named(heading, it) && is_ours(index, it)))
    };
    let is_blank = |index: usize| {
        headings[index].is_empty() && bank.rows().iter().all(|row| row.cells[index].is_empty())
    };
    (0..headings.len()).filter(|&index| !is_replaced(index) && !is_blank(index)).collect()
}

fn is_named(heading: &str, name: &str) -> bool {
    heading.replace(' ', "_").eq_ignore_ascii_case(name)
}
