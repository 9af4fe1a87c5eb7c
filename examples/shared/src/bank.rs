//! Bank tables: `item`, and optionally `rating`, `deviation`, `domain`, `domains`, `choices`,
//! `time_limit` and `template`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use playfit::{Bank, Item};
use support::{Column, Names, Row, Table, TableOptions};

pub const DOMAIN_SEPARATOR: &str = "|";
const COLUMNS: [&str; 1] = ["item"];
/// If most ratings lie nearer to 0 than this, they are probably log-odds, levels or percentages.
const LEAST_POINTS: f64 = 100.0;

/// The columns `domain`, which names one, and `domains`, which names several.
pub struct Domains {
    columns: [Column; 2],
    names: Names,
}

impl Domains {
    pub fn of(table: &Table<'_>, known: &Bank) -> Result<Self> {
        Ok(Self {
            columns: table.optional_columns(["domain", "domains"])?,
            names: Names::new("domains").with_known(known.items().iter().flat_map(Item::domains)),
        })
    }

    /// Each domain that this row names, with its column.
    pub fn visit(&mut self, row: &Row<'_>, mut visit: impl FnMut(&str, Column)) -> Result<()> {
        let [one, several] = self.columns;
        let (single, listed) = (row.optional(one, Row::text)?, row.optional(several, Row::text)?);
        let listed = listed.iter().flat_map(|list| list.split(DOMAIN_SEPARATOR));
        let named = single.iter().map(|name| (&**name, one));
        for (name, column) in named.chain(listed.map(|name| (name.trim(), several))) {
            if !name.is_empty() {
                self.names.number(name, row, column);
                visit(name, column);
            }
        }
        Ok(())
    }

    /// A valid item, with the domains that this row names.
    pub fn add_to(&mut self, item: Item, row: &Row<'_>) -> Result<Item> {
        let (mut names, mut seen, mut last) = (Vec::new(), HashSet::new(), self.columns[0]);
        self.visit(row, |name, column| {
            names.extend(seen.insert(name.to_owned()).then(|| name.to_owned()));
            last = column;
        })?;
        checked(item.with_domains(names), row, last)
    }
}

/// Items are checked cell by cell, so that an error names its column.
pub fn checked(item: Item, row: &Row<'_>, column: Column) -> Result<Item> {
    row.check(column, Bank::new([item.clone()])).map(|_| item)
}

/// Reads a user's bank.
pub fn open(path: &Path, options: &TableOptions) -> Result<Bank> {
    read(Table::open(path, &COLUMNS, options)?)
}

/// Reads a bank that is built into the program.
pub fn shipped(name: &str, csv: &str) -> Result<Bank> {
    read(Table::built_in(name, csv, &COLUMNS)?)
}

/// Text that stands twice, as `6 x 31` does in the thesis, gets its number in the id.
fn read(mut table: Table<'_>) -> Result<Bank> {
    let [text] = table.columns(COLUMNS)?;
    let [rating, deviation, choices, time_limit, template] =
        table.optional_columns(["rating", "deviation", "choices", "time_limit", "template"])?;
    let mut domains = Domains::of(&table, &Bank::default())?;
    let (mut items, mut ids) = (Vec::new(), Names::new("items"));
    while let Some(row) = table.next_row()? {
        let mut id = row.text(text)?.into_owned();
        while ids.number(&id, &row, text) < items.len() {
            let other = format!("{id} #{}", items.len() + 1);
            row.warn(text, "repeats", format_args!("{id:?} stands twice; this one is {other:?}"));
            id = other;
        }
        let mut item = checked(Item::new(id), &row, text)?;
        if let Some(value) = row.optional(rating, Row::number)? {
            item = checked(item.with_rating(value), &row, rating)?;
        }
        if let Some(value) = row.optional(deviation, Row::number)? {
            item = checked(item.with_deviation(value), &row, deviation)?;
        }
        item = domains.add_to(item, &row)?;
        if let Some(limit) = row.optional(time_limit, Row::duration)? {
            item = checked(item.with_time_limit(limit), &row, time_limit)?;
        }
        if let Some(count) = row.optional(choices, Row::count)? {
            item = checked(item.with_choices(count), &row, choices)?;
        }
        if row.optional(template, Row::flag)? == Some(true) {
            item = item.into_template();
        }
        items.push(item);
    }
    check_scale(&table, rating, &items);
    Ok(Bank::new(items)?)
}

fn check_scale(table: &Table<'_>, rating: Column, items: &[Item]) {
    let ratings = || items.iter().filter_map(Item::rating);
    let small = ratings().filter(|rating| rating.abs() < LEAST_POINTS).count();
    match (ratings().reduce(f64::min), ratings().reduce(f64::max)) {
        (Some(least), Some(most)) if small > ratings().count() / 2 => table.warn(
            rating,
            format_args!(
                "most of these are small (they run from {least} to {most}), but ratings are points about 1500, where 400 \
                 multiply the odds by ten; for logits write 1500 + 174 x logit, and for levels \
                 100 x level"
            ),
        ),
        (Some(_), _) => {}
        (None, _) => {
            let is_likely =
                |name: &&str| ["diff", "level", "elo", "rat"].iter().any(|it| name.contains(it));
            let likely = table.names().filter(|&name| name != "rating").find(is_likely);
            let cure = likely.map(|it| format!("; if `{it}` holds them, add --column rating={it}"));
            let cure = cure.unwrap_or_default();
            table.warn(rating, format_args!("no item has a `rating`, so all start equal{cure}"));
        }
    }
}
