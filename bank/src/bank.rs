use alloc::vec::Vec;

use hashbrown::HashTable;
use playfit_core::internal::check;
use playfit_core::{Error, Key};

use crate::item::{Declared, FeatureNames, Item};
use crate::levels::{Census, LevelRange};
use crate::units;

/// A checked list of [`Item`]s, as declared. Give it to a coach, which learns
/// how hard they really are.
///
/// ```
/// use playfit_bank::Bank;
///
/// let rough = Bank::from_levels([("1 + 1", 1), ("7 x 8", 13), ("95 x 84", 28)])?;
/// let rated = Bank::from_ratings([("cat", 900.0), ("rhythm", 1800.0)])?;
/// let unknown = Bank::from_ids(["knight fork", "back-rank mate"])?;
/// assert_eq!(rough.len() + rated.len() + unknown.len(), 7);
/// # Ok::<(), playfit_bank::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Bank {
    items: Vec<Item>,
    positions: HashTable<(Key, u32)>,
    /// Fixed by the first items that have levels, so that later ones move no earlier one.
    pub(crate) level_range: Option<LevelRange>,
    /// The levels among those items that were taken for mistakes, in rising order.
    pub(crate) outliers: Vec<i32>,
    census: Census,
    feature_names: FeatureNames,
}

impl Bank {
    /// The most items that a bank holds.
    pub const MAX_ITEMS: usize = 10_000_000;

    /// A bank of these items.
    ///
    /// # Errors
    /// If an item has a value out of range, an id stands twice, or there are more than
    /// [`MAX_ITEMS`](Self::MAX_ITEMS), or more than 32 names of features. Also if nearly all ratings are within 100 of zero, as logits
    /// are, or if the levels begin at 100 or more and end between 600 and 5,000, as ratings do.
    pub fn new(items: impl IntoIterator<Item = Item>) -> Result<Self, Error> {
        let mut bank = Self::default();
        bank.add(items)?;
        Ok(bank)
    }

