use alloc::vec::Vec;

use crate::InvalidValue;
use crate::internal::check;
use crate::internal::name::{Name, Shared};

/// Named numbers that describe an item, in the game's own units. They are kept in the order of their names.
///
/// ```
/// use playfit_core::Features;
///
/// let sum = Features::from_iter([("digits", 3.0), ("carries", 2.0)]);
/// assert_eq!(sum.iter().collect::<Vec<_>>(), [("carries", 2.0), ("digits", 3.0)]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Features(Option<Shared<Vec<(Name, f64)>>>);

impl Features {
    /// The most names that one item, one bank or one list of candidates can have.
    pub const MAX_NAMES: usize = 32;
    /// The largest size of a value.
    pub const MAX_VALUE: f64 = 1e18;
    /// The length of the longest name, in bytes.
    pub const MAX_NAME_BYTES: usize = 256;
    /// No features.
    pub const NONE: &Self = &Self(None);

    /// The names and the values.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, f64)> + Clone {
        self.0.as_deref().map_or(&[][..], |it| it).iter().map(|(name, value)| (&**name, *value))
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Checks each name and value. An error comes with the name that it is about.
    ///
    /// # Errors
    /// If a name is empty, too long or stands twice, or a value is NaN or too large.
    pub fn check(&self) -> Result<(), (&str, InvalidValue)> {
        let mut before: &str = "";
        self.iter().try_for_each(|(name, value)| {
            // Neighbours in a sorted list tend to differ at their ends.
            let is_new = core::mem::replace(&mut before, name).bytes().rev().ne(name.bytes().rev());
            check::count("the name's length", name.len(), 1, Self::MAX_NAME_BYTES)
                .and(check::that("the number of times that it is named", 2.0, is_new, "1"))
                .and(check::within("the value", value, -Self::MAX_VALUE, Self::MAX_VALUE))
                .map_or_else(|cause| Err((name, cause)), |_| Ok(()))
        })
    }
}

impl<S: AsRef<str>> FromIterator<(S, f64)> for Features {
    fn from_iter<I: IntoIterator<Item = (S, f64)>>(features: I) -> Self {
        let features = features.into_iter().take(check::MOST_COUNTED);
        let mut features: Vec<(Name, f64)> =
            features.map(|(name, value)| (name.as_ref().into(), value)).collect();
        features.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        features.shrink_to_fit();
        Self((!features.is_empty()).then(|| features.into()))
    }
}

/// They are saved as a list of pairs. Whatever holds them checks them.
#[cfg(feature = "serde")]
impl serde::Serialize for Features {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Features {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<(Name, f64)>::deserialize(deserializer).map(Self::from_iter)
    }
}
