use alloc::vec::Vec;

use playfit_bank::Item;
use playfit_core::internal::check;
use playfit_core::{Error, Probability, Timestamp};
use playfit_learner_model::refinements::Refinements;
use playfit_learner_model::{ItemView, Layered, LearnerModel};
use playfit_policy::Policy;

use crate::coach::Coach;
use crate::learner::Learner;

/// An item that a learner has met and may well miss. See [`Coach::due_for_review`].
#[derive(Clone, Debug)]
pub struct Review<'a> {
    item: &'a Item,
    chance: Probability,
}

impl<'a> Review<'a> {
    /// The item as declared.
    pub fn item(&self) -> &'a Item {
        self.item
    }

    /// The learner's [chance](Coach::chance) on it.
    pub fn chance(&self) -> Probability {
        self.chance
    }
}

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// When the learner's next review of an item is due; `None` unless it is in service and they have answered it under
    /// [`Repeats::Review`](crate::Repeats::Review). An item may come sooner, as a missed one does in a long sitting.
    ///
    /// ```
    /// use playfit_adaptive_selector::{Bank, Coach, Repeats, Timestamp};
    ///
    /// let mut coach = Coach::new(Bank::from_ids(["el perro", "la casa"])?);
    /// coach.set_repeats(Repeats::Review)?;
    /// let (mut learner, today) = (coach.new_learner(), Timestamp::from_days(20_000));
    /// coach.record_item(&mut learner, "la casa", false, today)?;
    ///
    /// let due = coach.next_review(&learner, "la casa")?;
    /// assert!(due.is_some_and(|due| due.days_since(today) < 1.0));
    /// assert_eq!(coach.next_review(&learner, "el perro")?, None);
    /// # Ok::<(), playfit_adaptive_selector::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no item has this id.
    pub fn next_review(&self, learner: &Learner<M>, id: &str) -> Result<Option<Timestamp>, Error> {
        let number = self.bank.position(id)?;
        let can_come = !self.index.is_retired(number) && !self.index.group_of(number).has_templates;
        let card = learner.profile.usage.cards.get(self.calibration.items[number].key);
        Ok(card.filter(|_| can_come).map(|card| card.due()))
    }
}

impl<P: Policy> Coach<Layered, P> {
    /// The items in service that the learner has met, and on which their chance at `now` is under
    /// `chance`, weakest first. Pass a later time to see what will be due then.
    ///
    /// How quickly items are forgotten is learnt from this coach's players, so until some have come
    /// back to items after a break, time changes little.
    ///
    /// # Errors
    /// If `chance` is not from 0 to 1, or `now` is at the end of the range of times.
    pub fn due_for_review(
        &self,
        learner: &Learner,
        chance: f64,
        now: Timestamp,
    ) -> Result<Vec<Review<'_>>, Error> {
        let (threshold, skill) = (Probability::new(chance)?, self.opened(learner));
        check::time(now)?;
        let model = self.model.refinements();
        let met = model.met_items(&skill).filter_map(|key| self.bank.find(key));
        let can_be_due = |&number: &usize| {
            let ItemView { key, resets, is_template, .. } = self.view(number);
            let is_remembered = !is_template && model.answers_since(&skill, key, resets).is_some();
            is_remembered && !self.index.is_retired(number)
        };
        let reviews = met.filter(can_be_due).map(|number| Review {
            item: &self.bank.items()[number],
            chance: self.predict(&skill, number, now),
        });
        let mut due: Vec<_> = reviews.filter(|it| it.chance.get() < threshold.get()).collect();
        due.sort_by(|a, b| a.chance.get().total_cmp(&b.chance.get()));
        Ok(due)
    }
}
