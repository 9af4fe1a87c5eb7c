use anyhow::{Context, Result};
use encoding_rs::Encoding;

use super::layout::normalise;
use super::time::DateFormat;

/// The flags that say how a user's table is written.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Reading tables", about = None, long_about = None)]
pub struct TableOptions {
    /// Read the column NAME from the one headed YOURS, as in --column learner=user_id. Repeat it
    /// for each column. With nothing after `=`, the column NAME is ignored
    #[arg(long = "column", value_name = "NAME=YOURS", value_parser = mapping)]
    pub(super) mappings: Vec<(String, String)>,
    /// How times are written: a strftime pattern such as %Y%m%d or '%m/%d/%Y %I:%M %p', or
    /// `milliseconds` since 1970, or a `spreadsheet` day number
    #[arg(long, value_name = "FORMAT")]
    pub(super) date_format: Option<DateFormat>,
    /// The encoding of a file that is not Unicode, such as windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub(super) encoding: Option<&'static Encoding>,
    #[arg(skip)]
    pub(super) mappings_are_optional: bool,
}

impl TableOptions {
    /// Adds what `--column name=header` does.
    #[must_use]
    pub fn with_column(mut self, name: &str, header: &str) -> Self {
        self.mappings.push((normalise(name), normalise(header)));
        self
    }

    /// For a run's second table, which need not have the columns that were mapped for the first.
    #[must_use]
    pub fn for_second_table(&self) -> Self {
        Self { mappings_are_optional: true, ..self.clone() }
    }
}

fn mapping(text: &str) -> Result<(String, String)> {
    let halves = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, header) = halves.context("write our name, `=` and yours, as in learner=user_id")?;
    Ok((normalise(name), normalise(header)))
}

fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .context("give a name such as windows-1252, macintosh or shift_jis")
}
