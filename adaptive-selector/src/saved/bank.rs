//! Saving and loading a bank.

use playfit_core::internal::check;

use super::{Saved, v1, v2, v3};
use crate::error::Error;
use crate::items::{Bank, Declared, Item, LevelRange};

impl Saved for Option<LevelRange> {
    type Wire = Option<(i32, i32)>;

    fn save(&self) -> Self::Wire {
        self.map(|LevelRange(lowest, highest)| (lowest, highest))
    }

    fn load(wire: Self::Wire) -> Result<Self, Error> {
        let Some((lowest, highest)) = wire else { return Ok(None) };
        check::that("top level", f64::from(highest), highest >= lowest, "the highest")?;
        Ok(Some(LevelRange(lowest, highest)))
    }
}

impl Saved for Bank {
    type Wire = v3::Bank;

    fn save(&self) -> v3::Bank {
        let items = self.items().iter().map(|item| v2::Item {
            id: item.id().into(),
            domains: item.domains().map(Into::into).collect(),
            declared: match item.declared {
                Declared::Unknown => v1::Declared::Unknown,
                Declared::Level(level) => v1::Declared::Level(level),
                Declared::Rating(rating) => v1::Declared::Rating(rating),
            },
            deviation: item.deviation,
            choices: item.choices,
            time_limit_millis: item.time_limit_millis,
            is_template: item.is_template,
        });
        let bank = v2::Bank { items: items.collect(), level_range: self.level_range.save() };
        v3::Bank { bank, outliers: self.outliers.clone() }
    }

    fn load(v3::Bank { bank: wire, mut outliers }: v3::Bank) -> Result<Self, Error> {
        outliers.sort_unstable();
        let items = wire.items.into_iter().map(|item| Item {
            id: item.id.into(),
            domains: item.domains.into_iter().map(Into::into).collect(),
            declared: match item.declared {
                v1::Declared::Unknown => Declared::Unknown,
                v1::Declared::Level(level) => Declared::Level(level),
                v1::Declared::Rating(rating) => Declared::Rating(rating),
            },
            deviation: item.deviation,
            choices: item.choices,
            time_limit_millis: item.time_limit_millis,
            is_template: item.is_template,
        });
        Self::restored(items, Saved::load(wire.level_range)?, outliers)
    }
}
