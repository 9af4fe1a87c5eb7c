use anyhow::Result;
use playfit_bank::{Bank, Item};

use crate::{Column, Names, Row, Table};

/// What stands between the names in a cell of the column `domains`.
pub const DOMAIN_SEPARATOR: &str = "|";

/// The columns `domain`, which names one, and `domains`, which names several.
#[derive(Debug)]
pub(crate) struct Domains {
    columns: [Column; 2],
    names: Names,
    /// The domains of the current row.
    named: Vec<usize>,
}

impl Domains {
    pub(crate) fn new(table: &Table, known: &[Item]) -> Result<Self> {
        let mut names = Names::labels("domains");
        known.iter().flat_map(Item::domains).for_each(|name| _ = names.add_known(name));
        let columns = table.optional_columns(["domain", "domains"])?;
        Ok(Self { columns, names, named: Vec::new() })
    }

    /// Adds to an item the domains that this row names, and returns whether it lacked any.
    ///
    /// Domains that come from several rows are sorted, so that the order of the rows does not matter.
    #[inline]
    pub(crate) fn add_to(&mut self, item: &mut Item, row: &Row<'_>) -> Result<bool> {
        let [one, several] = self.columns;
        self.named.clear();
        if let Some(name) = row.optional(one, Row::text)? {
            self.named.push(self.names.number(&name, row, one)?);
        }
        if let Some(list) = row.optional(several, Row::text)? {
            for name in listed(&list).into_iter().map(str::trim).filter(|it| !it.is_empty()) {
                self.named.push(self.names.number(name, row, several)?);
            }
        }
        let named = self.named.iter().map(|&number| self.names.all()[number].as_str());
        if named.clone().all(|name| item.domains().any(|known| known == name)) {
            return Ok(false);
        }
        let mut seen = std::collections::HashSet::new();
        let mut all: Vec<&str> =
            item.domains().chain(named).filter(|it| seen.insert(*it)).collect();
        if item.domains().len() > 0 {
            all.sort_unstable();
        }
        let column = if row.is_missing(several) { one } else { several };
        if let Err(refusal) = Bank::new([Item::new(item.id()).with_domains(&all)]) {
            let cure = "to do without domains, add --column domain= --column domains=";
            return Err(row.error(column, format_args!("{refusal}; {cure}")));
        }
        *item = item.clone().with_domains(all);
        Ok(true)
    }
}

/// The names in a cell of `domains`. They are joined by the separator, or else are a list as Python,
/// NumPy or JSON prints it.
fn listed(cell: &str) -> Vec<&str> {
    let list = cell.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let Some(mut rest) = list.filter(|list| !list.contains(DOMAIN_SEPARATOR)) else {
        return cell.split(DOMAIN_SEPARATOR).collect();
    };
    let mut quoted: Vec<&str> = Vec::new();
    while let Some(at) = rest.find(['\'', '"'])
        && let Some((name, after)) = rest[at + 1..].split_once(&rest[at..=at])
    {
        quoted.push(name);
        rest = after;
    }
    if quoted.is_empty() { rest.split(',').collect() } else { quoted }
}

/// Items are checked cell by cell, so that an error names its column.
pub(crate) fn checked(item: Item, row: &Row<'_>, column: Column) -> Result<Item> {
    row.check(column, Bank::new([item.clone()])).map(|_| item)
}
