//! Bank tables: `item`, and optionally `rating`, `deviation`, `domain`, `domains`, `choices`,
//! `time_limit` and `template`.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use playfit::{Bank, Item};
use support::{Column, Row, Table};

pub const DOMAIN_SEPARATOR: &str = "|";

/// `domain` names one, and `domains` several.
#[derive(Clone, Copy)]
pub struct DomainColumns([Column; 2]);

impl DomainColumns {
    pub fn of(table: &Table<'_>) -> Result<Self> {
        Ok(Self([table.optional_column("domain")?, table.optional_column("domains")?]))
    }

    /// A valid item, with the domains that this row names in either column.
    pub fn add_to(self, item: Item, row: &Row<'_>) -> Result<Item> {
        let [one, several] = self.0;
        let mut names: Vec<&str> = row.optional(one, Row::text)?.into_iter().collect();
        let listed = row.optional(several, Row::text)?;
        names.extend(listed.unwrap_or_default().split(DOMAIN_SEPARATOR).map(str::trim));
        let mut named = HashSet::new();
        names.retain(|&name| !name.is_empty() && named.insert(name));
        let item = item.with_domains(names);
        row.check(if listed.is_some() { several } else { one }, Bank::new([item.clone()]))?;
        Ok(item)
    }
}

/// Reads a bank. Text that stands twice, as `6 x 31` does in the thesis, gets its number in the id.
pub fn read(mut table: Table<'_>) -> Result<Bank> {
    let text = table.column("item")?;
    let (rating, deviation) =
        (table.optional_column("rating")?, table.optional_column("deviation")?);
    let (choices, time_limit) =
        (table.optional_column("choices")?, table.optional_column("time_limit")?);
    let (domains, template) = (DomainColumns::of(&table)?, table.optional_column("template")?);
    let (mut items, mut ids) = (Vec::new(), HashSet::new());
    while let Some(row) = table.next_row()? {
        let mut id = row.text(text)?.to_owned();
        if ids.contains(&id) {
            id = format!("{id} #{}", items.len() + 1);
        }
        // Checked cell by cell, so that an error names its column.
        let checked =
            |column, item: Item| row.check(column, Bank::new([item.clone()])).map(|_| item);
        let mut item = checked(text, Item::new(&id))?;
        if let Some(value) = row.optional(rating, Row::number)? {
            item = checked(rating, item.with_rating(value))?;
        }
        if let Some(value) = row.optional(deviation, Row::number)? {
            item = checked(deviation, item.with_deviation(value))?;
        }
        item = domains.add_to(item, &row)?;
        if let Some(limit) = row.optional(time_limit, Row::duration)? {
            item = checked(time_limit, item.with_time_limit(limit))?;
        }
        if let Some(count) = row.optional(choices, Row::count)? {
            item = checked(choices, item.with_choices(count))?;
        }
        if row.optional(template, Row::flag)? == Some(true) {
            item = item.into_template();
        }
        ids.insert(id);
        items.push(item);
    }
    ensure!(!items.is_empty(), "{}: the bank has no items", table.file());
    Ok(Bank::new(items)?)
}

/// Reads a bank that is built into the program.
pub fn shipped(name: &str, csv: &str) -> Result<Bank> {
    read(Table::from_reader(name, csv.as_bytes(), &["item"])?)
}
