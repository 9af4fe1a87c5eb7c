use anyhow::{Context, Result};
use encoding_rs::Encoding;

use crate::cell::time::DateFormat;
use crate::table::normalise;

/// How a user's table is written. With the feature `clap`, these are command-line flags.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(
    feature = "clap",
    command(next_help_heading = "Reading tables", about = None, long_about = None)
)]
pub struct TableOptions {
    /// Read the column NAME from the one headed YOURS, as in --column learner=user_id, or from
    /// several, as in learner=class+name. Repeat it for each column. With nothing after `=`, the
    /// column NAME is ignored
    #[cfg_attr(
        feature = "clap",
        arg(long = "column", value_name = "NAME=YOURS", value_parser = flags::mapping)
    )]
    pub(crate) mappings: Vec<(String, String)>,
    /// Read a column's values as others, as in --map correct:1=0,2=1,3=1,4=1. YOURS may be empty,
    /// or a bound such as '>1'. OURS may be empty for a missing value, or `skip` to leave the row out
    #[cfg_attr(
        feature = "clap",
        arg(long = "map", value_name = "NAME:YOURS=OURS,...", value_parser = flags::values)
    )]
    pub(crate) values: Vec<(String, Vec<(String, String)>)>,
    /// Give every row the same value in the column NAME, as in --constant choices=4
    #[cfg_attr(
        feature = "clap",
        arg(long = "constant", value_name = "NAME=VALUE", value_parser = flags::constant)
    )]
    pub(crate) constants: Vec<(String, String)>,
    /// How times are written: a strftime pattern such as %Y%m%d or '%m/%d/%Y %I:%M %p', or
    /// `milliseconds` since 1970, or a `spreadsheet` day number
    #[cfg_attr(feature = "clap", arg(long, value_name = "FORMAT"))]
    pub(crate) date_format: Option<DateFormat>,
    /// The encoding of a file that is not Unicode, such as windows-1252
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_parser = encoding))]
    pub(crate) encoding: Option<&'static Encoding>,
    #[cfg_attr(feature = "clap", arg(skip))]
    pub(crate) is_wide: bool,
    #[cfg_attr(feature = "clap", arg(skip))]
    pub(crate) is_second_table: bool,
}

impl TableOptions {
    /// Reads our column `name` from the one with this heading, or from several joined by `+`. An
    /// empty heading ignores the column `name`.
    #[must_use]
    pub fn with_column(mut self, name: &str, heading: &str) -> Self {
        self.mappings.push((normalise(name), normalise(heading)));
        self
    }

    /// Reads values of the column `name` as others. The first of each pair is the table's, or a
    /// bound such as `>1`. The second may be empty for a missing value, or `skip` to leave the row out.
    #[must_use]
    pub fn with_values<S: AsRef<str>>(
        mut self,
        name: &str,
        pairs: impl IntoIterator<Item = (S, S)>,
    ) -> Self {
        let trimmed = |text: S| text.as_ref().trim().to_owned();
        let pairs = pairs.into_iter().map(|(yours, ours)| (trimmed(yours), trimmed(ours)));
        self.values.push((normalise(name), pairs.collect()));
        self
    }

    /// Gives every row this value in the column `name`.
    #[must_use]
    pub fn with_constant(mut self, name: &str, value: &str) -> Self {
        self.constants.push((normalise(name), value.trim().into()));
        self
    }

    /// Says how times are written: a strftime pattern, `milliseconds` or `spreadsheet`.
    ///
    /// # Errors
    /// If `format` is none of those.
    pub fn with_date_format(self, format: &str) -> Result<Self> {
        Ok(Self { date_format: Some(format.parse()?), ..self })
    }

    /// Names the encoding of a table that is not Unicode, such as `windows-1252`.
    ///
    /// # Errors
    /// If there is no such encoding.
    pub fn with_encoding(self, name: &str) -> Result<Self> {
        Ok(Self { encoding: Some(encoding(name)?), ..self })
    }

    /// Says that a log has a column for each question, where other columns leave that in doubt.
    #[must_use]
    pub fn with_wide(self, is_wide: bool) -> Self {
        Self { is_wide, ..self }
    }

    /// For a run's second table, which need not have the columns that were named for the first.
    #[must_use]
    pub fn for_second_table(&self) -> Self {
        Self { is_second_table: true, ..self.clone() }
    }

    /// Without what was said of these columns, which belong to another table.
    #[must_use]
    pub fn without_columns(mut self, names: &[&str]) -> Self {
        self.mappings.retain(|(name, _)| !names.contains(&name.as_str()));
        self.values.retain(|(name, _)| !names.contains(&name.as_str()));
        self.constants.retain(|(name, _)| !names.contains(&name.as_str()));
        self
    }
}

fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .context("give a name such as windows-1252, macintosh or shift_jis")
}

#[cfg(feature = "clap")]
mod flags {
    use anyhow::{Context, Result, ensure};

    use crate::table::normalise;

    fn named(text: &str, separator: char) -> Option<(String, &str)> {
        let (name, rest) = text.split_once(separator)?;
        Some((normalise(name), rest.trim())).filter(|(name, _)| !name.is_empty())
    }

    pub(super) fn mapping(text: &str) -> Result<(String, String)> {
        let usage = "write our name, `=` and yours, as in learner=user_id";
        named(text, '=').map(|(name, heading)| (name, normalise(heading))).context(usage)
    }

    pub(super) fn constant(text: &str) -> Result<(String, String)> {
        let usage = "write the column's name, `=` and a value, as in choices=4";
        named(text, '=').map(|(name, value)| (name, value.into())).context(usage)
    }

    /// A comma separates two pairs only after an `=`, so the table's values may hold commas.
    pub(super) fn values(text: &str) -> Result<(String, Vec<(String, String)>)> {
        let usage = "write the column's name, `:` and pairs of values, as in correct:1=0,2=1";
        let (name, list) = named(text, ':').context(usage)?;
        let (mut pairs, mut pending) = (Vec::new(), String::new());
        for piece in list.split(',') {
            match piece.rsplit_once('=') {
                Some((yours, ours)) => {
                    let yours = std::mem::take(&mut pending) + yours;
                    pairs.push((yours.trim().into(), ours.trim().into()));
                }
                None => pending.extend([piece, ","]),
            }
        }
        ensure!(pending.is_empty(), usage);
        Ok((name, pairs))
    }
}
