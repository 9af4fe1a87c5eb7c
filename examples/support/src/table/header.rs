use std::cell::Cell;

use anyhow::{Result, bail, ensure};

use super::layout::{Layout, normalise};
use super::{Column, TableOptions};

/// So many of a header's names are listed in a message.
const LISTED: usize = 60;

/// Which column answers to each name, and which of them a program has asked for.
#[derive(Debug)]
pub(super) struct Header {
    /// The file and the row.
    place: String,
    entries: Vec<Entry>,
    /// The headings, as in the file.
    headings: Vec<String>,
    mappings_are_optional: bool,
}

#[derive(Debug)]
struct Entry {
    name: String,
    index: usize,
    is_used: Cell<bool>,
}

impl Header {
    pub(super) fn new(file: &str, layout: &Layout, options: &TableOptions) -> Result<Self> {
        let mut header = Self {
            place: layout.locate(file, layout.header_row, None),
            entries: Vec::new(),
            headings: layout.names.clone(),
            mappings_are_optional: options.mappings_are_optional,
        };
        let mut mappings = Vec::new();
        for mapping @ (name, heading) in &options.mappings {
            if heading.is_empty() || layout.names.contains(heading) {
                mappings.push(mapping);
            } else if !options.mappings_are_optional {
                let (place, found) = (&header.place, header.found());
                bail!("{place}: there is no column `{heading}` to read `{name}` from; {found}");
            }
        }
        for (index, heading) in layout.names.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let entry = |name: &String| Entry { name: name.clone(), index, is_used: false.into() };
            let mapped = mappings.iter().filter(|(_, from)| from == heading);
            header.entries.extend(mapped.map(|(name, _)| entry(name)));
            if mappings.iter().all(|(name, from)| name != heading && from != heading) {
                header.entries.push(entry(heading));
            }
        }
        Ok(header)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    pub(super) fn column(&self, name: &str) -> Result<Column> {
        let name = normalise(name);
        let mut entries = self.entries.iter().filter(|entry| entry.name == name);
        let Some(entry) = entries.next() else { return Ok(Column(None)) };
        ensure!(
            entries.next().is_none(),
            "{}: more than one column is called `{name}`; rename or remove the others",
            self.place
        );
        entry.is_used.set(true);
        Ok(Column(Some(entry.index)))
    }

    /// Fails with the columns needed and those found, unless all are there.
    pub(super) fn require(&self, names: &[&str]) -> Result<()> {
        let is_missing = |name: &&str| self.names().all(|found| found != normalise(name));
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

    /// Which columns are read and which are not. Fails if one was mapped to a name that is not read.
    pub(super) fn usage(&self) -> Result<String> {
        let mut used = Vec::new();
        let mut unused: Vec<&str> = self.headings.iter().map(String::as_str).collect();
        for Entry { name, index, is_used } in &self.entries {
            let heading = &self.headings[*index];
            if is_used.get() {
                used.push(if name == heading { name.clone() } else { format!("{name}={heading}") });
                unused[*index] = "";
            } else if name != heading && !self.mappings_are_optional {
                bail!(
                    "--column {name}={heading}: no column `{name}` is read here; docs/tables.md lists those that are"
                );
            }
        }
        let (used, unused) = (list(used.iter().map(String::as_str)), list(unused.into_iter()));
        let rest = if unused.is_empty() { String::new() } else { format!("; not using {unused}") };
        Ok(format!("using the columns {used}{rest}"))
    }
}

fn list<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names = names.filter(|name| !name.is_empty());
    let shown = |name: &str| format!("`{}`", name.chars().take(100).collect::<String>());
    let mut listed: Vec<String> = names.by_ref().take(LISTED).map(shown).collect();
    listed.extend(Some(names.count()).filter(|&more| more > 0).map(|more| format!("{more} more")));
    listed.join(", ")
}
