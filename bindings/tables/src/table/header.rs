use std::cell::{Cell, OnceCell};

use anyhow::{Result, bail, ensure};

use super::Column;
use super::layout::{Layout, Style, normalise};
use super::values::ValueMap;
use crate::cell::time::DayOrder;
use crate::{NoteKind, TableOptions};

/// So many of a header's names are listed in a message.
const LISTED: usize = 60;

/// Which cells answer to each name, and which of them a program has asked for.
#[derive(Debug)]
pub(super) struct Header {
    /// The file and the row.
    place: String,
    /// A [`Column`] is a position in this list.
    pub(super) fields: Vec<Field>,
    /// The file's headings, normalised.
    headings: Vec<String>,
    options: TableOptions,
}

/// A column as a program sees it.
#[derive(Debug)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) origin: Origin,
    pub(super) values: ValueMap,
    pub(super) style: Style,
    pub(super) is_used: Cell<bool>,
    /// Found by a pass over the whole table, when a date first needs it.
    pub(super) day_order: OnceCell<Option<DayOrder>>,
    /// The flag that made it, if one did.
    flag: Option<String>,
}

#[derive(Debug)]
pub(super) enum Origin {
    Cell(usize),
    /// Several cells, with a space between.
    Joined(Vec<usize>),
    Constant(String),
}

impl Origin {
    pub(super) fn cells(&self) -> &[usize] {
        match self {
            Self::Cell(index) => std::slice::from_ref(index),
            Self::Joined(indices) => indices,
            Self::Constant(_) => &[],
        }
    }
}

impl Header {
    pub(super) fn new(file: &str, layout: &Layout, options: &TableOptions) -> Result<Self> {
        let mut header = Self {
            place: layout.locate(file, layout.header_row, None),
            fields: Vec::new(),
            headings: layout.names.clone(),
            options: options.clone(),
        };
        let position = |heading: &str| layout.names.iter().position(|name| name == heading);
        let mut replaced: Vec<&str> = Vec::new();
        for (name, heading) in &options.mappings {
            let flag = Some(format!("--column {name}={heading}"));
            let parts = heading.split('+').map(|part| position(part.trim_matches('_')));
            if heading.is_empty() {
                replaced.push(name);
            } else if position(heading).is_some() {
                for index in (0..layout.names.len()).filter(|&at| layout.names[at] == *heading) {
                    header.add(name, Origin::Cell(index), flag.clone(), layout);
                }
                replaced.extend([name, heading].map(String::as_str));
            } else if let Some(indices) = parts.collect::<Option<Vec<usize>>>() {
                header.add(name, Origin::Joined(indices), flag, layout);
                replaced.push(name);
            } else if !options.is_second_table {
                let (place, found) = (&header.place, header.found());
                bail!("{place}: there is no column `{heading}` to read `{name}` from; {found}");
            }
        }
        for (name, value) in &options.constants {
            let has_own = position(name).is_some() || header.has(name);
            if !(options.is_second_table && has_own) {
                let flag = Some(format!("--constant {name}={value}"));
                header.add(name, Origin::Constant(value.clone()), flag, layout);
                replaced.push(name);
            }
        }
        for (index, heading) in layout.names.iter().enumerate() {
            if !replaced.contains(&heading.as_str()) {
                header.add(heading, Origin::Cell(index), None, layout);
            }
        }
        Ok(header)
    }

    pub(super) fn add(
        &mut self,
        name: &str,
        origin: Origin,
        flag: Option<String>,
        layout: &Layout,
    ) -> Column {
        let maps = self.options.values.iter().filter(|(of, _)| self.is_called(name, &origin, of));
        let values = ValueMap::new(maps.flat_map(|(_, pairs)| pairs));
        self.fields.push(Field {
            name: name.into(),
            style: origin.cells().first().map(|&index| layout.styles[index]).unwrap_or_default(),
            origin,
            is_used: values.skips_rows().into(),
            values,
            day_order: OnceCell::new(),
            flag,
        });
        Column(Some(self.fields.len() - 1))
    }

