//! How a bank is saved. Loading runs the same checks as adding the items.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use playfit_core::internal::check;
use playfit_core::internal::codec::{Body, saved_fields};
use playfit_core::internal::name::Name;
use playfit_core::internal::saved::{Versioned, save_v3};
use playfit_core::{Features, InvalidValue};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::item::Declared;
use crate::{Bank, Item, LevelRange};

saved_fields! {
    #[codecs(tagged)]
    #[validate(Item::check)]
    impl[] Item as struct {
        id, domains, declared, deviation, choices, time_limit_millis, is_template,
        #[since(3, Features::default())]
        features,
    }

    #[codecs(serde)]
    #[validate(check_order)]
    impl[] LevelRange as tuple { lowest, highest }
}

fn check_order(&LevelRange { lowest, highest }: &LevelRange) -> Result<f64, InvalidValue> {
    check::that("top level", f64::from(highest), highest >= lowest, "the highest")
}

/// Formats 1 and 2 of a bank, which differ only in their items.
#[derive(Deserialize)]
struct OldBank<I> {
    items: Vec<I>,
    level_range: Option<LevelRange>,
}

/// Format 3. It is generic so that saving can borrow what loading must own.
#[derive(Serialize, Deserialize)]
struct SavedBank<I> {
    items: Vec<I>,
    level_range: Option<LevelRange>,
    outliers: Vec<i32>,
}

/// Format 1 of an item.
#[derive(Deserialize)]
struct FirstItem {
    id: String,
    domain: Option<String>,
    declared: Declared,
    deviation: Option<f64>,
    choices: Option<u32>,
}

impl From<FirstItem> for Item {
    fn from(FirstItem { id, domain, declared, deviation, choices }: FirstItem) -> Self {
        let domains: Box<[Name]> = domain.into_iter().map(Name::from).collect();
        Self { domains, declared, deviation, choices, ..Self::new(id) }
    }
}

impl Serialize for Bank {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items: Vec<Body<&Item>> = self.items().iter().map(Body).collect();
        let (level_range, outliers) = (self.level_range, self.outliers.clone());
        save_v3(&SavedBank { items, level_range, outliers }, serializer)
    }
}

impl<'de> Deserialize<'de> for Bank {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        type Saved = Versioned<OldBank<FirstItem>, OldBank<Body<Item, 2>>, SavedBank<Body<Item>>>;
        let bank = match Saved::deserialize(deserializer)? {
            Versioned::V1(OldBank { items, level_range }) => {
                Self::restored(items.into_iter().map(Item::from), level_range, Vec::new())
            }
            Versioned::V2(OldBank { items, level_range }) => {
                Self::restored(items.into_iter().map(|item| item.0), level_range, Vec::new())
            }
            Versioned::V3(SavedBank { items, level_range, mut outliers }) => {
                outliers.sort_unstable();
                Self::restored(items.into_iter().map(|item| item.0), level_range, outliers)
            }
        };
        bank.map_err(de::Error::custom)
    }
}
