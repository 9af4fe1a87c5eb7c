//! Learning in several places: evidence goes to one coach, and its calibration comes back.

use alloc::boxed::Box;
use alloc::vec::Vec;

use playfit_bank::LevelRange;
use playfit_core::rand_core::Rng;
use playfit_core::{Error, Key, Points, Timestamp};
use playfit_learner_model::refinements::Refinements;
use playfit_learner_model::{Answer, LearnerModel};
use playfit_policy::Policy;

use super::Coach;
use super::record::{Answered, Subject};
use crate::calibration::{Adaptation, Calibration, Evidence, Salt};
use crate::learner::{Learner, Observation, Turn};

impl<M: LearnerModel, P: Policy> Coach<M, P> {
    /// Like [`record`](Self::record), but changes only the learner. What the answer says about
    /// items and other learners comes back as evidence, whose id is drawn from `rng`.
    ///
    /// ```
    /// use playfit_adaptive_selector::{Bank, Coach, SeededRng, Timestamp};
    ///
    /// let bank = Bank::from_levels([("1 + 1", 1), ("7 x 8", 13)])?;
    /// let (mut server, mut tablet) = (Coach::new(bank.clone()), Coach::new(bank));
    /// let (mut learner, now, mut rng) = (tablet.new_learner(), Timestamp::ZERO, SeededRng::new(1));
    ///
    /// let turn = tablet.next(&mut learner, now, &mut rng)?;
    /// let observed = tablet.observe(&mut learner, turn, true, now, &mut rng)?;
    /// assert_eq!(server.absorb(&observed.evidence)?, 1);
    /// tablet.adopt(server.calibration())?;
    /// assert_eq!(tablet.items().map(|item| item.answers()).sum::<u32>(), 1);
    /// # Ok::<(), playfit_adaptive_selector::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `record`.
    pub fn observe<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        turn: Turn,
        answer: impl Into<Answer>,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Observation<M>, Error> {
        let answered = self.accept_turn(learner, &turn, answer.into(), now)?;
        Ok(self.observe_accepted(learner, answered, Salt::draw(rng)))
    }

    /// Like [`record_item`](Self::record_item), but changes only the learner, as
    /// [`observe`](Self::observe) does.
    ///
    /// # Errors
    /// As for `record_item`.
    pub fn observe_item<R: Rng + ?Sized>(
        &self,
        learner: &mut Learner<M>,
        id: &str,
        answer: impl Into<Answer>,
        now: Timestamp,
        rng: &mut R,
    ) -> Result<Observation<M>, Error> {
        let number = self.bank.position(id)?;
        let answered = self.accept_item(learner, number, answer.into(), now)?;
        Ok(self.observe_accepted(learner, answered, Salt::draw(rng)))
    }

    fn observe_accepted(
        &self,
        learner: &mut Learner<M>,
        answered: Answered,
        salt: Salt,
    ) -> Observation<M> {
        if self.options.allows_take_backs {
            let is_unsalted = learner.latest.as_ref().is_some_and(|held| held.salt == Salt::NONE);
            let evidence = self.release(learner).filter(|held| self.subject_of(held).is_some());
            let evidence = evidence.map(|it| if is_unsalted { it.salted(salt) } else { it });
            Observation { feedback: self.observe_and_hold(learner, answered, salt), evidence }
        } else {
            self.observation(learner, &answered, salt)
        }
    }

    pub(super) fn observation(
        &self,
        learner: &mut Learner<M>,
        answered: &Answered,
        salt: Salt,
    ) -> Observation<M> {
        let (feedback, lessons) = self.observe_at(learner, answered);
        let (item, candidate) = match answered.subject() {
            Subject::Banked(number) => {
                let record = &self.calibration.items[number];
                ((record.key, record.resets), None)
            }
            Subject::Candidate(item) => ((Key::of(item.id()), 0), Some(Box::new(item.clone()))),
        };
        let mut evidence = Evidence::new(lessons, item, (learner.answers(), answered.at), salt);
        if let Some(evidence) = &mut evidence {
            evidence.candidate = candidate;
        }
        Observation { feedback, evidence }
    }