    /// `--map` takes our name for a column, or its heading.
    fn is_called(&self, name: &str, origin: &Origin, called: &str) -> bool {
        name == called || matches!(origin, Origin::Cell(index) if self.headings[*index] == called)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(|field| field.name.as_str()).filter(|name| !name.is_empty())
    }

    fn has(&self, name: &str) -> bool {
        self.names().any(|found| found == name)
    }

    /// Whether the user has said that there is no such column.
    pub(super) fn is_ignored(&self, name: &str) -> bool {
        self.options.mappings.iter().any(|(ours, yours)| ours == name && yours.is_empty())
    }

    pub(super) fn column(&self, name: &str) -> Result<Column> {
        let name = normalise(name);
        let mut fields = self.fields.iter().enumerate().filter(|(_, field)| field.name == name);
        let Some((position, field)) = fields.next() else { return Ok(Column(None)) };
        ensure!(
            fields.next().is_none(),
            "{}: more than one column is called `{name}`; rename or remove the others",
            self.place
        );
        field.is_used.set(true);
        Ok(Column(Some(position)))
    }

    /// Fails with the columns needed and those found, unless all are there.
    pub(super) fn require(&self, names: &[&str]) -> Result<()> {
        let is_missing = |name: &&str| !self.has(&normalise(name));
        let missing: Vec<&str> = names.iter().copied().filter(is_missing).collect();
        let Some(first) = missing.first() else { return Ok(()) };
        let (place, found, missing) = (&self.place, self.found(), list(missing.iter().copied()));
        bail!(
            "{place}: the header has no column {missing}; {found}. Say which is which, as in \
             --column {first}=YOURS, or add a header"
        )
    }

    fn found(&self) -> String {
        format!("it has {}", list(self.headings.iter().map(String::as_str)))
    }

    /// The positions in the file of the columns that nothing has asked for, nor said to ignore.
    pub(super) fn spare(&self) -> Vec<usize> {
        let mut is_spare: Vec<bool> = self.headings.iter().map(|it| !self.is_ignored(it)).collect();
        let used = self.fields.iter().filter(|field| field.is_used.get());
        used.flat_map(|field| field.origin.cells()).for_each(|&index| is_spare[index] = false);
        (0..is_spare.len()).filter(|&index| is_spare[index]).collect()
    }

    /// Which columns are read and which are not. Fails if a flag names a column that is not read.
    pub(super) fn usage(&self) -> Result<(NoteKind, String)> {
        let ensure_read = |is_read: bool, flag: &str, name: &str| {
            ensure!(
                is_read || self.options.is_second_table,
                "{flag}: no column `{name}` is read here; docs/tables.md lists those that are"
            );
            Ok(())
        };
        let mut used = Vec::new();
        let mut unused: Vec<&str> = self.headings.iter().map(String::as_str).collect();
        for Field { name, origin, is_used, flag, .. } in &self.fields {
            let said = flag.as_ref().and_then(|flag| flag.split_once(' '));
            if is_used.get() {
                let heading = origin.cells().first().map_or(name, |&index| &self.headings[index]);
                used.push(said.map_or(heading.as_str(), |(_, mapping)| mapping));
                origin.cells().iter().for_each(|&index| unused[index] = "");
            } else if let Some(flag) = flag {
                ensure_read(false, flag, name)?;
            }
        }
        for (name, _) in &self.options.values {
            let mut read = self.fields.iter().filter(|field| field.is_used.get());
            let is_read = read.any(|field| self.is_called(&field.name, &field.origin, name));
            ensure_read(is_read, "--map", name)?;
        }
        let (used, unused) = (list(used.into_iter()), list(unused.into_iter()));
        Ok(match unused.is_empty() {
            true => (NoteKind::Columns, format!("using the columns {used}")),
            false => {
                (NoteKind::Adjustment, format!("using the columns {used}; not using {unused}"))
            }
        })
    }
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names = names.filter(|name| !name.is_empty());
    let shown = |name: &str| format!("`{}`", name.chars().take(100).collect::<String>());
    let mut listed: Vec<String> = names.by_ref().take(LISTED).map(shown).collect();
    listed.extend(Some(names.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    listed.join(", ")
}
