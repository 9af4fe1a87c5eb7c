//! Saving and loading a bank.

use playfit_core::internal::check;

use super::{Saved, v1, v2};
use crate::error::Error;
use crate::items::{Bank, Declared, Item};

impl Saved for Bank {
    type Wire = v2::Bank;

    fn save(&self) -> v2::Bank {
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
        v2::Bank { items: items.collect(), level_range: self.level_range }
    }

    fn load(wire: v2::Bank) -> Result<Self, Error> {
        if let Some((lowest, highest)) = wire.level_range {
            check::that("top level", f64::from(highest), highest >= lowest, "the highest")?;
        }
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
        Self::restored(items, wire.level_range)
    }
}
