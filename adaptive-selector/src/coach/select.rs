//! Giving turns.

use alloc::vec::Vec;

use playfit_bank::Item;
use playfit_core::internal::check;
use playfit_core::internal::name::Name;
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Points, Score, Timestamp};
use playfit_learner_model::LearnerModel;
use playfit_learner_model::refinements::Refinements;
use playfit_policy::{Policy, Progress};

use super::Coach;
use super::search::Query;
use crate::choice::goal::Goal;
use crate::choice::{Repeats, Request};
use crate::learner::{Learner, OpenTurn, Turn};
use crate::limits::{self, MOST_OPEN_TURNS};

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Chooses the learner's next item.
    ///
    /// Until that turn is [recorded](Self::record), asking again gives the same item, so a game
    /// that restarts in between loses nothing. Under [`Repeats::Review`], it chooses afresh after a
    /// long pause. An item that the learner has met [comes again](crate::Repeats) when it suits them clearly
    /// better than the others. After a [long pause](Self::set_sitting_gap) a new sitting begins.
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
        self.next_with(learner, &Request::default(), now, rng)
    }

    /// Like [`next`](Self::next), among the items that `filter` accepts. It may be asked about every
    /// item, so choose domains with [`next_with`](Self::next_with).
    ///
    /// # Errors
    /// As for `next`, and [`Error::NothingToServe`] if it accepts none.
    pub fn next_where<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        now: Timestamp,
        filter: impl FnMut(&Item) -> bool,
        rng: &mut R,
    ) -> Result<Turn, Error> {
        self.next_matching(learner, &Request::default(), now, filter, rng)
    }

    /// Like [`next`](Self::next), with a target, domains or items for this call. A pending turn that does
    /// not meet the request is replaced.
    ///
    /// # Errors
    /// As for `next`, and if it names a domain or an item that the bank does not have.
    pub fn next_with<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        request: &Request,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Turn, Error> {
        self.next_matching(learner, request, now, |_| true, rng)
    }

    /// Chooses several items at once, to print or to fetch ahead.
    ///
    /// The turns stay [open](Learner::open_turns) until each is [recorded](Self::record), in any
    /// order and however late, or [withdrawn](Learner::withdraw). No item stands twice on a sheet
    /// while others are left, except under [`Repeats::After`](crate::Repeats::After). For 30 days an
    /// open item counts as just met. A learner holds 256 such turns; beyond that the oldest lapse.
    ///
    /// ```
    /// use playfit_adaptive_selector::{Bank, Coach, Request, SeededRng, Timestamp};
    ///
    /// let mut coach = Coach::new(Bank::from_levels((0..50).map(|n| (format!("sum {n}"), n / 5)))?);
    /// let (mut learner, mut rng) = (coach.new_learner(), SeededRng::new(1));
    /// let (monday, friday) = (Timestamp::from_days(20_003), Timestamp::from_days(20_007));
    ///
    /// let homework = coach.worksheet(&mut learner, 10, &Request::default(), monday, &mut rng)?;
    /// for turn in homework.into_iter().rev() {
    ///     coach.record(&mut learner, turn, true, friday)?;
    /// }
    /// assert_eq!((learner.answers(), learner.open_turns().count()), (10, 0));
    /// # Ok::<(), playfit_adaptive_selector::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`next_with`](Self::next_with), and if `count` is not from 1 to 256.
    pub fn worksheet<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        count: usize,
        request: &Request,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Vec<Turn>, Error> {
        check::count("the number of items on a worksheet", count, 1, MOST_OPEN_TURNS)?;
        self.check_request(request, now)?;
        let mut expected = self.progress_at(learner, now);
        let give = |turns_on_sheet| {
            let so_far = (&expected, turns_on_sheet);
            let open = self.search(learner, so_far, request, now, |_| true, rng)?;
            // Each item is assumed to go as predicted. Otherwise every item on the sheet would make the
            // same correction.
            let (turn, score) = (open.turn.clone(), Score::saturating(open.turn.chance.get()));
            open.goal.record(&self.policy, &mut expected, score, turn.chance);
            learner.open.add(OpenTurn { is_on_worksheet: true, ..open });
            Ok(turn)
        };
        (0..count as u32).map(give).collect()
    }

    #[inline]
    fn next_matching<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        request: &Request,
        now: Timestamp,
        mut filter: impl FnMut(&Item) -> bool,
        rng: &mut R,
    ) -> Result<Turn, Error> {
        self.check_request(request, now)?;
        if let Some(OpenTurn { turn, goal, candidate: None, .. }) = &learner.open.pending
            && [Goal::Policy, *goal].contains(&request.goal)
            // Reviews may have fallen due since a new item was left unanswered.
            && !(self.options.repeats == Repeats::Review && self.is_new_sitting(learner, now))
            && let Ok(number) = self.number_of(turn)
            && !self.index.is_retired(number)
            && request.allows(&self.index.topic_of(number).keys)
            && request.allows_item(self.calibration.items[number].key)
            && filter(&self.bank.items()[number])
        {
            return Ok(Turn { number: number as u32, ..turn.clone() });
        }
        let progress = self.progress_at(learner, now);
        let open = self.search(learner, (&progress, 0), request, now, filter, rng)?;
        Ok(learner.open.pending.insert(open).turn.clone())
    }

    #[inline]
    pub(crate) fn check_request(&self, request: &Request, now: Timestamp) -> Result<(), Error> {
        check::time(now)?;
        request.items.iter().try_for_each(|(_, id)| self.bank.position(id).map(drop))?;
        match request.domains.iter().find(|(key, _)| self.index.domain_with(*key).is_none()) {
            Some((_, name)) => Err(Error::UnknownDomain { name: (**name).into() }),
            None => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn is_new_sitting(&self, learner: &Learner<M>, now: Timestamp) -> bool {
        learner.has_paused(now, self.options.sitting_gap_millis)
    }

    #[inline]
    pub(super) fn progress_at(&self, learner: &Learner<M>, now: Timestamp) -> Progress {
        let mut progress = learner.progress().clone();
        if self.is_new_sitting(learner, now) {
            progress.begin_sitting();
        }
        progress
    }

    /// The learner changes only once there is a turn to give. `progress` allows for the turns that are
    /// on the sheet already.
    #[inline]
    fn search<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        (progress, turns_on_sheet): (&Progress, u32),
        request: &Request,
        now: Timestamp,
        filter: impl FnMut(&Item) -> bool,
        rng: &mut R,
    ) -> Result<OpenTurn, Error> {
        if self.bank.is_empty() {
            return Err(Error::NothingToServe);
        }
        let mut plan = self.plan(learner, progress, request, now);
        if self.explores(plan.goal) {
            let Points(nudge) =
                self.model.refinements().nudge(&self.calibration.population, learner.next_turn);
            plan.demand.nudge = Points(check::clamped(nudge, limits::NUDGE.0, limits::NUDGE.1));
        }
        let is_new_sitting = self.is_new_sitting(learner, now);
        let opened = self.opened(learner);
        let query = Query {
            learner,
            skill: &*opened,
            request,
            now,
            demand: plan.demand,
            answers_in_sitting: if is_new_sitting { 0 } else { learner.progress().answers() },
            turns_on_sheet,
        };
        let pick = self.pick(query, filter, rng).ok_or(Error::NothingToServe)?;
        if let Some(rota) = request.rota() {
            learner.rotas.set(rota, learner.place_in(rota).wrapping_add(1));
        }
        let item =
            (&self.bank.items()[pick.offer.item], self.calibration.items[pick.offer.item].key);
        Ok(self.open_turn(learner, item, plan, pick, now))
    }

    /// Whether this turn may be an experiment. A placement test gets exactly its aim.
    #[inline]
    pub(crate) fn explores(&self, goal: Goal) -> bool {
        self.options.adaptation.allows_experiments(&self.policy) && !goal.is_test()
    }

    /// The number of a turn's item, which is only looked up if the bank has been rebuilt since.
    pub(super) fn number_of(&self, turn: &Turn) -> Result<usize, Error> {
        match self.bank.items().get(turn.number as usize) {
            Some(item) if Name::ptr_eq(item.shared_id(), &turn.item) => Ok(turn.number as usize),
            _ => self.bank.position(&turn.item),
        }
    }
}