    /// A bank of `(id, level)` pairs; higher is harder. The levels are spread evenly about a
    /// rating of 1500, at most 250 points apart and over at most 2,800 points.
    ///
    /// A rare level that lies further from the rest than they are wide, such as 999 beside 1 to 10,
    /// is taken for a mistake. Its items start unrated.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_levels<S: AsRef<str>>(
        items: impl IntoIterator<Item = (S, i32)>,
    ) -> Result<Self, Error> {
        Self::new(items.into_iter().map(|(id, level)| Item::new(id).with_level(level)))
    }

    /// A bank of `(id, rating)` pairs.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_ratings<S: AsRef<str>>(
        items: impl IntoIterator<Item = (S, f64)>,
    ) -> Result<Self, Error> {
        Self::new(items.into_iter().map(|(id, rating)| Item::new(id).with_rating(rating)))
    }

    /// A bank of items whose difficulties are all unknown.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_ids<S: AsRef<str>>(ids: impl IntoIterator<Item = S>) -> Result<Self, Error> {
        Self::new(ids.into_iter().map(Item::new))
    }

    /// The items, in the order given.
    #[inline]
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The item with this id.
    pub fn get(&self, id: &str) -> Option<&Item> {
        self.find(Key::of(id)).map(|position| &self.items[position])
    }

    /// The number of items.
    #[inline]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are no items.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// A saved bank. Its levels and ratings may lie anywhere, since earlier formats allowed that.
    #[cfg(feature = "serde")]
    pub(crate) fn restored(
        items: impl IntoIterator<Item = Item>,
        level_range: Option<LevelRange>,
        outliers: Vec<i32>,
    ) -> Result<Self, Error> {
        let mut bank = Self { level_range, outliers, ..Self::default() };
        bank.add_checked(items, |_| true)?;
        Ok(bank)
    }

    /// A bank of these items, whose levels stand for the same ratings as this one's.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    #[doc(hidden)]
    pub fn successor(&self, items: impl IntoIterator<Item = Item>) -> Result<Self, Error> {
        let (level_range, outliers) = (self.level_range, self.outliers.clone());
        let mut bank = Self { level_range, outliers, ..Self::default() };
        let is_kept =
            |item: &Item| self.get(item.id()).is_some_and(|old| old.declared == item.declared);
        bank.add_checked(items, is_kept)?;
        Ok(bank)
    }

    /// The range that fixes what each level stands for, once the bank has an item with a level.
    #[doc(hidden)]
    pub fn level_range(&self) -> Option<LevelRange> {
        self.level_range
    }

    /// This bank, with its levels standing for the ratings that they have in another range.
    #[must_use]
    #[doc(hidden)]
    pub fn in_range(&self, range: LevelRange) -> Self {
        let mut bank = Self { level_range: Some(range), census: Census::default(), ..self.clone() };
        bank.count_from(0);
        bank
    }

    /// Adds all of `items`, or none.
    ///
    /// # Errors
    /// As for [`new`](Self::new). The first items that have levels fix the scale, so a level that would
    /// be rated over 2,800 points from their middle is refused too.
    pub fn add(&mut self, items: impl IntoIterator<Item = Item>) -> Result<(), Error> {
        self.add_checked(items, |_| false)
    }

    /// A level far beyond the first ones shows that they were no guide to the step between levels.
    fn check_level(&self, item: &Item) -> Result<(), Error> {
        let Some((level, range)) = item.level().zip(self.level_range) else {
            return Ok(());
        };
        let allowed = "nearer to the bank's first levels, which fixed the scale: \
                       put the lowest and the highest level among the first items, or give ratings";
        check::that("the level", f64::from(level), range.reaches(level), allowed)
            .map_or_else(|cause| Err(item.refusal(cause)), |_| Ok(()))
    }

    /// The difficulty of an item that `is_trusted` is not questioned: it was accepted before.
    fn add_checked(
        &mut self,
        items: impl IntoIterator<Item = Item>,
        is_trusted: impl Fn(&Item) -> bool,
    ) -> Result<(), Error> {
        let (first, feature_names) = (self.len(), self.feature_names.clone());
        if let Err(error) = self.extend(items.into_iter(), is_trusted) {
            self.feature_names = feature_names;
            self.items.truncate(first);
            self.positions.retain(|&mut (_, position)| (position as usize) < first);
            return Err(error);
        }
        self.count_from(first);
        Ok(())
    }

    /// After an error, some of the items are left in the bank.
    fn extend(
        &mut self,
        items: impl Iterator<Item = Item>,
        is_trusted: impl Fn(&Item) -> bool,
    ) -> Result<(), Error> {
        check::count("the number of items", items.size_hint().0, 0, Self::MAX_ITEMS)?;
        let (first, mut new_ratings, mut has_new_levels) = (self.len(), Vec::new(), false);
        for item in items {
            if !is_trusted(&item) {
                self.check_level(&item)?;
                new_ratings.extend(item.rating());
                has_new_levels |= item.level().is_some();
            }
            self.push(item)?;
        }
        units::check_ratings(&self.items, first, &new_ratings)?;
        if self.level_range.is_none()
            && let Some((range, outliers)) =
                LevelRange::of(self.items[first..].iter().filter_map(Item::level))
        {
            if has_new_levels {
                units::check_levels(range)?;
            }
            (self.level_range, self.outliers) = (Some(range), outliers);
        }
        Ok(())
    }

    fn count_from(&mut self, first: usize) {
        let mut census = core::mem::take(&mut self.census);
        census.add(self.items[first..].iter().filter_map(|item| self.declared_rating(item)));
        self.census = census;
    }

    fn push(&mut self, item: Item) -> Result<(), Error> {
        item.check()?;
        self.feature_names.admit(&item)?;
        check::count("the number of items", self.len() + 1, 0, Self::MAX_ITEMS)?;
        let key = Key::of(&item.id);
        if self.find(key).is_some() {
            return Err(Error::DuplicateItem { id: item.id().into() });
        }
        self.positions
            .insert_unique(key.table_hash(), (key, self.len() as u32), |(key, _)| key.table_hash());
        self.items.push(item);
        Ok(())
    }

    /// The position of the item whose id has this key.
    #[inline]
    #[doc(hidden)]
    pub fn find(&self, key: Key) -> Option<usize> {
        let found = self.positions.find(key.table_hash(), |&(other, _)| key.stands_for(other));
        found.map(|&(_, position)| position as usize)
    }

    /// The position of the item with this id.
    ///
    /// # Errors
    /// [`Error::UnknownItem`] if there is none.
    pub fn position(&self, id: &str) -> Result<usize, Error> {
        self.find(Key::of(id)).ok_or_else(|| Error::UnknownItem { id: id.into() })
    }

    /// The item's declared rating, or the one that its level stands for.
    pub fn declared_rating(&self, item: &Item) -> Option<f64> {
        match item.declared {
            Declared::Unknown => None,
            Declared::Rating(rating) => Some(rating),
            Declared::Level(level) if self.outliers.binary_search(&level).is_ok() => None,
            Declared::Level(level) => Some(self.level_range?.rating(level)),
        }
    }

    /// The mean declared rating: the best guess for an item or learner that comes with none.
    #[inline]
    pub fn middle(&self) -> f64 {
        self.census.middle
    }

    /// The standard deviation of the declared ratings.
    #[inline]
    pub fn spread(&self) -> f64 {
        self.census.spread
    }
}