    /// Learns from all of this evidence, or from none, and says how many pieces it learnt from.
    ///
    /// Evidence may come late, and in any order. Duplicates are ignored: a coach remembers the ids of
    /// the last 50,000 pieces, so a list that is sent twice counts once. A piece from before its item
    /// was [reset](Self::reset_item) is ignored too, and a [frozen](Adaptation::Frozen) coach ignores
    /// all.
    ///
    /// # Errors
    /// [`Error::ForeignEvidence`] if a piece is about an item that is not in the bank.
    pub fn absorb<'a>(
        &mut self,
        evidence: impl IntoIterator<Item = &'a Evidence<M>>,
    ) -> Result<usize, Error>
    where
        M: 'a,
    {
        let find = |(position, piece): (usize, &'a Evidence<M>)| {
            Ok((self.subject_of(piece).ok_or(Error::ForeignEvidence { position })?, piece))
        };
        let pieces =
            evidence.into_iter().enumerate().map(find).collect::<Result<Vec<_>, Error>>()?;
        let mut learnt = 0;
        for (subject, piece) in pieces {
            let is_new = self.absorbed.get(piece.key()).is_none();
            if is_new && self.heeds(subject, piece) {
                self.absorbed.set(piece.key(), ());
                self.absorb_at(subject, piece.lessons());
                learnt += 1;
            }
        }
        Ok(learnt)
    }

    /// `None` if its item is not in the bank, and was no candidate.
    pub(super) fn subject_of<'a>(&self, evidence: &'a Evidence<M>) -> Option<Subject<'a>> {
        let candidate = evidence.candidate.as_deref().map(Subject::Candidate);
        candidate.or_else(|| self.bank.find(evidence.item).map(Subject::Banked))
    }

    pub(super) fn heeds(&self, subject: Subject<'_>, evidence: &Evidence<M>) -> bool {
        let is_outdated = |number: usize| evidence.resets < self.calibration.items[number].resets;
        self.options.adaptation != Adaptation::Frozen
            && !matches!(subject, Subject::Banked(number) if is_outdated(number))
    }

    /// All that this coach has learnt from play.
    pub fn calibration(&self) -> &Calibration<M> {
        &self.calibration
    }

    /// Replaces what this coach has learnt by what another has, under the same model.
    ///
    /// Items are matched by id. Those that only the calibration knows are passed over, and those
    /// that only this bank has keep what is known of them. Each level comes to stand for the rating
    /// that it has in the calibration. The items as declared, the policy, the options, which items are
    /// retired and every learner's rating stay as they are.
    ///
    /// # Errors
    /// [`Error::ForeignCalibration`] if the calibration has items, and none is in the bank.
    pub fn adopt(&mut self, calibration: &Calibration<M>) -> Result<(), Error> {
        let theirs = &calibration.items;
        if !theirs.is_empty() && theirs.iter().all(|item| self.bank.find(item.key).is_none()) {
            return Err(Error::ForeignCalibration);
        }
        self.adopt_with_ranks(calibration, &self.index.ranks.clone());
        Ok(())
    }

    /// `ranks` has an entry for each item of the bank, as the index keeps them.
    pub(crate) fn adopt_with_ranks(&mut self, calibration: &Calibration<M>, ranks: &[Option<u32>]) {
        self.file_as_in(calibration);
        self.calibration.adopt((&self.model, &self.index), calibration, |key| self.bank.find(key));
        self.arrange(ranks);
    }

    /// Takes over a calibration's range of levels and its batches. Unplayed items that it does not
    /// know are new to it, so they join its latest batch or begin the next.
    fn file_as_in(&mut self, theirs: &Calibration<M>) {
        let ours = &self.calibration;
        let mut known: Vec<Option<Option<Key>>> = (ours.items.iter().enumerate())
            .map(|(number, item)| match ours.batch_of(number) {
                None if item.answers == 0 && self.bank.items()[number].is_declared() => None,
                batch => Some(batch),
            })
            .collect();
        for (their_number, item) in theirs.items.iter().enumerate() {
            if let Some(number) = self.bank.find(item.key) {
                known[number] = Some(theirs.batch_of(their_number));
            }
        }
        let new = ours.items.iter().zip(&known).filter(|(_, batch)| batch.is_none());
        let mut latest_batch = theirs.latest_batch;
        let newest = latest_batch.admit(theirs.items.len(), new.map(|(item, _)| item.key));
        let batches: Vec<Option<Key>> = known.iter().map(|batch| batch.unwrap_or(newest)).collect();

        let range = theirs.level_range.or_else(|| self.likely_range(theirs));
        if let Some(range) = range.filter(|&range| Some(range) != self.bank.level_range()) {
            self.refile(self.bank.in_range(range), &batches);
        } else if (0..batches.len()).any(|number| batches[number] != ours.batch_of(number)) {
            self.refile(self.bank.clone(), &batches);
        }
        self.calibration.latest_batch = latest_batch;
    }

    /// Guesses what a calibration's levels stand for, since format 2 does not say. The guess is the
    /// range of levels among the items that it knows, and is accepted if it gives most of them their
    /// saved declared ratings.
    fn likely_range(&self, theirs: &Calibration<M>) -> Option<LevelRange> {
        let declared = theirs.items.iter().filter_map(|item| {
            let level = self.bank.items()[self.bank.find(item.key)?].level()?;
            Some((level, self.model.refinements().declared(&item.state)?))
        });
        let levels = declared.clone().map(|(level, _)| level);
        let range = LevelRange::between(levels.clone().min()?, levels.clone().max()?);
        let fitting = declared.filter(|&(level, Points(rating))| range.rating(level) == rating);
        (2 * fitting.count() > levels.count()).then_some(range)
    }
}
