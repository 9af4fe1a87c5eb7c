//! Giving the next turn.

use playfit_core::internal::check;
use playfit_core::rand_core::Rng;
use playfit_core::{Probability, Timestamp};

use super::{Adaptation, Coach, Repeats};
use crate::choice::search::Search;
use crate::choice::{Policy, Shortfall};
use crate::error::Error;
use crate::items::Item;
use crate::items::Name;
use crate::learner::{Learner, Reason, Turn};
use crate::model::LearnerModel;
use crate::model::interface::chance_at;
use crate::model::units::Points;

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Chooses the learner's next item.
    ///
    /// Until that turn is [recorded](Self::record), asking again gives the same item, so a game
    /// that restarts in between loses nothing. If every item has been used in this sitting, one is
    /// [repeated](Reason::Repeated). After a [long pause](Self::set_sitting_gap) a new sitting begins.
    ///
    /// # Errors
    /// [`Error::NothingToServe`] if the bank is empty or every item is retired. Also if `now` is at
    /// the end of the range of times, as Unix milliseconds are when they are passed as seconds.
    pub fn next<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Turn, Error> {
        self.next_where(learner, now, |_| true, rng)
    }

    /// Like [`next`](Self::next), among the items that `filter` accepts.
    ///
    /// # Errors
    /// As for `next`, and [`Error::NothingToServe`] if it accepts none.
    pub fn next_where<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        now: Timestamp,
        mut filter: impl FnMut(&Item) -> bool,
        rng: &mut R,
    ) -> Result<Turn, Error> {
        check::time(now)?;
        if let Some(turn) = learner.pending()
            && let Ok(number) = self.number_of(turn)
            && !self.index.is_retired(number)
            && filter(&self.bank.items()[number])
        {
            return Ok(Turn { number: number as u32, ..turn.clone() });
        }
        if self.bank.is_empty() {
            return Err(Error::NothingToServe);
        }
        // The learner changes only once there is a turn to give.
        let fresh = learner.has_paused(now, self.options.sitting_gap_millis);
        let mut progress = learner.progress().clone();
        if fresh {
            progress.begin_sitting();
        }
        let aim = self.policy.aim(&progress);
        let cooldown = match self.options.repeats {
            _ if fresh => 0,
            Repeats::NextSitting => u32::MAX,
            Repeats::After(answers) => answers,
        };
        let nudge = self.nudge(learner);
        let opened = self.opened(learner);
        let skill = &*opened;
        let mut search = Search {
            coach: self,
            learner,
            skill,
            now,
            aim,
            nudge,
            cooldown,
            filter,
            rng,
            best: None,
        };
        let (number, log_odds, reason) = search.choose().ok_or(Error::NothingToServe)?;

        let floor = self.index.group_of(number).guess_floor;
        let chance = chance_at(log_odds, floor);
        let shortfall = self
            .shortfall(number, chance_at(log_odds - nudge.logits(), floor), aim)
            .filter(|_| reason != Reason::Calibrating);
        let item = self.bank.items()[number].id.clone();
        let (serial, number) = (learner.answers(), number as u32);
        let turn = Turn { item, number, serial, chance, aim, reason, shortfall };
        learner.attend(now, self.options.sitting_gap_millis);
        learner.pending = Some(turn.clone());
        Ok(turn)
    }

    /// A policy that allows no exploration gets exactly its aim.
    #[inline]
    pub(super) fn nudge(&self, learner: &Learner<M>) -> Points {
        if self.explores() {
            self.model.nudge(&self.calibration.population, learner.answers())
        } else {
            Points(0.0)
        }
    }

    #[inline]
    pub(crate) fn explores(&self) -> bool {
        self.options.adaptation == Adaptation::Full && self.policy.exploration().get() > 0.0
    }

    fn shortfall(&self, number: usize, chance: Probability, aim: Probability) -> Option<Shortfall> {
        let guessing_suffices =
            self.index.group_of(number).guess_floor >= self.policy.target().get();
        Shortfall::between(chance, aim).or(guessing_suffices.then_some(Shortfall::NothingHarder))
    }

    /// The number of a turn's item, which is only looked up if the bank has been rebuilt since.
    pub(super) fn number_of(&self, turn: &Turn) -> Result<usize, Error> {
        match self.bank.items().get(turn.number as usize) {
            Some(item) if Name::ptr_eq(&item.id, &turn.item) => Ok(turn.number as usize),
            _ => self.bank.position(&turn.item),
        }
    }
}
