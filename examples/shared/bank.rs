//! Banks from tables.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use playfit::{Bank, Item};
use support::{BankTable, Table, TableOptions};

/// Reads a user's bank.
pub fn open(path: &Path, options: &TableOptions) -> Result<Bank> {
    support::read(path, |input| BankTable::read(input, options))?.to_bank()
}

/// Reads one of the thesis's banks, with an item for each row. The thesis lists `6 x 31` twice, so
/// the second gets its number in the id.
pub fn shipped(name: &str, csv: &str) -> Result<Bank> {
    let mut table = Table::built_in(name, csv, &["item"])?;
    let [text, rating, deviation] = table.columns(["item", "rating", "deviation"])?;
    let (mut items, mut ids) = (Vec::new(), HashSet::new());
    while let Some(row) = table.next_row()? {
        let mut id = row.text(text)?.into_owned();
        if !ids.insert(id.clone()) {
            id = format!("{id} #{}", items.len() + 1);
        }
        let item = Item::new(id).with_rating(row.number(rating)?);
        items.push(item.with_deviation(row.number(deviation)?));
    }
    Ok(Bank::new(items)?)
}
