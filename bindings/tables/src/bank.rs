use anyhow::{Context, Result, bail};
use playfit_bank::{Bank, Item};

use crate::domains::{Domains, checked};
use crate::features::FeatureColumns;
use crate::{Column, Input, Names, Row, Table, TableOptions, quoted};

/// The items of a bank table, and its cells, so that it can be written again.
///
/// The table has the column `item`, and optionally `rating`, `level`, `deviation`, `choices`,
/// `time_limit`, `template`, `domain`, `domains` and any `feature_X`. A row's `level` counts if it has no `rating`.
#[derive(Clone, Debug, Default)]
pub struct BankTable {
    file: String,
    items: Vec<Item>,
    rows: Vec<BankRow>,
    headings: Vec<String>,
    /// The position in the file of each column that is read.
    positions: Vec<(&'static str, usize)>,
}

/// One row of a [`BankTable`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BankRow {
    /// The row's number as a spreadsheet shows it.
    pub row: u64,
    /// The position of its item in [`BankTable::items`]. Several rows may declare one item.
    pub item: usize,
    /// The cells as the file has them, one for each of [`BankTable::headings`].
    pub cells: Vec<Box<str>>,
}

impl BankTable {
    /// The columns that only a bank has, and a log does not.
    pub const OWN_COLUMNS: [&str; 6] =
        ["rating", "level", "deviation", "choices", "time_limit", "template"];

    /// Reads a whole bank.
    ///
    /// # Errors
    /// If the table breaks a rule. The message names the row, the column and the cure.
    pub fn read(input: &Input, options: &TableOptions) -> Result<Self> {
        let mut table = Table::new(input, &["item"], options)?;
        let (id, columns) = (table.column("item")?, table.optional_columns(Self::OWN_COLUMNS)?);
        let (mut domains, features) = (Domains::new(&table, &[])?, FeatureColumns::new(&table)?);
        let mut bank = Self {
            file: table.file().into(),
            headings: table.headings().to_vec(),
            ..Self::default()
        };
        for name in ["item", "domain", "domains"].into_iter().chain(Self::OWN_COLUMNS) {
            let index = table.index(table.optional_column(name)?);
            bank.positions.extend(index.map(|index| (name, index)));
        }
        let mut ids = Names::ids("items").declared();
        while let Some(row) = table.next_row()? {
            let number = ids.read(&row, id)?;
            let item = declare(checked(Item::new(&ids.all()[number]), &row, id)?, &row, columns)?;
            match bank.items.get(number) {
                None => bank.items.push(item),
                Some(earlier)
                    if item
                        .with_domains(earlier.domains())
                        .with_features(earlier.features().iter())
                        == *earlier =>
                {
                    row.note("read as one item with an earlier row, which it repeats");
                }
                Some(earlier) => {
                    let first =
                        bank.rows.iter().find(|it| it.item == number).map_or(0, |it| it.row);
                    let message = format_args!(
                        "{} is also in row {first}, with other values; remove one of the rows, or give each its own id",
                        quoted(earlier.id())
                    );
                    return Err(row.error(id, message));
                }
            }
            domains.add_to(&mut bank.items[number], &row)?;
            features.add_to(&mut bank.items[number], &row)?;
            let cells = row.raw_cells().chain(std::iter::repeat("")).take(bank.headings.len());
            let cells = cells.map(Box::from).collect();
            bank.rows.push(BankRow { row: row.position(), item: number, cells });
        }
        if bank.items.iter().all(|item| item.rating().is_none() && item.level().is_none()) {
            let has_features = bank.items.iter().any(|item| !item.features().is_empty());
            check_unrated(&table, columns[0], has_features)?;
        }
        Ok(bank)
    }

    /// The items, in the order of their first rows.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The items as a bank.
    ///
    /// # Errors
    /// If the library refuses them as a whole, as it does ratings that are logits.
    pub fn to_bank(&self) -> Result<Bank> {
        Bank::new(self.items.iter().cloned()).with_context(|| self.file.clone())
    }

    /// The rows that declare items.
    pub fn rows(&self) -> &[BankRow] {
        &self.rows
    }

    /// All the headings, as the file has them.
    pub fn headings(&self) -> &[String] {
        &self.headings
    }

    /// The position among the headings of the column that was read as `name`.
    pub fn position_of(&self, name: &str) -> Option<usize> {
        self.positions.iter().find(|(read, _)| *read == name).map(|&(_, index)| index)
    }
}

/// An item with what a row says of it, apart from its domains.
fn declare(mut item: Item, row: &Row<'_>, columns: [Column; 6]) -> Result<Item> {
    let [rating, level, deviation, choices, time_limit, template] = columns;
    if let Some(value) = row.optional(deviation, Row::number)? {
        item = checked(item.with_deviation(value), row, deviation)?;
    }
    if let Some(count) = row.optional(choices, Row::count)? {
        item = checked(item.with_choices(count), row, choices)?;
    }
    if let Some(limit) = row.optional(time_limit, Row::duration)? {
        item = checked(item.with_time_limit(limit), row, time_limit)?;
    }
    // A level comes last, since the library judges levels only beside the whole bank's.
    if let Some(value) = row.optional(rating, points)? {
        item = checked(item.with_rating(value), row, rating)?;
    } else if let Some(value) = row.optional(level, Row::number)? {
        if f64::from(value as i32) != value {
            let cure = "if these are ratings, add --column rating=level";
            return Err(row.error(level, format_args!("a level must be a whole number; {cure}")));
        }
        item = item.with_level(value as i32);
    }
    Ok(if row.optional(template, Row::flag)? == Some(true) { item.into_template() } else { item })
}

/// Ratings are in the hundreds and thousands, so an ambiguous `1.500` is a whole number.
fn points(row: &Row<'_>, column: Column) -> Result<f64> {
    row.number(column).or_else(|fault| row.count(column).map(f64::from).map_err(|_| fault))
}

/// A bank with no ratings is allowed, unless they seem to be under another heading.
fn check_unrated(table: &Table, rating: Column, has_features: bool) -> Result<()> {
    const HINTS: [&str; 7] = ["difficulty", "diff", "elo", "glicko", "rating", "ratings", "level"];
    let mut spare = table.spare_columns().into_iter().map(|index| table.name_at(index));
    let likely =
        spare.find(|name| name.split(|it: char| !it.is_alphabetic()).any(|it| HINTS.contains(&it)));
    match likely {
        Some(heading) if !rating.is_present() && !table.is_ignored("rating") => bail!(
            "{}: no item has a `rating` or a `level`, but there is a column `{heading}`; add \
             --column rating={heading} for points about 1500, --column level={heading} for a rough \
             order, or --column rating= to start all items equal",
            table.file()
        ),
        _ if has_features => {}
        _ => table.note("no item has a `rating` or a `level`, so all start equal"),
    }
    Ok(())
}
