use anyhow::{Result, ensure};
use playfit_bank::{Features, Item};

use crate::{Column, Row, Table};

/// What the heading of a feature's column begins with.
pub const FEATURE_PREFIX: &str = "feature_";
/// Two values that differ by less than this share are one value, rounded in two ways.
const ROUNDING: f64 = 0.005;

/// The columns `feature_X`, each of which gives an item's feature `X`.
#[derive(Debug)]
pub(crate) struct FeatureColumns(Vec<(String, Column)>);

impl FeatureColumns {
    pub(crate) fn new(table: &Table) -> Result<Self> {
        let names = table.names().filter_map(|name| name.strip_prefix(FEATURE_PREFIX));
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        ensure!(
            names.len() <= Features::MAX_NAMES,
            "{}: there are {} columns of features, but at most {} can be used; leave some out, as \
             with --column {FEATURE_PREFIX}{}=",
            table.file(),
            names.len(),
            Features::MAX_NAMES,
            names[0]
        );
        let column =
            |name: &str| Ok((name.into(), table.column(&format!("{FEATURE_PREFIX}{name}"))?));
        names.into_iter().map(column).collect::<Result<_>>().map(Self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds to an item the values that this row has. An item has one value for each feature, so a row
    /// that gives another is refused.
    #[inline]
    pub(crate) fn add_to(&self, item: &mut Item, row: &Row<'_>) -> Result<()> {
        let mut new: Vec<(&str, f64, Column)> = Vec::new();
        for (name, column) in &self.0 {
            let Some(value) = row.optional(*column, number_or_flag)? else { continue };
            match item.features().iter().find(|(known, _)| known == name) {
                None => new.push((name, value, *column)),
                Some((_, known)) if (known - value).abs() <= ROUNDING * known.abs() => {}
                Some((_, known)) => {
                    let heading = format!("{FEATURE_PREFIX}{name}");
                    let message = format_args!(
                        "this item has {value} here and {known} elsewhere; if these are different \
                         items, give each its own id, as with --column item=item+{heading}; to do \
                         without this feature, add --column {heading}="
                    );
                    return Err(row.error(*column, message));
                }
            }
        }
        let Some(&(.., first)) = new.first() else { return Ok(()) };
        let all = item.features().iter().chain(new.iter().map(|&(name, value, _)| (name, value)));
        *item = item.clone().with_features(all);
        let wrong =
            item.features().check().err().and_then(|(name, _)| new.iter().find(|it| it.0 == name));
        row.check(wrong.map_or(first, |it| it.2), item.check())
    }
}

fn number_or_flag(row: &Row<'_>, column: Column) -> Result<f64> {
    row.number(column).or_else(|fault| row.flag(column).map(f64::from).map_err(|_| fault))
}
