use std::cmp::Ordering;

use crate::cell::number::{self, Notation};
use crate::names::folded;

/// What a value is mapped to in order to leave its row out.
pub(crate) const SKIP: &str = "skip";

/// The values of one column that are read as others.
#[derive(Clone, Debug, Default)]
pub(super) struct ValueMap {
    rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
struct Rule {
    yours: String,
    folded: String,
    /// A number, and how a cell must compare with it.
    bound: Option<(f64, &'static [Ordering])>,
    ours: String,
}

impl ValueMap {
    pub(super) fn new<'a>(pairs: impl Iterator<Item = &'a (String, String)>) -> Self {
        const SIGNS: [(&str, &[Ordering]); 5] = [
            ("<=", &[Ordering::Less, Ordering::Equal]),
            (">=", &[Ordering::Greater, Ordering::Equal]),
            ("<", &[Ordering::Less]),
            (">", &[Ordering::Greater]),
            ("", &[Ordering::Equal]),
        ];
        let rule = |(yours, ours): &(String, String)| {
            let bound = SIGNS.into_iter().find_map(|(sign, orderings)| {
                let number = number::parse(yours.strip_prefix(sign)?.trim(), Notation::default());
                Some((number.ok()?, orderings))
            });
            Rule { yours: yours.clone(), folded: folded(yours), bound, ours: ours.clone() }
        };
        Self { rules: pairs.map(rule).collect() }
    }

    pub(super) fn skips_rows(&self) -> bool {
        self.rules.iter().any(|rule| rule.ours == SKIP)
    }

    /// What a cell is read as, if it is mapped. An exact match wins, and then the first rule that
    /// matches in any case or as a number.
    #[inline]
    pub(super) fn get(&self, cell: &str, notation: Notation) -> Option<&str> {
        if self.rules.is_empty() {
            return None;
        }
        let loosely = || {
            let (text, number) = (folded(cell), number::parse(cell, notation).ok());
            self.rules.iter().find(|rule| match rule.bound.zip(number) {
                Some(((bound, orderings), number)) => {
                    number.partial_cmp(&bound).is_some_and(|it| orderings.contains(&it))
                }
                None => rule.folded == text,
            })
        };
        let rule = self.rules.iter().find(|rule| rule.yours == cell).or_else(loosely);
        rule.map(|rule| rule.ours.as_str())
    }
}
