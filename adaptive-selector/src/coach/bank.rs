//! Changing the bank during play.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::mem;

use playfit_bank::{Bank, Item};
use playfit_core::{Error, Key, Points};
use playfit_learner_model::refinements::Refinements;
use playfit_learner_model::{LearnerModel, Start, response_time};
use playfit_policy::Policy;

use super::Coach;
use super::options::Sharing;
use crate::calibration::{Calibration, ItemRecord};
use crate::index::EffectId;

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// The items, as declared, retired ones included.
    pub fn bank(&self) -> &Bank {
        &self.bank
    }

    /// Adds items during play: all of them, or none.
    ///
    /// Under the default model, rated items that are added together share an error. If they were all declared
    /// too hard or too easy, they move together, and the learners' ratings stay.
    ///
    /// # Errors
    /// As for [`Bank::new`]. The first items that have levels fix the scale, so a level that would be
    /// rated over 2,800 points from their middle is refused too.
    pub fn add_items(&mut self, items: impl IntoIterator<Item = Item>) -> Result<(), Error> {
        let first = self.bank.len();
        self.bank.add(items)?;
        let new = &self.bank.items()[first..];
        let rated = new.iter().filter(|item| item.is_declared()).map(|item| Key::of(item.id()));
        let batch = self.calibration.latest_batch.admit(first, rated);
        let batches: Vec<Option<Key>> =
            new.iter().map(|item| batch.filter(|_| item.is_declared())).collect();
        self.file_new_items(|number| batches[number - first]);
        Ok(())
    }

    /// Replaces whole the items that have these ids: all of them, or none. What was learnt stays, as under
    /// [`set_bank`](Self::set_bank), and it takes as long, so edit many at once.
    ///
    /// ```
    /// use playfit_adaptive_selector::{Bank, Coach};
    ///
    /// let mut coach = Coach::new(Bank::from_levels([("1 + 1", 1), ("7 x 8", 2), ("9 x 9", 3)])?);
    /// let edited = coach.item("7 x 8")?.item().clone().with_level(3).with_domain("times");
    /// coach.edit_items([edited])?;
    /// assert_eq!(coach.item("7 x 8")?.difficulty().rating().round(), 1750.0);
    /// # Ok::<(), playfit_adaptive_selector::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `set_bank`, and if an id is not in the bank or stands twice.
    pub fn edit_items(&mut self, items: impl IntoIterator<Item = Item>) -> Result<(), Error> {
        let mut all = self.bank.items().to_vec();
        for edited in Bank::new(items)?.items() {
            all[self.bank.position(edited.id())?] = edited.clone();
        }
        self.move_to(self.bank.successor(all)?)
    }

    /// Moves to another bank, in time proportional to its size. Learners need no change.
    ///
    /// An item with the same id keeps what was learnt of it, and stays retired if it was. If its
    /// declared difficulty changes, the default model weighs that against its answers, so a well-known
    /// item hardly moves; a rating system keeps the rating of any item that has been answered. Each
    /// level stands for the same rating as before. Items that are left out are forgotten.
    ///
    /// # Errors
    /// If a level is too far out for [`add_items`](Self::add_items), or a domain of the
    /// [mix](super::DomainPolicy::mix) would have no item.
    pub fn set_bank(&mut self, bank: Bank) -> Result<(), Error> {
        self.move_to(self.bank.successor(bank.items().iter().cloned())?)
    }

    /// Forgets what answers have taught about an item, as after its text or key was mended. It
    /// starts again from its level and its domain. Evidence from before that comes late is passed over,
    /// and to each learner it is as if they had never met it.
    ///
    /// # Errors
    /// If no item has this id.
    pub fn reset_item(&mut self, id: &str) -> Result<(), Error> {
        let number = self.bank.position(id)?;
        let resets = self.calibration.items[number].resets.saturating_add(1);
        self.calibration.items[number] = ItemRecord { resets, ..self.new_record(number) };
        if !self.index.is_retired(number) {
            self.place(number);
        }
        Ok(())
    }

    /// Stops serving an item. What is known of it stays, and an answer to it can still be recorded.
    ///
    /// # Errors
    /// If no item has this id.
    pub fn retire(&mut self, id: &str) -> Result<(), Error> {
        self.index.retire(self.bank.position(id)?);
        Ok(())
    }

    /// Serves a retired item again.
    ///
    /// # Errors
    /// If no item has this id.
    pub fn restore(&mut self, id: &str) -> Result<(), Error> {
        self.place(self.bank.position(id)?);
        Ok(())
    }

    fn move_to(&mut self, bank: Bank) -> Result<(), Error> {
        if let Sharing::Mix(mix) = &self.options.sharing {
            let kept: BTreeSet<&str> = bank.items().iter().flat_map(Item::domains).collect();
            if let Some((name, _)) = mix.weights().find(|(name, _)| !kept.contains(name)) {
                return Err(Error::UnknownDomain { name: name.into() });
            }
        }
        let rated = bank.items().iter().filter(|item| item.is_declared());
        let new = rated.map(|item| Key::of(item.id())).filter(|&key| self.bank.find(key).is_none());
        let newest = self.calibration.latest_batch.admit(self.bank.len(), new);
        let batch = |item: &Item| match self.bank.find(Key::of(item.id())) {
            Some(was) => self.calibration.batch_of(was),
            None => newest.filter(|_| item.is_declared()),
        };
        let batches: Vec<Option<Key>> = bank.items().iter().map(batch).collect();
        self.refile(bank, &batches);
        Ok(())
    }

    /// Indexes `bank` afresh, with each item in its batch, and carries over what is known of each id.
    pub(super) fn refile(&mut self, bank: Bank, batches: &[Option<Key>]) {
        let old_bank = mem::replace(&mut self.bank, bank);
        let old_ranks = mem::take(&mut self.index).ranks;
        let old = mem::replace(&mut self.calibration, Calibration::new(&self.model));
        self.file_new_items(|number| batches[number]);
        self.calibration.adopt_shared(&self.model, &old);
        self.calibration.latest_batch = old.latest_batch;

        let mut ranks: Vec<Option<u32>> = alloc::vec![Some(u32::MAX); self.bank.len()];
        for (number, item) in self.bank.items().iter().enumerate() {
            let Some(was) = old_bank.find(self.calibration.items[number].key) else { continue };
            let old_item = &old_bank.items()[was];
            let is_unchanged = item == old_item
                && self.bank.declared_rating(item) == old_bank.declared_rating(old_item);
            self.calibration.carry_over(
                (&self.model, &self.index),
                number,
                (&old, was),
                is_unchanged,
            );
            ranks[number] = old_ranks[was];
        }
        self.arrange(&ranks);
    }

    /// Makes a record, and a place in the index, for each item of the bank that has none yet.
    pub(super) fn file_new_items(&mut self, batch_of: impl Fn(usize) -> Option<Key>) {
        let (first, priors) =
            (self.calibration.items.len(), self.model.refinements().group_priors());
        self.calibration.level_range = self.bank.level_range();
        self.calibration.items.reserve(self.bank.len() - first);
        for number in first..self.bank.len() {
            let item = &self.bank.items()[number];
            let declared = (self.bank.declared_rating(item), batch_of(number));
            self.index.file(item, declared, &mut self.calibration.effects, priors);
            self.calibration.items.push(self.new_record(number));
            self.place(number);
        }
    }

    fn new_record(&self, number: usize) -> ItemRecord<M::Item> {
        let (item, errors) = (&self.bank.items()[number], self.index.group_of(number).errors);
        let start = self.start_of(item).with_level_error(errors[0] != EffectId::NONE);
        ItemRecord {
            key: Key::of(item.id()),
            state: self.model.new_item(&start),
            errors,
            slowness: response_time::NEW_ITEM,
            answers: 0,
            resets: 0,
        }
    }

    #[inline]
    pub(super) fn start_of(&self, item: &Item) -> Start<'static> {
        let unknown = || Start::unknown(self.bank.middle(), self.bank.spread());
        self.bank
            .declared_rating(item)
            .map_or_else(unknown, Start::declared)
            .with_deviation(item.deviation())
    }

    #[inline]
    pub(super) fn place(&mut self, number: usize) {
        self.index.place(number, self.own_difficulty(number));
    }

    #[inline]
    fn own_difficulty(&self, number: usize) -> Points {
        self.model.refinements().own_difficulty(&self.calibration.population, &self.view(number))
    }

    /// `ranks` has an entry for each item of the bank, as the index keeps them.
    pub(super) fn arrange(&mut self, ranks: &[Option<u32>]) {
        let difficulties: Vec<Points> =
            (0..ranks.len()).map(|number| self.own_difficulty(number)).collect();
        self.index.arrange(ranks, |number| difficulties[number]);
    }
}
